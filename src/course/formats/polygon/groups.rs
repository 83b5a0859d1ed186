//! Reads the points of a package's tests, and the groups that they lie in.

use std::collections::{BTreeMap, BTreeSet};

use super::package::PolygonPackage;
use super::testset::PolygonTest;
use super::xml;
use super::xml::Element;
use crate::course::groups::{Acceptance, Aggregate, Group, Part};
use crate::error::Diagnostic;
use crate::message;

/// The tests that name one group, or that name none.
struct GroupedTests<'a> {
    name: Option<&'a str>,
    parts: Vec<Part>,
}

/// Returns the groups of `set`, unless nothing in it is worth any points.
pub fn scoring(
    package: &PolygonPackage,
    set: Element,
    tests: &[PolygonTest],
) -> Result<Option<Group>, Diagnostic> {
    let declarations = xml::all(set, "groups/group");
    let grouped = group_tests(package, tests)?;
    let is_only_group = grouped.len() == 1;

    let mut groups = Vec::new();
    for tests in grouped {
        let mut group = group(package, tests, &declarations)?;
        if is_only_group {
            // Every test that is added later counts for it.
            group.folder = Some(String::new());
        }
        groups.push(group);
    }
    add_dependencies(package, &mut groups, &declarations)?;

    let max: f64 = groups.iter().filter_map(|group| group.max).sum();
    let root = Group {
        parts: groups.into_iter().map(Part::Group).collect(),
        aggregate: Aggregate::Sum,
        acceptance: Acceptance::Always,
        max: Some(max),
        ..Group::default()
    };
    Ok((max > 0.0).then_some(root))
}

fn points_of(package: &PolygonPackage, element: Element) -> Result<Option<f64>, Diagnostic> {
    package.number(element, "points", xml::attribute(element, "points"))
}

fn declaration_of<'a>(name: &str, declarations: &[Element<'a>]) -> Option<Element<'a>> {
    declarations
        .iter()
        .copied()
        .find(|group| group.attribute("name") == Some(name))
}

/// Sorts the tests into groups, in the order in which the groups first appear.
fn group_tests<'a>(
    package: &PolygonPackage,
    tests: &[PolygonTest<'a>],
) -> Result<Vec<GroupedTests<'a>>, Diagnostic> {
    let mut groups: Vec<GroupedTests> = Vec::new();
    for PolygonTest { test, element } in tests {
        let name = xml::attribute(*element, "group");
        let part = Part::test(&test.name, points_of(package, *element)?.unwrap_or(0.0));
        match groups.iter_mut().find(|group| group.name == name) {
            Some(group) => group.parts.push(part),
            None => groups.push(GroupedTests {
                name,
                parts: vec![part],
            }),
        }
    }
    Ok(groups)
}

fn group(
    package: &PolygonPackage,
    GroupedTests { name, parts }: GroupedTests,
    declarations: &[Element],
) -> Result<Group, Diagnostic> {
    let mut aggregate = Aggregate::Sum;
    let mut max = 0.0;
    for part in &parts {
        if let Part::Test { points, .. } = part {
            max += points;
        }
    }
    if let Some(name) = name
        && let Some(declaration) = declaration_of(name, declarations)
        && declaration.attribute("points-policy") == Some("complete-group")
    {
        aggregate = Aggregate::PassFail;
        max = points_of(package, declaration)?.unwrap_or(max);
    }

    let folder = name.map(|name| {
        let plain_name = name.replace(|c: char| !c.is_alphanumeric(), "-");
        format!("group-{plain_name}")
    });
    Ok(Group {
        name: name.unwrap_or("tests").to_owned(),
        parts,
        aggregate,
        acceptance: Acceptance::Always,
        max: Some(max),
        folder,
        ..Group::default()
    })
}

/// Makes each group require the tests of the groups that it depends on, directly or not.
fn add_dependencies(
    package: &PolygonPackage,
    groups: &mut [Group],
    declarations: &[Element],
) -> Result<(), Diagnostic> {
    let mut tests_by_group: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for group in groups.iter() {
        let tests = group.own_tests().map(str::to_owned).collect();
        tests_by_group.insert(group.name.clone(), tests);
    }

    for group in groups {
        let Some(own_declaration) = declaration_of(&group.name, declarations) else {
            continue;
        };
        let mut pending = vec![own_declaration];
        let mut seen = BTreeSet::new();

        while let Some(dependent) = pending.pop() {
            for dependency in xml::all(dependent, "dependencies/dependency") {
                let Some(name) = dependency.attribute("group") else {
                    continue;
                };
                let tests = tests_by_group.get(name);
                let declaration = declaration_of(name, declarations);
                if tests.is_none() && declaration.is_none() {
                    let why = message::no_earlier_group(&group.name, name);
                    return Err(package.fault(dependent, why));
                }
                if !seen.insert(name) {
                    continue;
                }

                if let Some(tests) = tests {
                    group.requires.extend(tests.iter().cloned());
                }
                if let Some(declaration) = declaration {
                    pending.push(declaration);
                }
            }
        }
    }
    Ok(())
}
