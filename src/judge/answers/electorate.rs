//! Decides which members' programs may vote: those that build and pass the tests with written answers.

use std::sync::Arc;

use rayon::prelude::*;

use super::ballots::{self, Ballot};
use super::tally::count_votes;
use crate::course::{Source, Start, Test, Visibility};
use crate::discovery::Voter;
use crate::error::{Error, Result};
use crate::judge::programs::inputs::written_cases;
use crate::judge::programs::prepare::{Preparation, Prepared, Purpose, prepare};
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::threads::memo::Memo;

/// The members' programs for one problem. Each is built and checked when it is first asked for.
pub struct Electorate<'a> {
    pub programs: &'a ProblemPrograms<'a>,
    /// Each voter's program, by its index in [`Self::voters`], if it may vote.
    admitted: Memo<usize, Option<Arc<Prepared>>>,
}

impl<'a> Electorate<'a> {
    pub fn new(programs: &'a ProblemPrograms<'a>) -> Self {
        Self {
            programs,
            admitted: Memo::default(),
        }
    }

    /// Returns all who have handed in a program, whether it may vote or not.
    pub fn voters(&self) -> Result<Arc<Vec<Voter>>> {
        self.programs.session.voters.of(&self.programs.problem.id)
    }

    /// Builds and checks every program, and returns how many votes that gives.
    pub fn count_votes(&self) -> Result<usize> {
        let voters = self.voters()?;
        let start = match &self.programs.problem.rules.call {
            Some(call) => Start::Call(call.function.clone()),
            None => Start::Itself,
        };
        let sources = voters.iter().map(|voter| Source {
            start: start.clone(),
            ..voter.source.clone()
        });
        self.programs.session.builder.expect(sources);

        let admitted = voters
            .par_iter()
            .enumerate()
            .with_max_len(1)
            .map(|(index, voter)| Ok(self.program_of(index, voter)?.map(|_| voter)))
            .collect::<Result<Vec<_>>>()?;
        Ok(count_votes(admitted.into_iter().flatten()))
    }

    /// Returns the program of the voter with this index, unless it does not build here or is known
    /// to be wrong.
    pub fn program_of(&self, index: usize, voter: &Voter) -> Result<Option<Arc<Prepared>>> {
        self.admitted.try_get(index, || {
            let programs = self.programs;
            match prepare(
                programs.session,
                programs.problem,
                &voter.source,
                Purpose::Submission,
            ) {
                Ok(Preparation::Ready(program)) if self.passes_written_tests(&program)? => {
                    Ok(Some(Arc::new(program)))
                }
                Ok(_) | Err(Error::Submission(_)) => Ok(None),
                Err(other) => Err(other),
            }
        })
    }

    fn passes_written_tests(&self, program: &Prepared) -> Result<bool> {
        let is_reliable =
            |test: &Test| test.visibility == Visibility::Sample || test.provenance.is_trusted();
        for case in written_cases(self.programs, is_reliable)? {
            let passes = match ballots::cast(self.programs, program, &case)? {
                Ballot::Answer(output) => ballots::is_accepted(self.programs, &case, &output)?,
                // A slow program may still be right on small inputs.
                Ballot::OverLimit => !case.is_sample(),
                Ballot::Crash => false,
            };
            if !passes {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
