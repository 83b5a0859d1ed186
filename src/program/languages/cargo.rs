//! Builds a Cargo project's library, which its program then links to.

use std::path::Path;

use crate::error::Result;
use crate::program::compiler;
use crate::program::context::BuildContext;
use crate::program::recipe::{RUST_LIBRARY, Recipe};
use crate::program::store::CompileError;
use crate::program::unit::Unit;
use crate::sandbox::Command;

/// What the language's command calls its output.
const OUTPUT: &str = "main";

/// Compiles the library whose root file is `root`, and then the program by `command` into `folder`.
pub fn compile(
    context: &BuildContext,
    recipe: Recipe,
    (unit, root): (&Unit, &str),
    command: &Command,
    folder: &Path,
) -> Result<Option<CompileError>> {
    let mut of_library = recipe.build_command(&Unit {
        entry: root.to_owned(),
        library: None,
        ..unit.clone()
    });
    of_library
        .arguments
        .extend(["--crate-type", "rlib", "-C", "metadata=library"].map(str::to_owned));
    let built = context.cache.scratch_folder()?;
    if let Some(error) = compiler::compile(
        context.sandbox,
        recipe.language,
        &of_library,
        unit.files(),
        built.path(),
    )? {
        return Ok(Some(error));
    }
    let files = unit
        .files()
        .into_iter()
        .chain([(RUST_LIBRARY.to_owned(), built.path().join(OUTPUT).into())]);
    compiler::compile(
        context.sandbox,
        recipe.language,
        command,
        files.collect(),
        folder,
    )
}
