//! The assignments in `banrye.toml`: which problems count, by when, and who is excepted.

use serde::{Deserialize, Serialize};
use toml::de::DeValue;

use super::layout::COURSE_SETTINGS;
use super::library::Library;
use super::toml_file;
use super::toml_file::{FromSetting, Table};
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::moment::Moment;
use crate::text::names;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Assignment {
    /// This is empty if `--lms` was used without `-a`.
    pub name: String,
    pub problems: Vec<Weighted>,
    pub due: Option<Moment>,
    /// The percent of the score that is lost for each day late, or part of a day.
    pub late_penalty: Option<f64>,
    pub exceptions: Vec<Exception>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Weighted {
    pub problem: String,
    pub weight: f64,
}

/// Another deadline or a fixed score for one member, on one problem or on the whole assignment.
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
        let mut used_names = Vec::new();
        settings.tables("assignments", |table| {
            let assignment = Self::read(table);
            if used_names.contains(&assignment.name) {
                table.report(message::assignment_repeated(&assignment.name));
            } else if table.has("name") && assignment.name.trim().is_empty() {
                table.report(message::assignment_unnamed());
            }
            used_names.push(assignment.name.clone());
            assignment
        })
    }

    fn read(table: &mut Table) -> Self {
        let name = table.require("name").unwrap_or_default();
        let problems = table
            .get_with("problems", parse_problems)
            .unwrap_or_default();
        let due = table.get_with("due", parse_deadline);
        let late_penalty = table.get_with("late_penalty", parse_percent);
        let exceptions = table.tables("exceptions", |row| Exception::read(row, due.is_some()));

        if !table.has("problems") {
            table.report(message::missing_key("problems"));
        } else if table.has("late_penalty") && !table.has("due") {
            table.report(message::needs_deadline());
        }
        Self {
            name,
            problems,
            due,
            late_penalty,
            exceptions,
        }
    }

    /// Returns the assignment that is called `name`, with its problems under their true ids.
    pub fn named(name: &str, all: &[Self], library: &Library) -> Result<Self> {
        let name = names::nfc(name);
        if let Some(assignment) = all.iter().find(|assignment| assignment.name == name) {
            return assignment.clone().resolve_problems(library);
        }

        let known: Vec<_> = all.iter().map(|other| other.name.as_str()).collect();
        let why = match names::nearest(&name, known.iter().copied()) {
            Some(nearest) => message::unknown_assignment(&name, nearest, names::some_of(&known)),
            None => message::no_assignments(&name),
        };
        Err(Error::Usage(why))
    }

    /// Replaces each problem as it was typed, which may be a title or a folder, with its id.
    fn resolve_problems(mut self, library: &Library) -> Result<Self> {
        let mistake = |why| Error::file(COURSE_SETTINGS, message::in_assignment(&self.name, why));
        let resolve = |typed: &str| match library.resolve(typed) {
            Err(Error::Usage(why)) => Err(mistake(why)),
            other => other,
        };

        let mut ids = Vec::new();
        for weighted in &mut self.problems {
            let id = resolve(&weighted.problem)?;
            if ids.contains(&id) {
                return Err(mistake(message::problem_repeated(id)));
            }
            ids.push(id.clone());
            weighted.problem = id;
        }

        for exception in &mut self.exceptions {
            if let Some(problem) = &mut exception.problem {
                *problem = resolve(problem)?;
                if !ids.contains(problem) {
                    return Err(mistake(message::exception_off_assignment(&*problem)));
                }
            }
        }
        Ok(self)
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
            due: table.get_with("due", parse_deadline),
            score: table.get_with("score", parse_percent),
            reason: table.require("reason").unwrap_or_default(),
        };
        if !table.has("due") && !table.has("score") {
            table.report(message::exception_changes_nothing());
        } else if table.has("due") && !has_deadline {
            table.report(message::needs_deadline());
        }
        exception
    }
}

/// Reads a list of problems that weigh the same, or a table of their weights.
fn parse_problems(value: &DeValue) -> Result<Vec<Weighted>, Message> {
    let mut problems = Vec::new();
    if let Some(table) = value.as_table() {
        for (id, weight) in toml_file::in_file_order(table) {
            problems.push(Weighted {
                problem: names::nfc(id.get_ref()),
                weight: f64::parse(&toml_file::scalar(weight.get_ref())?)?,
            });
        }
    } else {
        for problem in toml_file::list(value)? {
            problems.push(Weighted {
                problem,
                weight: 1.0,
            });
        }
    }

    if !problems.iter().any(|problem| problem.weight > 0.0) {
        return Err(message::nothing_counts());
    }
    Ok(problems)
}

fn parse_deadline(value: &DeValue) -> Result<Moment, Message> {
    let typed = match value.as_datetime() {
        Some(time) => time.to_string(),
        None => toml_file::scalar(value)?,
    };
    // People put a space before the offset, as our own reports do.
    let unspaced = typed.replace(" +", "+").replace(" -", "-");
    Moment::parse(&unspaced).ok_or_else(|| message::not_a_deadline(typed))
}

fn parse_percent(value: &DeValue) -> Result<f64, Message> {
    let typed = toml_file::scalar(value)?;
    match typed.trim_end_matches('%').trim().parse() {
        Ok(percent @ 0.0..=100.0) => Ok(percent),
        _ => Err(message::not_a_percent(typed)),
    }
}
