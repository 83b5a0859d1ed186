//! Asks the members' programs for a test's answer, where no reference gives one or the only reference may be wrong.

use std::collections::HashSet;

use rayon::prelude::*;

use super::ballots::{Ballot, Output, accepts, admitted, cast, cast_patiently};
use super::tally::{carries, voices};
use crate::cache::Key;
use crate::course::{Source, Start};
use crate::discovery::{QUORUM, Voter};
use crate::error::{Error, Result};
use crate::judge::case::Case;
use crate::judge::headroom::Headroom;
use crate::judge::helpers::Helpers;
use crate::judge::run::prepare::Prepared;
use crate::message;
use crate::message::Message;
use crate::threads::parallel;

/// A voter that has passed a limit this often is not asked about larger inputs.
const MOST_OVERRUNS: usize = 2;
/// How many inputs are voted on side by side. It is fixed, so that the threads do not decide who is asked.
const WAVE: usize = 4;

/// What came of the vote on all of a problem's tests.
pub struct VoteOutcome {
    /// How many members have a vote.
    pub voices: usize,
    /// The tests that count for nobody, since no answer has a clear majority.
    pub undecided: Vec<Undecided>,
}

pub struct Undecided {
    pub name: String,
    /// The voices for the answer that has the most.
    pub lead: usize,
    /// The programs that gave another answer or none, where fewer did so.
    pub outliers: Vec<Key>,
}

/// What came of the vote on one test.
struct Poll {
    decision: Result<Case, Undecided>,
    /// The places on the roll of those who passed a limit.
    overran: Vec<usize>,
}

/// The voters whose outputs agree with the first of them.
struct Camp<'a> {
    /// The test with that first output as its answer.
    case: Case,
    output: Output,
    fit: Headroom,
    voters: Vec<(&'a Voter, Key)>,
}

impl Camp<'_> {
    fn voices(&self) -> usize {
        voices(self.voters.iter().map(|(voter, _)| *voter))
    }
}

/// Returns why there can be no vote among so many members.
pub fn shortfall(voices: usize) -> Option<Message> {
    (voices < QUORUM).then(|| message::too_few_voters(QUORUM - voices, QUORUM))
}

/// Returns how many members' independent programs build and give the written answers.
pub fn electorate(helpers: &Helpers) -> Result<usize> {
    let (session, problem) = (helpers.session, helpers.problem);
    let roll = session.roll.of(&problem.id)?;
    let start = problem
        .rules
        .call
        .clone()
        .map_or(Start::Itself, Start::Call);
    session.builder.expect(roll.iter().map(|voter| Source {
        start: start.clone(),
        ..voter.source.clone()
    }));
    let may_vote = |(place, voter)| Ok(admitted(helpers, place, voter)?.map(|_| voter));
    let voters = roll
        .par_iter()
        .enumerate()
        .with_max_len(1)
        .map(may_vote)
        .collect::<Result<Vec<_>>>()?;
    Ok(voices(voters.into_iter().flatten()))
}

/// Has the members vote on the `cases` that lack an answer, and returns those that were taken out for want of a majority.
pub fn settle(helpers: &Helpers, cases: &mut Vec<Case>, voices: usize) -> Result<Vec<Undecided>> {
    let problem = helpers.problem;
    let usual: HashSet<String> = cases
        .iter()
        .filter(|case| !case.has_answer() && !case.is_hard())
        .map(|case| case.name.clone())
        .collect();
    let undecided = decide_all(helpers, cases)?;
    let lost = undecided
        .iter()
        .filter(|test| usual.contains(&test.name))
        .count();
    let is_blank = |case: &Case| case.answer.len().is_ok_and(|size| size == 0);
    // With most of its tests gone, a pass would mean too little.
    let is_hollow = !undecided.is_empty()
        && (cases.is_empty() || (lost * 2 > usual.len() && !problem.can_do_without_vote()));
    let (count, total) = match usual.len() {
        0 => (undecided.len(), undecided.len()),
        total => (lost, total),
    };
    if is_hollow {
        return Err(Error::problem(
            &problem.folder,
            message::most_tests_undecided(count, total, voices),
        ));
    }
    if !cases.is_empty()
        && cases
            .iter()
            .all(|case| case.vote.is_some() && is_blank(case))
    {
        return Err(Error::problem(
            &problem.folder,
            message::voters_print_nothing(),
        ));
    }
    Ok(undecided)
}

