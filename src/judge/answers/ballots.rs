//! Runs a voter's program on one input, and caches what it gives.

use serde::{Deserialize, Serialize};

use crate::cache::{Cache, GRADER, Key};
use crate::error::{Result, catch_problem};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::compare::checker::check;
use crate::judge::diagnosis::blame;
use crate::judge::headroom::Headroom;
use crate::judge::programs::prepare::Prepared;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::run::execute::execute;
use crate::judge::run::limits::RunLimits;

/// What one program gave for an input.
#[derive(Clone)]
pub enum Ballot {
    Answer(Output),
    Crash,
    /// It exceeded a limit.
    OverLimit,
}

#[derive(Clone)]
pub struct Output {
    pub content: Blob,
    /// The key of the content.
    pub key: Key,
    pub headroom: Headroom,
}

/// Whose limits a voter's program runs under.
#[derive(Clone, Copy, Serialize)]
enum LimitsOf {
    Submission,
    Reference,
}

/// A ballot as the cache holds it, with an output by its key.
#[derive(Serialize, Deserialize)]
enum StoredBallot {
    Answer(Key, Headroom),
    Crash,
    OverLimit,
}

impl StoredBallot {
    fn of(ballot: &Ballot) -> Self {
        match ballot {
            Ballot::Answer(output) => Self::Answer(output.key, output.headroom),
            Ballot::Crash => Self::Crash,
            Ballot::OverLimit => Self::OverLimit,
        }
    }

    /// Returns the ballot, unless the cache has lost its output.
    fn restore(self, cache: &Cache) -> Option<Ballot> {
        match self {
            Self::Answer(key, headroom) => {
                let content = cache.stored(key)?;
                Some(Ballot::Answer(Output {
                    content,
                    key,
                    headroom,
                }))
            }
            Self::Crash => Some(Ballot::Crash),
            Self::OverLimit => Some(Ballot::OverLimit),
        }
    }
}

/// Returns what a program gives for a test's input, within the limits of a submission.
pub fn cast(programs: &ProblemPrograms, voter: &Prepared, case: &Case) -> Result<Ballot> {
    cast_within(programs, voter, case, LimitsOf::Submission)
}

/// Returns what a program gives for a test's input, with as much time and memory as a reference.
pub fn cast_with_loose_limits(
    programs: &ProblemPrograms,
    voter: &Prepared,
    case: &Case,
) -> Result<Ballot> {
    match cast(programs, voter, case)? {
        Ballot::OverLimit => cast_within(programs, voter, case, LimitsOf::Reference),
        ballot => Ok(ballot),
    }
}

fn cast_within(
    programs: &ProblemPrograms,
    voter: &Prepared,
    case: &Case,
    limits_of: LimitsOf,
) -> Result<Ballot> {
    let session = programs.session;
    let cache = session.cache;
    let rules = &programs.problem.rules;
    let level = session.sandbox.level();
    let key = Key::of(&(
        "ballot",
        GRADER,
        level,
        rules,
        voter.key,
        case.key_without_answer(),
        limits_of,
    ));
    if let Some(stored) = cache.get::<StoredBallot>(key)
        && let Some(ballot) = stored.restore(cache)
    {
        return Ok(ballot);
    }

    let submission_limits = RunLimits::of_solution(rules, rules.budget.time, &voter.program);
    let limits = match limits_of {
        LimitsOf::Submission => submission_limits,
        LimitsOf::Reference => programs.limits(voter),
    };
    let outcome = execute(programs, voter, case, limits)?.outcome;
    let usage = &outcome.usage;
    let ballot = if usage.breach.is_some() {
        Ballot::OverLimit
    } else if blame::ended_well(session, voter, usage) {
        let (key, content) = cache.store(&outcome.stdout)?;
        let headroom = Headroom::of(usage, &submission_limits.judged);
        Ballot::Answer(Output {
            content,
            key,
            headroom,
        })
    } else {
        blame::rule_out_machine(session, voter, usage, &limits.enforced)?;
        Ballot::Crash
    };
    if !usage.is_disturbed() {
        cache.put(key, &StoredBallot::of(&ballot))?;
    }
    Ok(ballot)
}

/// Returns whether the problem's comparison or checker accepts an output, given the test's answer.
pub fn is_accepted(programs: &ProblemPrograms, case: &Case, output: &Output) -> Result<bool> {
    // A checker fails if the output is better than the answer, which is no agreement either.
    let ask = || {
        let ruling = catch_problem(check(programs, case, &output.content))?;
        Ok(ruling.is_ok_and(|ruling| ruling.is_accepted()))
    };
    let problem = programs.problem;
    if problem.checkers.is_empty() {
        return ask();
    }
    let checkers = programs.helper_keys(&problem.checkers)?;
    let key = ("accepts", &problem.rules, checkers, case.key(), output.key);
    programs.session.cache.get_or_make(&key, ask)
}
