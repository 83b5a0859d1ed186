//! The assignments in `banrye.toml`: which problems count, by when, and who is excepted.

use std::path::Path;

use serde::{Deserialize, Serialize};
use toml::de::DeValue;

use super::exception::{Exception, parse_percent, parse_time};
use super::layout::COURSE_SETTINGS;
use super::library::Library;
use super::toml_file::{FromSetting, Table};
use super::{exception_sheet, toml_file};
use crate::error::{Diagnostics, Error, Result};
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
    /// Its share of the term. Without one, that is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    #[serde(default)]
    pub scoring: ScoringRule,
    pub due: Option<Moment>,
    /// The percent of the score that is lost for each day late, or part of a day.
    pub late_penalty: Option<f64>,
    pub exceptions: Vec<Exception>,
    /// The sheet that holds the exceptions, if tables in the settings do not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exceptions_sheet: Option<String>,
    /// The mistakes that keep this assignment from being graded, and no other.
    #[serde(skip)]
    pub faults: Diagnostics,
}

/// What a problem earns when only a part of it is solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ScoringRule {
    #[default]
    Partial,
    AllOrNothing,
}

impl ScoringRule {
    const NAMES: [(&str, Self); 2] = [
        ("partial", Self::Partial),
        ("all-or-nothing", Self::AllOrNothing),
    ];
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Weighted {
    pub problem: String,
    pub weight: f64,
}

impl Assignment {
    /// Reads one `[[assignments]]` table, apart from the tables of its exceptions.
    pub(super) fn read(table: &mut Table) -> Self {
        let mut assignment = Self {
            name: table.require("name").unwrap_or_default(),
            problems: table
                .get_with("problems", parse_problems)
                .unwrap_or_default(),
            weight: table.get("weight"),
            scoring: table
                .choice("scoring", &ScoringRule::NAMES)
                .unwrap_or_default(),
            due: table.get_with("due", parse_time),
            late_penalty: table.get_with("late_penalty", |value| {
                parse_percent(&toml_file::scalar(value)?)
            }),
            ..Self::default()
        };
        if table.has_text("exceptions") {
            assignment.exceptions_sheet = table.get("exceptions");
        }

        if !table.has("problems") {
            table.report(message::missing_key("problems"));
        } else if table.has("late_penalty") && !table.has("due") {
            table.report(message::needs_deadline());
        }
        assignment
    }

    /// Returns the assignment that is called `name`, with the exceptions of its sheet, and with its
    /// problems under their true ids.
    pub fn named(name: &str, all: &[Self], root: &Path, library: &Library) -> Result<Self> {
        let index = Self::index_of(name, all).map_err(Error::Usage)?;
        let mut assignment = all[index].clone();
        if !assignment.faults.is_empty() {
            return Err(Error::Files(assignment.faults));
        }
        if let Some(sheet) = &assignment.exceptions_sheet {
            let rows = exception_sheet::read(root, sheet, assignment.due).map_err(Error::Files)?;
            assignment.exceptions.extend(rows);
        }
        assignment.resolve_problems(library)
    }

    /// Returns where the assignment that is called `name` stands among `all`.
    pub(super) fn index_of(name: &str, all: &[Self]) -> Result<usize, Message> {
        let name = names::nfc(name);
        let known: Vec<_> = all.iter().map(|other| other.name.as_str()).collect();
        if let Some(index) = known.iter().position(|other| *other == name) {
            return Ok(index);
        }
        Err(match names::nearest(&name, known.iter().copied()) {
            Some(nearest) => message::unknown_assignment(&name, nearest, names::some_of(&known)),
            None => message::no_assignments(&name),
        })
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
            let Some(typed) = &exception.problem else {
                continue;
            };
            let id = match library.resolve(typed) {
                Err(Error::Usage(why)) => return Err(exception.mistake(&self.name, why)),
                other => other?,
            };
            if !ids.contains(&id) {
                return Err(exception.mistake(&self.name, message::exception_off_assignment(id)));
            }
            exception.problem = Some(id);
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
