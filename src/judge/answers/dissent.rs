//! Finds a program that stands alone on a test which the vote has left without an answer.

use super::ballots::{self, Ballot};
use super::poll::{Proposal, Undecided};
use crate::cache::Key;
use crate::error::Result;
use crate::judge::headroom::Headroom;
use crate::judge::programs::inputs::is_valid;
use crate::judge::programs::prepare::Prepared;
use crate::judge::programs::problem_programs::ProblemPrograms;

/// A program that is being graded, with what tells its own vote from the others'.
pub struct Contender<'a> {
    pub program: &'a Prepared,
    pub member: Option<&'a str>,
    pub fingerprint: Key,
}

impl Contender<'_> {
    /// Returns the first of the tests on which other members give answers, and none of them gives
    /// this program's. They are in the order of their size.
    pub fn first_lone_test<'t>(
        &self,
        programs: &ProblemPrograms,
        tests: &'t [Undecided],
    ) -> Result<Option<&'t Undecided>> {
        for test in tests {
            let others: Vec<&Proposal> = test
                .proposals
                .iter()
                .filter(|proposal| self.has_others_in(proposal))
                .collect();
            if others.is_empty() {
                continue;
            }

            let mut has_company = false;
            match ballots::cast(programs, self.program, &test.case)? {
                Ballot::OverLimit
                    if others.iter().any(|other| other.headroom == Headroom::AMPLE) => {}
                // Nobody has shown that the test is easily done in time, and the next are larger.
                Ballot::OverLimit => return Ok(None),
                Ballot::Crash => {}
                Ballot::Answer(output) => {
                    for proposal in others {
                        has_company |= proposal.agrees_with(programs, &output)?;
                    }
                }
            }
            if !has_company && is_valid(programs, &test.case)? {
                return Ok(Some(test));
            }
        }
        Ok(None)
    }

    fn has_others_in(&self, proposal: &Proposal) -> bool {
        proposal.voters.iter().any(|voter| {
            voter.fingerprint != self.fingerprint && Some(voter.member.as_str()) != self.member
        })
    }
}
