//! Reads `problem.toml`, and applies it to a problem: the folder's own, or the one that it extends.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::heading::localized_title;
use super::subtasks::Subtask;
use super::{subtasks, testlib, warnings};
use crate::course::call::{ANY_FUNCTION, Call};
use crate::course::problem::Problem;
use crate::course::rules::ALLOWANCES;
use crate::course::test::{LetterCase, Setup, Spacing, Tolerance};
use crate::course::toml_file;
use crate::course::toml_file::{Size, Table};
use crate::course::word_rules::WordChoice;
use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::message;
use crate::message::Message;
use crate::text::is_hangul;

const SPACINGS: [(&str, Spacing); 5] = [
    ("lines", Spacing::Lines),
    ("flow", Spacing::Flow),
    ("tokens", Spacing::Tokens),
    ("exact", Spacing::Exact),
    ("ending", Spacing::Ending),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum LanguageBonus {
    None,
    /// The languages whose rows give an allowance get that.
    Usual,
    /// Go and Rust get what BOJ gave them, too.
    All,
}

#[derive(Default)]
pub struct ProblemSettings {
    pub id: Option<String>,
    pub title: Option<String>,
    pub aliases: Vec<String>,
    pub extends: bool,
    time_limit: Option<Duration>,
    memory_limit: Option<u64>,
    output_limit: Option<u64>,
    language_bonus: Option<LanguageBonus>,
    compare: Option<Spacing>,
    tolerance: Option<f64>,
    ignore_case: Option<bool>,
    pub call: Option<String>,
    parameters: Option<Vec<String>>,
    /// The switches of a call that are set, each with its key.
    switches: Vec<(&'static str, bool)>,
    forbid: Option<Vec<WordChoice>>,
    require: Option<Vec<WordChoice>>,
    generated_tests: Option<u64>,
    hard_tests: Option<bool>,
    subtasks: Vec<Subtask>,
}

impl ProblemSettings {
    /// Returns what can be read of the file, and its mistakes.
    pub fn read(path: &Path, content: Option<&Blob>) -> (Self, Diagnostics) {
        match content {
            Some(content) => toml_file::read(path, content, Self::of_table),
            None => (Self::default(), Vec::new()),
        }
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
            language_bonus: if table.has_word("language_bonus", "all") {
                Some(LanguageBonus::All)
            } else {
                let of_switch = |is_on| {
                    if is_on {
                        LanguageBonus::Usual
                    } else {
                        LanguageBonus::None
                    }
                };
                table.get("language_bonus").map(of_switch)
            },
            compare: table.choice("compare", &SPACINGS),
            tolerance: table.get("tolerance"),
            ignore_case: table.get("ignore_case"),
            call: table.get_with("call", function_name),
            parameters: table.list("parameters"),
            switches: Call::default()
                .switches()
                .into_iter()
                .filter_map(|(key, _)| Some((key, table.get(key)?)))
                .collect(),
            forbid: table.get_with("forbid", WordChoice::parse_list),
            require: table.get_with("require", WordChoice::parse_list),
            generated_tests: table.get("generated_tests"),
            hard_tests: table.get("hard_tests"),
            subtasks: table
                .tables("subtasks", Subtask::of_table)
                .into_iter()
                .flatten()
                .collect(),
        }
    }

    /// Applies the settings from the file at `path` to a problem that has all its tests and
    /// programs. Returns a fault for each setting that does not fit the problem.
    pub fn apply(&self, problem: &mut Problem, path: &Path) -> Diagnostics {
        self.set_rules(problem);
        let title = localized_title(self.title.as_ref(), &self.aliases);
        if !title.is_empty() {
            problem.title = title;
        }
        problem.hard_tests = self.hard_tests.or(problem.hard_tests);
        if let Some(count) = self.generated_tests {
            problem.generated_tests = count;
            problem.cheap_tests = 0;
        }

        let sets_comparison =
            self.compare.is_some() || self.tolerance.is_some() || self.ignore_case.is_some();
        if sets_comparison || self.call.is_some() {
            problem.needs_checker = false;
            self.set_comparison(problem);
        }
        let warnings = warnings::in_settings(problem, path, sets_comparison);
        problem.warnings.extend(warnings);

        let mut faults = Vec::new();
        let mut report = |why| faults.push(Diagnostic::new(path, why));
        if let Err(why) = self.set_details_of_call(problem) {
            report(why);
        }
        if let Err(why) = self.set_subtasks(problem) {
            report(why);
        }
        if let Some(entry) = problem.rules.words.impossible_requirement() {
            report(message::forbidden_and_required(entry.written()));
        }
        if self.generated_tests.is_some_and(|count| count > 0) && !problem.can_generate() {
            report(message::cannot_generate());
        }
        let describes_inputs = !problem.validators.is_empty() || problem.stated_bounds.is_some();
        let can_make_hard_tests = describes_inputs && problem.can_answer();
        if self.hard_tests == Some(true) && !self.extends && !can_make_hard_tests {
            report(message::hard_tests_need_programs());
        }
        if problem.rules.call.is_some() && problem.interactor.is_some() {
            report(message::call_beside_interactor());
        }
        faults
    }

    fn set_rules(&self, problem: &mut Problem) {
        let rules = &mut problem.rules;
        if let Some(time) = self.time_limit {
            rules.budget.time = time;
            rules.time_rule = None;
        }
        rules.budget.memory = self.memory_limit.unwrap_or(rules.budget.memory);
        rules.budget.output = self.output_limit.unwrap_or(rules.budget.output);
        if let Some(bonus) = self.language_bonus {
            rules.language_bonus = bonus != LanguageBonus::None;
        }
        if self.language_bonus == Some(LanguageBonus::All) {
            rules.allowances = &ALLOWANCES;
        }
        if let Some(entries) = &self.forbid {
            rules.words.forbidden.clone_from(entries);
        }
        if let Some(entries) = &self.require {
            rules.words.required.clone_from(entries);
        }
        if let Some(function) = &self.call {
            rules
                .call
                .get_or_insert_default()
                .function
                .clone_from(function);
        }
    }

    fn set_details_of_call(&self, problem: &mut Problem) -> Result<(), Message> {
        let Some(call) = &mut problem.rules.call else {
            let parameters = self.parameters.as_ref().map(|_| "parameters");
            return match parameters.or(self.switches.first().map(|(key, _)| *key)) {
                Some(key) => Err(message::setting_needs_call(key)),
                None => Ok(()),
            };
        };
        if let Some(parameters) = &self.parameters {
            call.parameters.clone_from(parameters);
        }
        for (key, switch) in call.switches() {
            if let Some((_, is_on)) = self.switches.iter().find(|(own, _)| *own == key) {
                *switch = *is_on;
            }
        }
        Ok(())
    }

    fn set_comparison(&self, problem: &mut Problem) {
        let new_usual = self.with_comparison(&problem.usual_setup);
        for test in &mut problem.tests {
            test.setup = if Arc::ptr_eq(&test.setup, &problem.usual_setup) {
                Arc::clone(&new_usual)
            } else {
                self.with_comparison(&test.setup)
            };
        }
        problem.usual_setup = new_usual;
    }

    /// Returns a copy of `setup` that compares outputs as these settings say.
    fn with_comparison(&self, setup: &Setup) -> Arc<Setup> {
        let mut setup = setup.clone();
        let comparison = &mut setup.comparison;
        if let Some(spacing) = self.compare {
            comparison.spacing = spacing;
        }
        if let Some(bound) = self.tolerance {
            comparison.tolerance = Some(Tolerance::within(bound));
        }
        match self.ignore_case {
            Some(true) => comparison.case = LetterCase::Ignored,
            Some(false) => comparison.case = LetterCase::Matters,
            None => {}
        }
        comparison.as_value |= self.call.is_some();
        Arc::new(setup)
    }

    fn set_subtasks(&self, problem: &mut Problem) -> Result<(), Message> {
        if self.subtasks.is_empty() {
            return Ok(());
        }
        problem.tells_subtask = problem.validators.iter().any(testlib::asks_for_subtask);
        let gets_hard_tests = problem.hard_tests == Some(true) && problem.tells_subtask;

        let root = subtasks::scoring(&self.subtasks, &problem.tests, gets_hard_tests)?;
        if problem.tells_subtask {
            subtasks::pass_to_validators(&root, &mut problem.tests);
        }
        problem.scoring = Some(root);
        Ok(())
    }
}

fn function_name(value: &toml::de::DeValue) -> Result<String, Message> {
    let typed = toml_file::scalar(value)?;
    let name = typed.trim_end_matches("()");
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || is_hangul(c);
    let is_name = name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_in_name);
    if value.is_str() && (is_name || name == ANY_FUNCTION) {
        Ok(name.to_owned())
    } else {
        Err(message::not_a_function_name(&typed))
    }
}
