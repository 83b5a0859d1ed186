//! Reads the solutions of a package, and what each one's tag says that it should get.

use super::package::{PolygonPackage, PolygonProgram};
use super::xml;
use super::xml::Element;
use crate::course::expectation::{Demand, Expected, Solution, VerdictClass};
use crate::course::problem::Problem;
use crate::course::source::Source;
use crate::message;
use crate::message::Message;
use crate::verdict::Verdict;

/// Adds the tagged solutions to `problem`. The main one is its reference.
pub fn add(package: &PolygonPackage, problem: &mut Problem) {
    for element in xml::all(package.top, "assets/solutions/solution") {
        let tag = element.attribute("tag").unwrap_or_default();
        if tag == "do-not-run" {
            continue;
        }
        if let Err(why) = add_one(package, problem, element, tag) {
            let name = xml::source_attribute(element, "path").unwrap_or(tag);
            problem.unsupported.push(message::not_run(name, why));
        }
    }
}

/// Adds one solution, or returns why it cannot be run.
fn add_one(
    package: &PolygonPackage,
    problem: &mut Problem,
    element: Element,
    tag: &str,
) -> Result<(), Message> {
    let mut source = match package.program(element).map_err(|fault| fault.why)? {
        PolygonProgram::Supported(source) => source,
        PolygonProgram::Unsupported(language) => {
            return Err(message::language_has_no_row(language));
        }
    };
    if tag == "main" {
        problem.references.push(source.clone());
    }

    // CPython gives the same answers, but a tag holds only at the speed that it was given at.
    let kind = xml::source_attribute(element, "type").unwrap_or_default();
    if kind.starts_with("python.pypy3") {
        source.language = "pypy".to_owned();
    }
    let solution = tagged(source, tag).ok_or_else(|| message::names_no_verdict(tag))?;
    problem.solutions.push(solution);
    Ok(())
}

fn tagged(source: Source, tag: &str) -> Option<Solution> {
    const MLE: VerdictClass = VerdictClass::Only(Verdict::Mle);
    let on_some_test = |classes: &[VerdictClass]| Demand {
        required: Some(classes.to_vec()),
        ..Demand::default()
    };
    let demand = match tag {
        "main" | "accepted" => return Some(Solution::expecting(source, Expected::Accepted)),
        "rejected" => return Some(Solution::expecting(source, Expected::AnyFailure)),
        "wrong-answer" => on_some_test(&[VerdictClass::Wa]),
        "presentation-error" => on_some_test(&[VerdictClass::Only(Verdict::Pe)]),
        "time-limit-exceeded" => on_some_test(&[VerdictClass::Tle]),
        "memory-limit-exceeded" => on_some_test(&[MLE]),
        "time-limit-exceeded-or-memory-limit-exceeded" => on_some_test(&[VerdictClass::Tle, MLE]),
        "time-limit-exceeded-or-accepted" => Demand {
            permitted: Some(vec![VerdictClass::AC, VerdictClass::Tle]),
            ..Demand::default()
        },
        _ => return None,
    };
    Some(Solution {
        source,
        as_written: None,
        expected: None,
        alternative: None,
        demands: vec![demand],
        bounds_time: false,
    })
}
