//! Our own layout: `problem.toml`, `tests/`, and programs named for their job.

use std::path::Path;
use std::sync::Arc;

use super::heading::{Heading, localized_title};
use super::subtasks::{self, Subtask};
use super::{extras, oversights, packed_tests, test_files, testlib};
use crate::base::error::{Diagnostic, Faults};
use crate::base::{blob::Blob, localized::Localized, names, text::is_hangul};
use crate::course::expectation::{Expected, Solution};
use crate::course::layout::{PROBLEM_SETTINGS, TESTS};
use crate::course::rules::{Answers, Budget, Rules};
use crate::course::test::{Comparison, LetterCase, Provenance, Setup, Spacing, Tolerance, Visibility};
use crate::course::toml_file::{self, Size, Table};
use crate::course::{folder::Folder, languages::Languages, problem::Problem, source::Source};
use crate::reason;

pub const GENERATED_TESTS: u64 = 30;

const SPACINGS: [(&str, Spacing); 5] = [
    ("lines", Spacing::Lines),
    ("flow", Spacing::Flow),
    ("tokens", Spacing::Tokens),
    ("exact", Spacing::Exact),
    ("ending", Spacing::Ending),
];

/// What `problem.toml` says.
#[derive(Default)]
struct ProblemSettings {
    id: Option<String>,
    title: Option<String>,
    aliases: Vec<String>,
    extends: bool,
    budget: Budget,
    language_bonus: Option<bool>,
    compare: Option<Spacing>,
    tolerance: Option<f64>,
    ignore_case: bool,
    call: Option<String>,
    generated_tests: Option<u64>,
    hard_tests: Option<bool>,
    subtasks: Vec<Subtask>,
}

impl ProblemSettings {
    /// Returns what can be read of the file, and its mistakes.
    fn read(path: &Path, content: Option<&Blob>) -> (Self, Faults) {
        content.map(|content| toml_file::read(path, content, Self::of_table)).unwrap_or_default()
    }

    fn of_table(table: &mut Table) -> Self {
        let usual = Budget::default();
        Self {
            id: table.get("id"),
            title: table.get("title"),
            aliases: table.list("aliases").unwrap_or_default(),
            extends: table.get("extends").unwrap_or_default(),
            budget: Budget {
                time: table.get("time_limit").unwrap_or(usual.time),
                memory: table.get("memory_limit").map_or(usual.memory, |Size(bytes)| bytes),
                output: table.get("output_limit").map_or(usual.output, |Size(bytes)| bytes),
            },
            language_bonus: table.get("language_bonus"),
            compare: table.choice("compare", &SPACINGS),
            tolerance: table.get("tolerance"),
            ignore_case: table.get("ignore_case").unwrap_or_default(),
            call: table.parsed("call", function_name),
            generated_tests: table.get("generated_tests"),
            hard_tests: table.get("hard_tests"),
            subtasks: table.each("subtasks", Subtask::of_table).into_iter().flatten().collect(),
        }
    }

    /// Returns whether it says anything about judging, which a folder that extends a problem cannot.
    fn sets_rules(&self) -> bool {
        let Self {
            id: _,
            title: _,
            aliases: _,
            extends: _,
            budget,
            language_bonus,
            compare,
            tolerance,
            ignore_case,
            call,
            generated_tests,
            hard_tests: _,
            subtasks,
        } = self;
        *budget != Budget::default()
            || [language_bonus.is_some(), compare.is_some(), tolerance.is_some(), generated_tests.is_some()]
                .contains(&true)
            || *ignore_case
            || call.is_some()
            || !subtasks.is_empty()
    }
}

fn function_name(value: &toml::de::DeValue) -> Result<String, reason::Reason> {
    let typed = toml_file::scalar(value)?;
    let name = typed.trim_end_matches("()");
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || is_hangul(c);
    let is_name = name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_in_name);
    if value.is_str() && is_name { Ok(name.to_owned()) } else { Err(reason::not_a_function_name(&typed)) }
}

