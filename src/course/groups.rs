//! Groups of tests with points. Every format's way of scoring loads into one such tree.

use std::collections::BTreeSet;

use globset::GlobMatcher;

use super::expectation::covering;

/// How a group combines the points of its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aggregate {
    /// The group's maximum if every test passes, else nothing.
    #[default]
    PassFail,
    Sum,
    Average,
    Min,
    Max,
}

/// When a group counts as accepted. Only an accepted group's score reaches its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Acceptance {
    #[default]
    All,
    Any,
    Always,
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub name: String,
    pub parts: Vec<Part>,
    pub aggregate: Aggregate,
    pub acceptance: Acceptance,
    /// The most points that it can give, unless they are unbounded.
    pub max: Option<f64>,
    /// Whether fewer points are better. Only the root's value counts.
    pub minimises: bool,
    /// What a failed test of its own is worth.
    pub failed_points: f64,
    /// Whether the parts after its first failure are left out.
    pub stops_at_failure: bool,
    /// The tests that must pass for it to score at all.
    pub requires: BTreeSet<String>,
    /// The tests that were added from outside to a group that scores test by test. Failing one
    /// costs the share of its points that one more test would have had.
    pub added: BTreeSet<String>,
    /// The folder of test names in which a test that is added later counts for this group.
    pub folder: Option<String>,
    /// Patterns of the generated and hard tests that are to join it once they are made.
    pub claimed: Vec<GlobMatcher>,
    /// The names of the earlier sibling groups whose tests it requires.
    pub after: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Part {
    /// A test, and what it is worth unless a checker says otherwise.
    Test {
        name: String,
        points: f64,
    },
    Group(Group),
}

impl Part {
    pub fn test(name: &str, points: f64) -> Self {
        let name = name.to_owned();
        Self::Test { name, points }
    }
}

impl Group {
    /// Returns the names of the tests directly in it.
    pub fn own_tests(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Test { name, .. } => Some(name.as_str()),
            Part::Group(_) => None,
        })
    }

    /// Returns whether one failed test of its own decides its points, whatever the others do.
    pub fn is_settled_by_a_failure(&self) -> bool {
        self.stops_at_failure
            || self.acceptance == Acceptance::All
            || matches!(self.aggregate, Aggregate::PassFail | Aggregate::Min)
    }

    /// Makes a test that was added from outside count for each group whose folder holds
    /// `given_name`. `test` is the name that it ended up with.
    pub fn add_extra_test(&mut self, given_name: &str, test: &str) {
        if let Some(folder) = &self.folder
            && std::path::Path::new(given_name).starts_with(folder)
        {
            if self.is_settled_by_a_failure() {
                self.requires.insert(test.to_owned());
            } else {
                self.added.insert(test.to_owned());
            }
        }
        for subgroup in self.subtasks_mut() {
            subgroup.add_extra_test(given_name, test);
        }
    }

    /// Returns the groups directly below it.
    pub fn subtasks(&self) -> impl Iterator<Item = &Self> {
        self.parts.iter().filter_map(|part| match part {
            Part::Group(group) => Some(group),
            Part::Test { .. } => None,
        })
    }

    fn subtasks_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.parts.iter_mut().filter_map(|part| match part {
            Part::Group(group) => Some(group),
            Part::Test { .. } => None,
        })
    }

    /// Returns whether a generated or hard test of this name is to join it.
    pub fn claims(&self, test: &str) -> bool {
        self.claimed
            .iter()
            .any(|pattern| covering(pattern, test).is_some())
    }

    /// Puts a generated or hard test into a subtask. The subtasks that require that one, directly
    /// or not, then require the test too.
    pub fn admit(&mut self, subtask: &str, test: &str) {
        let mut affected = BTreeSet::from([subtask.to_owned()]);
        for group in self.subtasks_mut() {
            if group.name == subtask {
                group.parts.push(Part::test(test, 0.0));
            } else if group.after.iter().any(|earlier| affected.contains(earlier)) {
                group.requires.insert(test.to_owned());
                affected.insert(group.name.clone());
            }
        }
    }

    /// Removes a test that is not to count.
    pub fn dismiss(&mut self, test: &str) {
        self.requires.remove(test);
        self.parts
            .retain(|part| !matches!(part, Part::Test { name, .. } if name == test));
        for subgroup in self.subtasks_mut() {
            subgroup.dismiss(test);
        }
    }

    /// Returns the names of the tests on which any points depend.
    pub fn counted_tests(&self) -> BTreeSet<&str> {
        let mut tests = BTreeSet::new();
        for group in self.all() {
            tests.extend(group.own_tests());
            tests.extend(group.requires.iter().map(String::as_str));
            tests.extend(group.added.iter().map(String::as_str));
        }
        tests
    }

    /// Returns this group and all below it, in order.
    pub fn all(&self) -> Vec<&Self> {
        let mut groups = vec![self];
        for subgroup in self.subtasks() {
            groups.extend(subgroup.all());
        }
        groups
    }
}

impl Aggregate {
    /// Combines the points of some parts. Of no parts, the result is zero.
    pub fn of(self, parts: &[f64]) -> f64 {
        if parts.is_empty() {
            return 0.0;
        }
        let points = parts.iter().copied();
        match self {
            Self::Sum => points.sum(),
            Self::Average => points.sum::<f64>() / parts.len() as f64,
            Self::Min | Self::PassFail => points.fold(parts[0], f64::min),
            Self::Max => points.fold(parts[0], f64::max),
        }
    }
}
