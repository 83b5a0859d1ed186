//! A problem's tests with their inputs and answers made, and the time limit that holds for them.

use std::collections::HashSet;
use std::time::Duration;

use rayon::prelude::*;

use super::answer::{cached_answer, needs_reference};
use super::hard_tests::{self, HardTests};
use super::inputs::{input_of, written_answer};
use super::vote::{self, Undecided, VoteOutcome};
use super::{case::Case, helpers::Helpers, limits::RunLimits, prepare::Prepared, time_limit};
use super::{hard_inputs, run::run, subtasks};
use crate::base::error::{Diagnostic, Error, Result, catch_problem};
use crate::base::{blob::Blob, names, parallel, units::KIB};
use crate::cache::{GRADER, Key};
use crate::course::{DoubtfulTests, Group, Problem, Provenance, Test, Visibility};
use crate::reason::{self, Reason};
use crate::results::HardReach;

/// An input is cheap up to this size, if the reference answers it in this time.
const CHEAP_SIZE: u64 = 16 * KIB;
const CHEAP_TIME: Duration = Duration::from_millis(50);

pub struct TestSet {
    pub cases: Vec<Case>,
    pub time_limit: Duration,
    /// A key that covers all that decides a verdict, apart from the solution and the test.
    pub rules_key: Key,
    /// The problem's groups, with the generated and hard tests that belong to them.
    pub scoring: Option<Group>,
    /// How far the hard tests reach, where they were wanted, and why there are none if so.
    pub hard_reach: Option<HardReach>,
    pub why_no_hard_tests: Option<Reason>,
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
    let tests = helpers.problem.tests_with_seeds(helpers.problem.generated_tests);
    if let Some(test) = tests.iter().find(|test| test.name == name) {
        return Ok((input_of(helpers, test)?, test.visibility == Visibility::Sample));
    }
    let cases = TestSet::make(helpers, Coverage { seeds: true, cheap_seeds: true, hard: true })?.cases;
    let all = || cases.iter().map(|case| case.name.as_str());
    let unknown =
        || Error::Usage(reason::no_such_test(name, names::nearest(name, all()).or(all().next()).unwrap_or("")));
    cases.iter().find(|case| case.name == name).map(|case| (case.input.clone(), case.is_sample())).ok_or_else(unknown)
}

