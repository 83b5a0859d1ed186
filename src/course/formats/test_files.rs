//! Pairs inputs with answers, under the names that judges and tools give them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use crate::base::error::{Diagnostic, Faults};
use crate::base::names;
use crate::course::folder::Folder;
use crate::course::layout::{SAVED_TESTS, TESTS};
use crate::course::test::{Input, Provenance, Setup, Test, Visibility};
use crate::reason;

/// The words that mark an input, each with the word that marks a new answer to it.
const INPUTS: [(&str, &str); 3] = [("in", "out"), ("input", "output"), ("i", "O")];
/// The words that mark an answer; where a test has two, the earlier wins.
const ANSWERS: [&str; 7] = ["ans", "answer", "expected", "out", "output", "o", "a"];
const FOLDERS: [&str; 9] = ["tests", "test", "testcases", "cases", "data", "sample", "samples", "input", "in"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum FileKind {
    Input { answer_word: &'static str },
    Answer { rank: usize },
}

pub fn is_test_folder(name: &str) -> bool {
    FOLDERS.contains(&name.to_lowercase().as_str())
}

pub fn is_test_file(name: &str) -> bool {
    kind_of(name).is_some()
}

fn kind_of_word(word: &str) -> Option<FileKind> {
    let input = INPUTS.iter().find(|(input, _)| input.eq_ignore_ascii_case(word));
    let answer = || ANSWERS.iter().position(|answer| answer.eq_ignore_ascii_case(word));
    input
        .map(|&(_, answer_word)| FileKind::Input { answer_word })
        .or_else(|| Some(FileKind::Answer { rank: answer()? }))
}

/// Returns what a file is, and where the word that says so stands in its name.
fn kind_of(name: &str) -> Option<(FileKind, Range<usize>)> {
    let (stem, ending) = names::split_ending(name);
    let file = names::file_name(name);
    if let Some(kind) =
        kind_of_word(ending).filter(|_| ending.len() > 1 || stem.ends_with(|c: char| c.is_ascii_digit()))
    {
        return Some((kind, stem.len() + 1..name.len()));
    }
    let is_data = ["", "txt", "dat"].contains(&ending.to_lowercase().as_str());
    if !is_data && !ending.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let mut at = name.len() - file.len();
    let mut found = None;
    for run in file.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()) {
        let place = at..at + run.len();
        at = place.end;
        // One letter marks a file only in `I.1` and `O.1`.
        if run[0].is_ascii_alphabetic() && (run.len() > 1 || matches!(names::file_name(stem), "I" | "O")) {
            found = kind_of_word(&name[place.clone()]).map(|kind| (kind, place)).or(found);
        }
    }
    found
}

/// Returns what an input and its answer have in common: the name without the words for either.
fn key(name: &str, word: &Range<usize>) -> String {
    let rest = [&name[..word.start], &name[word.end..]].concat();
    let folders = names::folder(&rest).split('/').filter(|part| part.len() < 2 || kind_of_word(part).is_none());
    let file = names::file_name(&rest);
    let file = file.strip_suffix(".txt").unwrap_or(file).trim_end_matches('.');
    folders.chain([file]).collect::<Vec<_>>().join("/")
}

/// Returns the tests in a problem's folder in the order in which they run, and the files that they take.
pub(super) fn pair<'a>(folder: &'a Folder, setup: &Arc<Setup>, faults: &mut Faults) -> (Vec<Test>, BTreeSet<&'a str>) {
    // Beside `tests/`, a loose `input.txt` is someone's scratch file.
    let area = if folder.under(TESTS).next().is_some() { TESTS } else { "" };
    let mut inputs = Vec::new();
    let mut answers: BTreeMap<String, (usize, &str)> = BTreeMap::new();
    for name in folder.under(area).filter(|name| !name.starts_with("solutions/")) {
        match kind_of(name) {
            Some((FileKind::Input { answer_word }, word)) => inputs.push((name, word, answer_word)),
            Some((FileKind::Answer { rank }, word)) => {
                let best = answers.entry(key(name, &word)).or_insert((rank, name));
                *best = (rank, name).min(*best);
            }
            // Polygon's inputs are bare numbers.
            None if !area.is_empty() && names::file_name(name).bytes().all(|b| b.is_ascii_digit()) => {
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
            None if &file[word.clone()] == "in" && word.end == file.len() => folder.path(file).with_extension("ans"),
            None => {
                let name = [&file[..word.start], answer_word, &file[word.end..]].concat();
                folder.path(file).with_file_name(names::file_name(&name))
            }
        };
        let name = test_name(file, &word);
        paired.extend([file].into_iter().chain(answer));
        let is_saved = names::file_name(names::folder(&name)) == SAVED_TESTS;
        tests.push(Test {
            visibility: visibility_of(&name),
            provenance: if is_saved { Provenance::Added } else { Provenance::Authored },
            answer: answer.map(|answer| folder.files[answer].clone()),
            answer_path: Some(answer_path),
            ..Test::new(name, Input::File(folder.files[file].clone()), folder.path(file), setup)
        });
    }
    for (_, name) in orphans.into_values().filter(|(_, name)| *name != "a.out") {
        faults.push(Diagnostic::new(folder.path(name), reason::answer_without_input()));
    }
    sort(&mut tests);
    for twins in tests.windows(2).filter(|pair| pair[0].name == pair[1].name) {
        faults.push(Diagnostic::new(&twins[1].path, reason::same_test_name(&twins[1].name)));
    }
    (tests, paired)
}

fn test_name(file: &str, word: &Range<usize>) -> String {
    let name = match file[..word.start].strip_suffix('.') {
        Some(stem) => [stem, &file[word.end..]].concat(),
        None => file.to_owned(),
    };
    let name = name.strip_prefix("tests/").or_else(|| name.strip_prefix("test/")).unwrap_or(&name);
    name.strip_suffix(".txt").unwrap_or(name).to_owned()
}

/// Returns who may see a test of this name. A sample's name says nothing but that it is one, and
/// which: `sample_mean_07` is a test of a problem about sample means.
pub(super) fn visibility_of(name: &str) -> Visibility {
    let name = name.to_lowercase();
    let first = name.strip_prefix("data/").unwrap_or(&name).split('/').next().unwrap_or_default();
    let is_filler = |word: &str| {
        word.len() <= 1
            || "in input inputs test tests case cases testcase testcases data txt 입력"
                .split(' ')
                .any(|filler| filler == word)
    };
    let starts = ["samples", "sample", "examples", "example", "예제"];
    let rest = starts.iter().find_map(|word| first.strip_prefix(word));
    let is_sample = rest.is_some_and(|rest| {
        !rest.starts_with(|c: char| c.is_ascii_alphabetic()) && rest.split(|c: char| !c.is_alphabetic()).all(is_filler)
    });
    if is_sample || name.contains(".dummy.") { Visibility::Sample } else { Visibility::Secret }
}

/// Puts the samples first, and then sorts in natural order.
pub(super) fn sort(tests: &mut [Test]) {
    tests.sort_by(|a, b| a.visibility.cmp(&b.visibility).then_with(|| names::natural(&a.name, &b.name)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_says_nothing_else_is_a_samples() {
        let samples =
            "sample/1 samples/big sample-1 sample_2a Sample3 example_input_1 data/sample/x 예제1 예제_입력_2 t.dummy.1";
        let secrets = "sample_mean_07 sample_mean/1 sampler1 sample-size-9 example_graph 예제아님 secret/sample 1";
        for (names, visibility) in [(samples, Visibility::Sample), (secrets, Visibility::Secret)] {
            names.split(' ').for_each(|name| assert_eq!(visibility_of(name), visibility, "{name}"));
        }
    }
}
