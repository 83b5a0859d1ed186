//! All the results of a grading. With its messages put into words, it is the JSON report.

use serde::{Deserialize, Serialize};

use super::changes::{ResultChange, Snapshot};
use super::excerpt::Excerpt;
use super::grades::{GradedAssignment, MemberGrade};
use super::submission::{SubmissionResult, is_monolingual};
use super::work::WorkIndex;
use crate::class::lms::Student;
use crate::error::Diagnostic;
use crate::error::skip::Skipped;
use crate::sandbox::Level;
use crate::text::localized::Localized;
use crate::text::names;

pub const SCHEMA: u32 = 1;

/// With more problems than this and no assignment, they may be a study group's collection, which
/// nobody was asked to finish.
pub const MAX_ASSIGNED_PROBLEMS: usize = 30;

#[derive(Clone, Debug, Deserialize)]
pub struct Gradebook {
    pub schema: u32,
    pub sandbox: Level,
    pub results: Vec<SubmissionResult>,
    pub skipped: Vec<Skipped>,
    #[serde(default)]
    pub members: Vec<String>,
    #[serde(default)]
    pub problems: Vec<ProblemInfo>,
    #[serde(default)]
    pub errors: Vec<Diagnostic>,
    #[serde(default)]
    pub warnings: Vec<Diagnostic>,
    pub shard: Option<Shard>,
    #[serde(default)]
    pub students: Vec<Student>,
    #[serde(default)]
    pub is_selection: bool,
    pub assignment: Option<GradedAssignment>,
    /// A comparison belongs to the command that asked for it, and is not read back.
    #[serde(skip)]
    pub changes: Option<Vec<ResultChange>>,
}

impl Gradebook {
    pub fn new(sandbox: Level) -> Self {
        Self {
            schema: SCHEMA,
            sandbox,
            results: Vec::new(),
            skipped: Vec::new(),
            members: Vec::new(),
            problems: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            shard: None,
            students: Vec::new(),
            is_selection: false,
            assignment: None,
            changes: None,
        }
    }

    pub fn work(&self) -> WorkIndex<'_> {
        WorkIndex::of(&self.results, &self.skipped)
    }

    /// Returns the assignment's grades, of which there are none without an assignment.
    pub fn grades(&self) -> &[MemberGrade] {
        match &self.assignment {
            Some(assignment) => &assignment.grades,
            None => &[],
        }
    }

    /// Records what has changed since an `old` grading. What this grading left out has not changed.
    pub fn compare_with(&mut self, old: &Self) {
        let covers = |member: Option<&str>, problem: &str| self.covers(member, problem);
        self.changes = Some(self.snapshot().changes_since(&old.snapshot(), covers));
    }

    fn snapshot(&self) -> Snapshot<'_> {
        Snapshot {
            results: &self.results,
            assignment: self.assignment.as_ref(),
        }
    }

    /// Returns whether this grading looked at a member's work on a problem.
    fn covers(&self, member: Option<&str>, problem: &str) -> bool {
        let is_their_file = |file: &Skipped| {
            file.problem.as_deref() == Some(problem) && file.member.as_deref() == member
        };
        let has_problem = self.problems.iter().any(|known| known.id == problem)
            || self.skipped.iter().any(is_their_file);
        let has_member = !self.is_selection
            || self
                .members
                .iter()
                .any(|known| Some(known.as_str()) == member);
        has_problem && has_member
    }

    /// Adds the results of another part of the same job.
    pub fn absorb(&mut self, part: Self) {
        // The whole was only as well sandboxed as its least sandboxed part.
        self.sandbox = self.sandbox.min(part.sandbox);
        self.results.extend(part.results);
        self.skipped.extend(part.skipped);
        self.members.extend(part.members);
        self.students.extend(part.students);
        self.problems.extend(part.problems);
        self.errors.extend(part.errors);
        self.warnings.extend(part.warnings);
    }

    /// Sorts every list, and drops the duplicates that several parts of a job have added.
    pub fn put_in_order(&mut self) {
        // Only a part that graded a problem knows about its hard tests, so its entry comes first
        // and is the one that stays.
        self.problems.sort_by(|a, b| {
            names::natural(&a.id, &b.id).then(a.hard_tests.is_none().cmp(&b.hard_tests.is_none()))
        });
        self.problems.dedup_by(|a, b| a.id == b.id);

        self.members.sort_by(|a, b| names::natural(a, b));
        self.members.dedup();
        self.students.sort();
        self.students.dedup();
        self.results.sort_by(|a, b| a.path.cmp(&b.path));
        self.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        for diagnostics in [&mut self.errors, &mut self.warnings] {
            diagnostics.sort();
            diagnostics.dedup();
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Shard {
    /// Its number, from 1.
    pub index: usize,
    pub count: usize,
    /// A name that is the same in all shards of one job.
    pub job: String,
}

/// What reports say of a problem. Members see all of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ProblemInfo {
    pub id: String,
    /// The title in each language, where they differ.
    #[serde(default, skip_serializing_if = "is_monolingual")]
    pub titles: Localized<String>,
    /// Whether `stress` can make inputs for it.
    #[serde(default)]
    pub has_generator: bool,
    /// How far its hard tests reach, for a problem that is to have them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hard_tests: Option<HardReach>,
    /// The statement in each language, where they differ.
    #[serde(default, skip_serializing_if = "is_monolingual")]
    pub statements: Localized<String>,
    /// The limits without any language's allowances. A time limit that is derived from solutions is
    /// left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_limit_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_limit_kib: Option<u64>,
    /// The first samples, where there is a statement.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples: Vec<ShownSample>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ShownSample {
    pub input: Excerpt,
    pub answer: Excerpt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum HardReach {
    /// Some have every size at the validator's bound.
    Largest,
    /// All are smaller than that.
    Smaller,
    /// None could be made.
    None,
    /// `--quick` left them out.
    Skipped,
}
