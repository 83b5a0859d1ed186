//! Has the members' programs vote on all the tests of a suite that lack an answer.

use std::collections::{HashMap, HashSet};

use super::electorate::Electorate;
use super::poll::{self, Decision, Undecided};
use super::tally::lack_of_voters;
use crate::error::Result;
use crate::judge::case::Case;
use crate::message::{self, Message};
use crate::threads::parallel;

/// A voter who has exceeded a limit this often is not asked about larger inputs.
const MAX_TIMES_OVER_LIMIT: usize = 2;
/// How many tests are voted on in parallel. It is fixed, so that `-j` does not decide who is asked.
const BATCH_SIZE: usize = 4;

/// The result of the vote on all of a problem's tests.
pub struct VoteOutcome {
    /// How many votes there are.
    pub votes: usize,
    /// The tests that count for nobody, since no answer has a majority.
    pub undecided: Vec<Undecided>,
}

impl VoteOutcome {
    /// Returns what a submission's result should say of the vote.
    pub fn notes(&self, fails_a_voted_test: bool) -> Vec<Message> {
        let mut notes = Vec::new();
        if let Some(why) = lack_of_voters(self.votes) {
            notes.push(message::graded_without_vote(why));
        }
        if fails_a_voted_test {
            notes.push(message::answer_is_voted(self.votes));
        }
        if !self.undecided.is_empty() {
            notes.push(message::tests_undecided(self.undecided.len()));
        }
        notes
    }
}

/// Gives each of the `cases` that lacks an answer the majority's, and removes those that get none.
/// It is the problem's error if too little is left for a pass to mean anything.
pub fn answer_all(
    electorate: &Electorate,
    cases: &mut Vec<Case>,
    votes: usize,
) -> Result<VoteOutcome> {
    let programs = electorate.programs;
    // Hard tests are often too large for the voters, so only the loss of other tests is counted.
    let ordinary: HashSet<String> = cases
        .iter()
        .filter(|case| !case.has_answer() && !case.is_hard())
        .map(|case| case.name.clone())
        .collect();
    let undecided = poll_all(electorate, cases)?;

    let lost = undecided
        .iter()
        .filter(|test| ordinary.contains(&test.case.name))
        .count();
    let has_lost_most = lost * 2 > ordinary.len() && !programs.problem.can_do_without_vote();
    if !undecided.is_empty() && (cases.is_empty() || has_lost_most) {
        let why = if ordinary.is_empty() {
            message::most_tests_undecided(undecided.len(), undecided.len(), votes)
        } else {
            message::most_tests_undecided(lost, ordinary.len(), votes)
        };
        return Err(programs.fault(why));
    }
    if !cases.is_empty()
        && cases
            .iter()
            .all(|case| case.vote.is_some() && case.has_empty_answer())
    {
        return Err(programs.fault(message::voters_print_nothing()));
    }
    Ok(VoteOutcome { votes, undecided })
}

fn poll_all(electorate: &Electorate, cases: &mut Vec<Case>) -> Result<Vec<Undecided>> {
    let mut unanswered: Vec<usize> = (0..cases.len())
        .filter(|&index| !cases[index].has_answer())
        .collect();
    unanswered.sort_by_key(|&index| cases[index].size);
    // The hard tests come last, so that the others get the same answers without them.
    let (hard, ordinary): (Vec<usize>, Vec<usize>) = unanswered
        .into_iter()
        .partition(|&index| cases[index].is_hard());

    let mut times_over_limit: HashMap<usize, usize> = HashMap::new();
    let mut excused = HashSet::new();
    let mut undecided = Vec::new();
    for batch in ordinary.chunks(BATCH_SIZE).chain(hard.chunks(BATCH_SIZE)) {
        let polls = parallel::try_map(batch, |&index| {
            poll::hold(electorate, &cases[index], &excused)
        })?;
        for (&index, poll) in batch.iter().zip(polls) {
            for voter in poll.over_limit {
                let times = times_over_limit.entry(voter).or_default();
                *times += 1;
                if *times >= MAX_TIMES_OVER_LIMIT {
                    excused.insert(voter);
                }
            }
            match poll.decision {
                Decision::Majority(case) => cases[index] = case,
                Decision::NoMajority(test) => undecided.push(test),
            }
        }
    }
    cases.retain(Case::has_answer);
    Ok(undecided)
}
