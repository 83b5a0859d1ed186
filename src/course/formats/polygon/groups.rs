//! The points of a package's tests, and the groups that they lie in.

use std::collections::{BTreeMap, BTreeSet};

use super::package::PolygonPackage;
use super::xml;
use super::xml::Element;
use crate::course::groups::{Acceptance, Aggregate, Group, Part};
use crate::course::test::Test;
use crate::error::Diagnostic;
use crate::message;

/// Returns the groups of `set`, unless nothing in it is worth any points.
pub fn scoring(
    package: &PolygonPackage,
    set: Element,
    tests: &[(Test, Element)],
) -> Result<Option<Group>, Diagnostic> {
    let points_of =
        |element: Element| package.number(element, "points", xml::attribute(element, "points"));
    let declared = xml::all(set, "groups/group");
    let declared_as = |name: &str| {
        declared
            .iter()
            .copied()
            .find(|group| group.attribute("name") == Some(name))
    };
    let mut members: Vec<(Option<&str>, Vec<Part>)> = Vec::new();
    for (test, element) in tests {
        let group = xml::attribute(*element, "group");
        let place = members
            .iter()
            .position(|(name, _)| *name == group)
            .unwrap_or_else(|| {
                members.push((group, Vec::new()));
                members.len() - 1
            });
        members[place].1.push(Part::Test {
            name: test.name.clone(),
            points: points_of(*element)?.unwrap_or(0.0),
        });
    }

    let (mut groups, is_alone) = (Vec::new(), members.len() == 1);
    for (name, parts) in members {
        let element = name.and_then(declared_as);
        let is_complete =
            element.is_some_and(|group| group.attribute("points-policy") == Some("complete-group"));
        let of_tests = parts
            .iter()
            .map(|part| {
                if let Part::Test { points, .. } = part {
                    *points
                } else {
                    0.0
                }
            })
            .sum();
        let stated = if is_complete {
            element.map(points_of).transpose()?.flatten()
        } else {
            None
        };
        groups.push(Group {
            name: name.unwrap_or("tests").to_owned(),
            parts,
            aggregate: if is_complete {
                Aggregate::PassFail
            } else {
                Aggregate::Sum
            },
            acceptance: Acceptance::Always,
            max: Some(stated.unwrap_or(of_tests)),
            folder: match name {
                _ if is_alone => Some(String::new()),
                name => name.map(|name| {
                    format!(
                        "group-{}",
                        name.replace(|c: char| !c.is_alphanumeric(), "-")
                    )
                }),
            },
            ..Group::default()
        });
    }
    let tests_of: BTreeMap<String, Vec<String>> = groups
        .iter()
        .map(|group| {
            (
                group.name.clone(),
                group.own_tests().map(str::to_owned).collect(),
            )
        })
        .collect();
    for group in &mut groups {
        let (mut pending, mut reached) =
            (Vec::from_iter(declared_as(&group.name)), BTreeSet::new());
        while let Some(asker) = pending.pop() {
            for wanted in xml::all(asker, "dependencies/dependency")
                .into_iter()
                .filter_map(|one| one.attribute("group"))
            {
                if !tests_of.contains_key(wanted) && declared_as(wanted).is_none() {
                    return Err(
                        package.fault(asker, message::no_earlier_group(&group.name, wanted))
                    );
                }
                if reached.insert(wanted) {
                    group
                        .requires
                        .extend(tests_of.get(wanted).into_iter().flatten().cloned());
                    pending.extend(declared_as(wanted));
                }
            }
        }
    }
    let max: f64 = groups.iter().filter_map(|group| group.max).sum();
    let parts = groups.into_iter().map(Part::Group).collect();
    let root = Group {
        parts,
        aggregate: Aggregate::Sum,
        acceptance: Acceptance::Always,
        max: Some(max),
        ..Group::default()
    };
    Ok((max > 0.0).then_some(root))
}
