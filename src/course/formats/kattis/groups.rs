//! A scoring problem's groups, in the legacy scheme or that of 2025-09.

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
use crate::text::names;

const LEGACY_KEYS: [&str; 5] = [
    "grader_flags",
    "accept_score",
    "range",
    "on_reject",
    "grading",
];

/// Returns the package's groups, and tells each test what its validator may award.
pub fn scoring(
    package: &Package,
    tests: &mut [Test],
    has_validator: bool,
) -> Result<Group, Diagnostic> {
    // Drafts of the newer version went on using the older keys.
    let mut is_legacy = package.config.is_legacy();
    for folder in tests
        .iter()
        .map(|test| names::folder(&test.name))
        .collect::<BTreeSet<_>>()
    {
        let keys = inherited_keys(package, &format!("data/{folder}"))?;
        is_legacy |= LEGACY_KEYS.iter().any(|key| keys.contains_key(*key));
    }
    let names: Vec<&str> = tests.iter().map(|test| test.name.as_str()).collect();
    let mut root = if is_legacy {
        legacy(package, "", &names)?
    } else {
        modern(package, "secret", &names, &[])?
    };
    let is_custom = has_validator && (!package.config.is_legacy() || package.config.is("score"));
    root.minimises = package.config.minimises();
    if root.minimises {
        root.max = None;
    } else if is_legacy && !is_custom {
        fill_in_best(&mut root);
    }
    let mut awards = HashMap::new();
    for group in root
        .all()
        .into_iter()
        .filter(|group| is_custom && group.aggregate != Aggregate::PassFail)
    {
        for part in &group.parts {
            if let Part::Test { name, points } = part {
                let most = (!is_legacy && group.max.is_some()).then_some(*points);
                awards.insert(
                    name,
                    Award {
                        most,
                        required: most.is_none() && package.config.is_legacy() == is_legacy,
                    },
                );
            }
        }
    }
    for test in tests {
        Arc::make_mut(&mut test.setup).award = awards.get(&test.name).copied();
    }
    Ok(root)
}

/// Returns the tests directly in `group`, and the folders in it, in order; a folder is marked `true`.
fn children<'a>(group: &str, tests: &[&'a str]) -> Vec<(&'a str, bool)> {
    let prefix = if group.is_empty() {
        String::new()
    } else {
        format!("{group}/")
    };
    let child = |name: &&'a str| match name.strip_prefix(&prefix)?.find('/') {
        Some(end) => Some((&name[..prefix.len() + end], true)),
        None => Some((*name, false)),
    };
    let mut children: Vec<_> = tests.iter().filter_map(child).collect();
    children.dedup();
    children
}

/// Returns whether a group has no groups in it. If that holds for `secret`, every added test counts there.
fn is_flat(parts: &[Part]) -> bool {
    parts.iter().all(|part| matches!(part, Part::Test { .. }))
}

fn legacy(package: &Package, name: &str, tests: &[&str]) -> Result<Group, Diagnostic> {
    let folder = format!("data/{name}").trim_end_matches('/').to_owned();
    let keys = inherited_keys(package, &folder)?;
    if keys
        .get("grading")
        .is_some_and(|grading| grading == "custom")
    {
        return Err(package.refusal(&folder, message::custom_grader()));
    }
    let flags = words(keys.get("grader_flags").unwrap_or(&Value::Null));
    let has = |flag: &str| flags.iter().any(|own| own == flag);
    let modes = [
        ("sum", Aggregate::Sum),
        ("avg", Aggregate::Average),
        ("min", Aggregate::Min),
        ("max", Aggregate::Max),
    ];
    let aggregate = flags
        .iter()
        .rev()
        .find_map(|flag| Some(modes.iter().find(|(word, _)| word == flag)?.1));
    let verdict_mode = flags
        .iter()
        .rev()
        .find(|flag| ["worst_error", "first_error", "always_accept"].contains(&flag.as_str()));
    let counted = children(name, tests)
        .into_iter()
        .filter(|(child, _)| *child != "sample" || !has("ignore_sample"));
    let points = number(keys.get("accept_score")).unwrap_or(1.0);
    let parts = counted.map(|(child, is_group)| {
        Ok(if is_group {
            Part::Group(legacy(package, child, tests)?)
        } else {
            Part::Test {
                name: child.to_owned(),
                points,
            }
        })
    });
    let parts = parts.collect::<Result<Vec<_>, Diagnostic>>()?;
    Ok(Group {
        name: name.to_owned(),
        aggregate: aggregate.unwrap_or(Aggregate::Sum),
        acceptance: match verdict_mode {
            Some(mode) if mode == "always_accept" => Acceptance::Always,
            _ if has("accept_if_any_accepted") => Acceptance::Any,
            _ => Acceptance::All,
        },
        max: number(keys.get("range")),
        failed_points: number(keys.get("reject_score")).unwrap_or(0.0),
        stops_at_failure: keys.get("on_reject").is_none_or(|policy| policy == "break"),
        folder: match name {
            "" | "sample" => None,
            "secret" => is_flat(&parts).then(String::new),
            _ => Some(name.to_owned()),
        },
        parts,
        ..Group::default()
    })
}

