//! Pairs inputs with answers, under the names that judges and tools give them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::extras;
use crate::course::folder::Folder;
use crate::course::layout::{PROBLEM_SETTINGS, SAVED_TESTS, STATEMENT, TESTS, is_solution_code};
use crate::course::test::{Input, Provenance, Setup, Test, Visibility};
use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::message;
use crate::text::names;

/// The words that mark an input, each with the word that marks a new answer to it.
const INPUTS: [(&str, &str); 6] = [
    ("in", "out"),
    ("input", "output"),
    ("inputs", "outputs"),
    ("inp", "out"),
    ("stdin", "stdout"),
    ("i", "O"),
];
/// The words that mark an answer; where a test has two, the earlier wins.
const ANSWERS: [&str; 12] = [
    "ans", "answer", "expected", "out", "output", "o", "a", "answers", "outputs", "oup", "stdout",
    "sol",
];
/// A file with one of the words from this place on may be something else, so it is no fault if it has no input.
const DOUBTFUL_FROM: usize = 7;
const FOLDERS: [&str; 12] = [
    "testcase",
    "testdata",
    "inputs",
    "tests",
    "test",
    "testcases",
    "cases",
    "data",
    "sample",
    "samples",
    "input",
    "in",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum FileKind {
    Input { answer_word: &'static str },
    Answer { rank: usize },
}

pub fn is_test_folder(name: &str) -> bool {
    FOLDERS.contains(&name.to_lowercase().as_str())
}

/// Returns whether the folder at `path` holds one test, as `test1/input.txt` and `01/input.txt` do.
pub fn is_case_folder(name: &str, path: &Path) -> bool {
    let word = name
        .trim_end_matches(|c: char| !c.is_alphabetic())
        .to_lowercase();
    let is_counted = name.ends_with(|c: char| c.is_ascii_digit())
        && (["test", "case", "testcase", "tc", "sample", "example"].contains(&word.as_str())
            || name.len() <= 2);
    let has = |name: &&str| path.join(name).is_file();
    is_counted
        && ["input.txt", "in.txt", "input", "in"].iter().any(has)
        && ![PROBLEM_SETTINGS, STATEMENT].iter().any(has)
}

pub fn is_test_file(name: &str) -> bool {
    kind_of(name).is_some()
}

fn kind_of_word(word: &str) -> Option<FileKind> {
    let input = INPUTS
        .iter()
        .find(|(input, _)| input.eq_ignore_ascii_case(word));
    let answer = || {
        ANSWERS
            .iter()
            .position(|answer| answer.eq_ignore_ascii_case(word))
    };
    input
        .map(|&(_, answer_word)| FileKind::Input { answer_word })
        .or_else(|| Some(FileKind::Answer { rank: answer()? }))
}

/// Returns what a file is, and where the word that says so stands in its name.
fn kind_of(name: &str) -> Option<(FileKind, Range<usize>)> {
    let (stem, ending) = names::split_ending(name);
    let file = names::file_name(name);
    if let Some(kind) = kind_of_word(ending)
        .filter(|_| ending.len() > 1 || stem.ends_with(|c: char| c.is_ascii_digit()))
    {
        return Some((kind, stem.len() + 1..name.len()));
    }
    let is_data = ["", "txt", "dat"].contains(&ending.to_lowercase().as_str());
    if !is_data && !ending.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let mut at = name.len() - file.len();
    let mut found: Option<(FileKind, Range<usize>)> = None;
    for run in file
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic())
    {
        let place = at..at + run.len();
        at = place.end;
        // One letter marks a file only in `I.1` and `O.1`.
        if run[0].is_ascii_alphabetic()
            && (run.len() > 1 || matches!(names::file_name(stem), "I" | "O"))
        {
            found = match (kind_of_word(&name[place.clone()]), found) {
                // The two words of `expected_output` count as one.
                (Some(FileKind::Answer { .. }), Some((first @ FileKind::Answer { .. }, word)))
                    if word.end + 1 == place.start =>
                {
                    Some((first, word.start..place.end))
                }
                (kind, found) => kind.map(|kind| (kind, place)).or(found),
            };
        }
    }
    found
}

/// Returns what a file such as `in/1.txt` is, which only its folder tells.
fn kind_by_folder(name: &str) -> Option<(FileKind, Range<usize>)> {
    let (folder, ending) = (names::folder(name), names::split_ending(name).1);
    let word = names::file_name(folder);
    let is_data = ["txt", "dat", ""].contains(&ending)
        && !names::file_name(name).to_lowercase().starts_with("readme");
    Some((
        kind_of_word(word).filter(|_| is_data && word.len() > 1)?,
        folder.len() - word.len()..folder.len(),
    ))
}

/// Returns what an input and its answer have in common: the name without the words for either.
fn key(name: &str, word: &Range<usize>) -> String {
    let rest = [&name[..word.start], &name[word.end..]].concat();
    let folders = names::folder(&rest)
        .split('/')
        .filter(|part| !part.is_empty() && (part.len() < 2 || kind_of_word(part).is_none()));
    let file = names::file_name(&rest);
    let file = file
        .strip_suffix(".txt")
        .unwrap_or(file)
        .trim_end_matches('.');
    folders.chain([file]).collect::<Vec<_>>().join("/")
}

/// Returns the tests in a problem's folder in the order in which they run, and the files that they take.
pub(super) fn pair<'a>(
    folder: &'a Folder,
    setup: &Arc<Setup>,
    faults: &mut Diagnostics,
) -> (Vec<Test>, BTreeSet<&'a str>) {
    // Beside `tests/`, a loose `input.txt` is someone's scratch file.
    let area = if folder.under(TESTS).next().is_some() {
        TESTS
    } else {
        ""
    };
    let mut inputs = Vec::new();
    let mut answers: BTreeMap<String, (usize, &str)> = BTreeMap::new();
    let is_other = |name: &str| is_solution_code(name) || extras::is_file_of_test(name);
    for name in folder
        .under(area)
        .filter(|name| !is_other(name) && !name.ends_with(extras::ARGUMENTS))
    {
        match kind_of(name).or_else(|| kind_by_folder(name)) {
            Some((FileKind::Input { answer_word }, word)) => inputs.push((name, word, answer_word)),
            Some((FileKind::Answer { rank }, word)) => {
                let best = answers.entry(key(name, &word)).or_insert((rank, name));
                *best = (rank, name).min(*best);
            }
            // Polygon's inputs are bare numbers.
            None if !area.is_empty()
                && names::file_name(name).bytes().all(|b| b.is_ascii_digit()) =>
            {
                inputs.push((name, name.len()..name.len(), ".a"));
            }
            None => {}
        }
    }

    let mut tests: Vec<Test> = Vec::new();
    let mut paired = BTreeSet::new();
    let mut orphans = answers.clone();
    for (file, word, answer_word) in inputs {
        let key = key(file, &word);
        orphans.remove(&key);
        let answer = answers.get(&key).map(|&(_, answer)| answer);
        let answer_path = match answer {
            Some(answer) => folder.path(answer),
            None if &file[word.clone()] == "in" && word.end == file.len() => {
                folder.path(file).with_extension("ans")
            }
            None if word.end <= names::folder(file).len() => folder
                .root
                .join([&file[..word.start], answer_word, &file[word.end..]].concat()),
            None => {
                let name = [&file[..word.start], answer_word, &file[word.end..]].concat();
                folder.path(file).with_file_name(names::file_name(&name))
            }
        };
        let name = test_name(file, &word);
        paired.extend([file].into_iter().chain(answer));
        let is_saved = names::file_name(names::folder(&name)) == SAVED_TESTS;
        let content = &folder.files[file];
        let setup = &with_extras(
            folder,
            &[&format!("{TESTS}/{name}"), names::split_ending(file).0],
            setup,
            &mut paired,
            faults,
        );
        tests.push(Test {
            visibility: visibility_of(&name),
            provenance: if is_saved {
                Provenance::Added
            } else {
                Provenance::Authored
            },
            answer: answer.map(|answer| folder.files[answer].clone()),
            // What lies in an archive cannot be rewritten.
            answer_path: Some(answer_path).filter(|_| !matches!(content, Blob::Anonymous(..))),
            ..Test::new(name, Input::File(content.clone()), folder.path(file), setup)
        });
    }
    for (rank, answer) in orphans.into_values().filter(|(_, name)| *name != "a.out") {
        // A program that is given arguments or files may have nothing to read.
        let stem = names::split_ending(answer).0;
        let own = with_extras(folder, &[stem], setup, &mut paired, faults);
        let is_meant = rank < DOUBTFUL_FROM && is_test_file(answer);
        if Arc::ptr_eq(&own, setup) {
            faults
                .extend(is_meant.then(|| {
                    Diagnostic::new(folder.path(answer), message::answer_without_input())
                }));
            continue;
        }
        paired.insert(answer);
        let name = names::below(stem, area).unwrap_or(stem).to_owned();
        tests.push(Test {
            visibility: visibility_of(&name),
            answer: Some(folder.files[answer].clone()),
            answer_path: Some(folder.path(answer)),
            ..Test::new(
                name,
                Input::File(Blob::default()),
                folder.path(answer),
                &own,
            )
        });
    }
    sort(&mut tests);
    for twins in tests.windows(2).filter(|pair| pair[0].name == pair[1].name) {
        faults.push(Diagnostic::new(
            &twins[1].path,
            message::same_test_name(&twins[1].name),
        ));
    }
    (tests, paired)
}

