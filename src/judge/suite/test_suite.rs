//! All of a problem's tests with their inputs and answers, and the time limit that holds for them.

use std::collections::HashSet;
use std::time::Duration;

use super::hard_tests::{self, HardTests};
use super::leads::Leads;
use super::plan::{Coverage, Seeds, SuitePlan};
use super::{cases, disputed, subtasks, time_limit};
use crate::cache::{GRADER, Key};
use crate::course::{AnswerSource, Group, Problem};
use crate::error::{Diagnostic, Error, Result};
use crate::gradebook::HardReach;
use crate::judge::answers::answerer::Answerer;
use crate::judge::answers::vote::{self, VoteOutcome};
use crate::judge::case::Case;
use crate::judge::programs::prepare::Prepared;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::run::limits::RunLimits;
use crate::judge::warnings::Warnings;
use crate::log;
use crate::message::{self, Message};

pub struct TestSuite {
    pub cases: Vec<Case>,
    pub time_limit: Duration,
    /// A key that covers all that decides a verdict, apart from the solution and the test.
    pub rules_key: Key,
    /// The problem's groups, with the generated and hard tests that belong to them.
    pub scoring: Option<Group>,
    /// How large the hard tests are, if they were wanted.
    pub hard_reach: Option<HardReach>,
    /// Why there are no hard tests, if they were wanted.
    pub why_no_hard_tests: Option<Message>,
    pub leads: Leads,
    /// Whether its hard tests come from a function's bounds alone.
    rests_on_bounds: bool,
    /// How the vote went, if one was needed.
    pub vote: Option<VoteOutcome>,
}

impl TestSuite {
    pub fn make(answerer: &Answerer, warnings: &Warnings, coverage: Coverage) -> Result<Self> {
        let programs = answerer.programs;
        let problem = programs.problem;
        let votes = if problem.needs_vote() {
            answerer.votes()?
        } else {
            None
        };
        let plan = SuitePlan::new(problem, coverage, votes).map_err(|why| programs.fault(why))?;

        let progress = programs.session.progress;
        progress.stage(&message::stage_building(&problem.id));
        log::timed("building the problem's programs", &problem.id, || {
            cases::build_ahead(answerer, &plan)
        })?;
        progress.stage(&message::stage_making_tests(&problem.id));
        let mut cases = log::timed("making the tests", &problem.id, || {
            cases::make(answerer, warnings, &plan)
        })?;
        let judging_key = judging_key(programs)?;
        let time_limit = match problem.rules.time_rule {
            Some(rule) => time_limit::derive(programs, rule, &cases, judging_key)?,
            None => problem.rules.budget.time,
        };

        let make_extra = || {
            if !plan.has_extra_seeds {
                return Ok(Vec::new());
            }
            cases::make_extra(answerer, &cases)
        };
        let make_hard = || {
            if !plan.has_hard_tests {
                return Ok(HardTests::default());
            }
            progress.stage(&message::stage_making_hard_tests(&problem.id));
            log::timed("making the hard tests", &problem.id, || {
                hard_tests::make(answerer, warnings, time_limit)
            })
        };
        let (extra, hard) = rayon::join(make_extra, make_hard);
        let hard = hard?;
        cases.extend(extra?);
        add_hard_cases(problem, &mut cases, hard.cases);
        disputed::remove(programs, warnings, &mut cases);
        if let Some(why) = &hard.why_none {
            report_lack_of_hard_tests(programs, warnings, why)?;
        }

        let mut vote = None;
        if let Some(votes) = plan.votes {
            progress.stage(&message::stage_voting(&problem.id));
            let hold_vote = || vote::answer_all(&answerer.electorate, &mut cases, votes);
            vote = Some(log::timed("voting", &problem.id, hold_vote)?);
        }
        check_reference_prints(answerer, &plan, &cases)?;

        // Without the seeds a subtask may lack its tests, and then nothing is scored.
        let mut scoring = None;
        if coverage.seeds != Seeds::None {
            let omits_hard_tests = problem.wants_hard_tests() && !coverage.hard_tests;
            scoring = subtasks::assign_tests(programs, &cases, omits_hard_tests)?;
        }
        if let Some(root) = &mut scoring
            && let Some(vote) = &vote
        {
            let undecided: Vec<_> = vote
                .undecided
                .iter()
                .map(|test| test.case.name.as_str())
                .collect();
            subtasks::remove_tests(problem, root, &undecided)?;
        }

        Ok(Self {
            cases,
            time_limit,
            rules_key: Key::of(&(judging_key, time_limit)),
            scoring,
            hard_reach: hard.reach,
            why_no_hard_tests: hard.why_none,
            leads: hard.leads,
            rests_on_bounds: problem.rests_on_bounds(),
            vote,
        })
    }

