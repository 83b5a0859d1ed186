//! A file that discovery has found, and what is learnt about it on the way.

use super::content::Clues;
use crate::course::is_script;
use crate::course::language::EXECUTABLE;
use crate::course::layout::SUBMISSIONS;
use crate::error::skip::Skip;
use crate::files::blob::Blob;
use crate::text::names;

/// In a student's copy of a course, this folder is the student's own.
pub const OWN_FOLDER: &str = "/submissions/me/";

/// Where a file or folder lies.
#[derive(Clone)]
pub struct Place {
    /// The path as reports show it.
    pub path: String,
    /// The part of the path that may tell whose it is and what it is for.
    pub inner: String,
    /// Whether `inner` starts below a folder called `submissions`.
    pub handed_in: bool,
}

impl Place {
    /// Returns the part of the path below a folder called `submissions`.
    fn below_submissions(&self) -> Option<&str> {
        let own_copy = || {
            Some(
                &self.inner[self.inner[..self.inner.find(OWN_FOLDER)?]
                    .rfind('/')
                    .map_or(0, |end| end + 1)..],
            )
        };
        let nested = || {
            self.inner
                .split_once(&format!("/{SUBMISSIONS}/"))
                .map(|parts| parts.1)
        };
        self.handed_in
            .then_some(self.inner.as_str())
            .or(self
                .inner
                .strip_prefix(SUBMISSIONS)
                .and_then(|rest| rest.strip_prefix('/')))
            .or_else(own_copy)
            .or_else(nested)
    }

    pub fn is_handed_in(&self) -> bool {
        self.below_submissions().is_some()
    }

    /// Returns the member in `submissions/<member>/…`.
    pub fn handed_in_by(&self) -> Option<&str> {
        self.below_submissions()?
            .split_once('/')
            .map(|(member, _)| member)
    }

    /// Returns the path from the root, or for what lies outside it, from the top of its own tree.
    pub fn for_layouts(&self) -> &str {
        if self.path.starts_with('/') {
            &self.inner
        } else {
            &self.path
        }
    }
}

#[derive(Clone)]
pub struct Found {
    pub place: Place,
    pub content: Blob,
    /// Where it really lies, if it is a link.
    pub target: Option<Place>,
    /// Whether the user named this very file.
    pub named: bool,
    /// Which of the user's paths it came from.
    pub argument: Option<usize>,
    /// Why it is passed over unread, if it is. It may then be a whole folder.
    pub flaw: Option<Skip>,
}

impl Found {
    pub fn plain_name(&self) -> &str {
        without_txt(names::file_name(&self.place.path))
    }
}

/// Returns a path without the `.txt` that Windows' editor adds to a name such as `sum.py`.
pub fn without_txt(path: &str) -> &str {
    let (stem, ending) = names::split_ending(path);
    let inner = names::split_ending(stem).1;
    let is_added = ending.eq_ignore_ascii_case("txt")
        && inner.starts_with(|c: char| c.is_ascii_alphabetic())
        && inner.len() <= 4;
    if is_added { stem } else { path }
}

/// What tells a file's problem. `list --json` has these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// The user gave it with `-p`.
    Given,
    /// The path is `submissions/<member>/<id>.*` or one of its two variants.
    Convention,
    Name,
    Folder,
    Title,
    Link,
    /// One of the program's other files names it.
    Part,
}

/// A file's problem, and what told it.
#[derive(Clone)]
pub struct Match {
    pub id: String,
    pub rule: Rule,
}

impl Rule {
    pub fn gives(self, id: &str) -> Match {
        Match {
            id: id.to_owned(),
            rule: self,
        }
    }
}

/// A file that is a program, with what is known of it so far.
pub struct Candidate {
    pub file: Found,
    pub language: String,
    pub clues: Clues,
    pub problem: Result<Match, Skip>,
    pub member: Option<String>,
}

impl Candidate {
    pub fn problem_id(&self) -> Option<&str> {
        self.problem.as_ref().ok().map(|found| found.id.as_str())
    }

    /// Returns whether it is a compiled program, and not a source or a script.
    pub fn is_built(&self) -> bool {
        self.language == EXECUTABLE && !is_script(&self.file.content)
    }

    /// Returns whether the user or the member has said that this very file is the submission. No guess overrules that.
    pub fn is_explicit(&self) -> bool {
        self.problem
            .as_ref()
            .is_ok_and(|found| self.file.named || found.rule == Rule::Convention)
    }
}