/// Returns a test's set-up with the arguments and files that lie under one of its `stems`, and notes them as `used`.
fn with_extras<'a>(
    folder: &'a Folder,
    stems: &[&str],
    usual: &Arc<Setup>,
    used: &mut BTreeSet<&'a str>,
    faults: &mut Diagnostics,
) -> Arc<Setup> {
    for stem in stems {
        let arguments = folder
            .files
            .get_key_value(&format!("{stem}{}", extras::ARGUMENTS))
            .map(|(name, _)| name.as_str());
        let own: Vec<_> = folder
            .under(&format!("{stem}{}", extras::FILES.trim_end_matches('/')))
            .chain(arguments)
            .collect();
        if !own.is_empty() {
            used.extend(own);
            let arguments = extras::arguments_of_test(folder, stem)
                .map_err(|fault| faults.push(fault))
                .unwrap_or_default();
            return Arc::new(Setup {
                arguments,
                files: extras::files_of_test(folder, stem),
                ..Setup::clone(usual)
            });
        }
    }
    Arc::clone(usual)
}

fn test_name(file: &str, word: &Range<usize>) -> String {
    let name = match file[..word.start].strip_suffix('.') {
        _ if word.end <= names::folder(file).len() => {
            [&file[..word.start], &file[word.end + 1..]].concat()
        }
        Some(stem) => [stem, &file[word.end..]].concat(),
        None => file.to_owned(),
    };
    let name = name
        .strip_prefix("tests/")
        .or_else(|| name.strip_prefix("test/"))
        .unwrap_or(&name);
    name.strip_suffix(".txt").unwrap_or(name).to_owned()
}

