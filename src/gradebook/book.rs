//! All the results of a grading. With its messages put into words, it is the JSON report.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::changes::{ResultChange, Snapshot};
use super::grades::{GradedAssignment, MemberGrade};
use super::lms_facts::LmsFacts;
use super::problem_info::ProblemInfo;
use super::similar::SimilarPair;
use super::submission::SubmissionResult;
use super::term::CourseTerm;
use super::work::WorkIndex;
use crate::class::doubt::OwnerDoubt;
use crate::class::{Class, Person};
use crate::error::Diagnostic;
use crate::error::skip::Skipped;
use crate::sandbox::Level;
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
    pub problems: Vec<ProblemInfo>,
    #[serde(default)]
    pub errors: Vec<Diagnostic>,
    #[serde(default)]
    pub warnings: Vec<Diagnostic>,
    pub shard: Option<Shard>,
    /// Everybody who has a row.
    pub people: Vec<Person>,
    #[serde(default)]
    pub doubts: Vec<OwnerDoubt>,
    #[serde(default)]
    pub lms_facts: LmsFacts,
    #[serde(default)]
    pub is_selection: bool,
    pub assignment: Option<GradedAssignment>,
    pub changed: Option<ChangeSummary>,
    /// A comparison belongs to the command that asked for it, and is not read back.
    #[serde(skip)]
    pub changes: Option<Vec<ResultChange>>,
    /// These are found anew from the sources whenever reports are written.
    #[serde(skip)]
    pub similar: Vec<SimilarPair>,
    /// The gradebook of a term has this in place of results.
    pub term: Option<CourseTerm>,
}

impl Gradebook {
    pub fn new(sandbox: Level) -> Self {
        Self {
            schema: SCHEMA,
            sandbox,
            results: Vec::new(),
            skipped: Vec::new(),
            problems: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            shard: None,
            people: Vec::new(),
            doubts: Vec::new(),
            lms_facts: LmsFacts::default(),
            is_selection: false,
            assignment: None,
            changed: None,
            changes: None,
            similar: Vec::new(),
            term: None,
        }
    }

    pub fn members(&self) -> impl Iterator<Item = &str> {
        self.people.iter().map(|person| person.member.as_str())
    }

    /// Gives new names to the owners of the files and of the grades.
    pub fn rename_members(&mut self, new_names: &HashMap<String, String>) {
        let mut names: Vec<&mut String> = Vec::new();
        for result in &mut self.results {
            names.extend(result.member.iter_mut().chain(&mut result.partners));
        }
        for file in &mut self.skipped {
            names.extend(file.member.iter_mut().chain(&mut file.partners));
        }
        names.extend(
            self.doubts
                .iter_mut()
                .flat_map(|doubt| &mut doubt.candidates),
        );
        if let Some(assignment) = &mut self.assignment {
            names.extend(assignment.grades.iter_mut().map(|grade| &mut grade.member));
        }
        for name in names {
            if let Some(new_name) = new_names.get(name) {
                name.clone_from(new_name);
            }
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
        // The old grading may have had no class list, and so other names for the same people.
        let class = Class::of(&self.people);
        let mut new_names = HashMap::new();
        for person in &old.people {
            if let Some(id) = class.identify(person) {
                new_names.insert(person.member.clone(), class.person(id).member.clone());
            }
        }
        let mut old = old.clone();
        old.rename_members(&new_names);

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
        let has_member = !self.is_selection || self.members().any(|known| Some(known) == member);
        has_problem && has_member
    }

    /// Adds the results of another part of the same job.
    pub fn absorb(&mut self, part: Self) {
        // The whole was only as well sandboxed as its least sandboxed part.
        self.sandbox = self.sandbox.min(part.sandbox);
        self.results.extend(part.results);
        self.skipped.extend(part.skipped);
        self.people.extend(part.people);
        self.doubts.extend(part.doubts);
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

        self.people
            .sort_by(|a, b| names::natural(&a.member, &b.member));
        self.people.dedup_by(|a, b| a.member == b.member);
        self.doubts.sort();
        self.doubts.dedup();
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

/// What a change has altered besides submissions.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ChangeSummary {
    /// The ids of the problems that it adds, alters or removes.
    pub problems: Vec<String>,
    /// The keys of `banrye.toml`.
    pub settings: Vec<String>,
}

impl ChangeSummary {
    pub fn is_empty(&self) -> bool {
        self.problems.is_empty() && self.settings.is_empty()
    }
}