pub fn proves_a_problem(name: &str) -> bool {
    name == PROBLEM_SETTINGS || name == "statement.md" || names::split_ending(name).0 == "reference"
}

/// Returns whether a file is one of those with which our own layout says how to judge.
pub fn decides_verdicts(name: &str) -> bool {
    let jobs = ["reference", "generator", "validator", "checker", "interactor"];
    name == PROBLEM_SETTINGS || jobs.contains(&names::split_ending(name).0)
}

pub fn is_part_of_a_problem(name: &str) -> bool {
    name == "solutions" || name == extras::INCLUDE || test_files::is_test_folder(name)
}

pub fn marks_a_problem(name: &str) -> bool {
    proves_a_problem(name)
        || test_files::is_test_folder(name)
        || test_files::is_test_file(name)
        || packed_tests::is_packed_tests(name)
}

pub fn settings_in(path: &Path) -> Option<Blob> {
    Some(path.join(PROBLEM_SETTINGS)).filter(|settings| settings.is_file()).map(Blob::from)
}

/// Mistakes are passed over here, so that a problem with one still holds its id and is reported.
pub fn heading(path: &Path, settings: Option<Blob>) -> Heading {
    let (settings, _mistakes) = ProblemSettings::read(path, settings.as_ref());
    let by_name = Heading::of_folder(path, settings.title.into_iter().chain(settings.aliases).collect());
    Heading {
        id: settings.id.filter(|id| !id.is_empty()).unwrap_or(by_name.id),
        extends: settings.extends,
        call: settings.call,
        ..by_name
    }
}

pub fn load(folder: &Arc<Folder>, languages: &Languages) -> Result<Problem, Faults> {
    let settings_path = folder.path(PROBLEM_SETTINGS);
    let (settings, mut faults) = ProblemSettings::read(&settings_path, folder.files.get(PROBLEM_SETTINGS));
    let comparison = Comparison {
        spacing: settings.compare.unwrap_or_default(),
        tolerance: settings.tolerance.map(|bound| Tolerance { absolute: bound, relative: bound }),
        case: if settings.ignore_case { LetterCase::Ignored } else { LetterCase::Matters },
        as_value: settings.call.is_some(),
    };
    let usual_setup = Arc::new(Setup { comparison, ..Setup::default() });
    let (mut tests, paired) = test_files::pair(folder, &usual_setup, &mut faults);
    let validators = programs_for("validator", folder, languages, &mut faults);
    let hard_tests = settings.hard_tests.unwrap_or(false);
    let tells_subtask = !settings.subtasks.is_empty() && validators.iter().any(testlib::asks_for_subtask);
    let scoring = subtasks::scoring(&settings.subtasks, &tests, hard_tests && tells_subtask);
    let scoring = scoring.map_err(|why| faults.push(Diagnostic::new(&settings_path, why))).ok().flatten();
    if let Some(root) = scoring.as_ref().filter(|_| tells_subtask) {
        subtasks::tell(root, &mut tests);
    }

    let mut programs = |job: &str| programs_for(job, folder, languages, &mut faults);
    let generators = programs("generator");
    let interactor = programs("interactor").into_iter().next();
    // A new `tests/` would hide the tests of a problem that keeps them elsewhere.
    let has_tests_elsewhere = !tests.is_empty() && folder.under(TESTS).next().is_none();
    let rules = Rules {
        budget: settings.budget,
        language_bonus: settings.language_bonus.unwrap_or(true),
        answers: if interactor.is_some() { Answers::Opaque } else { Answers::Outputs },
        call: settings.call.clone(),
        // Nothing tells which arguments and files would go with another input.
        takes_new_inputs: tests.iter().all(|test| test.setup.arguments.is_empty() && test.setup.files.is_empty())
            || !generators.is_empty(),
        ..Rules::with(testlib::PROTOCOL)
    };
    let statement = |name: &str| folder.files.get(name).cloned();
    let mut problem = Problem {
        title: localized_title(settings.title.as_ref(), &settings.aliases),
        statement: Localized { en: statement("statement.md"), ko: statement("statement.ko.md") },
        tests,
        usual_setup,
        generators,
        references: programs("reference"),
        validators,
        hard_tests: settings.hard_tests,
        tells_subtask,
        checkers: programs("checker"),
        interactor,
        explain: programs("explain").into_iter().next(),
        solutions: solutions(folder, languages, &mut faults),
        scoring,
        included: extras::included(folder, |name| Some(languages.named(name)?.name.clone())),
        tests_folder: Some(if has_tests_elsewhere { folder.root.clone() } else { folder.root.join(TESTS) }),
        ..Problem::new(rules)
    };

    // Saving a counterexample must not switch the generated tests off.
    let has_own_tests = problem
        .tests
        .iter()
        .any(|test| test.visibility == Visibility::Secret && test.provenance == Provenance::Authored);
    let usual_count = if problem.can_generate() && !has_own_tests { GENERATED_TESTS } else { 0 };
    problem.generated_tests = settings.generated_tests.unwrap_or(usual_count);
    if problem.generated_tests > 0 && !problem.can_generate() {
        faults.push(Diagnostic::new(&settings_path, reason::cannot_generate()));
    }
    if hard_tests && !settings.extends && (problem.validators.is_empty() || problem.references.is_empty()) {
        faults.push(Diagnostic::new(&settings_path, reason::hard_tests_need_programs()));
    }
    if settings.call.is_some() && problem.interactor.is_some() {
        faults.push(Diagnostic::new(&settings_path, reason::call_beside_interactor()));
    }
    let sets_comparison = settings.compare.is_some() || settings.tolerance.is_some() || settings.ignore_case;
    problem.warnings = oversights::in_files(&problem, folder, languages, &paired);
    problem.warnings.extend(oversights::in_settings(&problem, folder, sets_comparison));
    if settings.extends && settings.sets_rules() {
        problem.warnings.push(Diagnostic::new(settings_path, reason::unused_in_extension()));
    }
    if faults.is_empty() { Ok(problem) } else { Err(faults) }
}

