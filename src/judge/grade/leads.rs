//! Looks for a lead: a small made input on which a program that has passed differs from the reference.
//!
//! Such an input may be invalid, since not all of the statement was understood. So it changes no verdict.

use std::time::Duration;

use crate::error::{Result, catch_problem};
use crate::judge::case::Case;
use crate::judge::compare::values::text_of;
use crate::judge::programs::prepare::Prepared;
use crate::judge::run::limits::RunLimits;
use crate::judge::run::verdicts::Judge;
use crate::judge::suite::test_suite::TestSuite;
use crate::judge::vetting::vetter::Vetter;
use crate::message::{self, Message};
use crate::text::clip;
use crate::threads::parallel;

/// An invalid input may make a program loop for ever, and a small one needs no more time than this.
const MAX_TIME: Duration = Duration::from_secs(1);
/// A lead quotes this many characters of each argument.
const MAX_ARGUMENT_WIDTH: usize = 200;

/// Returns the notes on a lead and on what to check, if there is one.
pub fn notes(
    judge: &Judge,
    vetter: &Vetter,
    suite: &TestSuite,
    solution: &Prepared,
) -> Result<Vec<Message>> {
    let programs = judge.programs;
    let problem = programs.problem;
    let leads = &suite.leads;
    if leads.cases.is_empty() || problem.is_only_reference(&solution.path) {
        return Ok(Vec::new());
    }

    let limits = RunLimits::of_solution(
        &problem.rules,
        suite.time_limit.min(MAX_TIME),
        &solution.program,
    );
    let try_case = |case: &Case| -> Result<Option<Message>> {
        // Where several answers are right, another one is the problem's error and no lead.
        let Ok(result) = catch_problem(judge.run_and_judge(solution, case, limits))? else {
            return Ok(None);
        };
        match result.evidence {
            Some(evidence) if vetter.doubt(case, result.verdict)?.is_none() => Ok(Some(
                message::lead(arguments_of(judge, case)?, evidence.why),
            )),
            _ => Ok(None),
        }
    };

    let case_keys: Vec<_> = leads.cases.iter().map(Case::key).collect();
    let references: Vec<_> = problem
        .references
        .iter()
        .map(|source| source.folder.key().ok())
        .collect();
    let key = ("lead", suite.rules_key, solution.key, case_keys, references);
    let lead = programs.session.cache.get_or_make(&key, || {
        Ok(parallel::find_first(leads.cases.iter(), try_case)?.map(|(_, lead)| lead))
    })?;
    Ok(match lead {
        Some(lead) => vec![lead, leads.what_to_check(&problem.id)],
        None => Vec::new(),
    })
}

/// Returns an input on one line, as `a = 1, b = [2]`.
fn arguments_of(judge: &Judge, case: &Case) -> Result<String> {
    let call = judge.programs.problem.rules.call.iter();
    let names = call.flat_map(|call| &call.parameters);
    let input = text_of(&case.input)?;
    let named = |(name, value)| format!("{name} = {}", clip(value, 1, MAX_ARGUMENT_WIDTH));
    Ok(names
        .zip(input.lines())
        .map(named)
        .collect::<Vec<_>>()
        .join(", "))
}
