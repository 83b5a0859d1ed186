//! Turns what keeps grades from being final into questions, each with the row that answers it.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::finality::Cause;
use super::lms_facts::HoldKind;
use crate::class::doubt::OwnerDoubt;
use crate::error::skip::{SkipCode, Skipped};
use crate::message::{self, Message};

/// This stands in a row for what the teacher has to fill in.
const BLANK: &str = "?";

/// Something that the teacher has to settle.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Question {
    /// The file that it is about, if it is about one.
    pub path: Option<String>,
    pub why: Message,
    /// The members whose grades wait for it, besides those whose work is missing.
    pub members: Vec<String>,
    /// The keys and values of the exception that answers it. A `?` is for the teacher to fill in.
    pub row: Vec<(String, String)>,
}

/// Collects the questions, so that each is asked once.
#[derive(Default)]
pub struct Questions {
    asked: Vec<Question>,
    indexes: BTreeMap<(Option<String>, Message), usize>,
    /// The problems on which somebody's missing work waits for a file with no owner.
    awaited_problems: HashSet<String>,
}

impl Questions {
    /// Adds that a member's score on a problem waits for `cause`.
    pub fn add(&mut self, cause: Cause, member: &str, problem: &str) {
        let with_score = row(&[("member", member), ("problem", problem), ("score", BLANK)]);
        let (path, why, row) = match cause {
            Cause::Owner(doubt) => {
                self.awaited_problems.insert(problem.to_owned());
                if !doubt.candidates.iter().any(|candidate| candidate == member) {
                    return;
                }
                (Some(&doubt.path), doubt.why.clone(), owner_row(doubt))
            }
            // One fault of a problem or of the machine is one question, however many it concerns.
            Cause::File(file) if file.is_blameless() => (
                None,
                message::fix_and_grade_again(problem, &file.why),
                with_score,
            ),
            Cause::JudgeError => (
                None,
                message::fix_and_grade_again(problem, message::has_judge_error()),
                with_score,
            ),
            Cause::Tests(why) => (None, message::at(problem, why), with_score),
            Cause::Time(why) => (
                None,
                why.clone(),
                row(&[("member", member), ("handed_in", BLANK)]),
            ),
            Cause::File(file) => {
                let (why, row) = about_file(file, member)
                    .unwrap_or((message::give_a_score(&file.why), with_score));
                (Some(&file.path), why, row)
            }
            Cause::Worksheet(hold) => {
                let row = match hold.kind {
                    HoldKind::NotInDownload => row(&[("member", member), ("score", BLANK)]),
                    HoldKind::Draft | HoldKind::UnreadableTime => {
                        row(&[("member", member), ("handed_in", BLANK)])
                    }
                    HoldKind::UnclearDeadline => row(&[("member", member), ("due", BLANK)]),
                };
                (None, message::at(member, &hold.why), row)
            }
        };
        let members = &mut self.ask(path, why, row).members;
        if members.last().is_none_or(|last| last != member) {
            members.push(member.to_owned());
        }
    }

    /// Returns the questions. A program with no owner is one even if nobody's work is missing, since
    /// its author may have no row.
    pub fn finish(mut self, doubts: &[OwnerDoubt], ownerless: &HashSet<&str>) -> Vec<Question> {
        for doubt in doubts {
            let is_awaited = doubt.may_be_anyones
                && match &doubt.problem {
                    Some(problem) => self.awaited_problems.contains(problem),
                    None => !self.awaited_problems.is_empty(),
                };
            if is_awaited || (!doubt.is_document && ownerless.contains(doubt.path.as_str())) {
                self.ask(Some(&doubt.path), doubt.why.clone(), owner_row(doubt));
            }
        }
        self.asked.sort_by(|a, b| a.path.cmp(&b.path));
        self.asked
    }

    fn ask(
        &mut self,
        path: Option<&String>,
        why: Message,
        row: Vec<(String, String)>,
    ) -> &mut Question {
        let path = path.cloned();
        let index = *self
            .indexes
            .entry((path.clone(), why.clone()))
            .or_insert(self.asked.len());
        if index == self.asked.len() {
            self.asked.push(Question {
                path,
                why,
                members: Vec::new(),
                row,
            });
        }
        &mut self.asked[index]
    }
}

/// Returns the question about a member's own file, unless only a score can answer it.
fn about_file(file: &Skipped, member: &str) -> Option<(Message, Vec<(String, String)>)> {
    let path = file.path.as_str();
    match file.code {
        SkipCode::UnknownProblem | SkipCode::AmbiguousProblem | SkipCode::OtherProblem => Some((
            message::which_problem(&file.why),
            row(&[("file", path), ("member", member), ("problem", BLANK)]),
        )),
        SkipCode::OutsidePaths => None,
        _ if file.is_document => {
            Some((message::may_be_missing_work(member), row(&[("file", path)])))
        }
        _ => None,
    }
}

fn owner_row(doubt: &OwnerDoubt) -> Vec<(String, String)> {
    row(&[("file", &doubt.path), ("member", BLANK)])
}

fn row(cells: &[(&str, &str)]) -> Vec<(String, String)> {
    let cells = cells.iter().chain(&[("reason", BLANK)]);
    cells
        .map(|&(key, value)| (key.to_owned(), value.to_owned()))
        .collect()
}
