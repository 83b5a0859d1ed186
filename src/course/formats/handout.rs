//! The settings of a problem in a hand-out, whatever format its original has.
//!
//! `problem.toml` says what it can, and `banrye-handout.toml` says the rest. Only `handout` writes
//! that file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::kattis;
use crate::course::folder::Folder;
use crate::course::layout::HANDOUT_SETTINGS;
use crate::course::problem::Problem;
use crate::course::rules::Answers;
use crate::course::source::Source;
use crate::course::test::{Comparison, Setup};
use crate::course::word_rules::WordChoice;
use crate::error::Diagnostic;
use crate::files::text_file;
use crate::message;
use crate::text::units::MIB;
use crate::verdict::Verdict;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HandoutSettings {
    secret_tests_follow: bool,
    /// Whether its programs are called as a Kattis package's are, and not as testlib's.
    kattis_protocol: bool,
    opaque_answers: bool,
    offers_trimmed_output: bool,
    languages: Vec<String>,
    code_limit: Option<u64>,
    checker_arguments: Vec<String>,
    comparison: Comparison,
    pub checkers: Vec<GivenProgram>,
    pub interactor: Option<GivenProgram>,
}

/// A checker or an interactor in a folder of the hand-out.
#[derive(Serialize, Deserialize)]
pub struct GivenProgram {
    /// The path of its main file in the problem's folder.
    pub file: String,
    pub language: String,
    pub standard: Option<String>,
    /// The folder whose files all belong to it, if there is one.
    pub whole: Option<String>,
}

impl HandoutSettings {
    /// Returns the settings of a problem, apart from its programs.
    pub fn of(problem: &Problem) -> Self {
        let rules = &problem.rules;
        Self {
            secret_tests_follow: problem.secret_tests_follow,
            kattis_protocol: rules.protocol.accept == kattis::PROTOCOL.accept,
            opaque_answers: rules.answers != Answers::Outputs,
            offers_trimmed_output: rules.offers_trimmed_output,
            languages: rules.languages.clone(),
            code_limit: rules.code_limit,
            checker_arguments: problem.usual_setup.checker_arguments.clone(),
            comparison: problem.usual_setup.comparison,
            checkers: Vec::new(),
            interactor: None,
        }
    }

    pub fn written(&self) -> String {
        toml::to_string(self).expect("the settings are plain data")
    }

    fn apply(self, problem: &mut Problem, folder: &Arc<Folder>) -> Option<()> {
        let source_of = |program: GivenProgram| {
            folder.files.get(&program.file)?;
            Some(Source {
                standard: program.standard,
                whole: program.whole,
                ..Source::new(folder, &program.file, &program.language)
            })
        };
        for checker in self.checkers {
            problem.checkers.push(source_of(checker)?);
        }
        if let Some(interactor) = self.interactor {
            problem.interactor = Some(source_of(interactor)?);
        }

        problem.secret_tests_follow = self.secret_tests_follow;
        let rules = &mut problem.rules;
        if self.kattis_protocol {
            rules.protocol = kattis::PROTOCOL;
            rules.wrong_spacing = Verdict::Wa;
        }
        if self.opaque_answers {
            rules.answers = Answers::Opaque;
        }
        rules.offers_trimmed_output = self.offers_trimmed_output;
        rules.languages = self.languages;
        rules.code_limit = self.code_limit;

        let of_tests = problem.tests.iter_mut().map(|test| &mut test.setup);
        for setup in of_tests.chain([&mut problem.usual_setup]) {
            *setup = Arc::new(Setup {
                checker_arguments: self.checker_arguments.clone(),
                comparison: self.comparison,
                ..Setup::clone(setup)
            });
        }
        Some(())
    }
}

/// Applies the folder's `banrye-handout.toml` to its problem, if it has one.
pub fn apply_any(problem: &mut Problem, folder: &Arc<Folder>) -> Result<(), Diagnostic> {
    let Some(content) = folder.files.get(HANDOUT_SETTINGS) else {
        return Ok(());
    };
    let path = &folder.path(HANDOUT_SETTINGS);
    let text = text_file::read(content).map_err(|error| Diagnostic::unreadable(path, error))?;
    toml::from_str(&text)
        .ok()
        .and_then(|settings: HandoutSettings| settings.apply(problem, folder))
        .ok_or_else(|| Diagnostic::new(path, message::damaged_handout()))
}

/// Returns the `problem.toml` of a problem that file names may call by these `titles`.
pub fn problem_settings(problem: &Problem, titles: &[String]) -> String {
    let rules = &problem.rules;
    let mut text = String::new();
    let mut set = |key: &str, value: toml::Value| text += &format!("{key} = {value}\n");

    set("id", problem.id.as_str().into());
    if let Some(title) = problem.title.en.as_ref().or(problem.title.ko.as_ref()) {
        set("title", title.as_str().into());
    }
    if !titles.is_empty() {
        set("aliases", titles.to_vec().into());
    }
    set(
        "time_limit",
        format!("{}s", rules.budget.time.as_secs_f64()).into(),
    );
    set("memory_limit", in_mebibytes(rules.budget.memory).into());
    set("output_limit", in_mebibytes(rules.budget.output).into());
    if !rules.language_bonus {
        set("language_bonus", false.into());
    } else if !rules.allowances.is_empty() {
        set("language_bonus", "all".into());
    }

    for (key, value) in rules.call.iter().flat_map(|call| call.settings()) {
        set(key, value);
    }
    for (key, entries) in [
        ("forbid", &rules.words.forbidden),
        ("require", &rules.words.required),
    ] {
        if !entries.is_empty() {
            set(
                key,
                Vec::from_iter(entries.iter().map(WordChoice::written)).into(),
            );
        }
    }
    text
}

fn in_mebibytes(bytes: u64) -> String {
    format!("{}MiB", bytes as f64 / MIB as f64)
}
