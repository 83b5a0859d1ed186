//! Holds a vote on the answer to one test.

use std::collections::HashSet;

use super::ballots::{self, Ballot, Output, is_accepted};
use super::electorate::Electorate;
use super::tally::{count_votes, is_majority};
use crate::discovery::{QUORUM, Voter};
use crate::error::Result;
use crate::judge::case::Case;
use crate::judge::diagnosis::sanitizer::{self, Defect};
use crate::judge::headroom::Headroom;
use crate::judge::programs::prepare::Prepared;
use crate::judge::programs::problem_programs::ProblemPrograms;

/// The result of a vote on one test.
pub struct Poll {
    pub decision: Decision,
    /// The indices of the voters who exceeded a limit.
    pub over_limit: Vec<usize>,
}

pub enum Decision {
    /// This is the test with the majority's answer.
    Majority(Case),
    NoMajority(Undecided),
}

/// A test on which no answer has a majority.
pub struct Undecided {
    pub case: Case,
    pub proposals: Vec<Proposal>,
}

/// One answer, with the voters whose outputs agree with it.
pub struct Proposal {
    /// The test with the first of those outputs as its answer.
    case: Case,
    output: Output,
    pub headroom: Headroom,
    pub voters: Vec<Voter>,
}

impl Proposal {
    fn votes(&self) -> usize {
        count_votes(&self.voters)
    }

    pub fn agrees_with(&self, programs: &ProblemPrograms, output: &Output) -> Result<bool> {
        if self.output.key == output.key {
            return Ok(true);
        }
        // A checker may accept whatever is at least as good as the answer, so it is asked both ways.
        let other_case = self.case.clone().with_answer(output.content.clone())?;
        Ok(is_accepted(programs, &self.case, output)?
            && is_accepted(programs, &other_case, &self.output)?)
    }
}

type CastBallot = fn(&ProblemPrograms, &Prepared, &Case) -> Result<Ballot>;

/// Returns a test with the answer of a majority, if there is one.
pub fn majority_answer(electorate: &Electorate, case: &Case) -> Result<Option<Case>> {
    match hold(electorate, case, &HashSet::new())?.decision {
        Decision::Majority(case) => Ok(Some(case)),
        Decision::NoMajority(_) => Ok(None),
    }
}

/// Holds the vote, without asking the voters whose indices are in `excused`. Those who exceed a
/// limit are given more time only if their votes could make a majority.
pub fn hold(electorate: &Electorate, case: &Case, excused: &HashSet<usize>) -> Result<Poll> {
    let mut poll = ask_voters(electorate, case, excused, ballots::cast)?;
    if let Decision::NoMajority(undecided) = &poll.decision
        && let Some(leading_votes) = undecided.proposals.iter().map(Proposal::votes).max()
        && !poll.over_limit.is_empty()
        && leading_votes + poll.over_limit.len() >= QUORUM
    {
        poll.decision =
            ask_voters(electorate, case, excused, ballots::cast_with_loose_limits)?.decision;
    }
    Ok(poll)
}

fn ask_voters(
    electorate: &Electorate,
    case: &Case,
    excused: &HashSet<usize>,
    cast: CastBallot,
) -> Result<Poll> {
    let programs = electorate.programs;
    let voters = electorate.voters()?;
    let mut asked = Vec::new();
    for (index, voter) in voters.iter().enumerate() {
        let Some(program) = electorate.program_of(index, voter)? else {
            continue;
        };
        if !excused.contains(&index) {
            asked.push((index, program));
        }
    }

    let mut proposals = Vec::new();
    let mut over_limit = Vec::new();
    for (turn, (index, program)) in asked.iter().enumerate() {
        match cast(programs, program, case)? {
            Ballot::Answer(output) => {
                add_vote(programs, &mut proposals, case, &voters[*index], output)?
            }
            Ballot::OverLimit => over_limit.push(*index),
            Ballot::Crash => {}
        }

        let yet_to_vote: Vec<_> = asked[turn + 1..]
            .iter()
            .map(|(index, _)| &voters[*index])
            .collect();
        if let Some(winner) = certain_winner(&proposals, &yet_to_vote) {
            let Proposal {
                mut case, headroom, ..
            } = proposals.swap_remove(winner);
            case.vote = Some(headroom);
            return Ok(Poll {
                decision: Decision::Majority(case),
                over_limit,
            });
        }
    }
    let undecided = Undecided {
        case: case.clone(),
        proposals,
    };
    Ok(Poll {
        decision: Decision::NoMajority(undecided),
        over_limit,
    })
}

