//! Sets a change's results beside those that its base gives.
//!
//! A changed submission has to pass both. One that has not changed fails the check only if it passed
//! before.

use std::collections::{HashMap, HashSet};

use super::base::Base;
use super::changes::ChangeScope;
use crate::discovery::{Finder, Selection, Submission, Voters};
use crate::error::{Blame, Result};
use crate::gradebook::{Gradebook, SubmissionResult};
use crate::judge::{self, GradeOptions, Session};
use crate::message;
use crate::verdict::Verdict;

impl ChangeScope {
    /// Grades on the base those `submissions` whose result in `book` it may overturn, and applies that.
    pub fn compare_with_base(
        &self,
        book: &mut Gradebook,
        submissions: &[Submission],
        base: &Base,
        session: &Session,
        options: GradeOptions,
    ) -> Result<()> {
        let mut present: HashMap<String, SubmissionResult> = book
            .results
            .drain(..)
            .map(|result| (result.path.clone(), result))
            .collect();
        let only_in_base: HashSet<_> = self
            .only_in_base
            .iter()
            .map(|submission| &submission.path)
            .collect();
        let is_in_question = |submission: &&Submission| {
            let result = present.get(&submission.path);
            let fails = result.is_some_and(|result| result.verdict != Verdict::Ac);
            let is_changed = self.is_changed(&submission.path);
            // A changed program may have unsettled the very vote that would have failed it.
            let may_have_swayed_vote = is_changed
                && (!fails || result.is_some_and(SubmissionResult::has_judge_error))
                && base.is_voted(&submission.problem);
            let may_be_overturned =
                fails != is_changed && base.may_judge_otherwise(submission, session.course);
            !only_in_base.contains(&submission.path) && (may_be_overturned || may_have_swayed_vote)
        };
        let in_question: Vec<Submission> = submissions
            .iter()
            .filter(is_in_question)
            .chain(&self.only_in_base)
            .cloned()
            .collect();
        let finder = Finder::new(&base.with_old_work);
        let voters = Voters::new(&finder, &Selection::default());
        let earlier =
            judge::grade_in_course(&base.course, &voters, session, &in_question, options)?;
        let mut earlier_results: HashMap<&String, &SubmissionResult> = earlier
            .results
            .iter()
            .map(|result| (&result.path, result))
            .collect();

        for submission in &in_question {
            let Submission { path, problem, .. } = submission;
            let has_other_problem =
                only_in_base.contains(path) || base.may_judge_otherwise(submission, session.course);
            let old = earlier_results.remove(path);
            if !self.is_changed(path) {
                if let Some(result) = present.get_mut(path) {
                    excuse_unless_worse(result, old);
                }
                continue;
            }

            // A problem that is broken in the base, or missing there, says nothing of a program.
            if let Some(old) = old.filter(|old| old.blame != Some(Blame::Problem))
                && (old.verdict != Verdict::Ac || !present.contains_key(path))
            {
                let mut result = old.clone();
                let note = if has_other_problem {
                    message::judged_by_base()
                } else {
                    message::judged_by_earlier_vote()
                };
                result.notes.insert(0, note);
                present.insert(path.clone(), result);
            } else if old.is_none_or(SubmissionResult::has_judge_error)
                && has_other_problem
                && base.course.library.has(problem)
                && let Some(result) = present.get_mut(path)
            {
                result.notes.push(message::base_cannot_judge());
            }
        }

        book.results.extend(present.into_values());
        for problem in earlier.problems {
            if book.problems.iter().all(|known| known.id != problem.id) {
                book.problems.push(problem);
            }
        }
        Ok(())
    }

    fn is_changed(&self, path: &str) -> bool {
        self.changed_submissions.contains(path)
    }
}

/// Marks the failure of a submission that has not changed, unless the change is its cause.
fn excuse_unless_worse(result: &mut SubmissionResult, old: Option<&SubmissionResult>) {
    let is_machines_fault = |result: &SubmissionResult| result.blame == Some(Blame::Machine);
    if is_machines_fault(result) || old.is_some_and(is_machines_fault) {
        return;
    }
    let broke_the_problem =
        result.has_judge_error() && !old.is_some_and(SubmissionResult::has_judge_error);
    if old.is_some_and(|old| old.verdict == Verdict::Ac) {
        result.notes.insert(0, message::passed_before_change());
    } else if !broke_the_problem {
        result.old_failure = true;
        result.notes.insert(0, message::failed_before_change());
    }
}
