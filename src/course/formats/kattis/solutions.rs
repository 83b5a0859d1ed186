//! `submissions/`: the example solutions, and what each should get.

use std::sync::Arc;

use serde_json::Value;

use super::config::{language_code, words};
use super::data::Keys;
use super::package::Package;
use super::programs::{names_in, program};
use crate::course::expectation::{Demand, Expected, Solution, VerdictClass, covering, pattern};
use crate::course::folder::Folder;
use crate::course::formats::yaml;
use crate::course::source::Source;
use crate::error::Diagnostic;
use crate::message;
use crate::message::Message;
use crate::text::names;

const SETTINGS: &str = "submissions/submissions.yaml";
const OWN_KEYS: [&str; 9] = [
    "language",
    "entrypoint",
    "authors",
    "model_solution",
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
];

/// Returns what a folder's name alone demands.
fn usual_demand(folder: &str, is_legacy: bool) -> Option<Demand> {
    use VerdictClass::{Rte, Tle, Wa};
    const AC: VerdictClass = VerdictClass::AC;
    let (permitted, required): (&[VerdictClass], &[VerdictClass]) = match (folder, is_legacy) {
        ("accepted", _) => (&[AC], &[AC]),
        ("wrong_answer", _) => (&[AC, Wa], &[Wa]),
        ("time_limit_exceeded", true) => (&[AC, Wa, Tle], &[Tle]),
        ("time_limit_exceeded", false) => (&[AC, Tle], &[Tle]),
        ("run_time_error", true) => (&[AC, Wa, Tle, Rte], &[Rte]),
        ("run_time_error", false) => (&[AC, Rte], &[Rte]),
        ("rejected", _) => (&[AC, Wa, Tle, Rte], &[Wa, Tle, Rte]),
        ("brute_force", _) => (&[AC, Tle, Rte], &[Tle, Rte]),
        _ => return None,
    };
    Some(Demand {
        permitted: Some(permitted.to_vec()),
        required: Some(required.to_vec()),
        ..Demand::default()
    })
}

pub fn all(package: &Package, unsupported: &mut Vec<Message>) -> Result<Vec<Solution>, Diagnostic> {
    let folder = &package.folder;
    let settings: Keys = folder
        .files
        .get(SETTINGS)
        .map(|content| yaml::read(&folder.path(SETTINGS), content))
        .transpose()?
        .unwrap_or_default();
    let mut solutions = Vec::new();
    for name in names_in(folder, "submissions")
        .into_iter()
        .flat_map(|verdict| names_in(folder, verdict))
    {
        let source = match program(package, folder, name) {
            Some(Ok(source)) => source,
            Some(Err(language)) => {
                unsupported.push(message::not_run(
                    name,
                    message::language_has_no_row(language),
                ));
                continue;
            }
            None => continue,
        };
        let (verdict, is_legacy) = (
            names::file_name(names::folder(name)),
            package.config.is_legacy(),
        );
        // Some tools spell this folder so.
        let verdict = if verdict == "runtime_error" {
            "run_time_error"
        } else {
            verdict
        };
        // The older tools look only at the first failure.
        let expected = Expected::of_folder(verdict).filter(|expected| {
            is_legacy || matches!(expected, Expected::Accepted | Expected::PartiallyAccepted)
        });
        let alternative = usual_demand(verdict, is_legacy);
        let mut solution = Solution {
            source,
            as_written: None,
            expected,
            alternative,
            demands: Vec::new(),
            bounds_time: true,
        };
        apply(
            &settings,
            &name["submissions/".len()..],
            &mut solution,
            package,
        )
        .map_err(|why| package.fault(SETTINGS, why))?;
        let mut demands = solution
            .alternative
            .iter()
            .chain(&solution.demands)
            .peekable();
        if solution.expected.is_none() && demands.peek().is_none() {
            unsupported.push(message::not_run(name, message::names_no_verdict(verdict)));
            continue;
        }
        let forbids_timeouts = |demand: &Demand| {
            demand.tests.is_none()
                && demand
                    .permitted
                    .as_ref()
                    .is_some_and(|classes| !classes.contains(&VerdictClass::Tle))
        };
        solution.bounds_time &= if is_legacy {
            verdict == "accepted"
        } else {
            demands.any(forbids_timeouts)
        };
        let content = |folder: &Folder| folder.files[&solution.source.name].digest().ok();
        if content(folder) != content(package.as_written) {
            solution.as_written = Some(Source {
                folder: Arc::clone(package.as_written),
                ..solution.source.clone()
            });
        }
        solutions.push(solution);
    }
    if settings.values().any(|keys| keys.get("message").is_some()) {
        unsupported.push(message::message_not_checked());
    }
    Ok(solutions)
}

