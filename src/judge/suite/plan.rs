//! Decides which tests a problem is graded on, without building or running anything.
//!
//! `grade` makes the tests of this plan, and `list` and `show` describe it.

use crate::course::{AnswerSource, Problem, Provenance, Test, Visibility};
use crate::gradebook::Basis;
use crate::judge::answers::tally::lack_of_voters;
use crate::message::Message;

/// Which tests are wanted besides those that the problem lists.
#[derive(Clone, Copy)]
pub struct Coverage {
    pub seeds: Seeds,
    pub hard_tests: bool,
}

impl Coverage {
    pub const FULL: Self = Self {
        seeds: Seeds::Extra,
        hard_tests: true,
    };
}

/// How many tests the generators make from seeds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seeds {
    None,
    /// As many as the problem asks for.
    Usual,
    /// Those, and more for native programs if they are cheap to make.
    Extra,
}

pub struct SuitePlan {
    /// The tests that the problem lists, and those that are generated from seeds.
    pub listed: Vec<Test>,
    pub seeded: Vec<Test>,
    pub has_hard_tests: bool,
    pub has_extra_seeds: bool,
    /// The number of votes, if any of the tests need a vote.
    pub votes: Option<usize>,
    /// Why those tests were left out, if there are too few votes.
    pub lack_of_voters: Option<Message>,
}

impl SuitePlan {
    /// Returns the plan, or why the problem cannot be graded. `votes` must be given if the problem
    /// needs a vote.
    pub fn new(
        problem: &Problem,
        coverage: Coverage,
        votes: Option<usize>,
    ) -> Result<Self, Message> {
        let seed_count = match coverage.seeds {
            Seeds::None => 0,
            Seeds::Usual | Seeds::Extra => problem.generated_tests,
        };
        let mut listed = problem.tests.clone();
        let mut seeded: Vec<_> = (1..=seed_count)
            .map_while(|seed| problem.seeded_test(seed))
            .collect();

        let lack_of_voters = votes.and_then(lack_of_voters);
        if let Some(why) = &lack_of_voters {
            if !problem.can_do_without_vote() {
                return Err(why.clone());
            }
            listed.retain(|test| test.answer.is_some());
            seeded.clear();
        }

        let is_voted = problem.answer_source() == AnswerSource::Vote;
        let can_answer = !is_voted || (votes.is_some() && lack_of_voters.is_none());
        Ok(Self {
            listed,
            seeded,
            has_hard_tests: coverage.hard_tests && problem.wants_hard_tests() && can_answer,
            has_extra_seeds: coverage.seeds == Seeds::Extra && !is_voted,
            votes,
            lack_of_voters,
        })
    }

    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.listed.iter().chain(&self.seeded)
    }

    /// Returns whether any of its listed or seeded tests has no written answer.
    pub fn lacks_answers(&self) -> bool {
        self.tests().any(|test| test.answer.is_none())
    }

    /// Returns what a pass will rest on, if all of the tests can be made.
    pub fn basis(&self, problem: &Problem) -> Basis {
        let secret_tests = self
            .tests()
            .filter(|test| test.visibility == Visibility::Secret);
        let mut origins: Vec<_> = secret_tests.map(|test| test.provenance).collect();
        let has_sure_bounds = problem.bounds.is_some() && problem.knows_valid_inputs();
        if self.has_hard_tests && (problem.reversible_validator.is_some() || has_sure_bounds) {
            origins.push(Provenance::Hard);
        }
        let is_voted = self.votes.is_some() && self.lack_of_voters.is_none();
        basis_of(&origins, is_voted)
    }
}

/// Returns what a pass rests on, from the origins of the secret tests. Tests that were added later,
/// as by `stress --save`, do not make it stronger.
pub fn basis_of(origins: &[Provenance], is_voted: bool) -> Basis {
    if is_voted {
        Basis::Vote
    } else if origins.contains(&Provenance::Authored) {
        Basis::Committed
    } else if origins.iter().all(|origin| *origin == Provenance::Added) {
        Basis::Samples
    } else {
        Basis::Generated
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::{Input, blank_problem};
    use crate::files::blob::Blob;

    #[test]
    fn only_the_authors_own_secret_tests_take_the_star_away() {
        use Provenance::{Added, Authored, Unreviewed};
        for (origins, expected) in [
            (&[][..], Basis::Samples),
            (&[Added], Basis::Samples),
            (&[Added, Unreviewed], Basis::Generated),
            (&[Unreviewed, Authored], Basis::Committed),
        ] {
            assert_eq!(basis_of(origins, false), expected);
            assert_eq!(basis_of(origins, true), Basis::Vote);
        }
    }

    /// Returns a problem with no reference, a sample, and a secret test that lacks its answer.
    fn problem_for_a_vote(provenance: Provenance) -> Problem {
        let mut problem = blank_problem();
        let test = |name: &str| {
            Test::new(
                name.to_owned(),
                Input::File(Blob::default()),
                name.into(),
                &problem.usual_setup,
            )
        };
        let sample = Test {
            visibility: Visibility::Sample,
            answer: Some(Blob::default()),
            ..test("sample")
        };
        let secret = Test {
            provenance,
            ..test("secret")
        };
        problem.tests = vec![sample, secret];
        problem
    }

    #[test]
    fn with_too_few_votes_only_the_written_answers_are_used() {
        let problem = problem_for_a_vote(Provenance::Unreviewed);
        for (votes, test_count, basis) in [(2, 1, Basis::Samples), (3, 2, Basis::Vote)] {
            let plan = SuitePlan::new(&problem, Coverage::FULL, Some(votes)).unwrap();
            assert_eq!(plan.tests().count(), test_count);
            assert_eq!(plan.basis(&problem), basis);
        }
    }

    #[test]
    fn an_authors_own_test_is_never_left_out_for_want_of_votes() {
        let problem = problem_for_a_vote(Provenance::Authored);
        assert!(SuitePlan::new(&problem, Coverage::FULL, Some(2)).is_err());
        assert!(SuitePlan::new(&problem, Coverage::FULL, Some(3)).is_ok());
    }
}
