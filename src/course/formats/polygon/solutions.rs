//! The solutions of a package, and what each one's tag says that it should get.

use super::package::PolygonPackage;
use super::xml;
use crate::course::expectation::{Demand, Expected, Solution, VerdictClass};
use crate::course::problem::Problem;
use crate::course::source::Source;
use crate::message;
use crate::verdict::Verdict;

/// Adds the tagged solutions to `problem`. The main one is its reference.
pub fn add(package: &PolygonPackage, problem: &mut Problem) {
    for element in xml::all(package.top, "assets/solutions/solution") {
        let tag = element.attribute("tag").unwrap_or_default();
        let declared = xml::first(element, "source");
        let name = declared
            .and_then(|source| source.attribute("path"))
            .unwrap_or(tag);
        let mut source = match package.program(element) {
            _ if tag == "do-not-run" => continue,
            Ok(Ok(source)) => source,
            Ok(Err(language)) => {
                problem.unsupported.push(message::not_run(
                    name,
                    message::language_has_no_row(language),
                ));
                continue;
            }
            Err(fault) => {
                problem.unsupported.push(message::not_run(name, fault.why));
                continue;
            }
        };
        if tag == "main" {
            problem.references.push(source.clone());
        }
        // CPython gives the same answers, but a tag holds only at the speed that it was given at.
        if declared
            .and_then(|source| source.attribute("type"))
            .is_some_and(|kind| kind.starts_with("python.pypy3"))
        {
            source.language = "pypy".to_owned();
        }
        match tagged(source, tag) {
            Some(solution) => problem.solutions.push(solution),
            None => problem
                .unsupported
                .push(message::not_run(name, message::names_no_verdict(tag))),
        }
    }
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
