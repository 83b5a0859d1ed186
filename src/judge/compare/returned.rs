//! Rules on the value that a function returned, with all that its problem leaves open.

use serde_json::Value;

use super::checker_call::{Rejection, Ruling};
use super::values;
use crate::course::Problem;
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::message;
use crate::verdict::Verdict;

/// Where a value may be right though it is not the answer, only a checker could tell. That is the
/// problem's error.
pub fn rule_on_value(problem: &Problem, case: &Case, output: &Blob) -> Result<Ruling> {
    let answer = values::text_of(&case.answer)?;
    let output = values::text_of(output)?;
    let comparison = &case.setup.comparison;
    let Some((difference, why)) = values::compare(&answer, &output, comparison) else {
        return Ok(Ruling::ACCEPTED);
    };
    let mut rejection = Rejection {
        verdict: Verdict::Wa,
        why,
        difference: Some(difference),
    };
    let Some(call) = &problem.rules.call else {
        return Ok(Ruling::Rejected(rejection));
    };

    if call.lacks_quotes && case.is_sample() && output.trim() == format!("\"{}\"", answer.trim()) {
        return Ok(Ruling::ACCEPTED);
    }

    let mut may_be_right = call.has_several_answers && output.trim() != "null";
    if call.has_any_order
        && let Ok(mut expected @ Value::Array(_)) = serde_json::from_str(&answer)
        && let Ok(mut actual @ Value::Array(_)) = serde_json::from_str(&output)
    {
        let mut agree_when_sorted = |depth| {
            sort(&mut expected, depth);
            sort(&mut actual, depth);
            values::compare(&expected.to_string(), &actual.to_string(), comparison).is_none()
        };
        if agree_when_sorted(1) {
            return Ok(Ruling::ACCEPTED);
        }
        // "In any order" may or may not be meant for the inner lists too.
        may_be_right |= agree_when_sorted(2);
        rejection.why = message::wrong_items(values::quoted(&answer), values::quoted(&output));
    }

    if may_be_right {
        return Err(Error::problem(
            &problem.folder,
            message::other_answer_may_be_right(&case.name),
        ));
    }
    Ok(Ruling::Rejected(rejection))
}

/// Sorts a list, and the lists in it down to this depth.
fn sort(value: &mut Value, depth: usize) {
    if let Value::Array(items) = value
        && depth > 0
    {
        for item in items.iter_mut() {
            sort(item, depth - 1);
        }
        // A number is the same however it is spelled.
        items.sort_by_cached_key(|item| {
            item.as_f64()
                .map_or_else(|| item.to_string(), |number| number.to_string())
        });
    }
}
