//! Reads the groups of a scoring problem, in the legacy scheme or that of 2025-09.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use serde_json::Value;

use super::config::{number, words};
use super::data::{Keys, inherited_keys, own_keys};
use super::package::Package;
use crate::course::groups::{Acceptance, Aggregate, Group, Part};
use crate::course::test::{Award, Test};
use crate::error::Diagnostic;
use crate::message;
use crate::message::Message;
use crate::text::names;

const LEGACY_KEYS: [&str; 5] = [
    "grader_flags",
    "accept_score",
    "range",
    "on_reject",
    "grading",
];
const DEFAULT_MAX_SCORE: f64 = 100.0;
/// By this much the points of some groups may exceed their parent's, for rounding.
const ROUNDING_ERROR: f64 = 1e-6;

/// Returns the package's groups, and tells each test what its validator may award.
pub fn scoring(
    package: &Package,
    tests: &mut [Test],
    has_validator: bool,
) -> Result<Group, Diagnostic> {
    let config = &package.config;
    let names: Vec<&str> = tests.iter().map(|test| test.name.as_str()).collect();
    // Drafts of the newer version went on using the older keys.
    let is_legacy = uses_legacy_keys(package, &names)? || config.is_legacy();
    let mut root = if is_legacy {
        legacy_group(package, "", &names)?
    } else {
        modern_group(package, "secret", &names, &[])?
    };

    let validator_gives_points = has_validator && (!config.is_legacy() || config.has_type("score"));
    root.minimises = config.minimises();
    if root.minimises {
        root.max = None;
    } else if is_legacy && !validator_gives_points {
        fill_in_max(&mut root);
    }

    let awards = if validator_gives_points {
        awards(&root, is_legacy, is_legacy && !config.is_legacy())
    } else {
        HashMap::new()
    };
    for test in tests {
        Arc::make_mut(&mut test.setup).award = awards.get(test.name.as_str()).copied();
    }
    Ok(root)
}

fn uses_legacy_keys(package: &Package, tests: &[&str]) -> Result<bool, Diagnostic> {
    let folders: BTreeSet<_> = tests.iter().map(|test| names::folder(test)).collect();
    let mut is_used = false;
    for folder in folders {
        let keys = inherited_keys(package, &format!("data/{folder}"))?;
        is_used |= LEGACY_KEYS.iter().any(|key| keys.contains_key(*key));
    }
    Ok(is_used)
}

/// Returns what the validator may award for each test. A draft is a package of the newer version
/// that uses the legacy keys, and its validator need not give points.
fn awards(root: &Group, is_legacy: bool, is_draft: bool) -> HashMap<&str, Award> {
    let mut awards = HashMap::new();
    for group in root.all() {
        if group.aggregate == Aggregate::PassFail {
            continue;
        }
        let is_bounded = !is_legacy && group.max.is_some();
        for part in &group.parts {
            if let Part::Test { name, points } = part {
                let award = Award {
                    most: is_bounded.then_some(*points),
                    required: !is_bounded && !is_draft,
                };
                awards.insert(name.as_str(), award);
            }
        }
    }
    awards
}

/// What lies directly in a group's folder.
#[derive(PartialEq, Eq)]
enum Child<'a> {
    Test(&'a str),
    Folder(&'a str),
}

/// Returns the children of `group`, in order.
fn children<'a>(group: &str, tests: &[&'a str]) -> Vec<Child<'a>> {
    let prefix = if group.is_empty() {
        String::new()
    } else {
        format!("{group}/")
    };

    let mut children = Vec::new();
    for &test in tests {
        if let Some(rest) = test.strip_prefix(&prefix) {
            children.push(match rest.find('/') {
                Some(end) => Child::Folder(&test[..prefix.len() + end]),
                None => Child::Test(test),
            });
        }
    }
    children.dedup();
    children
}

fn tests_under(folder: &str, tests: &[&str]) -> Vec<String> {
    let prefix = format!("{folder}/");
    tests
        .iter()
        .filter(|test| test.starts_with(&prefix))
        .map(|&test| test.to_owned())
        .collect()
}