impl TestSet {
    pub fn make(helpers: &Helpers, coverage: Coverage) -> Result<Self> {
        let (problem, sandbox) = (helpers.problem, helpers.session.sandbox);
        let mut tests = problem.tests_with_seeds(if coverage.seeds { problem.generated_tests } else { 0 });
        let mut vote = problem.needs_vote().then(|| vote::electorate(helpers)).transpose()?.map(VoteOutcome::among);
        let shortfall = vote.as_ref().and_then(|vote| vote::shortfall(vote.voices));
        if let Some(why) = &shortfall {
            if !can_do_without_vote(problem) {
                return Err(Error::problem(&problem.folder, why.clone()));
            }
            tests.retain(|test| test.answer.is_some());
        }
        let can_answer = !problem.is_voted() || (vote.is_some() && shortfall.is_none());
        let wants_hard_tests = coverage.hard && problem.wants_hard_tests() && can_answer;
        build_ahead(helpers, &tests, wants_hard_tests)?;
        let mut cases = cases_of(helpers, &tests)?;
        let key_of = |source| Ok(helpers.get(source)?.key);
        let checkers = problem.checkers.iter().map(key_of).collect::<Result<Vec<_>>>()?;
        let interactor = problem.interactor.as_ref().map(key_of).transpose()?;
        // A script is taken to have thrown by the patterns of any language.
        let uncaught: Vec<_> =
            helpers.session.course.languages.all().iter().map(|language| &language.uncaught).collect();
        let machine = (GRADER, sandbox.level(), sandbox.ceilings());
        let judging = Key::of(&(machine, &problem.rules, checkers, interactor, uncaught));
        let time_limit = match problem.rules.time_rule {
            Some(rule) => time_limit::derive(helpers, rule, &cases, judging)?,
            None => problem.rules.budget.time,
        };
        let (extra, hard) = rayon::join(
            || if coverage.cheap_seeds && !problem.is_voted() { extra_cases(helpers, &cases) } else { Ok(Vec::new()) },
            || {
                if wants_hard_tests { hard_tests::make(helpers, time_limit) } else { Ok(HardTests::default()) }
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
        if let Some(why) =
            hard.why_none.as_ref().filter(|_| problem.rules.doubtful_tests == DoubtfulTests::BreakTheProblem)
        {
            // Nothing must hide that the validator is broken.
            problem.validators.iter().try_for_each(|source| helpers.get(source).map(drop))?;
            helpers.remark(Diagnostic::new(&problem.folder, reason::no_hard_tests(why)));
        }
        if let Some(vote) = &mut vote {
            vote.undecided = decided(helpers, &mut cases, vote.voices)?;
        }
        let is_compared = problem.checkers.is_empty() && problem.interactor.is_none();
        let is_blank = |case: &Case| case.answer.len().is_ok_and(|size| size == 0);
        let asked_reference = tests.iter().any(|test| test.answer.is_none()) || cases.iter().any(Case::is_hard);
        if is_compared && asked_reference && !problem.is_voted() && cases.iter().all(is_blank) {
            return Err(Error::problem(&helpers.first_reference()?.path, reason::prints_nothing()));
        }
        let scoring = if coverage.seeds {
            let mut scoring = subtasks::scoring(helpers, &cases, problem.wants_hard_tests() && !coverage.hard)?;
            let undecided = vote.iter().flat_map(|vote| &vote.undecided).map(|test| test.name.as_str());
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
        self.cases.iter().filter(|case| !case.is_extra || solution.starts_at_once()).cloned().collect()
    }

    pub fn limits(&self, helpers: &Helpers, solution: &Prepared) -> RunLimits {
        RunLimits::of_solution(&helpers.problem.rules, self.time_limit, &solution.program)
    }
}

/// Returns whether a problem has written answers to be graded on, and no test of its author's would be left out.
pub fn can_do_without_vote(problem: &Problem) -> bool {
    problem.tests.iter().any(|test| test.answer.is_some())
        && problem.tests.iter().all(|test| test.answer.is_some() || test.provenance != Provenance::Authored)
}

/// Has the members vote on the `cases` that lack an answer, and returns those that were taken out for want of a majority.
fn decided(helpers: &Helpers, cases: &mut Vec<Case>, voices: usize) -> Result<Vec<Undecided>> {
    let problem = helpers.problem;
    let usual: HashSet<String> =
        cases.iter().filter(|case| !case.has_answer() && !case.is_hard()).map(|case| case.name.clone()).collect();
    let undecided = vote::decide_all(helpers, cases)?;
    let lost = undecided.iter().filter(|test| usual.contains(&test.name)).count();
    let is_blank = |case: &Case| case.answer.len().is_ok_and(|size| size == 0);
    // With most of its tests gone, a pass would mean too little.
    let is_hollow =
        !undecided.is_empty() && (cases.is_empty() || (lost * 2 > usual.len() && !can_do_without_vote(problem)));
    let (count, total) = match usual.len() {
        0 => (undecided.len(), undecided.len()),
        total => (lost, total),
    };
    if is_hollow {
        return Err(Error::problem(&problem.folder, reason::most_tests_undecided(count, total, voices)));
    }
    if !cases.is_empty() && cases.iter().all(|case| case.vote.is_some() && is_blank(case)) {
        return Err(Error::problem(&problem.folder, reason::voters_print_nothing()));
    }
    Ok(undecided)
}

/// Builds side by side the programs that every test would otherwise wait for in turn.
fn build_ahead(helpers: &Helpers, tests: &[Test], wants_hard_tests: bool) -> Result<()> {
    let problem = helpers.problem;
    // A generator that serves only one dispensable test is not worth failing for.
    let (own, seeded) = tests.split_at(problem.tests.len().min(tests.len()));
    let generators = own.iter().filter(|test| !is_dispensable(helpers, test)).chain(seeded).filter_map(Test::generator);
    let mut needed: Vec<_> = generators.chain(&problem.checkers).chain(&problem.interactor).collect();
    let mut seen = HashSet::new();
    needed.retain(|source| seen.insert(&source.name));
    let has_reference = !problem.is_voted();
    let lacks_answers = tests.iter().any(|test| test.answer.is_none()) && needs_reference(helpers) && has_reference;
    let (built, (reference, _judged_later)) = rayon::join(
        || needed.par_iter().with_max_len(1).map(|source| helpers.get(source).map(drop)).collect::<Vec<_>>(),
        || {
            rayon::join(
                || (lacks_answers || (wants_hard_tests && has_reference)).then(|| helpers.first_reference().map(drop)),
                || wants_hard_tests.then(|| hard_inputs::inverse(helpers)),
            )
        },
    );
    reference.filter(|_| lacks_answers).into_iter().chain(built).collect()
}

/// Returns the tests of further seeds, if the generators and the reference take next to no time on those so far.
fn extra_cases(helpers: &Helpers, cases: &[Case]) -> Result<Vec<Case>> {
    let problem = helpers.problem;
    let seeded = || cases.iter().filter(|case| problem.tests.iter().all(|test| test.name != case.name));
    let Some(largest) = seeded().max_by_key(|case| case.size).filter(|_| problem.cheap_tests > problem.generated_tests)
    else {
        return Ok(Vec::new());
    };
    let reference = helpers.first_reference()?;
    let generators = problem.generators.iter().map(|source| helpers.get(source)).collect::<Result<Vec<_>>>()?;
    if largest.size > CHEAP_SIZE || !generators.iter().chain([&reference]).all(|program| program.starts_at_once()) {
        return Ok(Vec::new());
    }
    let is_quick =
        || Ok(run(helpers, &reference, largest, helpers.limits(&reference))?.outcome.usage.cpu <= CHEAP_TIME);
    if !helpers.session.cache.remember(&("quick", reference.key, largest.key()), is_quick)? {
        return Ok(Vec::new());
    }
    let tests: Vec<_> =
        (problem.generated_tests + 1..=problem.cheap_tests).map_while(|seed| problem.seeded_test(seed)).collect();
    let made = parallel::try_map(&tests, |test| catch_problem(case_of(helpers, test)))?;
    let mut seen: HashSet<Key> = cases.iter().map(|case| case.input_key).collect();
    let mut extra: Vec<Case> = made.into_iter().flatten().filter(|case| seen.insert(case.input_key)).collect();
    extra.iter_mut().for_each(|case| case.is_extra = true);
    Ok(extra)
}

/// Returns whether the problem can do without a test that cannot be made.
fn is_dispensable(helpers: &Helpers, test: &Test) -> bool {
    helpers.problem.rules.doubtful_tests == DoubtfulTests::AreLeftOut && !test.provenance.is_trusted()
}

fn cases_of(helpers: &Helpers, tests: &[Test]) -> Result<Vec<Case>> {
    let is_fatal = |test: &Test, case: &Result<Case>| case.is_err() && !is_dispensable(helpers, test);
    let made = parallel::map_until(tests, |test| case_of(helpers, test), is_fatal);
    let (mut cases, mut faults, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for (test, case) in tests.iter().zip(made) {
        match catch_problem(case)? {
            Ok(case) if seen.insert(case.input_key) || test.provenance.is_trusted() => cases.push(case),
            Ok(_repeated) => {}
            Err(fault) if is_dispensable(helpers, test) => faults.push(fault),
            // It is the course that added a trusted test to somebody else's problem, so the course is told.
            Err(fault)
                if helpers.problem.rules.doubtful_tests == DoubtfulTests::AreLeftOut && fault.path != test.path =>
            {
                let program = names::of_path(fault.path.file_name().unwrap_or_default());
                return Err(Error::problem(&test.path, reason::at(program, fault.why)));
            }
            Err(fault) => return Err(Error::Problem(fault)),
        }
    }
    if let Some(first) = faults.first() {
        // With most of its tests gone, a pass would mean too little.
        if faults.len() > tests.len() / 2 {
            return Err(Error::Problem(first.clone()));
        }
        helpers.warn(Diagnostic { why: reason::tests_left_out(faults.len(), &first.why), ..first.clone() });
    }
    Ok(cases)
}

fn case_of(helpers: &Helpers, test: &Test) -> Result<Case> {
    let case = Case::unanswered(test, input_of(helpers, test)?)?;
    let answer = match written_answer(helpers, test)? {
        Some(answer) => answer,
        None if helpers.problem.is_voted() => return Ok(case),
        None => cached_answer(helpers, &case)?,
    };
    Ok(case.with_answer(answer)?)
}
