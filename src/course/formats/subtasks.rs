//! The `[[subtasks]]` of our own `problem.toml`.

use crate::course::expectation::{covering, pattern};
use crate::course::groups::{Acceptance, Aggregate, Group, Part};
use crate::course::{test::Test, toml_file::Table};
use crate::reason::{self, Reason};

pub struct Subtask {
    name: String,
    points: f64,
    /// Patterns of test names. The default is the folder of the subtask's name.
    tests: Option<Vec<String>>,
    /// Earlier subtasks that must pass too.
    requires: Vec<String>,
}

impl Subtask {
    pub fn of_table(table: &mut Table) -> Option<Self> {
        let (name, points) = (table.require("name"), table.require("points"));
        let (tests, requires) = (table.list("tests"), table.list("requires").unwrap_or_default());
        Some(Self { name: name?, points: points?, tests, requires })
    }
}

/// Returns the groups for some subtasks, each of which gives all its points or none.
pub fn scoring(subtasks: &[Subtask], tests: &[Test]) -> Result<Option<Group>, Reason> {
    let mut groups: Vec<Group> = Vec::new();
    for subtask in subtasks {
        if groups.iter().any(|group| group.name == subtask.name) {
            return Err(reason::same_subtask_name(&subtask.name));
        }
        let mut group = group_of(subtask, tests)?;
        for wanted in &subtask.requires {
            let earlier = groups.iter().find(|group| group.name == *wanted);
            let earlier = earlier.ok_or_else(|| reason::no_earlier_group(&subtask.name, wanted))?;
            group.requires.extend(earlier.counted_tests().into_iter().map(str::to_owned));
        }
        groups.push(group);
    }
    Ok((!groups.is_empty()).then(|| Group {
        max: groups.iter().map(|group| group.max).sum(),
        parts: groups.into_iter().map(Part::Group).collect(),
        aggregate: Aggregate::Sum,
        acceptance: Acceptance::Always,
        ..Group::default()
    }))
}

fn group_of(Subtask { name, points, tests: patterns, .. }: &Subtask, tests: &[Test]) -> Result<Group, Reason> {
    let mut group = Group { name: name.clone(), max: Some(*points), ..Group::default() };
    let mut chosen = vec![false; tests.len()];
    for text in patterns.as_deref().unwrap_or(&[globset::escape(name)]) {
        let pattern = pattern(text).map_err(|error| reason::bad_subtask_pattern(name, error.to_string()))?;
        let folder = tests.iter().find_map(|test| covering(&pattern, &test.name));
        let folder = folder.ok_or_else(|| reason::pattern_matches_no_test(text, name))?;
        group.folder.get_or_insert_with(|| folder.to_owned());
        chosen.iter_mut().zip(tests).for_each(|(chosen, test)| *chosen |= covering(&pattern, &test.name).is_some());
    }
    let chosen = tests.iter().zip(chosen).filter(|(_, chosen)| *chosen);
    group.parts = chosen.map(|(test, _)| Part::Test { name: test.name.clone(), points: 0.0 }).collect();
    if group.parts.is_empty() { Err(reason::empty_subtask(name)) } else { Ok(group) }
}