/// Returns the folder in which a test that is added later counts for a group.
fn folder_for_added_tests(name: &str, parts: &[Part]) -> Option<String> {
    let has_subgroups = parts.iter().any(|part| matches!(part, Part::Group(_)));
    match name {
        "" | "sample" => None,
        "secret" if has_subgroups => None,
        // It is the only group, so every added test counts for it.
        "secret" => Some(String::new()),
        _ => Some(name.to_owned()),
    }
}

fn legacy_group(package: &Package, name: &str, tests: &[&str]) -> Result<Group, Diagnostic> {
    let folder = format!("data/{name}").trim_end_matches('/').to_owned();
    let keys = inherited_keys(package, &folder)?;
    if keys
        .get("grading")
        .is_some_and(|grading| grading == "custom")
    {
        return Err(package.refusal(&folder, message::custom_grader()));
    }
    let flags = words(keys.get("grader_flags").unwrap_or(&Value::Null));
    let ignores_sample = flags.iter().any(|flag| flag == "ignore_sample");
    let points = number(keys.get("accept_score")).unwrap_or(1.0);

    let mut parts = Vec::new();
    for child in children(name, tests) {
        match child {
            Child::Folder("sample") if ignores_sample => {}
            Child::Folder(child) => parts.push(Part::Group(legacy_group(package, child, tests)?)),
            Child::Test(child) => parts.push(Part::test(child, points)),
        }
    }

    Ok(Group {
        name: name.to_owned(),
        aggregate: legacy_aggregate(&flags),
        acceptance: legacy_acceptance(&flags),
        max: number(keys.get("range")),
        failed_points: number(keys.get("reject_score")).unwrap_or(0.0),
        stops_at_failure: keys.get("on_reject").is_none_or(|policy| policy == "break"),
        folder: folder_for_added_tests(name, &parts),
        parts,
        ..Group::default()
    })
}

/// Reads how points are combined. Of several such flags, the last counts.
fn legacy_aggregate(flags: &[String]) -> Aggregate {
    let mut aggregate = Aggregate::Sum;
    for flag in flags {
        match flag.as_str() {
            "sum" => aggregate = Aggregate::Sum,
            "avg" => aggregate = Aggregate::Average,
            "min" => aggregate = Aggregate::Min,
            "max" => aggregate = Aggregate::Max,
            _ => {}
        }
    }
    aggregate
}

fn legacy_acceptance(flags: &[String]) -> Acceptance {
    let verdict_mode = flags
        .iter()
        .map(String::as_str)
        .rfind(|flag| matches!(*flag, "worst_error" | "first_error" | "always_accept"));
    if verdict_mode == Some("always_accept") {
        Acceptance::Always
    } else if flags.iter().any(|flag| flag == "accept_if_any_accepted") {
        Acceptance::Any
    } else {
        Acceptance::All
    }
}

/// Sets and returns a group's maximum. If no validator gives points, that is what passing every
/// test gives.
fn fill_in_max(group: &mut Group) -> f64 {
    let mut points_of_parts = Vec::new();
    for part in &mut group.parts {
        points_of_parts.push(match part {
            Part::Group(inner) => fill_in_max(inner),
            Part::Test { points, .. } => *points,
        });
    }
    let max = group.aggregate.of(&points_of_parts);
    group.max = Some(max);
    max
}

