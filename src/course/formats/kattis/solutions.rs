//! Reads `submissions/`: the example solutions, and what each should get.

use std::sync::Arc;

use serde_json::Value;

use super::config::{language_code, words};
use super::data::Keys;
use super::package::Package;
use super::programs::{PackageProgram, names_in, program};
use crate::course::expectation::{Demand, Expected, Solution, VerdictClass, covering, pattern};
use crate::course::folder::Folder;
use crate::course::formats::yaml;
use crate::course::source::Source;
use crate::error::Diagnostic;
use crate::message;
use crate::message::Message;
use crate::text::names;

const SETTINGS: &str = "submissions/submissions.yaml";
/// The keys that are about a solution itself. Any other key is a pattern of tests.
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
fn default_demand(folder: &str, is_legacy: bool) -> Option<Demand> {
    use VerdictClass::{Rte, Tle, Wa};
    const AC: VerdictClass = VerdictClass::AC;

    let (permitted, required): (&[VerdictClass], &[VerdictClass]) = match folder {
        "accepted" => (&[AC], &[AC]),
        "wrong_answer" => (&[AC, Wa], &[Wa]),
        "time_limit_exceeded" if is_legacy => (&[AC, Wa, Tle], &[Tle]),
        "time_limit_exceeded" => (&[AC, Tle], &[Tle]),
        "run_time_error" if is_legacy => (&[AC, Wa, Tle, Rte], &[Rte]),
        "run_time_error" => (&[AC, Rte], &[Rte]),
        "rejected" => (&[AC, Wa, Tle, Rte], &[Wa, Tle, Rte]),
        "brute_force" => (&[AC, Tle, Rte], &[Tle, Rte]),
        _ => return None,
    };
    Some(Demand {
        permitted: Some(permitted.to_vec()),
        required: Some(required.to_vec()),
        ..Demand::default()
    })
}

/// Returns the solutions that can be checked, and adds a message about each other one.
pub fn all(package: &Package, unsupported: &mut Vec<Message>) -> Result<Vec<Solution>, Diagnostic> {
    let folder = &package.folder;
    let settings: Keys = yaml::read_or_default(folder, SETTINGS)?;
    let paths = names_in(folder, "submissions")
        .into_iter()
        .flat_map(|label_folder| names_in(folder, label_folder));

    let mut solutions = Vec::new();
    for path in paths {
        let source = match program(package, path) {
            PackageProgram::Supported(source) => source,
            PackageProgram::Unsupported(language) => {
                let why = message::language_has_no_row(language);
                unsupported.push(message::not_run(path, why));
                continue;
            }
            PackageProgram::NoProgram => continue,
        };

        let solution = solution(package, &settings, path, source)
            .map_err(|why| package.fault(SETTINGS, why))?;
        if solution.expected.is_none() && all_demands(&solution).next().is_none() {
            let why = message::names_no_verdict(label_of(path));
            unsupported.push(message::not_run(path, why));
        } else {
            solutions.push(solution);
        }
    }

    if settings.values().any(|keys| keys.get("message").is_some()) {
        unsupported.push(message::message_not_checked());
    }
    Ok(solutions)
}

/// Returns the name of the folder that a solution lies in, such as `accepted`.
fn label_of(path: &str) -> &str {
    match names::file_name(names::folder(path)) {
        // Some tools use this spelling.
        "runtime_error" => "run_time_error",
        label => label,
    }
}

fn solution(
    package: &Package,
    settings: &Keys,
    path: &str,
    source: Source,
) -> Result<Solution, Message> {
    let label = label_of(path);
    let is_legacy = package.config.is_legacy();
    // Only the older tools go by the first failure. The newer ones go by the demands.
    let expected = Expected::of_folder(label).filter(|expected| {
        is_legacy || matches!(expected, Expected::Accepted | Expected::PartiallyAccepted)
    });
    let mut solution = Solution {
        source,
        as_written: None,
        expected,
        alternative: default_demand(label, is_legacy),
        demands: Vec::new(),
        bounds_time: true,
    };

    let name = &path["submissions/".len()..];
    for (glob, keys) in settings {
        if let Some(keys) = keys.as_object()
            && covering(&compile_glob(glob)?, name).is_some()
        {
            add_demands(&mut solution, keys, glob == names::folder(name))?;
            apply_options(&mut solution, keys, package);
        }
    }

    solution.bounds_time &= if is_legacy {
        label == "accepted"
    } else {
        all_demands(&solution).any(forbids_timeouts)
    };

    let digest = |folder: &Folder| folder.files[&solution.source.name].digest().ok();
    if digest(&package.folder) != digest(&package.as_written) {
        solution.as_written = Some(Source {
            folder: Arc::clone(&package.as_written),
            ..solution.source.clone()
        });
    }
    Ok(solution)
}

