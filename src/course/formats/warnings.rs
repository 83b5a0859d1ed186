//! Warns of what looks like a mistake in a problem of our own layout.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use crate::course::folder::Folder;
use crate::course::languages::Languages;
use crate::course::layout::{INCLUDE, PROBLEM_SETTINGS, TESTS, is_solution_code};
use crate::course::problem::{ANY_LANGUAGE, Problem};
use crate::course::source::Source;
use crate::error::{Diagnostic, Diagnostics};
use crate::files::text_file;
use crate::text::names;
use crate::text::units::{GIB, MIB, show_size, show_time};
use crate::{message, text};

/// A limit outside these was probably typed in another unit.
const USUAL_TIME_LIMITS: Range<Duration> = Duration::ZERO..Duration::from_secs(100);
const USUAL_MEMORY_LIMITS: Range<u64> = MIB..16 * GIB;
const MAX_TYPOS: usize = 2;

/// A job that one of a problem's programs does.
struct Job<'a> {
    name: &'static str,
    /// The names that other tools and people give to such a program.
    other_names: &'static str,
    /// The programs that have the job in this problem.
    programs: &'a [Source],
}

/// Returns warnings about the limits and the comparison that were typed into `problem.toml`.
pub fn in_settings(problem: &Problem, path: &Path, sets_comparison: bool) -> Diagnostics {
    let budget = problem.rules.budget;
    let mut warnings = Vec::new();
    let mut warn = |why| warnings.push(Diagnostic::new(path, why));

    if let Some(function) = problem.rules.call.as_ref().map(|call| &call.function)
        && function != "solution"
        && names::near_miss(function, ["solution"]).is_some()
    {
        warn(message::odd_function_name(function));
    }
    if !USUAL_TIME_LIMITS.contains(&budget.time) {
        warn(message::odd_time_limit(show_time(budget.time)));
    }
    if !USUAL_MEMORY_LIMITS.contains(&budget.memory) {
        warn(message::odd_memory_limit(show_size(budget.memory)));
    }
    if let Some(tolerance) = problem.usual_setup.comparison.tolerance
        && tolerance.relative >= 1.0
    {
        warn(message::odd_tolerance(tolerance.relative));
    }
    if sets_comparison && !problem.checkers.is_empty() {
        warn(message::comparison_beside_checker());
    }
    warnings
}

/// Returns warnings about the files that look intended, but are not used. `test_files` are those
/// that the tests use.
pub fn in_files(
    problem: &Problem,
    folder: &Folder,
    languages: &Languages,
    test_files: &BTreeSet<&str>,
) -> Diagnostics {
    let mut warnings = misnamed_programs(problem, folder, languages);
    warnings.extend(unused_settings(folder));
    warnings.extend(unknown_include_folders(folder, languages));

    let unused: Vec<&str> = folder
        .under("")
        .filter(|name| looks_like_a_test(name, languages) && !test_files.contains(name))
        .collect();
    if let Some(first) = unused.first() {
        let why = message::unused_tests(unused.len());
        warnings.push(Diagnostic::new(folder.path(first), why));
    }
    warnings
}

fn looks_like_a_test(name: &str, languages: &Languages) -> bool {
    let (_, extension) = names::split_ending(name);
    match name.split_once('/') {
        Some((TESTS, _)) => extension != "md" && languages.of_file(name).is_none(),
        _ => matches!(extension, "in" | "ans") && !is_solution_code(name),
    }
}

fn unused_settings(folder: &Folder) -> Diagnostics {
    let has_settings = folder.files.contains_key(PROBLEM_SETTINGS);
    let mut warnings = Vec::new();
    for name in folder.inside("") {
        let lower = name.to_lowercase();
        let looks_like_settings =
            (lower.starts_with("problem") && lower.contains(".tom")) || lower == "problem.yml";

        let why = if looks_like_settings && !has_settings {
            message::misnamed(PROBLEM_SETTINGS)
        } else if matches!(name, "problem.xml" | "problem.yaml") {
            message::other_settings_unused()
        } else {
            continue;
        };
        warnings.push(Diagnostic::new(folder.path(name), why));
    }
    warnings
}

