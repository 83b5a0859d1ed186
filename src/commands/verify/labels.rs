//! Compares a graded solution with what its author said that it should get.

use crate::course::expectation::{Demand, VerdictClass, covering};
use crate::course::{Expected, Solution};
use crate::gradebook::SubmissionResult;
use crate::message::{self, Message, Value};
use crate::verdict::Verdict;

/// Points may differ from the expected ones by this much, through rounding.
const POINTS_TOLERANCE: f64 = 1e-6;

/// Returns what the solution should have got, if it did not. It must meet its label or the
/// alternative to that, and all of its other demands.
pub fn unmet(solution: &Solution, result: &SubmissionResult) -> Option<Value> {
    let mut options = Vec::new();
    if let Some(expected) = solution.expected {
        options.push(unmet_label(expected, result));
    }
    if let Some(demand) = &solution.alternative {
        options.push(unmet_demand(demand, result).map(Value::from));
    }
    if !options.is_empty() && options.iter().all(Option::is_some) {
        return options.swap_remove(0);
    }
    solution
        .demands
        .iter()
        .find_map(|demand| unmet_demand(demand, result))
        .map(Value::from)
}

fn unmet_label(expected: Expected, result: &SubmissionResult) -> Option<Value> {
    if meets_label(expected, result) {
        return None;
    }
    Some(match expected {
        Expected::Accepted => Verdict::Ac.code().into(),
        Expected::Failure(VerdictClass::Rte) => Verdict::Re.code().into(),
        Expected::Failure(class) => class.code().into(),
        Expected::AnyFailure => message::any_failure().into(),
        Expected::PartiallyAccepted => message::some_points().into(),
    })
}

fn meets_label(expected: Expected, result: &SubmissionResult) -> bool {
    match expected {
        Expected::Accepted => result.verdict == Verdict::Ac,
        Expected::Failure(class) => class.covers(result.verdict),
        Expected::AnyFailure => !matches!(result.verdict, Verdict::Ac | Verdict::Ce | Verdict::Je),
        Expected::PartiallyAccepted => {
            let is_partial =
                |points| points > 0.0 && result.max_points.is_none_or(|max| points < max);
            result.points.is_some_and(is_partial)
        }
    }
}

fn unmet_demand(demand: &Demand, result: &SubmissionResult) -> Option<Message> {
    let expected = unmet_verdicts(demand, result).or_else(|| unmet_points(demand, result))?;
    match &demand.tests {
        Some(pattern) => Some(message::among(expected, pattern.glob().glob())),
        None => Some(expected),
    }
}

/// Returns whether a demand is about the test or the group of this name.
fn applies_to(demand: &Demand, name: &str) -> bool {
    demand
        .tests
        .as_ref()
        .is_none_or(|pattern| covering(pattern, name).is_some())
}

fn unmet_verdicts(demand: &Demand, result: &SubmissionResult) -> Option<Message> {
    let verdicts: Vec<Verdict> = result
        .tests
        .iter()
        .filter(|test| applies_to(demand, &test.name) && test.verdict != Verdict::Skip)
        .map(|test| test.verdict)
        .collect();
    let is_among = |verdict: &Verdict, classes: &[VerdictClass]| {
        classes.iter().any(|class| class.covers(*verdict))
    };

    if let Some(required) = &demand.required
        && !verdicts.iter().any(|verdict| is_among(verdict, required))
    {
        return Some(message::on_some_test(any_of(required)));
    }
    if let Some(permitted) = &demand.permitted
        && (result.tests.is_empty() || !verdicts.iter().all(|verdict| is_among(verdict, permitted)))
    {
        return Some(message::on_every_test(any_of(permitted)));
    }
    None
}

fn unmet_points(demand: &Demand, result: &SubmissionResult) -> Option<Message> {
    let (min, max) = demand.points?;
    let points = match demand.tests {
        None => result.points.unwrap_or(0.0),
        Some(_) => result
            .groups
            .iter()
            .filter(|group| applies_to(demand, &group.name))
            .map(|group| group.points)
            .sum(),
    };
    if (min - POINTS_TOLERANCE..=max + POINTS_TOLERANCE).contains(&points) {
        None
    } else if min == max {
        Some(message::points(min))
    } else {
        Some(message::points_between(min, max))
    }
}

/// Returns a list such as "WA or TLE".
fn any_of(classes: &[VerdictClass]) -> Value {
    let codes = classes.iter().map(|class| Value::from(class.code()));
    codes
        .reduce(|first, second| message::either(first, second).into())
        .unwrap_or_else(|| "-".into())
}
