//! Reads the `[[subtasks]]` of our own `problem.toml`.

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

/// A pattern of test names.
struct Pattern {
    /// The pattern as it was typed.
    text: String,
    glob: GlobMatcher,
}

impl Pattern {
    fn matches(&self, test: &str) -> bool {
        covering(&self.glob, test).is_some()
    }
}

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
        let name = table.require("name");
        let points = table.require("points");
        let tests = table.list("tests");
        let requires = table.list("requires").unwrap_or_default();
        Some(Self {
            name: name?,
            points: points?,
            tests,
            requires,
        })
    }

    fn patterns(&self) -> Result<Vec<Pattern>, Message> {
        let texts = match &self.tests {
            Some(texts) => texts.clone(),
            None => vec![globset::escape(&self.name)],
        };

        let mut patterns = Vec::new();
        for text in texts {
            let glob = pattern(&text)
                .map_err(|error| message::bad_subtask_pattern(&self.name, error.to_string()))?;
            patterns.push(Pattern { text, glob });
        }
        Ok(patterns)
    }
}

/// Returns a root with a group for each subtask, which gives all its points or none. If each
/// subtask `gets_hard_tests` of its own, it needs no other tests.
pub fn scoring(
    subtasks: &[Subtask],
    tests: &[Test],
    gets_hard_tests: bool,
) -> Result<Group, Message> {
    let all_patterns: Vec<_> = subtasks
        .iter()
        .map(Subtask::patterns)
        .collect::<Result<_, _>>()?;

    let mut groups: Vec<Group> = Vec::new();
    for (subtask, patterns) in subtasks.iter().zip(&all_patterns) {
        if groups.iter().any(|group| group.name == subtask.name) {
            return Err(message::same_subtask_name(&subtask.name));
        }
        let mut group = group_of(subtask, patterns, tests, gets_hard_tests)?;
        group.folder = folder_for_saved_tests(&group, patterns, &all_patterns);

        for required in &subtask.requires {
            let Some(earlier) = groups.iter().find(|group| group.name == *required) else {
                return Err(message::no_earlier_group(&subtask.name, required));
            };
            for test in earlier.counted_tests() {
                group.requires.insert(test.to_owned());
            }
        }
        groups.push(group);
    }

    Ok(Group {
        max: groups.iter().map(|group| group.max).sum(),
        parts: groups.into_iter().map(Part::Group).collect(),
        aggregate: Aggregate::Sum,
        acceptance: Acceptance::Always,
        ..Group::default()
    })
}

fn group_of(
    subtask: &Subtask,
    patterns: &[Pattern],
    tests: &[Test],
    gets_hard_tests: bool,
) -> Result<Group, Message> {
    let lists_tests = subtask.tests.is_some();

    // A pattern that matches no file may be for tests that are made later. A folder of files may
    // be called `hard` too, and then it is those files that are meant.
    let mut claimed = Vec::new();
    for pattern in patterns {
        if tests.iter().any(|test| pattern.matches(&test.name)) {
            continue;
        }
        let top_folder = pattern.text.split('/').next().unwrap_or_default();
        if lists_tests && matches!(top_folder, GENERATED | HARD) {
            claimed.push(pattern.glob.clone());
        } else if lists_tests || !gets_hard_tests {
            return Err(message::pattern_matches_no_test(
                &pattern.text,
                &subtask.name,
            ));
        }
    }

    let parts: Vec<_> = tests
        .iter()
        .filter(|test| any_matches(patterns, &test.name))
        .map(|test| Part::test(&test.name, 0.0))
        .collect();
    if parts.is_empty() && claimed.is_empty() && !gets_hard_tests {
        return Err(message::empty_subtask(&subtask.name));
    }
    Ok(Group {
        name: subtask.name.clone(),
        max: Some(subtask.points),
        parts,
        claimed,
        after: subtask.requires.clone(),
        ..Group::default()
    })
}

/// Sets each test up so that the validators are told the subtasks that it is in.
pub fn pass_to_validators(root: &Group, tests: &mut [Test]) {
    for group in root.subtasks() {
        let names: BTreeSet<&str> = group.own_tests().collect();
        for test in tests.iter_mut() {
            if names.contains(test.name.as_str()) {
                test.setup = test.setup.within(&group.name);
            }
        }
    }
}

fn any_matches(patterns: &[Pattern], test: &str) -> bool {
    patterns.iter().any(|pattern| pattern.matches(test))
}

/// Returns a folder in which a saved test is secret and counts for `group`. Of several, it is the
/// one that counts for the fewest other groups.
fn folder_for_saved_tests(
    group: &Group,
    own_patterns: &[Pattern],
    all_patterns: &[Vec<Pattern>],
) -> Option<String> {
    let candidates: BTreeSet<&str> = group
        .own_tests()
        .map(names::folder)
        .chain(["", &group.name])
        .collect();
    let saved_test_in = |folder: &str| {
        let name = format!("{folder}/{SAVED_TESTS}/1");
        name.trim_start_matches('/').to_owned()
    };

    let (folder, _) = candidates
        .into_iter()
        .map(|folder| (folder, saved_test_in(folder)))
        .filter(|(_, test)| any_matches(own_patterns, test))
        .filter(|(_, test)| visibility_of(test) == Visibility::Secret)
        .min_by_key(|(_, test)| {
            let groups = all_patterns.iter();
            groups
                .filter(|patterns| any_matches(patterns, test))
                .count()
        })?;
    Some(folder.to_owned())
}
