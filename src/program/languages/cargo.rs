//! Builds a Cargo project's library, which its program then links to.

use std::path::Path;

use crate::error::Result;
use crate::program::compiler;
use crate::program::context::BuildContext;
use crate::program::recipe::{RUST_LIBRARY, Recipe};
use crate::program::store::CompileError;
use crate::program::unit::Unit;
use crate::sandbox::Command;
use crate::source::RustLibrary;

/// What the language's command calls its output.
const OUTPUT: &str = "main";

/// Compiles the unit's `library`, and then the program by `command` into `folder`.
pub fn compile(
    context: &BuildContext,
    recipe: Recipe,
    unit: &Unit,
    library: &RustLibrary,
    command: &Command,
    folder: &Path,
) -> Result<Option<CompileError>> {
    let compile = |command: &Command, files, folder: &Path| {
        compiler::compile(context.sandbox, recipe.language, command, files, folder)
    };

    let mut library_command = recipe.build_command(&Unit {
        entry: library.root_file.clone(),
        library: None,
        ..unit.clone()
    });
    let flags = ["--crate-type", "rlib", "-C", "metadata=library"];
    library_command.arguments.extend(flags.map(str::to_owned));
    let library_folder = context.cache.scratch_folder()?;
    if let Some(error) = compile(&library_command, unit.files(), library_folder.path())? {
        return Ok(Some(error));
    }

    let mut files = unit.files();
    let built_library = library_folder.path().join(OUTPUT);
    files.push((RUST_LIBRARY.to_owned(), built_library.into()));
    compile(command, files, folder)
}