/// Returns who may see a test of this name. A sample's name says nothing but that it is one, and
/// which: `sample_mean_07` is a test of a problem about sample means.
pub(super) fn visibility_of(name: &str) -> Visibility {
    let name = name.to_lowercase();
    let first = name
        .strip_prefix("data/")
        .unwrap_or(&name)
        .split('/')
        .next()
        .unwrap_or_default();
    let is_filler = |word: &str| {
        word.len() <= 1
            || "in input inputs test tests case cases testcase testcases data txt 입력"
                .split(' ')
                .any(|filler| filler == word)
    };
    let starts = ["samples", "sample", "examples", "example", "예제"];
    let rest = starts.iter().find_map(|word| first.strip_prefix(word));
    let is_sample = rest.is_some_and(|rest| {
        !rest.starts_with(|c: char| c.is_ascii_alphabetic())
            && rest.split(|c: char| !c.is_alphabetic()).all(is_filler)
    });
    if is_sample || name.contains(".dummy.") {
        Visibility::Sample
    } else {
        Visibility::Secret
    }
}

/// Puts the samples first, and then sorts in natural order.
pub(super) fn sort(tests: &mut [Test]) {
    tests.sort_by(|a, b| {
        a.visibility
            .cmp(&b.visibility)
            .then_with(|| names::natural(&a.name, &b.name))
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_says_nothing_else_is_a_samples() {
        let samples = "sample/1 samples/big sample-1 sample_2a Sample3 example_input_1 data/sample/x 예제1 예제_입력_2 t.dummy.1";
        let secrets = "sample_mean_07 sample_mean/1 sampler1 sample-size-9 example_graph 예제아님 secret/sample 1";
        for (names, visibility) in [(samples, Visibility::Sample), (secrets, Visibility::Secret)] {
            names
                .split(' ')
                .for_each(|name| assert_eq!(visibility_of(name), visibility, "{name}"));
        }
    }
}