/// Gives each of the `cases` that has no answer the one of a clear majority, and takes out those that get none.
fn decide_all(helpers: &Helpers, cases: &mut Vec<Case>) -> Result<Vec<Undecided>> {
    let mut open = Vec::from_iter((0..cases.len()).filter(|&at| !cases[at].has_answer()));
    // The hard tests come last, so that the others have the same answers without them.
    open.sort_by_key(|&at| (cases[at].is_hard(), cases[at].size));
    let (mut overruns, mut undecided) = (Vec::new(), Vec::new());
    let groups: Vec<_> = open
        .chunk_by(|&a, &b| cases[a].is_hard() == cases[b].is_hard())
        .collect();
    for wave in groups.into_iter().flat_map(|group| group.chunks(WAVE)) {
        let is_retired = |place: &&usize| {
            overruns.iter().filter(|other| other == place).count() >= MOST_OVERRUNS
        };
        let retired = overruns.iter().filter(is_retired).copied().collect();
        let polls = parallel::try_map(wave, |&at| poll(helpers, &cases[at], &retired))?;
        for (&at, poll) in wave.iter().zip(polls) {
            overruns.extend(poll.overran);
            match poll.decision {
                Ok(case) => cases[at] = case,
                Err(test) => undecided.push(test),
            }
        }
    }
    cases.retain(Case::has_answer);
    Ok(undecided)
}

/// Returns a test with the answer of a clear majority, if there is one.
pub fn decide(helpers: &Helpers, case: &Case) -> Result<Option<Case>> {
    Ok(poll(helpers, case, &HashSet::new())?.decision.ok())
}

/// Holds the vote on a test. It waits longer for those who pass a limit only where they could make a majority.
fn poll(helpers: &Helpers, case: &Case, retired: &HashSet<usize>) -> Result<Poll> {
    let Poll { decision, overran } = count(helpers, case, retired, cast)?;
    let is_near = |test: &Undecided| {
        test.lead > 0 && !overran.is_empty() && test.lead + overran.len() >= QUORUM
    };
    let decision = match decision {
        Err(test) if is_near(&test) => count(helpers, case, retired, cast_patiently)?.decision,
        other => other,
    };
    Ok(Poll { decision, overran })
}

fn count(
    helpers: &Helpers,
    case: &Case,
    retired: &HashSet<usize>,
    cast: fn(&Helpers, &Prepared, &Case) -> Result<Ballot>,
) -> Result<Poll> {
    let roll = helpers.session.roll.of(&helpers.problem.id)?;
    let (mut asked, mut silent) = (Vec::new(), Vec::new());
    for (place, voter) in roll.iter().enumerate() {
        match admitted(helpers, place, voter)? {
            Some(program) if retired.contains(&place) => silent.push(program.key),
            program => asked.extend(program.map(|program| (place, voter, program))),
        }
    }
    let (mut camps, mut overran) = (Vec::<Camp>::new(), Vec::new());
    for (turn, (place, voter, program)) in asked.iter().enumerate() {
        let ballot = cast(helpers, program, case)?;
        overran.extend(matches!(ballot, Ballot::Overrun).then_some(*place));
        let has_answered = match ballot {
            Ballot::Answer(output) => {
                join(helpers, &mut camps, case, (voter, program.key), output)?
            }
            Ballot::Crash | Ballot::Overrun => false,
        };
        silent.extend((!has_answered).then_some(program.key));
        // The rest need not run once they could not change the outcome, nor show that there is time to spare.
        let rest = || asked[turn + 1..].iter().map(|(_, voter, _)| *voter);
        let has_won = |at: &usize| {
            let others = camps
                .iter()
                .enumerate()
                .filter(|(other, _)| other != at)
                .flat_map(|(_, camp)| &camp.voters);
            let is_settled = camps[*at].fit == Headroom::AMPLE || turn + 1 == asked.len();
            is_settled
                && carries(
                    camps[*at].voices(),
                    voices(others.map(|(voter, _)| *voter).chain(rest())),
                )
        };
        if let Some(at) = (0..camps.len()).find(has_won) {
            let Camp { mut case, fit, .. } = camps.swap_remove(at);
            case.vote = Some(fit);
            return Ok(Poll {
                decision: Ok(case),
                overran,
            });
        }
    }
    camps.sort_by_key(|camp| std::cmp::Reverse(camp.voices()));
    let [lead, second] = [0, 1].map(|rank| camps.get(rank).map_or(0, Camp::voices));
    let others = camps
        .iter()
        .skip(1)
        .flat_map(|camp| &camp.voters)
        .map(|(_, program)| *program);
    let outliers = others
        .chain(silent)
        .filter(|_| lead > second.max(1))
        .collect();
    Ok(Poll {
        decision: Err(Undecided {
            name: case.name.clone(),
            lead,
            outliers,
        }),
        overran,
    })
}

