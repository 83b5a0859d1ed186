//! Finds what would keep a problem from being judged, and what looks like a mistake in it.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use crate::course::folder::Folder;
use crate::course::languages::Languages;
use crate::course::layout::{INCLUDE, PROBLEM_SETTINGS, TESTS, is_solution_code};
use crate::course::problem::{ANY_LANGUAGE, AnswerSource, NO_INPUT, Problem};
use crate::course::source::Source;
use crate::course::test::{Input, LARGEST_TEST, Provenance, Test, Visibility};
use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::text::names;
use crate::text::units::{GIB, MIB, show_size, show_time};
use crate::{message, text};

/// The names that other tools and people give to the program for each job.
const OTHER_NAMES: [(&str, &[&str]); 5] = [
    (
        "checker",
        &[
            "check", "chk", "spj", "judge", "special", "compare", "scorer", "grader", "output",
        ],
    ),
    ("validator", &["val", "valid", "validate", "verifier"]),
    ("generator", &["gen", "generate", "gentest", "testgen"]),
    ("interactor", &["interact", "interactive", "manager"]),
    (
        "reference",
        &["ref", "sol", "solution", "answer", "model", "main", "std"],
    ),
];

/// Fails unless a verdict can be given on the problem, and adds to its warnings. It serves every format.
pub fn check(problem: &mut Problem) -> Result<(), Diagnostics> {
    let mut faults = Vec::new();
    if problem.needs_checker && problem.checkers.is_empty() && problem.interactor.is_none() {
        faults.push(Diagnostic::new(&problem.folder, message::lacks_checker()));
    }
    let gets_hard_tests = problem.wants_hard_tests() && !problem.validators.is_empty();
    if problem.tests.is_empty() && !problem.can_generate() && !gets_hard_tests {
        faults.push(Diagnostic::new(&problem.folder, message::no_tests()));
    }
    // Where the author wrote the answers of such tests, one that is missing was forgotten, and is not for a vote.
    let answered = problem
        .tests
        .iter()
        .filter(|test| test.provenance == Provenance::Authored && test.answer.is_some());
    let answered: BTreeSet<_> = answered.map(|test| test.visibility).collect();
    for test in &problem.tests {
        let is_for_vote =
            problem.answer_source() == AnswerSource::Vote && !answered.contains(&test.visibility);
        if test.answer.is_none()
            && problem.references.is_empty()
            && problem.interactor.is_none()
            && !is_for_vote
        {
            faults.push(Diagnostic::new(&test.path, message::no_answer()));
        }
        let input = if let Input::File(content) = &test.input {
            Some(content)
        } else {
            None
        };
        if input
            .into_iter()
            .chain(&test.answer)
            .any(|file| file.len().is_ok_and(|size| size > LARGEST_TEST))
        {
            faults.push(Diagnostic::new(
                &test.path,
                message::test_too_large(show_size(LARGEST_TEST)),
            ));
        }
    }
    problem.warnings.extend(
        [empty_answers(problem), uncounted_tests(problem)]
            .into_iter()
            .flatten(),
    );
    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults)
    }
}

/// Gives a problem that has no tests an empty input, if its reference reads nothing and no validator says otherwise.
pub fn add_empty_input(problem: &mut Problem) {
    let has_inputs =
        !problem.tests.is_empty() || problem.can_generate() || !problem.validators.is_empty();
    if !has_inputs && problem.references.first().is_some_and(reads_nothing) {
        let (name, path) = (NO_INPUT.to_owned(), problem.folder.clone());
        let test = Test::new(
            name,
            Input::File(Blob::default()),
            path,
            &problem.usual_setup,
        );
        problem.tests.push(Test {
            provenance: Provenance::Unreviewed,
            ..test
        });
    }
}

