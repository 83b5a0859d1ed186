//! Finds what a statement says about a function: its parameters, and which of its values are right.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;

use super::conditions::{Sections, sections_of};
use super::facts::pattern;
use super::found::{FoundSamples, StatedSample};
use super::headings::Topic;
use super::line::Line;

/// The tolerance for a function that returns fractions, if its statement gives none.
const FRACTION_TOLERANCE: f64 = 1e-6;
/// LeetCode prints its answers with five decimals, so they are no closer than this.
const FIVE_DECIMALS_TOLERANCE: f64 = 1e-5;

static ANY_ORDER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?:return|answer|result|output)[^.]*\bany order",
        r"|order[^.]{0,60} (?:does not|doesn't) matter|순서는 ?(?:상관|관계) ?없",
    ])
});

static ANY_ANSWER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"\b(?:return|output|print|construct|find) (?:\w+ )?any\b|\bany of them",
        r"|\bany (?:\w+ ){1,4}(?:will be|is|are) (?:accepted|acceptable|considered)",
        r"|(?:multiple|several|more than one) (?:\w+ )?(?:answers?|solutions?)[^.]*\bany\b",
        r"|아무 ?(?:거나|것이나)",
    ])
});

static IN_PLACE: LazyLock<Regex> =
    LazyLock::new(|| pattern(&[r"\bin[- ]place\b|not (?:need to )?return anything"]));

pub struct StatedFunction {
    /// Whether it is called `solution`, as on Programmers. LeetCode's statements give no name.
    pub is_called_solution: bool,
    /// The names of its parameters, if the examples give them.
    pub parameters: Vec<String>,
    /// Whether its examples have no quotation mark, so that `11` may be a string.
    pub lacks_quotes: bool,
    /// Whether it changes its first argument, and may return nothing.
    pub is_in_place: bool,
    pub has_any_order: bool,
    pub has_several_answers: bool,
    /// The prose before the examples.
    pub story: Vec<String>,
    /// The lines that list the conditions on its arguments.
    pub conditions: Vec<String>,
}

impl StatedFunction {
    pub(super) fn of(lines: &[Line], found: &FoundSamples) -> Option<Self> {
        let parameters = found.parameters.clone()?;
        let Sections { story, conditions } = sections_of(lines, found);
        let prose = [&story[..], &conditions]
            .concat()
            .join(" ")
            .replace(['*', '`'], "");

        let returns_list = found
            .samples
            .iter()
            .all(|sample| sample.answer.starts_with('['));
        let takes_list = found
            .samples
            .iter()
            .all(|sample| sample.input.starts_with('['));
        Some(Self {
            is_called_solution: lines.iter().any(|line| line.topic() == Some(Topic::Table)),
            parameters,
            lacks_quotes: found.lacks_quotes,
            is_in_place: takes_list && returns_list && IN_PLACE.is_match(&prose),
            has_any_order: returns_list && ANY_ORDER.is_match(&prose),
            has_several_answers: ANY_ANSWER.is_match(&prose.replace("any order", "")),
            story,
            conditions,
        })
    }
}

/// Returns the tolerance that a function needs if its answers are not whole numbers.
pub fn tolerance_for(samples: &[StatedSample]) -> Option<f64> {
    static FIVE_DECIMALS: LazyLock<Regex> = LazyLock::new(|| pattern(&[r"\.\d{5}\b"]));

    let has_fractions = |sample: &&StatedSample| {
        serde_json::from_str(&sample.answer).is_ok_and(|answer| has_fraction(&answer))
    };
    let sample = samples.iter().find(has_fractions)?;
    if FIVE_DECIMALS.is_match(&sample.answer) {
        Some(FIVE_DECIMALS_TOLERANCE)
    } else {
        Some(FRACTION_TOLERANCE)
    }
}

fn has_fraction(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_fraction),
        _ => value.is_f64(),
    }
}
