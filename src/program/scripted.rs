//! A folder that builds and runs itself, through scripts called `build` and `run`.

use super::context::BuildContext;
use super::recipe::Role;
use super::runnable::{Build, Program};
use super::store::CompileError;
use super::toolchain::Toolchain;
use super::{compiler, local_files, reading};
use crate::cache::Key;
use crate::course::language::Language;
use crate::course::{Source, is_script};
use crate::error::Result;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;

/// The tools that such scripts may count on.
const TOOLS: [&str; 3] = ["cc", "c++", "python3"];
/// A `chmod` that does nothing. At `light` no mode can change, and every built file is made executable anyway.
const CHMOD: (&str, &[u8]) = (".bin/chmod", b"#!/bin/sh\n");

pub fn build(context: &BuildContext, source: &Source, role: Role) -> Result<Build> {
    let mut files = reading::pinned(source.whole_files(), role.most_source())
        .map_err(|skip| role.blame(source, skip))?;
    for (_, script) in files
        .iter_mut()
        .filter(|(name, _)| name == "build" || name == "run")
    {
        if is_script(script) {
            *script = text_file::read(script)?.into();
        }
    }
    let tools = Toolchain(
        TOOLS
            .into_iter()
            .filter_map(|name| context.tool(name))
            .collect(),
    );
    let key = Key::of(&(
        "scripted",
        Key::of_files(&files)?,
        &tools,
        context.sandbox.level(),
    ));
    let reopens_output = local_files::reopen_output(&files);
    let stored = if files.iter().any(|(name, _)| name == "build") {
        let command = tools.command(
            ["/bin/sh", "-c", "PATH=$PWD/.bin:$PATH ./build"]
                .map(str::to_owned)
                .into(),
        );
        files.push((CHMOD.0.to_owned(), Blob::Embedded(CHMOD.1)));
        context.store.get(key, |folder| {
            compiler::compile(
                context.sandbox,
                &Language::default(),
                &command,
                files,
                folder,
            )
        })?
    } else {
        Ok(context.store.copy(key, &files)?)
    };
    let folder = match stored {
        Ok(folder) if folder.join("run").is_file() => folder,
        Ok(_) => {
            return Ok(Build::Failed(CompileError::Stopped(
                message::no_run_script(),
            )));
        }
        Err(error) => return Ok(Build::Failed(error)),
    };
    // The shell also takes a script that has no `#!` line.
    let run = folder.join("run").to_string_lossy().into_owned();
    let command = tools.command(
        ["/bin/sh", "-c", "exec \"$0\" \"$@\"", &run]
            .map(str::to_owned)
            .into(),
    );
    Ok(Build::Ready(
        Program {
            reopens_output,
            ..Program::new(key, "run", folder, command)
        }
        .into(),
    ))
}