/// Returns the index of the proposal that has a majority however the rest may vote. Until one of
/// its programs has ample headroom the rest still run, since one of them might.
fn certain_winner(proposals: &[Proposal], yet_to_vote: &[&Voter]) -> Option<usize> {
    for (index, proposal) in proposals.iter().enumerate() {
        if proposal.headroom != Headroom::AMPLE && !yet_to_vote.is_empty() {
            continue;
        }
        let mut against = yet_to_vote.to_vec();
        for (other_index, other) in proposals.iter().enumerate() {
            if other_index != index {
                against.extend(&other.voters);
            }
        }
        if is_majority(proposal.votes(), count_votes(against)) {
            return Some(index);
        }
    }
    None
}

/// Adds a voter to the proposal that their output agrees with, or to a new one.
///
/// There is no vote for a program that the sanitizers fault on this input, nor for an output that a
/// checker rejects even when it is the answer.
fn add_vote(
    programs: &ProblemPrograms,
    proposals: &mut Vec<Proposal>,
    case: &Case,
    voter: &Voter,
    output: Output,
) -> Result<()> {
    if sanitizer::defects(programs, &voter.source, case)?
        .iter()
        .any(Defect::may_change_output)
    {
        return Ok(());
    }
    for proposal in proposals.iter_mut() {
        if proposal.agrees_with(programs, &output)? {
            proposal.headroom = proposal.headroom.or(output.headroom);
            proposal.voters.push(voter.clone());
            return Ok(());
        }
    }

    let own_case = case.clone().with_answer(output.content.clone())?;
    if is_accepted(programs, &own_case, &output)? {
        proposals.push(Proposal {
            case: own_case,
            headroom: output.headroom,
            output,
            voters: vec![voter.clone()],
        });
    }
    Ok(())
}

/// Returns the votes for another answer than the test's own, if they put that in doubt. They do if
/// they reach the quorum, and outnumber the votes for the test's answer.
pub fn votes_against_answer(electorate: &Electorate, case: &Case) -> Result<Option<usize>> {
    let programs = electorate.programs;
    let voters = electorate.voters()?;
    let mut proposals: Vec<Proposal> = Vec::new();
    let mut agreeing: Vec<&Voter> = Vec::new();
    let outvotes = |votes: usize, agreeing: &[&Voter]| {
        votes >= QUORUM && votes > count_votes(agreeing.iter().copied())
    };

    for (index, voter) in voters.iter().enumerate() {
        // Stop as soon as no other answer could win, even with all of the remaining votes.
        let remaining = &voters[index..];
        let with_remaining =
            |proposal: &Proposal| count_votes(proposal.voters.iter().chain(remaining));
        let best_case = proposals
            .iter()
            .map(with_remaining)
            .max()
            .unwrap_or_else(|| count_votes(remaining));
        if !outvotes(best_case, &agreeing) {
            return Ok(None);
        }

        let Some(program) = electorate.program_of(index, voter)? else {
            continue;
        };
        let Ballot::Answer(output) = ballots::cast(programs, &program, case)? else {
            continue;
        };
        if is_accepted(programs, case, &output)? {
            agreeing.push(voter);
        } else {
            add_vote(programs, &mut proposals, case, voter, output)?;
        }
    }
    let most_votes = proposals.iter().map(Proposal::votes).max();
    Ok(most_votes.filter(|&votes| outvotes(votes, &agreeing)))
}
