//! Programs that need no building: ready executables and `#!` scripts.

use std::path::Path;

use super::context::BuildContext;
use super::recipe::Role;
use super::runnable::{Build, Program};
use super::toolchain::Toolchain;
use super::{local_files, reading};
use crate::cache::Key;
use crate::course::language::Language;
use crate::course::{LARGEST_EXECUTABLE, Source, is_script};
use crate::error::Result;
use crate::error::skip::Skip;
use crate::files::blob::{Blob, Stamp};
use crate::text::names;
use crate::{source, text};

const ENTRY: &str = "main";

/// Takes the program into the cache. A script gets the neighbours and the interpreters that it names.
pub fn adopt(context: &BuildContext, source: &Source, role: Role) -> Result<Build> {
    let (script, files) = read(source, role).map_err(|skip| role.blame(source, skip))?;
    let interpreter = interpreter(&script);
    let is_missing = |name: &&str| {
        if name.contains('/') {
            !Path::new(name).exists()
        } else {
            context.tool(name).is_none()
        }
    };
    if let Some(missing) = interpreter.filter(is_missing) {
        return Ok(Build::Missing(missing.to_owned()));
    }
    // A script gets only the languages' own tools, since a path that it names must not widen its view.
    let words: Vec<_> = text::identifiers(&script).collect();
    let runners = context
        .course
        .languages
        .all()
        .iter()
        .filter_map(|language| language.run.first());
    let tools = runners
        .filter(|tool| words.contains(&tool.as_str()))
        .filter_map(|tool| context.tool(tool));
    let tools = Toolchain(tools.collect());
    let stamp = interpreter.and_then(|path| Some(Stamp::of(&Path::new(path).metadata().ok()?)));
    let key = Key::of(&("executable", Key::of_files(&files)?, &tools, stamp));
    let folder = context.store.copy(key, &files)?;
    let command = tools.command(vec![folder.join(ENTRY).to_string_lossy().into_owned()]);
    let program = Program::new(key, names::file_name(&source.name), folder, command);
    Ok(Build::Ready(
        Program {
            reopens_output: local_files::reopen_output(&files),
            text: script,
            ..program
        }
        .into(),
    ))
}

/// Returns the text of a script, which is empty for a binary, and the program's files.
fn read(source: &Source, role: Role) -> Result<(String, Vec<(String, Blob)>), Skip> {
    if !is_script(source.content()) {
        let binary = vec![(ENTRY.to_owned(), source.content().clone())];
        return Ok((
            String::new(),
            reading::pinned(binary, LARGEST_EXECUTABLE.max(role.most_source()))?,
        ));
    }
    let script = reading::text_of(&source.name, source.content(), &mut role.most_source())?;
    let neighbours = source::of(source, &Language::default(), &script)
        .files
        .into_iter();
    let mut files: Vec<_> = neighbours
        .map(|name| {
            (
                names::file_name(&name).to_owned(),
                source.folder.files[&name].clone(),
            )
        })
        .collect();
    files.retain(|(name, _)| name != ENTRY);
    files.push((ENTRY.to_owned(), script.clone().into()));
    Ok((
        script,
        reading::pinned(files, LARGEST_EXECUTABLE.max(role.most_source()))?,
    ))
}

/// Returns the path of a script's interpreter, or its name where `env` looks it up.
fn interpreter(script: &str) -> Option<&str> {
    let mut words = script
        .lines()
        .next()?
        .trim_start_matches("#!")
        .split_whitespace();
    let first = words.next()?;
    if names::file_name(first) != "env" {
        return Some(first);
    }
    words.find(|word| !word.starts_with('-') && !word.contains('='))
}
