//! The terms of an assignment as the exceptions and the LMS change them for one member.

use serde::{Deserialize, Serialize};

use crate::course::{Assignment, Exception};
use crate::moment::Moment;

/// What the member is told of an exception.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TeacherDecision {
    pub kind: DecisionKind,
    pub problem: Option<String>,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum DecisionKind {
    File,
    Partner,
    HandedIn,
    Adjust(f64),
}

/// The assignment as it holds for one member.
pub struct MemberTerms<'a> {
    pub member: &'a str,
    pub assignment: &'a Assignment,
    /// The exceptions that name them, as the member or as the partner.
    pub exceptions: Vec<&'a Exception>,
    pub lms_deadline: Option<Moment>,
}

impl<'a> MemberTerms<'a> {
    /// Returns the member's exceptions for one problem, or with `None` for the whole assignment.
    fn about(&self, problem: Option<&str>) -> impl Iterator<Item = &'a Exception> {
        let all = self.exceptions.iter().copied();
        all.filter(move |exception| {
            exception.member == self.member && exception.problem.as_deref() == problem
        })
    }

    pub fn setting_score(&self, problem: Option<&str>) -> Option<&'a Exception> {
        self.about(problem)
            .find(|exception| exception.score.is_some())
    }

    /// Returns the teacher's extension for the problem, or else for the whole assignment.
    pub fn teachers_extension(&self, problem: &str) -> Option<&'a Exception> {
        let mut own = self.about(Some(problem)).chain(self.about(None));
        own.find(|exception| exception.due.is_some())
    }

    /// Returns the teacher's extension, or else the LMS's.
    pub fn extension(&self, problem: &str) -> Option<Exception> {
        if let Some(exception) = self.teachers_extension(problem) {
            return Some(exception.clone());
        }
        Some(Exception {
            member: self.member.to_owned(),
            due: Some(self.lms_deadline?),
            reason: "Moodle".to_owned(),
            ..Exception::default()
        })
    }

    /// Returns the points that the teacher has added, or taken away.
    pub fn adjustment(&self, problem: Option<&str>) -> f64 {
        self.about(problem)
            .filter_map(|exception| exception.adjust)
            .sum()
    }

    pub fn decisions(&self) -> Vec<TeacherDecision> {
        let mut decisions = Vec::new();
        for exception in &self.exceptions {
            let mut kinds = Vec::new();
            if exception.partner.is_some() {
                kinds.push(DecisionKind::Partner);
            }
            if exception.member == self.member {
                kinds.extend(exception.file.as_ref().map(|_| DecisionKind::File));
                kinds.extend(exception.handed_in.map(|_| DecisionKind::HandedIn));
                kinds.extend(exception.adjust.map(DecisionKind::Adjust));
            }
            for kind in kinds {
                decisions.push(TeacherDecision {
                    kind,
                    problem: exception.problem.clone(),
                    reason: exception.reason.clone(),
                });
            }
        }
        decisions
    }
}