/// Returns whether a source has no word with which any language reads, as one that only greets the world.
fn reads_nothing(source: &Source) -> bool {
    let readers = [
        "stdin",
        "cin",
        "scan",
        "read",
        "get",
        "input",
        "open",
        "system.in",
        "cat",
        "import",
        "include \"",
    ];
    let is_mute = |text: String| {
        !text.contains('\0')
            && readers
                .iter()
                .all(|word| !text.to_lowercase().contains(word))
    };
    text_file::read(source.content()).is_ok_and(is_mute)
}

fn empty_answers(problem: &Problem) -> Option<Diagnostic> {
    if problem.interactor.is_some() || !problem.checkers.is_empty() {
        return None;
    }
    let own = problem
        .tests
        .iter()
        .filter(|test| test.provenance.is_trusted());
    let empty: Vec<_> = own
        .filter(|test| {
            test.answer
                .as_ref()
                .is_some_and(|file| file.len().ok() == Some(0))
        })
        .collect();
    let first = empty.first()?;
    let path = first.answer_path.as_ref().unwrap_or(&first.path);
    Some(Diagnostic::new(path, message::empty_answers(empty.len())))
}

/// Returns a warning that names the secret tests on which no points depend.
fn uncounted_tests(problem: &Problem) -> Option<Diagnostic> {
    let root = problem.scoring.as_ref()?;
    let counted = root.counted_tests();
    let is_claimed = |name: &str| root.all().iter().any(|group| group.claims(name));
    let tests = problem.tests_with_seeds(problem.generated_tests);
    let secret = tests
        .iter()
        .filter(|test| test.visibility == Visibility::Secret);
    let hard = (problem.wants_hard_tests() && !problem.tells_subtask).then_some("hard/largest");
    let names = secret.map(|test| test.name.as_str()).chain(hard);
    let uncounted: Vec<_> = names
        .filter(|name| !counted.contains(name) && !is_claimed(name))
        .collect();
    let why = message::uncounted_tests(uncounted.len(), names::some_of(&uncounted));
    (!uncounted.is_empty()).then(|| Diagnostic::new(&problem.folder, why))
}

/// Returns warnings about the limits and the comparison that were typed into our own `problem.toml`.
pub fn in_settings(problem: &Problem, path: &Path, sets_comparison: bool) -> Diagnostics {
    let (budget, tolerance) = (
        problem.rules.budget,
        problem.usual_setup.comparison.tolerance,
    );
    let is_misspelled =
        |name: &&String| *name != "solution" && names::near_miss(name, ["solution"]).is_some();
    let doubts = [
        problem
            .rules
            .call
            .as_ref()
            .filter(is_misspelled)
            .map(message::odd_function_name),
        (budget.time >= Duration::from_secs(100))
            .then(|| message::odd_time_limit(show_time(budget.time))),
        (!(MIB..16 * GIB).contains(&budget.memory))
            .then(|| message::odd_memory_limit(show_size(budget.memory))),
        tolerance
            .filter(|bound| bound.relative >= 1.0)
            .map(|bound| message::odd_tolerance(bound.relative)),
        (sets_comparison && !problem.checkers.is_empty()).then(message::comparison_beside_checker),
    ];
    doubts
        .into_iter()
        .flatten()
        .map(|why| Diagnostic::new(path, why))
        .collect()
}

