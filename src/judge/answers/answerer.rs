//! Answers an input that has no written answer, from whichever source the problem has.

use super::electorate::Electorate;
use super::reference::{cached_reference_answer, reference_answer};
use super::{poll, tally};
use crate::cache::Key;
use crate::course::AnswerSource;
use crate::error::Result;
use crate::judge::case::Case;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::message::{self, Message};

pub struct Answerer<'a> {
    pub programs: &'a ProblemPrograms<'a>,
    pub source: AnswerSource,
    /// The members' programs. They may also outvote a borrowed problem's only reference.
    pub electorate: Electorate<'a>,
}

impl<'a> Answerer<'a> {
    pub fn new(programs: &'a ProblemPrograms<'a>) -> Self {
        Self {
            programs,
            source: programs.problem.answer_source(),
            electorate: Electorate::new(programs),
        }
    }

    /// Returns a new input as a test with its answer. If it can get none, that is the problem's error.
    pub fn answer(&self, case: Case) -> Result<Case> {
        match self.source {
            AnswerSource::Vote => match poll::majority_answer(&self.electorate, &case)? {
                Some(answered) => Ok(answered),
                None => Err(self.programs.fault(message::no_majority())),
            },
            AnswerSource::Reference | AnswerSource::Written => {
                let answer = reference_answer(self.programs, &case)?;
                Ok(case.with_answer(answer)?)
            }
        }
    }

    /// Returns a test of the suite with its answer, which is cached. A vote is held on all of a
    /// suite's tests together, so a test that needs one comes back unanswered.
    pub fn answer_unless_voted(&self, case: Case) -> Result<Case> {
        match self.source {
            AnswerSource::Vote => Ok(case),
            AnswerSource::Reference | AnswerSource::Written => {
                let answer = cached_reference_answer(self.programs, &case)?;
                Ok(case.with_answer(answer)?)
            }
        }
    }

    /// Builds the reference and returns its key, unless the answers come from a vote.
    pub fn build_reference(&self) -> Result<Option<Key>> {
        match self.source {
            AnswerSource::Vote => Ok(None),
            AnswerSource::Reference | AnswerSource::Written => {
                Ok(Some(self.programs.first_reference()?.key))
            }
        }
    }

    /// Returns how many votes there are, if the answers come from a vote.
    pub fn votes(&self) -> Result<Option<usize>> {
        match self.source {
            AnswerSource::Vote => Ok(Some(self.electorate.count_votes()?)),
            AnswerSource::Reference | AnswerSource::Written => Ok(None),
        }
    }

    /// Returns a message if the answers come from a vote, and too few members can take part.
    pub fn lack_of_voters(&self) -> Result<Option<Message>> {
        Ok(self.votes()?.and_then(tally::lack_of_voters))
    }
}
