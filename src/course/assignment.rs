//! The assignments in `banrye.toml`: which problems count, by when, and who is excepted.

use serde::{Deserialize, Serialize};
use toml::de::DeValue;

use super::layout::COURSE_SETTINGS;
use super::library::Library;
use super::toml_file;
use super::toml_file::{Table, Typed};
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::moment::Moment;
use crate::text::names;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Assignment {
    /// It is empty where `--lms` graded without `-a`.
    pub name: String,
    pub problems: Vec<Weighted>,
    pub due: Option<Moment>,
    /// The percent of the score that each day begun costs.
    pub late_penalty: Option<f64>,
    pub exceptions: Vec<Exception>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Weighted {
    pub problem: String,
    pub weight: f64,
}

/// Another deadline or a set score for one member, on one problem or else on the whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Exception {
    pub member: String,
    pub problem: Option<String>,
    pub due: Option<Moment>,
    pub score: Option<f64>,
    pub reason: String,
}

impl Assignment {
    /// Reads every `[[assignments]]` table.
    pub fn read_all(settings: &mut Table) -> Vec<Self> {
        let mut taken = Vec::new();
        settings.each("assignments", |table| {
            let assignment = Self::read(table);
            if taken.contains(&assignment.name) {
                table.complain(message::assignment_repeated(&assignment.name));
            } else if table.has("name") && assignment.name.trim().is_empty() {
                table.complain(message::assignment_unnamed());
            }
            taken.push(assignment.name.clone());
            assignment
        })
    }

    fn read(table: &mut Table) -> Self {
        let name = table.require("name").unwrap_or_default();
        let problems = table.parsed("problems", weighted).unwrap_or_default();
        let (due, late_penalty) = (
            table.parsed("due", deadline),
            table.parsed("late_penalty", percent),
        );
        let exceptions = table.each("exceptions", |row| Exception::read(row, due.is_some()));
        if !table.has("problems") {
            table.complain(message::missing_key("problems"));
        } else if table.has("late_penalty") && !table.has("due") {
            table.complain(message::needs_deadline());
        }
        Self {
            name,
            problems,
            due,
            late_penalty,
            exceptions,
        }
    }

    /// Returns the one of `all` that is called `typed`, with its problems under their true ids.
    pub fn named(typed: &str, all: &[Self], library: &Library) -> Result<Self> {
        let typed = names::nfc(typed);
        let Some(found) = all.iter().find(|assignment| assignment.name == typed) else {
            let known: Vec<_> = all
                .iter()
                .map(|assignment| assignment.name.as_str())
                .collect();
            return Err(Error::Usage(
                match names::nearest(&typed, known.iter().copied()).or(known.last().copied()) {
                    Some(nearest) => {
                        message::unknown_assignment(&typed, nearest, names::some_of(&known))
                    }
                    None => message::no_assignments(&typed),
                },
            ));
        };
        let faulty = |why| Error::file(COURSE_SETTINGS, message::in_assignment(&typed, why));
        let resolve = |id: &str| {
            library.resolve(id).map_err(|error| {
                if let Error::Usage(why) = error {
                    faulty(why)
                } else {
                    error
                }
            })
        };
        let mut assignment = Self {
            problems: Vec::new(),
            ..found.clone()
        };
        for Weighted { problem, weight } in &found.problems {
            let problem = resolve(problem)?;
            if assignment.ids().contains(&problem) {
                return Err(faulty(message::problem_repeated(problem)));
            }
            assignment.problems.push(Weighted {
                problem,
                weight: *weight,
            });
        }
        let ids = assignment.ids();
        for problem in assignment
            .exceptions
            .iter_mut()
            .filter_map(|exception| exception.problem.as_mut())
        {
            *problem = resolve(problem)?;
            if !ids.contains(problem) {
                return Err(faulty(message::exception_off_assignment(&*problem)));
            }
        }
        Ok(assignment)
    }

    pub fn ids(&self) -> Vec<String> {
        self.problems
            .iter()
            .map(|weighted| weighted.problem.clone())
            .collect()
    }
}

impl Exception {
    fn read(table: &mut Table, has_deadline: bool) -> Self {
        let exception = Self {
            member: table.require("member").unwrap_or_default(),
            problem: table.get("problem"),
            due: table.parsed("due", deadline),
            score: table.parsed("score", percent),
            reason: table.require("reason").unwrap_or_default(),
        };
        if !table.has("due") && !table.has("score") {
            table.complain(message::exception_changes_nothing());
        } else if table.has("due") && !has_deadline {
            table.complain(message::needs_deadline());
        }
        exception
    }
}

/// Reads a list of problems that weigh the same, or a table of their weights.
fn weighted(value: &DeValue) -> Result<Vec<Weighted>, Message> {
    let problems: Vec<_> = match value.as_table() {
        Some(table) => {
            let mut entries = Vec::from_iter(table);
            entries.sort_by_key(|(id, _)| id.span().start);
            let weights = entries.into_iter().map(|(id, weight)| {
                let weight = f64::parse(&toml_file::scalar(weight.get_ref())?)?;
                Ok(Weighted {
                    problem: names::nfc(id.get_ref()),
                    weight,
                })
            });
            weights.collect::<Result<_, Message>>()?
        }
        None => toml_file::list(value)?
            .into_iter()
            .map(|problem| Weighted {
                problem,
                weight: 1.0,
            })
            .collect(),
    };
    if problems.iter().any(|one| one.weight > 0.0) {
        Ok(problems)
    } else {
        Err(message::nothing_counts())
    }
}

fn deadline(value: &DeValue) -> Result<Moment, Message> {
    let typed = value
        .as_datetime()
        .map_or_else(|| toml_file::scalar(value), |time| Ok(time.to_string()))?;
    Moment::parse(&typed.replace(" +", "+").replace(" -", "-"))
        .ok_or_else(|| message::not_a_deadline(typed))
}

fn percent(value: &DeValue) -> Result<f64, Message> {
    let typed = toml_file::scalar(value)?;
    let number = typed.trim_end_matches('%').trim().parse().ok();
    number
        .filter(|number| (0.0..=100.0).contains(number))
        .ok_or_else(|| message::not_a_percent(typed))
}
