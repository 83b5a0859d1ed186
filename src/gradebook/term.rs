//! The grades of a whole term.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::grades::weighted_mean;
use crate::class::Person;

/// The grades of several assignments.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CourseTerm {
    pub assignments: Vec<String>,
    /// The weight of each of the assignments, in their order.
    pub weights: Vec<f64>,
    pub grades: Vec<TermGrade>,
    /// The assignments of `banrye.toml` that had no report, and so are not in the totals.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
    /// The assignments whose gradings left some members out, as `-m` does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partial: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TermGrade {
    pub member: String,
    /// The student number.
    pub id: Option<String>,
    /// The grade for each assignment. There is none if it is not final, or if they are absent from it.
    pub scores: BTreeMap<String, Option<f64>>,
    /// The assignments whose reports have no row for them, as for a student who joined or left.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent_from: Vec<String>,
    /// The weighted mean. There is none while an assignment that has any weight has no score.
    pub total: Option<f64>,
}

impl TermGrade {
    /// `scores` has `None` for an assignment that they are absent from, and `Some(None)` for one whose
    /// grade is not final.
    pub(super) fn of(
        person: &Person,
        scores: &[Option<Option<f64>>],
        names: &[String],
        weights: &[f64],
    ) -> Self {
        let known = || scores.iter().map(|score| score.flatten());
        let mut absent_from = Vec::new();
        for (name, score) in names.iter().zip(scores) {
            if score.is_none() {
                absent_from.push(name.clone());
            }
        }
        Self {
            member: person.member.clone(),
            id: person.number.clone(),
            scores: names.iter().cloned().zip(known()).collect(),
            absent_from,
            total: weighted_mean(known().zip(weights.iter().copied())),
        }
    }
}