/// Returns a group of 2025-09, which may require those among its `earlier` siblings.
fn modern_group(
    package: &Package,
    name: &str,
    tests: &[&str],
    earlier: &[Part],
) -> Result<Group, Diagnostic> {
    let folder = format!("data/{name}");
    let keys = own_keys(package, &folder)?.unwrap_or_default();
    if keys.contains_key("static_validation_score") {
        return Err(package.refusal(&folder, message::static_validator()));
    }
    let is_top = name == "secret";
    let fault = |why| package.fault(&folder, why);

    let max = modern_max(&keys, is_top).map_err(fault)?;
    let aggregate = modern_aggregate(&keys, is_top).map_err(fault)?;
    if aggregate == Aggregate::PassFail && max.is_none() {
        return Err(fault(message::no_max_score()));
    }

    let mut parts = modern_parts(package, name, tests)?;
    let requires = required_tests(&keys, name, tests, earlier).map_err(fault)?;

    let mut points_per_test = max.unwrap_or(1.0);
    if aggregate == Aggregate::Sum {
        points_per_test /= parts.len().max(1) as f64;
    }
    for part in &mut parts {
        if let Part::Test { points, .. } = part {
            *points = points_per_test;
        }
    }

    let group = Group {
        name: name.to_owned(),
        folder: folder_for_added_tests(name, &parts),
        acceptance: Acceptance::Always,
        parts,
        aggregate,
        max,
        requires,
        ..Group::default()
    };
    let subgroup_points: f64 = group.subtasks().filter_map(|subgroup| subgroup.max).sum();
    if let Some(max) = max
        && aggregate == Aggregate::Sum
        && subgroup_points > max + ROUNDING_ERROR
    {
        return Err(fault(message::groups_exceed_score(subgroup_points, max)));
    }
    Ok(group)
}

fn modern_max(keys: &Keys, is_top: bool) -> Result<Option<f64>, Message> {
    match setting(keys, "max_score", "score") {
        None if is_top => Ok(Some(DEFAULT_MAX_SCORE)),
        None => Ok(None),
        Some(value) if value == "unbounded" => Ok(None),
        value => number(value).map(Some).ok_or_else(message::bad_max_score),
    }
}

fn modern_aggregate(keys: &Keys, is_top: bool) -> Result<Aggregate, Message> {
    match setting(keys, "score_aggregation", "aggregation").and_then(Value::as_str) {
        None if is_top => Ok(Aggregate::Sum),
        None | Some("pass-fail") => Ok(Aggregate::PassFail),
        Some("sum") => Ok(Aggregate::Sum),
        Some("min") => Ok(Aggregate::Min),
        Some(other) => Err(message::bad_aggregation(other)),
    }
}

/// Returns a group's subgroups, and its tests with no points yet. A folder is a subgroup only if it
/// lies directly in `secret` and has settings of its own.
fn modern_parts(package: &Package, name: &str, tests: &[&str]) -> Result<Vec<Part>, Diagnostic> {
    let mut parts = Vec::new();
    for child in children(name, tests) {
        match child {
            Child::Test(test) => parts.push(Part::test(test, 0.0)),
            Child::Folder(folder) => {
                if name == "secret" && own_keys(package, &format!("data/{folder}"))?.is_some() {
                    let subgroup = modern_group(package, folder, tests, &parts)?;
                    parts.push(Part::Group(subgroup));
                } else {
                    for test in tests_under(folder, tests) {
                        parts.push(Part::test(&test, 0.0));
                    }
                }
            }
        }
    }
    Ok(parts)
}

/// Returns the tests of the groups that the group `name` requires.
fn required_tests(
    keys: &Keys,
    name: &str,
    tests: &[&str],
    earlier: &[Part],
) -> Result<BTreeSet<String>, Message> {
    let mut required = BTreeSet::new();
    let listed = setting(keys, "require_pass", "require-pass").unwrap_or(&Value::Null);
    for mut group in words(listed) {
        if group != "sample" && !group.starts_with("secret/") {
            group = format!("secret/{group}");
        }
        let group_tests = tests_under(&group, tests);
        let exists = !group_tests.is_empty() || group == "sample";
        if !exists || group.as_str() >= name {
            return Err(message::no_earlier_group(name, group));
        }
        required.extend(group_tests);

        // A group that was not run counts as failed, so what it requires is required too.
        for part in earlier {
            if let Part::Group(sibling) = part
                && sibling.name == group
            {
                required.extend(sibling.requires.iter().cloned());
            }
        }
    }
    Ok(required)
}

/// Returns a key of 2025-09. The drafts had it under `scoring`, also by the name `draft_key`.
fn setting<'a>(keys: &'a Keys, key: &str, draft_key: &str) -> Option<&'a Value> {
    if let Some(value) = keys.get(key) {
        return Some(value);
    }
    let scoring = keys.get("scoring")?;
    scoring.get(draft_key).or(scoring.get(key))
}