/// Returns a warning for each folder in `include/` whose name is no language's.
fn unknown_include_folders(folder: &Folder, languages: &Languages) -> Diagnostics {
    let mut subfolders: Vec<_> = folder
        .under(INCLUDE)
        .filter_map(|name| names::folder(name).split('/').nth(1))
        .collect();
    subfolders.dedup();

    let mut warnings = Vec::new();
    for name in subfolders {
        if languages.named(name).is_some() || name.eq_ignore_ascii_case(ANY_LANGUAGE) {
            continue;
        }
        let known = languages.all().iter().map(|language| &*language.name);
        let nearest = names::nearest(name, known.chain([ANY_LANGUAGE])).unwrap_or_default();
        let path = folder.root.join(INCLUDE).join(name);
        warnings.push(Diagnostic::new(path, message::included_for_nobody(nearest)));
    }
    warnings
}

/// Returns a warning for each program whose name suggests a job that it does not get.
fn misnamed_programs(problem: &Problem, folder: &Folder, languages: &Languages) -> Diagnostics {
    let jobs = jobs(problem);
    let programs_in_use: Vec<&Source> = jobs
        .iter()
        .flat_map(|job| job.programs)
        .chain(&problem.explain)
        .collect();

    let mut candidates: Vec<&str> = folder.inside("").collect();
    // In subfolders only a checker is worth a warning, since old drafts of anything may lie there.
    if problem.checkers.is_empty() {
        candidates.extend(folder.under("").filter(|name| {
            name.contains('/')
                && names::file_name(name).starts_with("check")
                && !is_solution_code(name)
        }));
    }

    let mut warnings = Vec::new();
    for name in candidates {
        // Windows hides the `.txt` that its editor adds.
        let meant_name = name.strip_suffix(".txt").unwrap_or(name);
        let (stem, extension) = names::split_ending(names::file_name(meant_name));
        let stem = stem.to_lowercase();
        let Some(job) = jobs.iter().find(|job| job.may_be_meant_by(&stem)) else {
            continue;
        };

        let has_language = languages
            .of_program(meant_name, &folder.files[name])
            .is_some();
        let is_program = (has_language && meant_name.contains('.'))
            || matches!(extension, "pas" | "dpr" | "cs" | "rb");
        if is_program && !is_used(name, &programs_in_use) {
            let why = message::unused_program(job.name);
            warnings.push(Diagnostic::new(folder.path(name), why));
        }
    }
    warnings
}

fn jobs(problem: &Problem) -> [Job<'_>; 5] {
    [
        Job {
            name: "checker",
            other_names: "check chk spj judge special compare scorer grader output",
            programs: &problem.checkers,
        },
        Job {
            name: "validator",
            other_names: "val valid validate verifier",
            programs: &problem.validators,
        },
        Job {
            name: "generator",
            other_names: "gen generate gentest testgen",
            programs: &problem.generators,
        },
        Job {
            name: "interactor",
            other_names: "interact interactive manager",
            programs: problem.interactor.as_slice(),
        },
        Job {
            name: "reference",
            other_names: "ref sol solution answer model main std",
            programs: &problem.references,
        },
    ]
}

impl Job<'_> {
    /// Returns whether a file with this stem may have been meant for the job. Once another program
    /// has the job, only its exact name counts.
    fn may_be_meant_by(&self, stem: &str) -> bool {
        if !self.programs.is_empty() {
            return stem == self.name;
        }
        stem.split(|c: char| !c.is_alphabetic()).any(|word| {
            self.other_names.split(' ').any(|other| other == word)
                || strsim::damerau_levenshtein(word, self.name) <= MAX_TYPOS
        })
    }
}

/// Returns whether a file is one of `programs`, or is imported by one.
fn is_used(name: &str, programs: &[&Source]) -> bool {
    if programs.iter().any(|program| program.name == name) {
        return true;
    }
    let (module, _) = names::split_ending(names::file_name(name));
    programs
        .iter()
        .filter_map(|program| text_file::read(program.content()).ok())
        .any(|text| text.lines().any(|line| imports(line, module)))
}

fn imports(line: &str, module: &str) -> bool {
    let is_import = line.contains("require(")
        || ["import ", "from ", "#include", "mod ", "pub mod "]
            .iter()
            .any(|keyword| line.trim_start().starts_with(keyword));
    is_import && text::identifiers(line).any(|word| word == module)
}
