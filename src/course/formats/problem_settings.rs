//! Reads `problem.toml`, and lays what it says over a problem: the folder's own, or the one that it extends.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::heading::localized_title;
use super::subtasks::Subtask;
use super::{oversights, subtasks, testlib};
use crate::course::problem::Problem;
use crate::course::rules::Budget;
use crate::course::test::{LetterCase, Setup, Spacing, Tolerance};
use crate::course::toml_file;
use crate::course::toml_file::{Size, Table};
use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::message;
use crate::text::is_hangul;

const SPACINGS: [(&str, Spacing); 5] = [
    ("lines", Spacing::Lines),
    ("flow", Spacing::Flow),
    ("tokens", Spacing::Tokens),
    ("exact", Spacing::Exact),
    ("ending", Spacing::Ending),
];

#[derive(Default)]
pub struct ProblemSettings {
    pub id: Option<String>,
    pub title: Option<String>,
    pub aliases: Vec<String>,
    pub extends: bool,
    time_limit: Option<Duration>,
    memory_limit: Option<u64>,
    output_limit: Option<u64>,
    language_bonus: Option<bool>,
    compare: Option<Spacing>,
    tolerance: Option<f64>,
    ignore_case: Option<bool>,
    pub call: Option<String>,
    generated_tests: Option<u64>,
    hard_tests: Option<bool>,
    subtasks: Vec<Subtask>,
}

impl ProblemSettings {
    /// Returns what can be read of the file, and its mistakes.
    pub fn read(path: &Path, content: Option<&Blob>) -> (Self, Diagnostics) {
        content
            .map(|content| toml_file::read(path, content, Self::of_table))
            .unwrap_or_default()
    }

    fn of_table(table: &mut Table) -> Self {
        Self {
            id: table.get("id"),
            title: table.get("title"),
            aliases: table.list("aliases").unwrap_or_default(),
            extends: table.get("extends").unwrap_or_default(),
            time_limit: table.get("time_limit"),
            memory_limit: table.get("memory_limit").map(|Size(bytes)| bytes),
            output_limit: table.get("output_limit").map(|Size(bytes)| bytes),
            language_bonus: table.get("language_bonus"),
            compare: table.choice("compare", &SPACINGS),
            tolerance: table.get("tolerance"),
            ignore_case: table.get("ignore_case"),
            call: table.parsed("call", function_name),
            generated_tests: table.get("generated_tests"),
            hard_tests: table.get("hard_tests"),
            subtasks: table
                .each("subtasks", Subtask::of_table)
                .into_iter()
                .flatten()
                .collect(),
        }
    }

    /// Changes what the file at `path` states, in a problem that has all its tests and programs. Returns what cannot be.
    pub fn apply(&self, problem: &mut Problem, path: &Path) -> Diagnostics {
        let rules = &mut problem.rules;
        rules.budget = Budget {
            time: self.time_limit.unwrap_or(rules.budget.time),
            memory: self.memory_limit.unwrap_or(rules.budget.memory),
            output: self.output_limit.unwrap_or(rules.budget.output),
        };
        rules.time_rule = rules.time_rule.filter(|_| self.time_limit.is_none());
        rules.language_bonus = self.language_bonus.unwrap_or(rules.language_bonus);
        rules.call = self.call.clone().or(rules.call.take());
        let title = localized_title(self.title.as_ref(), &self.aliases);
        if !title.is_empty() {
            problem.title = title;
        }
        problem.hard_tests = self.hard_tests.or(problem.hard_tests);
        problem.generated_tests = self.generated_tests.unwrap_or(problem.generated_tests);
        problem.cheap_tests = if self.generated_tests.is_some() {
            0
        } else {
            problem.cheap_tests
        };
        let sets_comparison =
            self.compare.is_some() || self.tolerance.is_some() || self.ignore_case.is_some();
        if sets_comparison || self.call.is_some() {
            problem.needs_checker = false;
            self.set_comparison(problem);
        }
        problem
            .warnings
            .extend(oversights::in_settings(problem, path, sets_comparison));

        let lacks_programs = problem.validators.is_empty() || !problem.can_answer();
        let faults = [
            self.set_subtasks(problem).err(),
            (self.generated_tests > Some(0) && !problem.can_generate())
                .then(message::cannot_generate),
            (self.hard_tests == Some(true) && !self.extends && lacks_programs)
                .then(message::hard_tests_need_programs),
            (problem.rules.call.is_some() && problem.interactor.is_some())
                .then(message::call_beside_interactor),
        ];
        faults
            .into_iter()
            .flatten()
            .map(|why| Diagnostic::new(path, why))
            .collect()
    }

    fn set_comparison(&self, problem: &mut Problem) {
        let changed = |setup: &Setup| {
            let mut setup = setup.clone();
            let rule = &mut setup.comparison;
            rule.spacing = self.compare.unwrap_or(rule.spacing);
            rule.tolerance = self
                .tolerance
                .map(|it| Tolerance {
                    absolute: it,
                    relative: it,
                })
                .or(rule.tolerance);
            rule.case = self.ignore_case.map_or(rule.case, |it| {
                if it {
                    LetterCase::Ignored
                } else {
                    LetterCase::Matters
                }
            });
            rule.as_value |= self.call.is_some();
            Arc::new(setup)
        };
        let usual = changed(&problem.usual_setup);
        for test in &mut problem.tests {
            test.setup = if Arc::ptr_eq(&test.setup, &problem.usual_setup) {
                usual.clone()
            } else {
                changed(&test.setup)
            };
        }
        problem.usual_setup = usual;
    }

    fn set_subtasks(&self, problem: &mut Problem) -> Result<(), message::Message> {
        if self.subtasks.is_empty() {
            return Ok(());
        }
        problem.tells_subtask = problem.validators.iter().any(testlib::asks_for_subtask);
        let gets_hard_tests = problem.hard_tests == Some(true) && problem.tells_subtask;
        problem.scoring = subtasks::scoring(&self.subtasks, &problem.tests, gets_hard_tests)?;
        if let Some(root) = problem.scoring.as_ref().filter(|_| problem.tells_subtask) {
            subtasks::tell(root, &mut problem.tests);
        }
        Ok(())
    }
}

fn function_name(value: &toml::de::DeValue) -> Result<String, message::Message> {
    let typed = toml_file::scalar(value)?;
    let name = typed.trim_end_matches("()");
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || is_hangul(c);
    let is_name = name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_in_name);
    if value.is_str() && is_name {
        Ok(name.to_owned())
    } else {
        Err(message::not_a_function_name(&typed))
    }
}
