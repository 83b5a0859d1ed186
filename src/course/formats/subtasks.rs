//! The `[[subtasks]]` of our own `problem.toml`.

use std::collections::BTreeSet;

use globset::GlobMatcher;

use super::test_files::visibility_of;
use crate::course::expectation::{covering, pattern};
use crate::course::groups::{Acceptance, Aggregate, Group, Part};
use crate::course::layout::SAVED_TESTS;
use crate::course::problem::{GENERATED, HARD};
use crate::course::test::{Test, Visibility};
use crate::course::toml_file::Table;
use crate::message;
use crate::message::Message;
use crate::text::names;

/// The patterns of one subtask, each as it was typed and compiled.
type Patterns = Vec<(String, GlobMatcher)>;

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
        let (tests, requires) = (
            table.list("tests"),
            table.list("requires").unwrap_or_default(),
        );
        Some(Self {
            name: name?,
            points: points?,
            tests,
            requires,
        })
    }

    fn patterns(&self) -> Result<Patterns, Message> {
        let compiled = |text: String| match pattern(&text) {
            Ok(pattern) => Ok((text, pattern)),
            Err(error) => Err(message::bad_subtask_pattern(&self.name, error.to_string())),
        };
        self.tests
            .clone()
            .unwrap_or_else(|| vec![globset::escape(&self.name)])
            .into_iter()
            .map(compiled)
            .collect()
    }
}

/// Returns the groups for some subtasks, each of which gives all its points or none. Where
/// each `gets_hard_tests` of its own, it needs no others.
pub fn scoring(
    subtasks: &[Subtask],
    tests: &[Test],
    gets_hard_tests: bool,
) -> Result<Option<Group>, Message> {
    let mut groups: Vec<Group> = Vec::new();
    let all = subtasks
        .iter()
        .map(Subtask::patterns)
        .collect::<Result<Vec<_>, _>>()?;
    for (subtask, patterns) in subtasks.iter().zip(&all) {
        if groups.iter().any(|group| group.name == subtask.name) {
            return Err(message::same_subtask_name(&subtask.name));
        }
        let mut group = group_of(subtask, patterns, tests, gets_hard_tests)?;
        group.folder = folder_for(&group, patterns, &all);
        for wanted in &subtask.requires {
            let earlier = groups.iter().find(|group| group.name == *wanted);
            let earlier =
                earlier.ok_or_else(|| message::no_earlier_group(&subtask.name, wanted))?;
            group
                .requires
                .extend(earlier.counted_tests().into_iter().map(str::to_owned));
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

fn group_of(
    subtask: &Subtask,
    patterns: &Patterns,
    tests: &[Test],
    gets_hard_tests: bool,
) -> Result<Group, Message> {
    let Subtask {
        name,
        points,
        requires,
        ..
    } = subtask;
    let matches_none = |pattern: &GlobMatcher| {
        tests
            .iter()
            .all(|test| covering(pattern, &test.name).is_none())
    };
    // A folder of files may be called `hard` too, and then it is those that are meant.
    let names_made_tests = |(text, pattern): &&(String, GlobMatcher)| {
        let folder = text.split('/').next().unwrap_or_default();
        subtask.tests.is_some() && [GENERATED, HARD].contains(&folder) && matches_none(pattern)
    };
    let (claimed, of_files): (Vec<_>, Vec<_>) = patterns.iter().partition(names_made_tests);
    let needs_no_files = gets_hard_tests && subtask.tests.is_none();
    if let Some((text, _)) = of_files
        .iter()
        .find(|(_, pattern)| !needs_no_files && matches_none(pattern))
    {
        return Err(message::pattern_matches_no_test(text, name));
    }
    let chosen = tests.iter().filter(|test| takes(patterns, &test.name));
    let parts: Vec<_> = chosen
        .map(|test| Part::Test {
            name: test.name.clone(),
            points: 0.0,
        })
        .collect();
    if parts.is_empty() && claimed.is_empty() && !gets_hard_tests {
        return Err(message::empty_subtask(name));
    }
    let claimed = claimed
        .into_iter()
        .map(|(_, pattern)| pattern.clone())
        .collect();
    Ok(Group {
        name: name.clone(),
        max: Some(*points),
        parts,
        claimed,
        after: requires.clone(),
        ..Group::default()
    })
}

/// Has the validators told, of each test, the subtasks that it is in.
pub fn tell(root: &Group, tests: &mut [Test]) {
    for group in root.subtasks() {
        let own: BTreeSet<&str> = group.own_tests().collect();
        for test in tests
            .iter_mut()
            .filter(|test| own.contains(test.name.as_str()))
        {
            test.setup = test.setup.within(&group.name);
        }
    }
}

fn takes(patterns: &Patterns, test: &str) -> bool {
    patterns
        .iter()
        .any(|(_, pattern)| covering(pattern, test).is_some())
}

/// Returns the folder in which a saved test is secret, and counts for `group` and for the fewest others.
fn folder_for(group: &Group, own: &Patterns, all: &[Patterns]) -> Option<String> {
    let folders: BTreeSet<&str> = group
        .own_tests()
        .map(names::folder)
        .chain(["", &group.name])
        .collect();
    let saved = |folder: &str| {
        format!("{folder}/{SAVED_TESTS}/1")
            .trim_start_matches('/')
            .to_owned()
    };
    let fitting = folders
        .into_iter()
        .filter(|it| takes(own, &saved(it)) && visibility_of(&saved(it)) == Visibility::Secret);
    fitting
        .min_by_key(|folder| {
            all.iter()
                .filter(|other| takes(other, &saved(folder)))
                .count()
        })
        .map(str::to_owned)
}
