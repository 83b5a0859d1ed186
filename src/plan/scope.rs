//! The files, members and problems that one `grade` covers.

use std::collections::HashSet;

use super::base::Base;
use super::changes::ChangeScope;
use super::grade_plan::{Goal, GradePlan};
use super::{changes, outside_paths, shard};
use crate::course::Course;
use crate::discovery::{Discovery, Finder};
use crate::error::skip::SkipCode;
use crate::error::{Diagnostic, Result};
use crate::gradebook::{Gradebook, Shard};
use crate::message;

pub struct Scope {
    /// What discovery found, without what the plan leaves out.
    pub found: Discovery,
    /// The problems that get a column, and are checked, even with no submission.
    pub listed_problems: Vec<String>,
    pub change: Option<ChangeScope>,
    shard: Option<Shard>,
    /// Whether some members are left out, so that their absence does not mean missing work.
    is_selection: bool,
    /// Whether it is no mistake if nothing is graded, as when nothing has changed.
    may_be_empty: bool,
}

impl Scope {
    /// Narrows what was `found` for the plan's selection down to what is to be graded.
    pub fn new(
        plan: &GradePlan,
        mut found: Discovery,
        finder: &Finder,
        base: Option<&Base>,
    ) -> Result<Self> {
        let course = finder.course;
        let mut is_selection = plan.leaves_members_out();
        if plan.goal == Goal::Grades {
            let assignment = plan.assignment.as_ref().map(|terms| terms.name.as_str());
            is_selection |= outside_paths::account_for_other_work(
                &mut found,
                &plan.selection,
                assignment,
                finder,
            )?;
        }
        let mut listed_problems = listed_problems(plan, course)?;

        let has_submissions = !found.submissions.is_empty();
        let mut may_be_empty = false;
        let mut change = None;
        if let Some(base) = base {
            change = Some(changes::keep_changed(
                &mut found,
                &mut listed_problems,
                &plan.selection,
                base,
                course,
            )?);
            may_be_empty = true;
        }
        let mut shard = None;
        if let Some(share) = plan.shard {
            let job = shard::job_id(&found, plan.options, plan.assignment_name(), course);
            let all_paths: HashSet<String> = found
                .submissions
                .iter()
                .map(|submission| submission.path.clone())
                .collect();
            shard::keep_share(&mut found, &mut listed_problems, share);
            if let Some(change) = &mut change {
                // Each goes with its present result, or else with the skipped files to the first shard.
                let is_kept =
                    |path: &String| found.submissions.iter().any(|kept| kept.path == *path);
                change.only_in_base.retain(|old| {
                    is_kept(&old.path) || (share.index == 1 && !all_paths.contains(&old.path))
                });
            }
            shard = Some(Shard {
                index: share.index,
                count: share.count,
                job,
            });
            may_be_empty |= has_submissions;
        }
        Ok(Self {
            found,
            listed_problems,
            change,
            shard,
            is_selection,
            may_be_empty,
        })
    }

    /// Returns the whole gradebook: the judge's results, with the members and the skipped files.
    pub fn gradebook(&self, mut book: Gradebook, course: &Course) -> Gradebook {
        let found = &self.found;
        book.shard.clone_from(&self.shard);
        book.is_selection = self.is_selection;
        book.people.clone_from(&found.people);
        book.doubts.clone_from(&found.doubts);
        book.skipped = [&found.skipped[..], &book.skipped].concat();
        if let Some(change) = &self.change {
            book.changed = Some(change.summary.clone());
            // The base may have judged what the present course cannot.
            let judged: HashSet<&String> = book.results.iter().map(|result| &result.path).collect();
            book.skipped.retain(|file| !judged.contains(&file.path));
        }
        book.warnings.extend_from_slice(&course.warnings);
        book.warnings.extend_from_slice(&found.warnings);

        for file in found.skipped.iter().filter(|file| file.named) {
            book.errors.push(Diagnostic::new(
                &file.path,
                message::cannot_be_graded(&file.why),
            ));
        }
        if book.results.is_empty() && book.errors.is_empty() && !self.may_be_empty {
            book.errors.push(self.nothing_to_grade(&book, course));
        }
        for diagnostic in book.errors.iter_mut().chain(&mut book.warnings) {
            *diagnostic = diagnostic.relative_to(&course.root);
        }
        book.put_in_order();
        book
    }

    fn nothing_to_grade(&self, book: &Gradebook, course: &Course) -> Diagnostic {
        let has_programs = book
            .skipped
            .iter()
            .any(|file| file.code == SkipCode::UnknownProblem);
        let why = if has_programs {
            message::no_known_problem_here()
        } else {
            message::no_program_here()
        };
        Diagnostic::new(self.found.areas.first().unwrap_or(&course.root), why)
    }
}

fn listed_problems(plan: &GradePlan, course: &Course) -> Result<Vec<String>> {
    if plan.selects_whole_course() {
        return Ok(course.library.own_ids().to_vec());
    }
    plan.selection
        .problems
        .iter()
        .map(|typed| course.library.resolve(typed))
        .collect()
}
