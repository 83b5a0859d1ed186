//! Builds Go's standard library once, and shares it with every build so that none can change it.

use crate::cache::Key;
use crate::error::Result;
use crate::program::compiler;
use crate::program::context::BuildContext;
use crate::program::recipe::Recipe;
use crate::program::store::{Compiled, StoredBuild};
use crate::sandbox::Command;
use crate::text::names;

/// The packages that solutions import. A build that needs another compiles it for itself.
const PACKAGES: &str = "bufio bytes cmp container/heap container/list fmt io io/ioutil log maps \
    math math/big math/bits math/rand os regexp slices sort strconv strings time unicode";

/// Runs `go` with its cache in `packages`. Go rewrites `trim.txt` each day and fails if it cannot,
/// so that file is not shared.
const BUILD_SCRIPT: &str = r#"GOCACHE=$PWD/packages "$@" > /dev/null && rm -f packages/trim.txt"#;

/// Runs `go` with the library in `$0`. Go must write to its cache, so each build gets its own,
/// made of links to the read-only library.
const USE_SCRIPT: &str = concat!(
    r#"cp -Rs "$0" .packages 2> /dev/null; trap 'rm -rf .packages' EXIT; "#,
    r#"GOCACHE=$PWD/.packages "$@""#,
);

/// Makes a `go` command use the shared library. Any other command is returned as it is.
pub fn add_to(mut command: Command, context: &BuildContext, recipe: Recipe) -> Result<Command> {
    let is_go = names::file_name(&command.arguments[0]) == "go";
    if !is_go || recipe.language.environment.contains_key("GOCACHE") {
        return Ok(command);
    }
    let Ok(StoredBuild { folder, .. }) = build_library(&command, context, recipe)? else {
        return Ok(command);
    };

    let packages = folder.join("packages");
    let wrapper = ["/bin/sh", "-c", USE_SCRIPT, &packages.to_string_lossy()].map(str::to_owned);
    command.arguments.splice(..0, wrapper);
    command.readable.push(folder);
    Ok(command)
}

/// Returns the folder of the library, built with the tool and the environment of `go_command`.
fn build_library(
    go_command: &Command,
    context: &BuildContext,
    recipe: Recipe,
) -> Result<Compiled<StoredBuild>> {
    let go = go_command.arguments[0].as_str();
    let arguments = ["/bin/sh", "-c", BUILD_SCRIPT, "sh"]
        .into_iter()
        .chain([go, "list", "-e", "-export", "-deps"])
        .chain(PACKAGES.split(' '))
        .map(str::to_owned)
        .collect();
    let command = Command {
        arguments,
        ..go_command.clone()
    };

    let key = Key::of(&("go library", &command, recipe.tools, recipe.level));
    context.store.get(key, |folder| {
        compiler::compile(
            context.sandbox,
            recipe.language,
            &command,
            Vec::new(),
            folder,
        )
    })
}