/// Puts a voter into the camp that its output agrees with, or a new one. Returns whether the output is an answer at all,
/// which one that a checker rejects even as its own answer is not.
fn join<'a>(
    helpers: &Helpers,
    camps: &mut Vec<Camp<'a>>,
    case: &Case,
    voter: (&'a Voter, Key),
    output: Output,
) -> Result<bool> {
    let own = case.clone().with_answer(output.content.clone())?;
    for camp in camps.iter_mut() {
        // A checker may accept whatever is at least as good as the answer, so it is asked both ways.
        if camp.output.key == output.key
            || (accepts(helpers, &camp.case, &output)? && accepts(helpers, &own, &camp.output)?)
        {
            camp.fit = camp.fit.or(output.fit);
            camp.voters.push(voter);
            return Ok(true);
        }
    }
    let is_answer = accepts(helpers, &own, &output)?;
    camps.extend(is_answer.then(|| Camp {
        case: own,
        fit: output.fit,
        output,
        voters: vec![voter],
    }));
    Ok(is_answer)
}

/// Returns how many members agree on another answer than a test's, if they are enough to put it in doubt: a quorum, and
/// more than agree with it.
pub fn dissent(helpers: &Helpers, case: &Case) -> Result<Option<usize>> {
    let roll = helpers.session.roll.of(&helpers.problem.id)?;
    let (mut camps, mut loyal) = (Vec::<Camp>::new(), Vec::new());
    for (place, voter) in roll.iter().enumerate() {
        let rest = || &roll[place..];
        let reach = |camp: &Camp| voices(camp.voters.iter().map(|(voter, _)| *voter).chain(rest()));
        let most = camps
            .iter()
            .map(reach)
            .max()
            .unwrap_or_else(|| voices(rest()));
        if most < QUORUM || most <= voices(loyal.iter().copied()) {
            return Ok(None);
        }
        let Some(program) = admitted(helpers, place, voter)? else {
            continue;
        };
        let Ballot::Answer(output) = cast(helpers, &program, case)? else {
            continue;
        };
        if accepts(helpers, case, &output)? {
            loyal.push(voter);
        } else {
            join(helpers, &mut camps, case, (voter, program.key), output)?;
        }
    }
    Ok(camps
        .iter()
        .map(Camp::voices)
        .max()
        .filter(|&most| most >= QUORUM && most > voices(loyal)))
}

impl VoteOutcome {
    pub fn among(voices: usize) -> Self {
        Self {
            voices,
            undecided: Vec::new(),
        }
    }

    /// Returns what a submission's result should say of the vote. Its `program` may have taken part.
    pub fn notes(&self, program: Key, has_failed_by_vote: bool) -> Vec<Message> {
        let outvoted = self
            .undecided
            .iter()
            .find(|test| test.outliers.contains(&program));
        let notes = [
            shortfall(self.voices).map(message::graded_without_vote),
            has_failed_by_vote.then(|| message::answer_is_voted(self.voices)),
            (!self.undecided.is_empty()).then(|| message::tests_undecided(self.undecided.len())),
            outvoted.map(|test| message::in_the_minority(&test.name, test.lead)),
        ];
        notes.into_iter().flatten().collect()
    }
}
