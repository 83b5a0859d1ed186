//! Builds Go's standard library once, and lends it to each build in a way that none can change.

use crate::cache::Key;
use crate::error::Result;
use crate::program::compiler;
use crate::program::context::BuildContext;
use crate::program::recipe::Recipe;
use crate::sandbox::Command;
use crate::text::names;

/// The packages that solutions import. A build that needs another compiles it for itself.
const PACKAGES: &str = "bufio bytes cmp container/heap container/list fmt io io/ioutil log maps math math/big \
    math/bits math/rand os regexp slices sort strconv strings time unicode";

/// Go rewrites `trim.txt` each day and fails if it cannot, so that file is not lent.
const FILL: &str = r#"GOCACHE=$PWD/packages "$@" > /dev/null && rm -f packages/trim.txt"#;

/// Go must write to its cache, so each build gets its own, made of links to the library that it can only read.
const BORROW: &str = r#"cp -Rs "$0" .packages 2> /dev/null; trap 'rm -rf .packages' EXIT; GOCACHE=$PWD/.packages "$@""#;

/// Returns a `go` command with the library at hand, and any other command as it is.
pub fn lend(context: &BuildContext, recipe: Recipe, command: Command) -> Result<Command> {
    let tool = command.arguments[0].as_str();
    if names::file_name(tool) != "go" || recipe.language.environment.contains_key("GOCACHE") {
        return Ok(command);
    }
    let fill = [
        "/bin/sh", "-c", FILL, "sh", tool, "list", "-e", "-export", "-deps",
    ]
    .into_iter();
    let fill = Command {
        arguments: fill.chain(PACKAGES.split(' ')).map(str::to_owned).collect(),
        ..command.clone()
    };
    let key = Key::of(&("go library", &fill, recipe.tools, recipe.level));
    let build =
        |folder: &_| compiler::compile(context.sandbox, recipe.language, &fill, Vec::new(), folder);
    let Ok(folder) = context.store.get(key, build)? else {
        return Ok(command);
    };
    let start = [
        "/bin/sh",
        "-c",
        BORROW,
        &folder.join("packages").to_string_lossy(),
    ]
    .map(str::to_owned);
    let (arguments, readable) = (
        [&start, &command.arguments[..]].concat(),
        [command.readable, vec![folder]].concat(),
    );
    Ok(Command {
        arguments,
        readable,
        ..command
    })
}
