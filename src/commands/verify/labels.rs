//! Holds a graded solution to what its author said that it should get.

use crate::course::expectation::{Demand, VerdictClass, covering};
use crate::course::{Expected, Solution};
use crate::gradebook::SubmissionResult;
use crate::message;
use crate::message::{Message, Value};
use crate::verdict::Verdict;

/// Returns what the solution should have got, if it did not.
pub fn unmet(solution: &Solution, result: &SubmissionResult) -> Option<Value> {
    let by_label = solution
        .expected
        .map(|expected| unmet_label(expected, result));
    let by_alternative = solution
        .alternative
        .as_ref()
        .map(|demand| unmet_demand(demand, result).map(Value::from));
    let usual = match (by_label, by_alternative) {
        (Some(None), _) | (_, Some(None)) => None,
        (label, alternative) => label.or(alternative).flatten(),
    };
    usual.or_else(|| {
        solution
            .demands
            .iter()
            .find_map(|demand| unmet_demand(demand, result))
            .map(Value::from)
    })
}

fn unmet_label(expected: Expected, result: &SubmissionResult) -> Option<Value> {
    let verdict = result.verdict;
    let (is_met, wanted): (bool, Value) = match expected {
        Expected::Accepted => (verdict == Verdict::Ac, Verdict::Ac.code().into()),
        Expected::Failure(VerdictClass::Rte) => {
            (VerdictClass::Rte.covers(verdict), Verdict::Re.code().into())
        }
        Expected::Failure(class) => (class.covers(verdict), class.code().into()),
        Expected::AnyFailure => (
            !matches!(verdict, Verdict::Ac | Verdict::Ce | Verdict::Je),
            message::any_failure().into(),
        ),
        Expected::PartiallyAccepted => {
            let is_partial =
                |points| points > 0.0 && result.max_points.is_none_or(|most| points < most);
            (
                result.points.is_some_and(is_partial),
                message::some_points().into(),
            )
        }
    };
    (!is_met).then_some(wanted)
}

fn unmet_demand(demand: &Demand, result: &SubmissionResult) -> Option<Message> {
    let applies = |name: &str| {
        demand
            .tests
            .as_ref()
            .is_none_or(|pattern| covering(pattern, name).is_some())
    };
    let scoped = |wanted: Message| match &demand.tests {
        Some(pattern) => Some(message::among(wanted, pattern.glob().glob())),
        None => Some(wanted),
    };
    let list = |classes: &[VerdictClass]| {
        let codes = classes.iter().map(|class| Value::from(class.code()));
        codes
            .reduce(|first, second| message::either(first, second).into())
            .unwrap_or_else(|| "-".into())
    };
    let tests = || {
        result
            .tests
            .iter()
            .filter(|test| applies(&test.name) && test.verdict != Verdict::Skip)
    };
    let is_among =
        |verdict, classes: &[VerdictClass]| classes.iter().any(|class| class.covers(verdict));
    if let Some(required) = &demand.required
        && !tests().any(|test| is_among(test.verdict, required))
    {
        return scoped(message::on_some_test(list(required)));
    }
    if let Some(permitted) = &demand.permitted
        && (result.tests.is_empty() || !tests().all(|test| is_among(test.verdict, permitted)))
    {
        return scoped(message::on_every_test(list(permitted)));
    }
    let (least, most) = demand.points?;
    let of_groups = result
        .groups
        .iter()
        .filter(|group| applies(&group.name))
        .map(|group| group.points);
    let points = if demand.tests.is_none() {
        result.points.unwrap_or(0.0)
    } else {
        of_groups.sum()
    };
    if (least - 1e-6..=most + 1e-6).contains(&points) {
        None
    } else {
        scoped(if least == most {
            message::points(least)
        } else {
            message::points_between(least, most)
        })
    }
}
