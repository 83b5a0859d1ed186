//! A problem's tests with their inputs and answers made, and the time limit that holds for them.

use std::collections::HashSet;
use std::time::Duration;

use super::cases::{build_ahead, cases_of, extra_cases};
use super::hard_tests::HardTests;
use super::{hard_tests, subtasks, time_limit};
use crate::cache::{GRADER, Key};
use crate::course::{Group, Visibility};
use crate::error::{Diagnostic, Error, Result};
use crate::files::blob::Blob;
use crate::gradebook::HardReach;
use crate::judge::answers::vote;
use crate::judge::answers::vote::VoteOutcome;
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::inputs::input_of;
use crate::judge::run::limits::RunLimits;
use crate::judge::run::prepare::Prepared;
use crate::message;
use crate::message::Message;
use crate::text::names;

pub struct TestSet {
    pub cases: Vec<Case>,
    pub time_limit: Duration,
    /// A key that covers all that decides a verdict, apart from the solution and the test.
    pub rules_key: Key,
    /// The problem's groups, with the generated and hard tests that belong to them.
    pub scoring: Option<Group>,
    /// How far the hard tests reach, where they were wanted, and why there are none if so.
    pub hard_reach: Option<HardReach>,
    pub why_no_hard_tests: Option<Message>,
    /// How the vote went, where one was needed.
    pub vote: Option<VoteOutcome>,
}

/// Which tests are made besides the problem's own.
#[derive(Clone, Copy)]
pub struct Coverage {
    /// Whether there is one for each seed, and for more seeds where they are cheap.
    pub seeds: bool,
    pub cheap_seeds: bool,
    pub hard: bool,
}

/// Returns the input of the test of this name, and whether that is a sample.
pub fn input_named(helpers: &Helpers, name: &str) -> Result<(Blob, bool)> {
    let tests = helpers
        .problem
        .tests_with_seeds(helpers.problem.generated_tests);
    if let Some(test) = tests.iter().find(|test| test.name == name) {
        return Ok((
            input_of(helpers, test)?,
            test.visibility == Visibility::Sample,
        ));
    }
    let cases = TestSet::make(
        helpers,
        Coverage {
            seeds: true,
            cheap_seeds: true,
            hard: true,
        },
    )?
    .cases;
    let all = || cases.iter().map(|case| case.name.as_str());
    let unknown = || {
        Error::Usage(message::no_such_test(
            name,
            names::nearest(name, all()).or(all().next()).unwrap_or(""),
        ))
    };
    cases
        .iter()
        .find(|case| case.name == name)
        .map(|case| (case.input.clone(), case.is_sample()))
        .ok_or_else(unknown)
}

impl TestSet {
    pub fn make(helpers: &Helpers, coverage: Coverage) -> Result<Self> {
        let (problem, sandbox) = (helpers.problem, helpers.session.sandbox);
        let mut tests = problem.tests_with_seeds(if coverage.seeds {
            problem.generated_tests
        } else {
            0
        });
        let mut vote = problem
            .needs_vote()
            .then(|| vote::electorate(helpers))
            .transpose()?
            .map(VoteOutcome::among);
        let shortfall = vote.as_ref().and_then(|vote| vote::shortfall(vote.voices));
        if let Some(why) = &shortfall {
            if !problem.can_do_without_vote() {
                return Err(Error::problem(&problem.folder, why.clone()));
            }
            tests.retain(|test| test.answer.is_some());
        }
        let can_answer = !problem.is_voted() || (vote.is_some() && shortfall.is_none());
        let wants_hard_tests = coverage.hard && problem.wants_hard_tests() && can_answer;
        build_ahead(helpers, &tests, wants_hard_tests)?;
        let mut cases = cases_of(helpers, &tests)?;
        let (checkers, interactor) = (
            helpers.keys_of(&problem.checkers)?,
            helpers.keys_of(problem.interactor.as_slice())?,
        );
        // A script is taken to have thrown by the patterns of any language.
        let uncaught: Vec<_> = helpers
            .session
            .course
            .languages
            .all()
            .iter()
            .map(|language| &language.uncaught)
            .collect();
        let machine = (GRADER, sandbox.level(), sandbox.ceilings());
        let judging = Key::of(&(machine, &problem.rules, checkers, interactor, uncaught));
        let time_limit = match problem.rules.time_rule {
            Some(rule) => time_limit::derive(helpers, rule, &cases, judging)?,
            None => problem.rules.budget.time,
        };
        let (extra, hard) = rayon::join(
            || {
                if coverage.cheap_seeds && !problem.is_voted() {
                    extra_cases(helpers, &cases)
                } else {
                    Ok(Vec::new())
                }
            },
            || {
                if wants_hard_tests {
                    hard_tests::make(helpers, time_limit)
                } else {
                    Ok(HardTests::default())
                }
            },
        );
        let mut hard = hard?;
        cases.extend(extra?);
        // A subtask's own tests stay, even where another has the same input.
        let known: HashSet<Key> = cases
            .iter()
            .filter(|case| !case.is_extra && problem.scoring.is_none())
            .map(|case| case.input_key)
            .collect();
        hard.cases.retain(|case| !known.contains(&case.input_key));
        let taken: HashSet<String> = cases.iter().map(|case| case.name.clone()).collect();
        for mut case in hard.cases {
            while taken.contains(&case.name) {
                case.name.push('+');
            }
            cases.push(case);
        }
        if let Some(why) = hard
            .why_none
            .as_ref()
            .filter(|_| !problem.rules.leaves_out_doubtful_tests())
        {
            // Nothing must hide that the validator is broken.
            problem
                .validators
                .iter()
                .try_for_each(|source| helpers.get(source).map(drop))?;
            helpers.remark(Diagnostic::new(
                &problem.folder,
                message::no_hard_tests(why),
            ));
        }
        if let Some(vote) = &mut vote {
            vote.undecided = vote::settle(helpers, &mut cases, vote.voices)?;
        }
        let is_compared = problem.checkers.is_empty() && problem.interactor.is_none();
        let is_blank = |case: &Case| case.answer.len().is_ok_and(|size| size == 0);
        let asked_reference =
            tests.iter().any(|test| test.answer.is_none()) || cases.iter().any(Case::is_hard);
        if is_compared && asked_reference && !problem.is_voted() && cases.iter().all(is_blank) {
            return Err(Error::problem(
                &helpers.first_reference()?.path,
                message::prints_nothing(),
            ));
        }
        let scoring = if coverage.seeds {
            let mut scoring = subtasks::scoring(
                helpers,
                &cases,
                problem.wants_hard_tests() && !coverage.hard,
            )?;
            let undecided = vote
                .iter()
                .flat_map(|vote| &vote.undecided)
                .map(|test| test.name.as_str());
            subtasks::dismiss(problem, scoring.as_mut(), undecided)?;
            scoring
        } else {
            None
        };
        let (hard_reach, why_no_hard_tests) = (hard.reach, hard.why_none);
        Ok(Self {
            cases,
            time_limit,
            rules_key: Key::of(&(judging, time_limit)),
            scoring,
            hard_reach,
            why_no_hard_tests,
            vote,
        })
    }

    /// Returns the tests that a solution is given.
    pub fn cases_for(&self, solution: &Prepared) -> Vec<Case> {
        self.cases
            .iter()
            .filter(|case| !case.is_extra || solution.starts_at_once())
            .cloned()
            .collect()
    }

    pub fn limits(&self, helpers: &Helpers, solution: &Prepared) -> RunLimits {
        RunLimits::of_solution(&helpers.problem.rules, self.time_limit, &solution.program)
    }
}
