//! Groups of tests with points. Every format's way of scoring loads into one such tree.

use std::collections::BTreeSet;

use globset::GlobMatcher;

use super::expectation::covering;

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
    /// The earlier groups beside it whose tests it requires.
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

impl Group {
    pub fn own_tests(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| {
            if let Part::Test { name, .. } = part {
                Some(name.as_str())
            } else {
                None
            }
        })
    }

    /// Returns whether one failed test of its own settles its points, whatever the others do.
    pub fn is_settled_by_a_failure(&self) -> bool {
        self.stops_at_failure
            || self.acceptance == Acceptance::All
            || matches!(self.aggregate, Aggregate::PassFail | Aggregate::Min)
    }

    /// Makes a test that was added from outside count for the groups whose folder `place` is in.
    pub fn adopt(&mut self, place: &str, test: &str) {
        if self
            .folder
            .as_ref()
            .is_some_and(|folder| std::path::Path::new(place).starts_with(folder))
        {
            let tests = if self.is_settled_by_a_failure() {
                &mut self.requires
            } else {
                &mut self.added
            };
            tests.insert(test.to_owned());
        }
        for part in &mut self.parts {
            if let Part::Group(inner) = part {
                inner.adopt(place, test);
            }
        }
    }

    /// Returns the groups directly below it.
    pub fn subtasks(&self) -> impl Iterator<Item = &Self> {
        self.parts.iter().filter_map(|part| {
            if let Part::Group(group) = part {
                Some(group)
            } else {
                None
            }
        })
    }

    pub fn claims(&self, test: &str) -> bool {
        self.claimed
            .iter()
            .any(|pattern| covering(pattern, test).is_some())
    }

    /// Puts a test that was made into a subtask, and requires it of the subtasks that come after that.
    pub fn admit(&mut self, subtask: &str, test: &str) {
        let mut needing = BTreeSet::from([subtask.to_owned()]);
        for part in &mut self.parts {
            let Part::Group(group) = part else { continue };
            if group.name == subtask {
                group.parts.push(Part::Test {
                    name: test.to_owned(),
                    points: 0.0,
                });
            } else if group.after.iter().any(|earlier| needing.contains(earlier)) {
                group.requires.insert(test.to_owned());
                needing.insert(group.name.clone());
            }
        }
    }

    /// Takes out a test that is not to count.
    pub fn dismiss(&mut self, test: &str) {
        self.requires.remove(test);
        self.parts
            .retain(|part| !matches!(part, Part::Test { name, .. } if name == test));
        for part in &mut self.parts {
            if let Part::Group(inner) = part {
                inner.dismiss(test);
            }
        }
    }

    /// Returns the names of the tests on which any points depend.
    pub fn counted_tests(&self) -> BTreeSet<&str> {
        self.all()
            .into_iter()
            .flat_map(|group| {
                group.own_tests().chain(
                    group
                        .requires
                        .iter()
                        .chain(&group.added)
                        .map(String::as_str),
                )
            })
            .collect()
    }

    /// Returns this group and all below it, in order.
    pub fn all(&self) -> Vec<&Self> {
        [self]
            .into_iter()
            .chain(self.subtasks().flat_map(Self::all))
            .collect()
    }
}

impl Aggregate {
    /// Combines the points of some parts. Of no parts, the result is zero.
    pub fn of(self, parts: &[f64]) -> f64 {
        let all = parts.iter().copied();
        let combined = match self {
            Self::Sum => all.reduce(|a, b| a + b),
            Self::Average => all.reduce(|a, b| a + b).map(|sum| sum / parts.len() as f64),
            Self::Min | Self::PassFail => all.reduce(f64::min),
            Self::Max => all.reduce(f64::max),
        };
        combined.unwrap_or(0.0)
    }
}
