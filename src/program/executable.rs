//! Programs that need no building: ready executables and `#!` scripts.

use std::path::Path;
use std::sync::Arc;

use super::context::BuildContext;
use super::local_files;
use super::recipe::Role;
use super::runnable::{Build, Program};
use super::size_budget::SizeBudget;
use super::toolchain::Toolchain;
use crate::cache::Key;
use crate::course::language::Language;
use crate::course::{LARGEST_EXECUTABLE, Source, is_script};
use crate::error::Result;
use crate::error::skip::Skip;
use crate::files::blob::{Blob, Stamp};
use crate::text::names;
use crate::{source, text};

const ENTRY: &str = "main";

/// Copies the program into the cache. A script also gets the neighbouring files and the
/// interpreters that it names.
pub fn build(context: &BuildContext, source: &Source, role: Role) -> Result<Build> {
    let (script, files) = read(source, role).map_err(|skip| role.blame(source, skip))?;
    let interpreter = interpreter(&script);
    if let Some(name) = interpreter
        && !is_installed(context, name)
    {
        return Ok(Build::Missing(name.to_owned()));
    }

    let tools = tools_named_in(context, &script);
    let interpreter_stamp = interpreter
        .and_then(|path| Path::new(path).metadata().ok())
        .map(|metadata| Stamp::of(&metadata));
    let content = Key::of_files(&files)?;
    let key = Key::of(&("executable", content, &tools, interpreter_stamp));

    let stored = context.store.copy(key, &files)?;
    let command = tools.command(vec![
        stored.folder.join(ENTRY).to_string_lossy().into_owned(),
    ]);
    Ok(Build::Ready(Arc::new(Program {
        reopens_output: local_files::may_reopen_output(&files),
        text: script,
        ..Program::new(key, names::file_name(&source.name), stored, command)
    })))
}

fn is_installed(context: &BuildContext, interpreter: &str) -> bool {
    if interpreter.contains('/') {
        Path::new(interpreter).exists()
    } else {
        context.tool(interpreter).is_some()
    }
}

/// Returns the languages' interpreters that a script names. It gets no other tools, because naming
/// a path must not let it read that path.
fn tools_named_in(context: &BuildContext, script: &str) -> Toolchain {
    let words: Vec<_> = text::identifiers(script).collect();
    let languages = context.course.languages.all();
    let tools = languages
        .iter()
        .filter_map(|language| language.run.first())
        .filter(|name| words.contains(&name.as_str()))
        .filter_map(|name| context.tool(name))
        .collect();
    Toolchain(tools)
}

/// Returns the text of a script, which is empty for a binary, and the program's files.
fn read(source: &Source, role: Role) -> Result<(String, Vec<(String, Blob)>), Skip> {
    let mut script = String::new();
    let mut files = Vec::new();
    if is_script(source.content()) {
        script = SizeBudget(role.max_source_size()).read_text(&source.name, source.content())?;
        for path in source::dependencies_of(source, &Language::default(), &script).files {
            let name = names::file_name(&path);
            if name != ENTRY {
                files.push((name.to_owned(), source.folder.files[&path].clone()));
            }
        }
        files.push((ENTRY.to_owned(), script.clone().into()));
    } else {
        files.push((ENTRY.to_owned(), source.content().clone()));
    }

    let max_size = LARGEST_EXECUTABLE.max(role.max_source_size());
    Ok((script, SizeBudget(max_size).pin_all(files)?))
}

/// Returns the path of a script's interpreter, or its name if `env` looks it up.
fn interpreter(script: &str) -> Option<&str> {
    let first_line = script.lines().next()?;
    let mut words = first_line.trim_start_matches("#!").split_whitespace();
    let first = words.next()?;
    if names::file_name(first) != "env" {
        return Some(first);
    }
    words.find(|word| !word.starts_with('-') && !word.contains('='))
}