    /// Returns the tests that a solution is given.
    pub fn cases_for(&self, solution: &Prepared) -> Vec<Case> {
        let can_answer = |case: &&Case| {
            let is_from_bounds = self.rests_on_bounds && case.is_hard();
            !is_from_bounds
                || solution
                    .binding
                    .as_ref()
                    .is_none_or(|binding| binding.can_return(&case.answer))
        };
        self.cases
            .iter()
            .filter(|case| !case.is_extra || solution.is_native())
            .filter(can_answer)
            .cloned()
            .collect()
    }

    pub fn samples(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| case.is_sample())
    }

    pub fn has_hard_tests(&self) -> bool {
        self.cases.iter().any(Case::is_hard)
    }

    pub fn limits(&self, problem: &Problem, solution: &Prepared) -> RunLimits {
        RunLimits::of_solution(&problem.rules, self.time_limit, &solution.program)
    }
}

/// Returns a key for all that decides a verdict, apart from the time limit, the solution and the test.
fn judging_key(programs: &ProblemPrograms) -> Result<Key> {
    let problem = programs.problem;
    let sandbox = programs.session.sandbox;
    let checkers = programs.helper_keys(&problem.checkers)?;
    let interactor = programs.helper_keys(problem.interactor.as_slice())?;
    // Whether a `#!` script threw is decided by the patterns of every language.
    let languages = programs.session.course.languages.all();
    let uncaught: Vec<_> = languages
        .iter()
        .map(|language| &language.uncaught)
        .collect();
    let machine = (GRADER, sandbox.level(), sandbox.ulimits());
    Ok(Key::of(&(
        machine,
        &problem.rules,
        checkers,
        interactor,
        uncaught,
    )))
}

/// Adds the hard tests, each under a free name, but for those whose input another test has.
fn add_hard_cases(problem: &Problem, cases: &mut Vec<Case>, mut hard_cases: Vec<Case>) {
    // With subtasks a repeated input stays, since it may count for another subtask.
    if problem.scoring.is_none() {
        let known_inputs: HashSet<Key> = cases
            .iter()
            .filter(|case| !case.is_extra)
            .map(|case| case.input_key)
            .collect();
        hard_cases.retain(|case| !known_inputs.contains(&case.input_key));
    }
    let taken_names: HashSet<String> = cases.iter().map(|case| case.name.clone()).collect();
    for mut case in hard_cases {
        while taken_names.contains(&case.name) {
            case.name.push('+');
        }
        cases.push(case);
    }
}

/// Tells the author of one of the course's own problems that it has no hard tests.
fn report_lack_of_hard_tests(
    programs: &ProblemPrograms,
    warnings: &Warnings,
    why: &Message,
) -> Result<()> {
    let problem = programs.problem;
    if problem.rules.leaves_out_doubtful_tests() {
        return Ok(());
    }
    // If the cause is a validator that does not compile, that is an error and not a remark.
    for validator in &problem.validators {
        programs.helper(validator)?;
    }
    warnings.add_remark(Diagnostic::new(
        &problem.folder,
        message::no_hard_tests(why),
    ));
    Ok(())
}

/// Fails if the reference's answers are all empty, since a program that prints nothing would pass.
fn check_reference_prints(answerer: &Answerer, plan: &SuitePlan, cases: &[Case]) -> Result<()> {
    let problem = answerer.programs.problem;
    let compares_outputs = problem.checkers.is_empty() && problem.interactor.is_none();
    let has_made_answers = plan.lacks_answers() || cases.iter().any(Case::is_hard);
    let used_reference = has_made_answers && answerer.source != AnswerSource::Vote;
    if compares_outputs
        && used_reference
        && !cases.is_empty()
        && cases.iter().all(Case::has_empty_answer)
    {
        let reference = answerer.programs.first_reference()?;
        return Err(Error::problem(&reference.path, message::prints_nothing()));
    }
    Ok(())
}
