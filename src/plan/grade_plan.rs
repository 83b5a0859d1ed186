//! Turns the flags of `grade` into its policy. Nothing here reads a file or runs a program.

use super::audience::Audience;
use super::shard::Share;
use crate::course::Assignment;
use crate::discovery::Selection;
use crate::error::{Error, Result};
use crate::judge::{CachePolicy, GradeOptions, StopPolicy};
use crate::message;

/// What the user asked for, flag by flag.
#[derive(Default)]
pub struct GradeRequest {
    /// With an assignment, this selects its problems.
    pub selection: Selection,
    pub assignment: Option<Assignment>,
    pub fills_roster: bool,
    /// Whether a report is asked for that people read scores from.
    pub shows_scores: bool,
    pub fail_fast: bool,
    pub all_tests: bool,
    pub quick: bool,
    pub no_cache: bool,
    pub only_changes: bool,
    pub shard: Option<Share>,
}

/// What a grading is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// It tells whether programs pass, so it may save time on one that has failed.
    Check,
    /// It gives grades, so no score may be lower than it could be, and no work may be overlooked.
    Grades,
}

pub struct GradePlan {
    pub goal: Goal,
    pub assignment: Option<Assignment>,
    /// The scope is the selected files, then those of them that changed, then one shard of those.
    pub selection: Selection,
    pub only_changes: bool,
    pub shard: Option<Share>,
    pub options: GradeOptions,
    pub audience: Audience,
}

impl GradePlan {
    pub fn new(request: GradeRequest, audience: Audience) -> Result<Self> {
        let goal = if request.assignment.is_some() || request.fills_roster {
            Goal::Grades
        } else {
            Goal::Check
        };
        // A grade over just the problems that the chosen members attempted would leave out the
        // ones that they missed.
        let selection = Selection {
            gives_grades: goal == Goal::Grades,
            ..request.selection
        };
        if goal == Goal::Grades && selection.problems.is_empty() && !selection.members.is_empty() {
            return Err(Error::Usage(message::lms_needs_problems()));
        }

        let stop_policy = match goal {
            _ if request.fail_fast => StopPolicy::FirstFailure,
            _ if request.all_tests => StopPolicy::AllTests,
            Goal::Grades => StopPolicy::KeepScore,
            Goal::Check if request.shows_scores => StopPolicy::KeepScore,
            Goal::Check => StopPolicy::ThirdTimeout,
        };
        let cache_policy = if request.no_cache {
            CachePolicy::Refresh
        } else {
            CachePolicy::Reuse
        };
        Ok(Self {
            goal,
            assignment: request.assignment,
            selection,
            only_changes: request.only_changes,
            shard: request.shard,
            options: GradeOptions {
                stop_policy,
                cache_policy,
                is_quick: request.quick,
                gives_grades: goal == Goal::Grades,
            },
            audience,
        })
    }

    /// Returns the assignment's name, which is empty if there is no assignment.
    pub fn assignment_name(&self) -> &str {
        self.assignment
            .as_ref()
            .map_or("", |assignment| &assignment.name)
    }

    /// Returns whether no path, problem or member was chosen.
    pub fn selects_whole_course(&self) -> bool {
        let selection = &self.selection;
        selection.paths.is_empty() && selection.problems.is_empty() && selection.members.is_empty()
    }

    /// Returns whether the flags alone leave some members out.
    pub fn leaves_members_out(&self) -> bool {
        !self.selection.members.is_empty() || self.only_changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(change: fn(&mut GradeRequest)) -> Result<GradePlan> {
        let mut request = GradeRequest::default();
        change(&mut request);
        GradePlan::new(request, Audience::Teacher)
    }

    fn stop_policy(change: fn(&mut GradeRequest)) -> StopPolicy {
        plan(change).unwrap().options.stop_policy
    }

    #[test]
    fn a_check_stops_after_timeouts_and_a_grade_never_loses_score_by_stopping() {
        assert_eq!(stop_policy(|_| {}), StopPolicy::ThirdTimeout);
        assert_eq!(
            stop_policy(|request| request.shows_scores = true),
            StopPolicy::KeepScore
        );
        assert_eq!(
            stop_policy(|request| request.assignment = Some(Assignment::default())),
            StopPolicy::KeepScore
        );
        assert_eq!(
            stop_policy(|request| request.fills_roster = true),
            StopPolicy::KeepScore
        );
    }

    #[test]
    fn the_flags_override_when_to_stop() {
        assert_eq!(
            stop_policy(|request| request.fail_fast = true),
            StopPolicy::FirstFailure
        );
        let all_tests_for_grades = stop_policy(|request| {
            request.fills_roster = true;
            request.all_tests = true;
        });
        assert_eq!(all_tests_for_grades, StopPolicy::AllTests);
    }

    #[test]
    fn one_members_grade_needs_a_list_of_problems() {
        let check = plan(|request| request.selection.members.push("ant".to_owned())).unwrap();
        assert!(check.leaves_members_out() && !check.selects_whole_course());

        let grade = plan(|request| {
            request.selection.members.push("ant".to_owned());
            request.fills_roster = true;
        });
        assert!(matches!(grade, Err(Error::Usage(_))));
    }
}
