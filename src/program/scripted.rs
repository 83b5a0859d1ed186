//! A folder that builds and runs itself, through scripts called `build` and `run`.

use std::sync::Arc;

use super::context::BuildContext;
use super::recipe::Role;
use super::runnable::{Build, Program};
use super::size_budget::SizeBudget;
use super::store::CompileError;
use super::toolchain::Toolchain;
use super::{compiler, local_files};
use crate::cache::Key;
use crate::course::language::Language;
use crate::course::{Source, is_script};
use crate::error::Result;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::sandbox::Command;

/// The tools that such scripts may count on.
const TOOLS: [&str; 3] = ["cc", "c++", "python3"];
/// The build script gets a `chmod` that does nothing. At `light` no mode can change, and every
/// built file is made executable anyway.
const FAKE_CHMOD: &[u8] = b"#!/bin/sh\n";

pub fn build(context: &BuildContext, source: &Source, role: Role) -> Result<Build> {
    let mut files = SizeBudget(role.max_source_size())
        .pin_all(source.whole_files())
        .map_err(|skip| role.blame(source, skip))?;
    for (name, content) in &mut files {
        if (name == "build" || name == "run") && is_script(content) {
            *content = text_file::read(content)?.into();
        }
    }

    let tools = Toolchain(TOOLS.iter().filter_map(|name| context.tool(name)).collect());
    let content = Key::of_files(&files)?;
    let key = Key::of(&("scripted", content, &tools, context.sandbox.level()));
    let reopens_output = local_files::may_reopen_output(&files);

    let built = if files.iter().any(|(name, _)| name == "build") {
        let command = shell_command(&tools, "PATH=$PWD/.bin:$PATH ./build");
        let language = Language::default();
        files.push((".bin/chmod".to_owned(), Blob::Embedded(FAKE_CHMOD)));
        context.store.get(key, |folder| {
            compiler::compile(context.sandbox, &language, &command, files, folder)
        })?
    } else {
        Ok(context.store.copy(key, &files)?)
    };
    let stored = match built {
        Ok(stored) => stored,
        Err(error) => return Ok(Build::Failed(error)),
    };

    let run_script = stored.folder.join("run");
    if !run_script.is_file() {
        let why = message::no_run_script();
        return Ok(Build::Failed(CompileError::Stopped(why)));
    }
    // It is started through the shell, which also takes a script that has no `#!` line.
    let mut command = shell_command(&tools, "exec \"$0\" \"$@\"");
    command.arguments.push(run_script.to_string_lossy().into());
    Ok(Build::Ready(Arc::new(Program {
        reopens_output,
        ..Program::new(key, "run", stored, command)
    })))
}

fn shell_command(tools: &Toolchain, script: &str) -> Command {
    tools.command(["/bin/sh", "-c", script].map(str::to_owned).into())
}