/// Returns warnings about the files of a folder in our own layout that look meant and are not used.
pub fn in_files(
    problem: &Problem,
    folder: &Folder,
    languages: &Languages,
    paired: &BTreeSet<&str>,
) -> Diagnostics {
    let mut warnings = misnamed_programs(problem, folder, languages);
    for name in folder.inside("") {
        let lower = name.to_lowercase();
        let is_settings =
            lower.starts_with("problem") && lower.contains(".tom") || lower == "problem.yml";
        if is_settings && name != PROBLEM_SETTINGS && !folder.files.contains_key(PROBLEM_SETTINGS) {
            warnings.push(Diagnostic::new(
                folder.path(name),
                message::misnamed(PROBLEM_SETTINGS),
            ));
        } else if ["problem.xml", "problem.yaml"].contains(&name) {
            warnings.push(Diagnostic::new(
                folder.path(name),
                message::other_settings_unused(),
            ));
        }
    }
    let mut places: Vec<_> = folder
        .under(INCLUDE)
        .filter_map(|name| name.split('/').nth(2).and(name.split('/').nth(1)))
        .collect();
    places.dedup();
    for place in places.into_iter().filter(|place| {
        languages.named(place).is_none() && !place.eq_ignore_ascii_case(ANY_LANGUAGE)
    }) {
        let known = languages
            .all()
            .iter()
            .map(|language| language.name.as_str())
            .chain([ANY_LANGUAGE]);
        let why = message::included_for_nobody(names::nearest(place, known).unwrap_or_default());
        warnings.push(Diagnostic::new(folder.root.join(INCLUDE).join(place), why));
    }
    let looks_like_a_test = |name: &&str| match name.split_once('/') {
        Some((TESTS, _)) => {
            names::split_ending(name).1 != "md" && languages.of_file(name).is_none()
        }
        _ => ["in", "ans"].contains(&names::split_ending(name).1) && !is_solution_code(name),
    };
    let unused: Vec<&str> = folder
        .under("")
        .filter(looks_like_a_test)
        .filter(|name| !paired.contains(name))
        .collect();
    warnings.extend(
        unused
            .first()
            .map(|first| Diagnostic::new(folder.path(first), message::unused_tests(unused.len()))),
    );
    warnings
}

/// Returns a warning for each program whose name is that of a job that it does not get.
fn misnamed_programs(problem: &Problem, folder: &Folder, languages: &Languages) -> Diagnostics {
    let of_job = |job: &str| match job {
        "checker" => problem.checkers.iter().collect(),
        "validator" => problem.validators.iter().collect(),
        "generator" => problem.generators.iter().collect(),
        "interactor" => problem.interactor.iter().collect(),
        _ => Vec::from_iter(&problem.references),
    };
    let in_use: Vec<_> = OTHER_NAMES
        .iter()
        .flat_map(|(job, _)| of_job(job))
        .chain(&problem.explain)
        .collect();
    let is_used = |name: &str| {
        let stem = names::split_ending(names::file_name(name)).0;
        let imports = |line: &str| {
            let starts = ["import ", "from ", "#include", "mod ", "pub mod "]
                .iter()
                .any(|it| line.trim_start().starts_with(it));
            (starts || line.contains("require(")) && text::identifiers(line).any(|it| it == stem)
        };
        in_use.iter().any(|source| source.name == name)
            || in_use.iter().any(|source| {
                text_file::read(source.content()).is_ok_and(|text| text.lines().any(imports))
            })
    };
    let warning = |name: &str| {
        // Windows hides the `.txt` that its editor adds.
        let bare = name.strip_suffix(".txt").unwrap_or(name);
        let stem = names::split_ending(names::file_name(bare)).0.to_lowercase();
        let is_like = |job: &str, others: &[&str]| {
            let mut words = stem.split(|c: char| !c.is_alphabetic());
            words.any(|word| others.contains(&word) || strsim::damerau_levenshtein(word, job) <= 2)
        };
        let is_wanted = |job: &str| of_job(job).is_empty() || stem == job;
        let (job, _) = OTHER_NAMES
            .iter()
            .find(|(job, others)| is_like(job, others) && is_wanted(job))?;
        let is_program = (languages.of_program(bare, &folder.files[name]).is_some()
            && bare.contains('.'))
            || ["pas", "dpr", "cs", "rb"].contains(&names::split_ending(bare).1);
        (is_program && !is_used(name))
            .then(|| Diagnostic::new(folder.path(name), message::unused_program(*job)))
    };
    // Below the top, only a checker is worth a word, since old drafts of anything may lie there.
    let is_checker =
        |name: &&str| names::file_name(name).starts_with("check") && !is_solution_code(name);
    let below = folder
        .under("")
        .filter(|name| name.contains('/') && problem.checkers.is_empty())
        .filter(is_checker);
    folder.inside("").chain(below).filter_map(warning).collect()
}