/// Sets and returns the most that a group can get, which is what passing all gives where no validator gives points.
fn fill_in_best(group: &mut Group) -> f64 {
    let best = |part: &mut Part| match part {
        Part::Group(inner) => fill_in_best(inner),
        Part::Test { points, .. } => *points,
    };
    let parts: Vec<f64> = group.parts.iter_mut().map(best).collect();
    *group.max.insert(group.aggregate.of(&parts))
}

/// Returns a group of 2025-09, which may require those among its `earlier` siblings.
fn modern(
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
    let max = match setting(&keys, "max_score", "score") {
        None => is_top.then_some(100.0),
        Some(value) if value == "unbounded" => None,
        value => Some(number(value).ok_or_else(|| fault(message::bad_max_score()))?),
    };
    let aggregate = match setting(&keys, "score_aggregation", "aggregation").and_then(Value::as_str)
    {
        None if is_top => Aggregate::Sum,
        None | Some("pass-fail") => Aggregate::PassFail,
        Some("sum") => Aggregate::Sum,
        Some("min") => Aggregate::Min,
        Some(other) => return Err(fault(message::bad_aggregation(other))),
    };
    if aggregate == Aggregate::PassFail && max.is_none() {
        return Err(fault(message::no_max_score()));
    }
    let under = |group: &str| {
        tests
            .iter()
            .filter(|test| test.starts_with(&format!("{group}/")))
            .map(|test| (*test).to_owned())
            .collect::<Vec<_>>()
    };
    let mut parts = Vec::new();
    for (child, is_folder) in children(name, tests) {
        if is_top && is_folder && own_keys(package, &format!("data/{child}"))?.is_some() {
            parts.push(Part::Group(modern(package, child, tests, &parts)?));
        } else {
            let names = if is_folder {
                under(child)
            } else {
                vec![child.to_owned()]
            };
            parts.extend(
                names
                    .into_iter()
                    .map(|name| Part::Test { name, points: 0.0 }),
            );
        }
    }
    let mut requires = BTreeSet::new();
    for group in words(setting(&keys, "require_pass", "require-pass").unwrap_or(&Value::Null)) {
        let group = if group == "sample" || group.starts_with("secret/") {
            group
        } else {
            format!("secret/{group}")
        };
        if group.as_str() >= name || (under(&group).is_empty() && group != "sample") {
            return Err(fault(message::no_earlier_group(name, group)));
        }
        // A group that was not run counts as failed, so what it requires is required too.
        for part in earlier {
            if let Part::Group(sibling) = part
                && sibling.name == group
            {
                requires.extend(sibling.requires.iter().cloned());
            }
        }
        requires.extend(under(&group));
    }
    let share = if aggregate == Aggregate::Sum {
        parts.len().max(1) as f64
    } else {
        1.0
    };
    for part in &mut parts {
        if let Part::Test { points, .. } = part {
            *points = max.unwrap_or(1.0) / share;
        }
    }
    let of_groups: f64 = parts
        .iter()
        .filter_map(|part| {
            if let Part::Group(group) = part {
                group.max
            } else {
                None
            }
        })
        .sum();
    if let Some(max) = max.filter(|max| aggregate == Aggregate::Sum && of_groups > max + 1e-6) {
        return Err(fault(message::groups_exceed_score(of_groups, max)));
    }
    Ok(Group {
        name: name.to_owned(),
        folder: if is_top {
            is_flat(&parts).then(String::new)
        } else {
            Some(name.to_owned())
        },
        acceptance: Acceptance::Always,
        parts,
        aggregate,
        max,
        requires,
        ..Group::default()
    })
}

/// Returns a key of 2025-09, or its forerunner under the drafts' `scoring`.
fn setting<'a>(keys: &'a Keys, key: &str, forerunner: &str) -> Option<&'a Value> {
    keys.get(key).or_else(|| {
        keys.get("scoring")
            .and_then(|scoring| scoring.get(forerunner).or(scoring.get(key)))
    })
}
