//! A test as a loader describes it, before its input and answer are made.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::source::Source;
use crate::cache::Key;
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::text::units;

pub const LARGEST_TEST: u64 = units::GIB;

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    pub visibility: Visibility,
    pub provenance: Provenance,
    pub input: Input,
    pub answer: Option<Blob>,
    /// Whether its files are used byte for byte, with no change of encoding or line ends.
    pub verbatim: bool,
    /// The file to name in messages.
    pub path: PathBuf,
    /// Where `regen` may write the answer.
    pub answer_path: Option<PathBuf>,
    pub setup: Arc<Setup>,
}

impl Test {
    pub fn generator(&self) -> Option<&Source> {
        match &self.input {
            Input::File(_) => None,
            Input::Generated { generator, .. } => Some(generator),
        }
    }

    /// Returns a key of its input file that does not depend on how that was saved.
    pub fn key_of_input_file(&self) -> Option<Key> {
        match &self.input {
            Input::File(content) => Key::of_content(&text_file::tidy(content, true).ok()?).ok(),
            Input::Generated { .. } => None,
        }
    }

    /// Returns a secret test by the problem's author, which has no answer yet.
    pub fn new(name: String, input: Input, path: PathBuf, setup: &Arc<Setup>) -> Self {
        Self {
            name,
            visibility: Visibility::Secret,
            provenance: Provenance::Authored,
            input,
            answer: None,
            verbatim: false,
            path,
            answer_path: None,
            setup: Arc::clone(setup),
        }
    }
}

/// Who may see what a test holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    /// It is shown to everyone, and people wrote its answer.
    Sample,
    Secret,
}

/// Where a test's input comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// The problem's author chose it.
    Authored,
    /// It was added to the author's: `stress` saved it, or a folder that extends the problem has it.
    Added,
    /// Nobody in the course has looked at it. It comes from a seed, or from a catalogue.
    Unreviewed,
    /// We made it from the validator.
    Hard,
}

impl Provenance {
    /// Returns whether a failure on such a test counts without the test being checked first.
    pub fn is_trusted(self) -> bool {
        matches!(self, Self::Authored | Self::Added)
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    File(Blob),
    Generated {
        generator: Source,
        arguments: Vec<String>,
    },
}

/// What a test sets besides its input and answer.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The submission's arguments.
    pub arguments: Vec<String>,
    /// The files in the submission's working folder.
    pub files: Vec<(String, Blob)>,
    pub checker_arguments: Vec<String>,
    pub validator_arguments: ValidatorArguments,
    /// How outputs are compared where there is no checker.
    pub comparison: Comparison,
    pub award: Option<Award>,
}

impl Setup {
    /// Returns whether the submission gets anything besides its standard input.
    pub fn has_arguments_or_files(&self) -> bool {
        !self.arguments.is_empty() || !self.files.is_empty()
    }

    /// Returns the same set-up for a test that is also in this subtask.
    pub fn within(&self, subtask: &str) -> Arc<Self> {
        let mut setup = self.clone();
        setup.validator_arguments.subtasks.push(subtask.to_owned());
        Arc::new(setup)
    }

    /// Returns a key that covers all of it.
    pub fn key(&self) -> IoResult<Key> {
        let Self {
            arguments,
            files,
            checker_arguments,
            validator_arguments,
            comparison,
            award,
        } = self;
        Ok(Key::of(&(
            arguments,
            Key::of_files(files)?,
            checker_arguments,
            validator_arguments,
            comparison,
            award,
        )))
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct ValidatorArguments {
    /// The arguments of each validator that `by_name` does not list.
    pub usual: Vec<String>,
    pub by_name: BTreeMap<String, Vec<String>>,
    /// The subtasks that the test is in. The validators run once for each, and are told which.
    pub subtasks: Vec<String>,
}

/// How an output is compared. A hand-out stores it, so the names of its parts must not change.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Comparison {
    pub spacing: Spacing,
    pub tolerance: Option<Tolerance>,
    pub case: LetterCase,
    /// Whether the answer and the output are JSON values, and not texts.
    pub as_value: bool,
}

/// For which letters case is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LetterCase {
    #[default]
    Matters,
    IgnoredInAscii,
    Ignored,
}

/// Which differences in white space are forgiven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spacing {
    #[default]
    Lines,
    Flow,
    Tokens,
    Exact,
    /// As `Tokens`, and any tokens may come before the answer's.
    Ending,
}

/// How far two numbers may differ. They agree if either bound holds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    /// Returns the tolerance of a statement that allows this absolute or relative error.
    pub fn within(bound: f64) -> Self {
        Self {
            absolute: bound,
            relative: bound,
        }
    }
}

/// The points that a checker may give for a test.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Award {
    pub most: Option<f64>,
    pub required: bool,
}