fn all_demands(solution: &Solution) -> impl Iterator<Item = &Demand> {
    solution.alternative.iter().chain(&solution.demands)
}

fn forbids_timeouts(demand: &Demand) -> bool {
    let is_on_all_tests = demand.tests.is_none();
    let permitted = demand.permitted.as_ref();
    is_on_all_tests && permitted.is_some_and(|classes| !classes.contains(&VerdictClass::Tle))
}

fn compile_glob(text: &str) -> Result<globset::GlobMatcher, Message> {
    pattern(text).map_err(|error| message::bad_glob(error.to_string()))
}

/// Adds the demands of one entry of `submissions.yaml`. The entry for the solution's own folder
/// replaces that folder's defaults, and any other entry adds to them.
fn add_demands(solution: &mut Solution, keys: &Keys, is_own_folder: bool) -> Result<(), Message> {
    let mut demand = parse_demand(keys)?;
    if is_own_folder && let Some(default) = &mut solution.alternative {
        if demand.permitted.is_some() {
            default.permitted = demand.permitted.take();
        }
        if demand.required.is_some() {
            default.required = demand.required.take();
        }
    }
    if demand.permitted.is_some() || demand.required.is_some() || demand.points.is_some() {
        solution.demands.push(demand);
    }

    for (key, value) in keys {
        if OWN_KEYS.contains(&key.as_str()) {
            continue;
        }
        let tests = compile_glob(key)?;
        if let Some(keys) = value.as_object() {
            solution.demands.push(Demand {
                tests: Some(tests),
                ..parse_demand(keys)?
            });
        }
    }
    Ok(())
}

/// Applies the keys of one entry of `submissions.yaml` that are no demands.
fn apply_options(solution: &mut Solution, keys: &Keys, package: &Package) {
    if keys.get("use_for_time_limit") == Some(&Value::Bool(false)) {
        solution.bounds_time = false;
    }
    if let Some(Value::String(code)) = keys.get("language")
        && let Some(language) = package.languages.named(language_code(code))
    {
        solution.source.language = language.name.clone();
    }
    if let Some(Value::String(entry_point)) = keys.get("entrypoint")
        && let Some(folder) = &solution.source.whole
    {
        let path = format!("{folder}/{entry_point}");
        if package.folder.files.contains_key(&path) {
            solution.source.name = path;
        }
    }
}

fn parse_demand(keys: &Keys) -> Result<Demand, Message> {
    // The score is one number, or a minimum and a maximum.
    let mut bounds: Vec<f64> = Vec::new();
    for word in words(keys.get("score").unwrap_or(&Value::Null)) {
        bounds.push(word.parse().map_err(|_| message::bad_score_demand(&word))?);
    }
    let points = match bounds[..] {
        [] => None,
        [exact] => Some((exact, exact)),
        [min, .., max] => Some((min, max)),
    };

    Ok(Demand {
        tests: None,
        permitted: parse_verdicts(keys, "permitted")?,
        required: parse_verdicts(keys, "required")?,
        points,
    })
}

fn parse_verdicts(keys: &Keys, key: &str) -> Result<Option<Vec<VerdictClass>>, Message> {
    let Some(list) = keys.get(key) else {
        return Ok(None);
    };
    let mut classes = Vec::new();
    for code in words(list) {
        classes.push(match code.as_str() {
            "AC" => VerdictClass::AC,
            "WA" => VerdictClass::Wa,
            "TLE" => VerdictClass::Tle,
            "RTE" => VerdictClass::Rte,
            _ => return Err(message::bad_verdict(key, code)),
        });
    }
    Ok(Some(classes))
}
