//! One way to build a unit: its commands, and the key of what comes out.

use std::path::Path;
use std::sync::Arc;

use super::command;
use super::languages::standard_header;
use super::toolchain::Toolchain;
use super::unit::Unit;
use crate::cache::Key;
use crate::course::formats::TESTLIB;
use crate::course::language::Language;
use crate::course::{LARGEST_SOURCE, Source};
use crate::error::skip::Skip;
use crate::error::{Error, IoResult};
use crate::message;
use crate::sandbox::{Command, Level};
use crate::text::names;
use crate::text::units::GIB;

/// The name under which the build of a Cargo project's program finds its library.
pub const RUST_LIBRARY: &str = "liblibrary.rlib";

/// One error must not hide the next, a leak is no fault in a solution, and an abort should show
/// where it came from.
const ASAN_OPTIONS: &str = "halt_on_error=0:detect_leaks=0:handle_abort=1:\
    allocator_may_return_null=1:alloc_dealloc_mismatch=0:print_legend=0";

/// Whose program it is. A problem's own programs are built with the language's `checks`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Submission,
    Author,
    /// A program that has been built before, and is built again with the `sanitize` flags.
    Suspect,
}

impl Role {
    /// Returns how many bytes of source one build may have.
    pub(super) fn max_source_size(self) -> u64 {
        match self {
            Self::Submission => 4 * LARGEST_SOURCE,
            Self::Author | Self::Suspect => GIB,
        }
    }

    /// Returns the error for a source whose files cannot be used.
    pub(super) fn blame(self, source: &Source, skip: Skip) -> Error {
        match self {
            Self::Submission => Error::Submission(skip),
            Self::Author | Self::Suspect => {
                Error::problem(source.path(), message::unusable_file(skip.why))
            }
        }
    }
}

/// A language with its tools, set to build for one role in one standard.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub language: &'a Arc<Language>,
    pub tools: &'a Toolchain,
    pub role: Role,
    pub standard: &'a str,
    pub level: Level,
}

impl Recipe<'_> {
    pub fn key(&self, unit: &Unit) -> IoResult<Key> {
        let content = Key::of_files(&unit.files())?;
        let command = self.build_command(unit);
        Ok(Key::of(&(
            "build", content, command, self.tools, self.level,
        )))
    }

    /// Returns whether the unit is built with the language's `quick` flags. That is so for a
    /// problem's program of one file with testlib, which takes longer to optimise than it will run.
    pub fn is_quick(&self, unit: &Unit) -> bool {
        let has_testlib = unit
            .other_files
            .keys()
            .any(|name| names::file_name(name) == TESTLIB);
        self.role == Role::Author && has_testlib && unit.other_sources.is_empty()
    }

    pub fn build_command(&self, unit: &Unit) -> Command {
        // A compiler must not take a name that starts with a dash for a flag.
        let source = format!("./{}", unit.entry);
        let mut command = self.command(&self.language.build, unit, &source, Path::new("."));

        let arguments = &mut command.arguments;
        if let Some(library) = &unit.library {
            arguments.push("--extern".to_owned());
            arguments.push(format!("{}={RUST_LIBRARY}", library.name));
        }
        if unit.other_files.contains_key(standard_header::FILE) {
            arguments.extend(standard_header::FLAGS.map(str::to_owned));
        }
        if self.role == Role::Suspect {
            arguments.extend_from_slice(&self.language.sanitize);
        }
        command
    }

    /// Returns the command that runs the unit once it has been built into `folder`.
    pub fn run_command(&self, unit: &Unit, folder: &Path) -> Command {
        let mut command = self.command(&self.language.run, unit, unit.file_to_run(), folder);
        if self.role == Role::Suspect {
            let variable = ("ASAN_OPTIONS".to_owned(), ASAN_OPTIONS.to_owned());
            command.environment.push(variable);
        }
        command
    }

    /// Fills in one of the language's commands.
    fn command(&self, template: &[String], unit: &Unit, source: &str, folder: &Path) -> Command {
        let language = self.language;
        let flags_if = |is_wanted: bool, flags: &[String]| {
            if is_wanted {
                flags.to_vec()
            } else {
                Vec::new()
            }
        };
        let mut sources = vec![source.to_owned()];
        for name in &unit.other_sources {
            sources.push(format!("./{name}"));
        }
        let values = [
            ("{source}", vec![source.to_owned()]),
            ("{sources}", sources),
            ("{class}", unit.class.clone()),
            ("{standard}", vec![self.standard.to_owned()]),
            (
                "{checks}",
                flags_if(self.role == Role::Author, &language.checks),
            ),
            ("{quick}", flags_if(self.is_quick(unit), &language.quick)),
            ("{dir}", vec![folder.to_string_lossy().into_owned()]),
        ];

        let mut arguments = command::expand(template, &values);
        if let Some(tool) = template.first()
            && !tool.contains('{')
        {
            arguments[0] = self.tools.path_of(tool);
        }

        let mut command = self.tools.command(arguments);
        let environment = &mut command.environment;
        environment.retain(|(name, _)| !language.environment.contains_key(name));
        environment.extend(language.environment.clone());
        command
    }
}