/// Returns the programs named for a job. Generators may be several, as `generator_large.py`.
fn programs_for(job: &str, folder: &Arc<Folder>, languages: &Languages, faults: &mut Faults) -> Vec<Source> {
    let is_named = |name: &&str| {
        let stem = names::split_ending(name).0.to_lowercase();
        stem.strip_prefix(job)
            .is_some_and(|rest| rest.is_empty() || (job == "generator" && !rest.starts_with(char::is_alphabetic)))
    };
    let files: Vec<&str> = folder.inside("").filter(is_named).collect();
    let source = |name: &&str| Some(Source::new(folder, name, languages.of_program(name, &folder.files[*name])?));
    let mut programs: Vec<Source> = files.iter().filter_map(source).collect();
    // An executable beside a source of the same name is only its build.
    if programs.iter().any(|program| languages.of_file(&program.name).is_some()) {
        programs.retain(|program| program.name.contains('.'));
    }
    let is_notes = |name: &&&str| ["md", "txt", "h", "hpp", "log"].contains(&names::split_ending(name).1);
    if let (true, Some(name)) = (programs.is_empty(), files.iter().find(|name| !is_notes(name))) {
        faults.push(Diagnostic::new(folder.path(name), reason::helper_in_unknown_language(job)));
    }
    programs
}

pub(super) fn solutions(folder: &Arc<Folder>, languages: &Languages, faults: &mut Faults) -> Vec<Solution> {
    let mut solutions = Vec::new();
    for name in folder.under("solutions") {
        let [_, label, _, ..] = name.split('/').collect::<Vec<_>>()[..] else { continue };
        let Some(language) = languages.of_program(name, &folder.files[name]) else { continue };
        match Expected::of_folder(label) {
            Some(expected) => solutions.push(Solution::expecting(Source::new(folder, name, language), expected)),
            None => {
                let known = Expected::FOLDERS.map(|(name, _)| name).join(", ");
                faults.push(Diagnostic::new(folder.path(name), reason::unknown_label(label, known)));
            }
        }
    }
    solutions
}
