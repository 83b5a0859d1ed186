//! A program that is built and ready to run.

use std::path::PathBuf;
use std::sync::Arc;

use super::command::HeapSize;
use super::local_files::LocalFiles;
use super::store::{BuildOrigin, CompileError, StoredBuild};
use super::{command, unit};
use crate::cache::Key;
use crate::course::language::Language;
use crate::files::blob::Blob;
use crate::sandbox::{Command, Invocation, Limits};

/// The result of building a source.
#[derive(Clone)]
pub enum Build {
    Ready(Arc<Program>),
    /// The messages have the user's own file name in them.
    Failed(CompileError),
    /// A tool of this name is not installed.
    Missing(String),
}

pub struct Program {
    /// A key that covers the sources, the language's settings and the toolchain.
    pub key: Key,
    /// Its language, unless it is a ready executable or a script.
    pub language: Option<Arc<Language>>,
    /// Whether it is part of this binary, and so uses no toolchain.
    pub is_built_in: bool,
    /// The text of its main file; empty for a binary.
    pub text: String,
    pub local_files: LocalFiles,
    /// The name that its main file was built under, which its error messages use.
    pub(super) entry: String,
    /// Where it was built to.
    pub(super) folder: PathBuf,
    pub(super) origin: BuildOrigin,
    /// Whether it may open its standard output by name.
    pub(super) reopens_output: bool,
    /// The command, with its limit placeholders still to be filled.
    pub(super) command: Command,
}

impl Program {
    /// Returns a program in no language that `command` runs from the folder of `stored`.
    pub(super) fn new(key: Key, entry: &str, stored: StoredBuild, mut command: Command) -> Self {
        command.readable.push(stored.folder.clone());
        Self {
            key,
            language: None,
            is_built_in: false,
            text: String::new(),
            local_files: LocalFiles::default(),
            entry: entry.to_owned(),
            folder: stored.folder,
            origin: stored.origin,
            reopens_output: false,
            command,
        }
    }

    pub fn invocation(
        &self,
        arguments: &[String],
        stdin: &Blob,
        limits: Limits,
        heap: HeapSize,
    ) -> Invocation {
        let mut command = command::with_limits(&self.command, &limits, heap);
        command.arguments.extend_from_slice(arguments);
        Invocation {
            stdin: stdin.clone(),
            may_reopen_output: self.reopens_output,
            ..Invocation::new(command, limits)
        }
    }

    pub fn has_sized_heap(&self) -> bool {
        command::sizes_heap(&self.command)
    }

    pub fn guards_its_stack(&self) -> bool {
        command::tells_stack(&self.command)
    }

    /// Rewrites its error output to speak of the file that the user knows as `name`.
    pub fn plain_messages(&self, stderr: &str, name: &str) -> String {
        let folder = format!("{}/", self.folder.display());
        unit::restore_file_name(&stderr.replace(&folder, ""), &self.entry, name)
    }
}
