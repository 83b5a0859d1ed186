//! A file that is a program, and what discovery learns about it on the way to a submission.

use super::content::SourceClues;
use super::file::ScannedFile;
use crate::course::is_script;
use crate::course::language::EXECUTABLE;
use crate::error::skip::Skip;
use crate::{message, source};

/// The rule by which a file is matched with its problem. `list --json` shows these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum MatchRule {
    /// It is the only problem that `-p` or the assignment chose.
    Given,
    /// The path is `submissions/<member>/<id>.*` or one of its two variants.
    Convention,
    /// The file's name holds the id.
    Name,
    /// A folder's name holds the id.
    Folder,
    /// The name of the file or of its folder holds the title.
    Title,
    /// The source links to the problem.
    Link,
    /// One of the program's other files names the problem.
    Part,
    /// Of an assignment's problems, it passes the samples of this one alone.
    Samples,
    /// The teacher said so.
    Exception,
}

/// A file's problem, and the rule that found it.
#[derive(Clone)]
pub struct ProblemMatch {
    pub id: String,
    pub rule: MatchRule,
    /// Whether the rule found the title in a folder's name, and not in the file's.
    pub is_by_folder_title: bool,
}

impl ProblemMatch {
    pub fn new(id: &str, rule: MatchRule) -> Self {
        Self {
            id: id.to_owned(),
            rule,
            is_by_folder_title: false,
        }
    }
}

/// A file that is a program, with what is known about it so far.
pub struct Candidate {
    pub file: ScannedFile,
    pub language: String,
    pub clues: SourceClues,
    pub problem: Result<ProblemMatch, Skip>,
    pub member: Option<String>,
    /// Whether it is in a hand-in, all of which is work on the chosen problems.
    pub is_handed_in: bool,
    /// Whether it is for one of several problems, whose samples are to tell which.
    pub awaits_samples: bool,
}

impl Candidate {
    pub fn path(&self) -> &str {
        &self.file.location.path
    }

    pub fn problem_id(&self) -> Option<&str> {
        self.problem
            .as_ref()
            .ok()
            .map(|matched| matched.id.as_str())
    }

    /// Returns whether nothing in its path looks like a problem, not even an unknown one.
    pub fn names_no_problem(&self) -> bool {
        self.problem
            .as_ref()
            .is_err_and(|skip| self.awaits_samples || skip.why == message::names_no_problem())
    }

    /// Returns whether it has a name such as `main.py`.
    pub fn has_main_name(&self) -> bool {
        source::has_main_name(self.path())
    }

    /// Returns whether it is a compiled program, and not a source or a script.
    pub fn is_compiled(&self) -> bool {
        self.language == EXECUTABLE && !is_script(&self.file.content)
    }

    /// Returns whether the user or the member has said that this very file is the submission. No
    /// guess overrules that.
    pub fn is_explicit(&self) -> bool {
        self.problem
            .as_ref()
            .is_ok_and(|matched| self.file.is_named || matched.rule == MatchRule::Convention)
    }
}
