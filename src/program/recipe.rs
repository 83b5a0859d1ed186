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

/// Whose program it is. A problem's own programs are built with the language's `checks`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Submission,
    Author,
    /// It has been built once already, and is now built with the language's `sanitize` flags.
    Suspect,
}

impl Role {
    /// Returns how many bytes of source one build may have.
    pub(super) fn most_source(self) -> u64 {
        if self == Self::Submission {
            4 * LARGEST_SOURCE
        } else {
            GIB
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
        Ok(Key::of(&(
            "build",
            Key::of_files(&unit.files())?,
            self.build_command(unit),
            self.tools,
            self.level,
        )))
    }

    /// Returns whether the unit is one file of a problem with testlib, which takes longer to optimise than it will run.
    pub fn is_quick(&self, unit: &Unit) -> bool {
        let has_testlib = unit
            .companions
            .keys()
            .any(|name| names::file_name(name) == TESTLIB);
        self.role == Role::Author && has_testlib && unit.compiled_too.is_empty()
    }

    pub fn build_command(&self, unit: &Unit) -> Command {
        // A compiler must not take a name that starts with a dash for a flag.
        let mut command = self.command(
            &self.language.build,
            unit,
            &format!("./{}", unit.entry),
            Path::new("."),
        );
        if let Some((name, _)) = &unit.library {
            command
                .arguments
                .extend(["--extern".to_owned(), format!("{name}={RUST_LIBRARY}")]);
        }
        if unit.companions.contains_key(standard_header::FILE) {
            command
                .arguments
                .extend(standard_header::FLAGS.map(str::to_owned));
        }
        command.arguments.extend(
            self.language
                .sanitize
                .iter()
                .filter(|_| self.role == Role::Suspect)
                .cloned(),
        );
        command
    }

    pub fn run_command(&self, unit: &Unit, built: &Path) -> Command {
        let mut command = self.command(
            &self.language.run,
            unit,
            unit.launcher.as_ref().unwrap_or(&unit.entry),
            built,
        );
        // One error must not hide the next, a leak is no fault in a solution, and an abort should show where it came from.
        let options = "halt_on_error=0:detect_leaks=0:handle_abort=1:\
            allocator_may_return_null=1:alloc_dealloc_mismatch=0:print_legend=0";
        command.environment.extend(
            (self.role == Role::Suspect).then(|| ("ASAN_OPTIONS".to_owned(), options.to_owned())),
        );
        command
    }

    fn command(&self, words: &[String], unit: &Unit, source: &str, folder: &Path) -> Command {
        let is_authors = self.role == Role::Author;
        let flags =
            |wanted: bool, flags: &Vec<String>| if wanted { flags.clone() } else { Vec::new() };
        let sources = [source.to_owned()]
            .into_iter()
            .chain(unit.compiled_too.iter().map(|name| format!("./{name}")));
        let values = [
            ("{source}", vec![source.to_owned()]),
            ("{sources}", sources.collect()),
            ("{class}", unit.class.clone()),
            ("{standard}", vec![self.standard.to_owned()]),
            ("{checks}", flags(is_authors, &self.language.checks)),
            ("{quick}", flags(self.is_quick(unit), &self.language.quick)),
            ("{dir}", vec![folder.to_string_lossy().into_owned()]),
        ];
        let mut arguments = command::expand(words, &values);
        if let Some(tool) = words.first().filter(|word| !word.contains('{')) {
            arguments[0] = self.tools.path_of(tool);
        }
        let mut command = self.tools.command(arguments);
        command
            .environment
            .retain(|(name, _)| !self.language.environment.contains_key(name));
        command
            .environment
            .extend(self.language.environment.clone());
        command
    }
}