/// Adds what `submissions.yaml` says of the solution at `name`.
fn apply(
    settings: &Keys,
    name: &str,
    solution: &mut Solution,
    package: &Package,
) -> Result<(), Message> {
    let pattern = |text: &str| pattern(text).map_err(|error| message::bad_glob(error.to_string()));
    for (glob, keys) in settings {
        let Some(keys) = keys.as_object() else {
            continue;
        };
        if covering(&pattern(glob)?, name).is_none() {
            continue;
        }
        let mut own = demand(keys)?;
        // A folder's own entry replaces its defaults, and any other adds to them.
        if let Some(usual) = &mut solution.alternative
            && glob == names::folder(name)
        {
            usual.permitted = own.permitted.take().or(usual.permitted.take());
            usual.required = own.required.take().or(usual.required.take());
        }
        if own.permitted.is_some() || own.required.is_some() || own.points.is_some() {
            solution.demands.push(own);
        }
        for (tests, keys) in keys
            .iter()
            .filter(|(key, _)| !OWN_KEYS.contains(&key.as_str()))
        {
            let tests = Some(pattern(tests)?);
            solution.demands.extend(
                keys.as_object()
                    .map(demand)
                    .transpose()?
                    .map(|demand| Demand { tests, ..demand }),
            );
        }
        solution.bounds_time &= keys
            .get("use_for_time_limit")
            .is_none_or(|choice| choice != false);
        if let Some(language) = keys
            .get("language")
            .and_then(Value::as_str)
            .and_then(|code| package.languages.named(language_code(code)))
        {
            solution.source.language.clone_from(&language.name);
        }
        let entry = keys
            .get("entrypoint")
            .and_then(Value::as_str)
            .zip(solution.source.whole.as_ref());
        if let Some(entry) = entry
            .map(|(entry, folder)| format!("{folder}/{entry}"))
            .filter(|entry| package.folder.files.contains_key(entry))
        {
            solution.source.name = entry;
        }
    }
    Ok(())
}

fn demand(keys: &Keys) -> Result<Demand, Message> {
    let classes = |key: &str| {
        let known = [
            VerdictClass::AC,
            VerdictClass::Wa,
            VerdictClass::Tle,
            VerdictClass::Rte,
        ];
        let class = |code: &String| {
            known
                .into_iter()
                .find(|class| class.code() == code)
                .ok_or_else(|| message::bad_verdict(key, code))
        };
        keys.get(key)
            .map(|list| words(list).iter().map(class).collect())
            .transpose()
    };
    let bound = |typed: &String| {
        typed
            .parse::<f64>()
            .map_err(|_| message::bad_score_demand(typed))
    };
    let bounds = keys
        .get("score")
        .map(words)
        .unwrap_or_default()
        .iter()
        .map(bound)
        .collect::<Result<Vec<_>, _>>()?;
    Ok(Demand {
        tests: None,
        permitted: classes("permitted")?,
        required: classes("required")?,
        points: bounds.first().copied().zip(bounds.last().copied()),
    })
}
