//! Pairs inputs with answers, under the names that judges and tools give them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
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
const INPUT_WORDS: [(&str, &str); 6] = [
    ("in", "out"),
    ("input", "output"),
    ("inputs", "outputs"),
    ("inp", "out"),
    ("stdin", "stdout"),
    ("i", "O"),
];
/// The words that mark an answer. If a test has two answers, the one with the earlier word wins.
const ANSWER_WORDS: [&str; 12] = [
    "ans", "answer", "expected", "out", "output", "o", "a", "answers", "outputs", "oup", "stdout",
    "sol",
];
/// A file with one of the answer words from this index on may be something else, so it is no
/// mistake if it has no input.
const FIRST_AMBIGUOUS_RANK: usize = 7;
const TEST_FOLDERS: [&str; 12] = [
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
    Input {
        /// The word that replaces the input's word in the name of a new answer.
        answer_word: &'static str,
    },
    Answer {
        /// The index of its word among the answer words.
        rank: usize,
    },
}

/// The word in a file's path that tells what the file is, such as `in` in `tests/1.in`.
struct Marker {
    kind: FileKind,
    span: Range<usize>,
}

struct InputFile<'a> {
    path: &'a str,
    /// Where its marker is in the path.
    marker: Range<usize>,
    answer_word: &'static str,
}

/// Of two answers to one input, the smaller wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct AnswerFile<'a> {
    rank: usize,
    path: &'a str,
}

pub fn is_test_folder(name: &str) -> bool {
    TEST_FOLDERS.contains(&name.to_lowercase().as_str())
}

/// Returns whether the folder at `path` holds one test, like `test1/input.txt` or `01/input.txt`.
pub fn is_case_folder(name: &str, path: &Path) -> bool {
    const CASE_WORDS: [&str; 6] = ["test", "case", "testcase", "tc", "sample", "example"];

    let word = name
        .trim_end_matches(|c: char| !c.is_alphabetic())
        .to_lowercase();
    let is_numbered_case = name.ends_with(|c: char| c.is_ascii_digit())
        && (CASE_WORDS.contains(&word.as_str()) || name.len() <= 2);
    let has_file = |name: &&str| path.join(name).is_file();
    is_numbered_case
        && ["input.txt", "in.txt", "input", "in"].iter().any(has_file)
        && ![PROBLEM_SETTINGS, STATEMENT].iter().any(has_file)
}

pub fn is_test_file(path: &str) -> bool {
    marker_in_file_name(path).is_some()
}

fn kind_of_word(word: &str) -> Option<FileKind> {
    for (input_word, answer_word) in INPUT_WORDS {
        if input_word.eq_ignore_ascii_case(word) {
            return Some(FileKind::Input { answer_word });
        }
    }
    let rank = ANSWER_WORDS
        .iter()
        .position(|answer_word| answer_word.eq_ignore_ascii_case(word))?;
    Some(FileKind::Answer { rank })
}

/// Finds the marker of a file such as `1.in` or `input_1.txt`.
fn marker_in_file_name(path: &str) -> Option<Marker> {
    let (stem, extension) = names::split_ending(path);
    // An extension of one letter marks a file only after a number, as in `01.a`.
    let may_mark = extension.len() > 1 || stem.ends_with(|c: char| c.is_ascii_digit());
    if may_mark && let Some(kind) = kind_of_word(extension) {
        let span = stem.len() + 1..path.len();
        return Some(Marker { kind, span });
    }

    let is_data = matches!(extension.to_lowercase().as_str(), "" | "txt" | "dat")
        || extension.starts_with(|c: char| c.is_ascii_digit());
    if !is_data {
        return None;
    }
    // A word of one letter marks a file only in `I.1` and `O.1`.
    let allows_one_letter = matches!(names::file_name(stem), "I" | "O");

    let mut last_marker: Option<Marker> = None;
    for span in words_of_file_name(path) {
        if span.len() == 1 && !allows_one_letter {
            continue;
        }
        let Some(kind) = kind_of_word(&path[span.clone()]) else {
            continue;
        };
        // The two words of `expected_output` count as one.
        if let Some(previous) = &mut last_marker
            && matches!(
                (previous.kind, kind),
                (FileKind::Answer { .. }, FileKind::Answer { .. })
            )
            && previous.span.end + 1 == span.start
        {
            previous.span.end = span.end;
        } else {
            last_marker = Some(Marker { kind, span });
        }
    }
    last_marker
}

/// Returns where in `path` each run of ASCII letters of its file name is.
fn words_of_file_name(path: &str) -> Vec<Range<usize>> {
    let file_name = names::file_name(path).as_bytes();
    let mut words = Vec::new();
    let mut start = path.len() - file_name.len();
    for run in file_name.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()) {
        if run[0].is_ascii_alphabetic() {
            words.push(start..start + run.len());
        }
        start += run.len();
    }
    words
}

/// Finds the marker of a file such as `in/1.txt`, which is the name of its folder.
fn marker_in_folder_name(path: &str) -> Option<Marker> {
    let folder = names::folder(path);
    let word = names::file_name(folder);
    let is_data = matches!(names::split_ending(path).1, "txt" | "dat" | "")
        && !names::file_name(path).to_lowercase().starts_with("readme");
    if !is_data || word.len() <= 1 {
        return None;
    }
    Some(Marker {
        kind: kind_of_word(word)?,
        span: folder.len() - word.len()..folder.len(),
    })
}

/// Returns what an input and its answer have in common: the path without the words for either.
fn pairing_key(path: &str, marker: &Range<usize>) -> String {
    let unmarked = [&path[..marker.start], &path[marker.end..]].concat();
    let is_marker = |folder: &str| folder.len() > 1 && kind_of_word(folder).is_some();
    let mut parts: Vec<_> = names::folder(&unmarked)
        .split('/')
        .filter(|folder| !folder.is_empty() && !is_marker(folder))
        .collect();

    let file_name = names::file_name(&unmarked);
    let stem = file_name.strip_suffix(".txt").unwrap_or(file_name);
    parts.push(stem.trim_end_matches('.'));
    parts.join("/")
}

/// Returns the tests in a problem's folder in the order in which they run, and the names of the
/// files that they use.
pub(super) fn find_tests<'a>(
    folder: &'a Folder,
    setup: &Arc<Setup>,
    faults: &mut Diagnostics,
) -> (Vec<Test>, BTreeSet<&'a str>) {
    // Beside `tests/`, a loose `input.txt` is someone's scratch file.
    let area = if folder.has_files_under(TESTS) {
        TESTS
    } else {
        ""
    };
    let (inputs, answers) = inputs_and_answers(folder, area);
    let mut maker = TestMaker {
        folder,
        usual_setup: setup,
        used_files: BTreeSet::new(),
        faults,
    };

    let mut tests = Vec::new();
    let mut unpaired_answers = answers.clone();
    for input in inputs {
        let key = pairing_key(input.path, &input.marker);
        unpaired_answers.remove(&key);
        let answer = answers.get(&key).map(|answer| answer.path);
        tests.push(maker.test_of_input(&input, answer));
    }
    for answer in unpaired_answers.into_values() {
        if let Some(test) = maker.test_without_input(answer, area) {
            tests.push(test);
        }
    }
    let used_files = maker.used_files;

    sort(&mut tests);
    for [previous, test] in tests.array_windows() {
        if previous.name == test.name {
            faults.push(Diagnostic::new(
                &test.path,
                message::same_test_name(&test.name),
            ));
        }
    }
    (tests, used_files)
}

/// Returns the inputs under `area`, and the best answer for each pairing key.
fn inputs_and_answers<'a>(
    folder: &'a Folder,
    area: &str,
) -> (Vec<InputFile<'a>>, BTreeMap<String, AnswerFile<'a>>) {
    let mut inputs = Vec::new();
    let mut answers: BTreeMap<String, AnswerFile> = BTreeMap::new();
    for path in folder.under(area) {
        let is_extra = extras::is_file_of_test(path) || path.ends_with(extras::ARGUMENTS_SUFFIX);
        if is_extra || is_solution_code(path) {
            continue;
        }

        let Some(marker) = marker_in_file_name(path).or_else(|| marker_in_folder_name(path)) else {
            // Polygon's inputs are bare numbers.
            let is_number = names::file_name(path).bytes().all(|b| b.is_ascii_digit());
            if is_number && area == TESTS {
                inputs.push(InputFile {
                    path,
                    marker: path.len()..path.len(),
                    answer_word: ".a",
                });
            }
            continue;
        };
        match marker.kind {
            FileKind::Input { answer_word } => inputs.push(InputFile {
                path,
                marker: marker.span,
                answer_word,
            }),
            FileKind::Answer { rank } => {
                let answer = AnswerFile { rank, path };
                let best = answers
                    .entry(pairing_key(path, &marker.span))
                    .or_insert(answer);
                *best = answer.min(*best);
            }
        }
    }
    (inputs, answers)
}

impl InputFile<'_> {
    fn is_marked_by_folder(&self) -> bool {
        self.marker.end <= names::folder(self.path).len()
    }

    /// Returns the name of its test: `a/1` for `tests/a/1.in`, and `1` for `tests/in/1.txt`.
    fn test_name(&self) -> String {
        let before = &self.path[..self.marker.start];
        let after = &self.path[self.marker.end..];
        let path = if self.is_marked_by_folder() {
            [before, &after[1..]].concat()
        } else if let Some(stem) = before.strip_suffix('.') {
            [stem, after].concat()
        } else {
            self.path.to_owned()
        };

        let name = path
            .strip_prefix("tests/")
            .or_else(|| path.strip_prefix("test/"))
            .unwrap_or(&path);
        name.strip_suffix(".txt").unwrap_or(name).to_owned()
    }

    /// Returns where its answer is to be written, if it has none yet.
    fn new_answer_path(&self, folder: &Folder) -> PathBuf {
        let before = &self.path[..self.marker.start];
        let after = &self.path[self.marker.end..];
        if &self.path[self.marker.start..] == "in" && after.is_empty() {
            return folder.path(self.path).with_extension("ans");
        }

        let answer = [before, self.answer_word, after].concat();
        if self.is_marked_by_folder() {
            folder.root.join(answer)
        } else {
            folder
                .path(self.path)
                .with_file_name(names::file_name(&answer))
        }
    }
}

/// Makes tests of a folder's files, and records the files that they use.
struct TestMaker<'a, 'b> {
    folder: &'a Folder,
    usual_setup: &'b Arc<Setup>,
    used_files: BTreeSet<&'a str>,
    faults: &'b mut Diagnostics,
}

impl<'a> TestMaker<'a, '_> {
    fn test_of_input(&mut self, input: &InputFile<'a>, answer: Option<&'a str>) -> Test {
        let folder = self.folder;
        let name = input.test_name();
        let setup = self
            .setup_with_extras(&format!("{TESTS}/{name}"))
            .or_else(|| self.setup_with_extras(names::split_ending(input.path).0))
            .unwrap_or_else(|| Arc::clone(self.usual_setup));

        let content = &folder.files[input.path];
        let path = folder.path(input.path);
        let mut test = Test::new(name, Input::File(content.clone()), path, &setup);
        self.used_files.insert(input.path);
        test.visibility = visibility_of(&test.name);
        if names::file_name(names::folder(&test.name)) == SAVED_TESTS {
            test.provenance = Provenance::Added;
        }

        if let Some(answer) = answer {
            self.used_files.insert(answer);
            test.answer = Some(folder.files[answer].clone());
        }
        // What lies in an archive cannot be rewritten.
        if !matches!(content, Blob::Anonymous(..)) {
            test.answer_path = Some(match answer {
                Some(answer) => folder.path(answer),
                None => input.new_answer_path(folder),
            });
        }
        test
    }

    /// Returns the test of an answer that has no input. That is a mistake, unless the program gets
    /// arguments or files, and so may have nothing to read.
    fn test_without_input(&mut self, answer: AnswerFile<'a>, area: &str) -> Option<Test> {
        // This is a compiler's output.
        if answer.path == "a.out" {
            return None;
        }
        let path = self.folder.path(answer.path);
        let (stem, _) = names::split_ending(answer.path);
        let Some(setup) = self.setup_with_extras(stem) else {
            if answer.rank < FIRST_AMBIGUOUS_RANK && is_test_file(answer.path) {
                let why = message::answer_without_input();
                self.faults.push(Diagnostic::new(path, why));
            }
            return None;
        };

        self.used_files.insert(answer.path);
        let name = names::below(stem, area).unwrap_or(stem).to_owned();
        Some(Test {
            visibility: visibility_of(&name),
            answer: Some(self.folder.files[answer.path].clone()),
            answer_path: Some(path.clone()),
            ..Test::new(name, Input::File(Blob::default()), path, &setup)
        })
    }

    /// Returns a set-up with the arguments in `STEM.args` and the files in `STEM.files/`, if either
    /// exists.
    fn setup_with_extras(&mut self, stem: &str) -> Option<Arc<Setup>> {
        let folder = self.folder;
        let files_folder = format!("{stem}{}", extras::FILES_SUFFIX);
        let arguments_file = format!("{stem}{}", extras::ARGUMENTS_SUFFIX);
        let mut extra_files: Vec<&str> = folder.under(&files_folder).collect();
        if let Some((name, _)) = folder.files.get_key_value(&arguments_file) {
            extra_files.push(name);
        }
        if extra_files.is_empty() {
            return None;
        }
        self.used_files.extend(extra_files);

        let arguments = extras::arguments_of_test(folder, stem).unwrap_or_else(|fault| {
            self.faults.push(fault);
            Vec::new()
        });
        Some(Arc::new(Setup {
            arguments,
            files: extras::files_of_test(folder, stem),
            ..Setup::clone(self.usual_setup)
        }))
    }
}

/// Returns who may see a test of this name.
pub(super) fn visibility_of(name: &str) -> Visibility {
    let name = name.to_lowercase();
    let in_data = name.strip_prefix("data/").unwrap_or(&name);
    let first_part = in_data.split('/').next().unwrap_or_default();
    if is_sample_name(first_part) || name.contains(".dummy.") {
        Visibility::Sample
    } else {
        Visibility::Secret
    }
}

/// A sample's name says only that it is a sample, and which one. So `sample_mean_07` is none: it is
/// a test of a problem about sample means.
fn is_sample_name(name: &str) -> bool {
    const PREFIXES: [&str; 5] = ["samples", "sample", "examples", "example", "예제"];
    const FILLER_WORDS: &str =
        "in input inputs test tests case cases testcase testcases data txt 입력";

    let Some(rest) = PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)) else {
        return false;
    };
    let is_filler =
        |word: &str| word.len() <= 1 || FILLER_WORDS.split(' ').any(|filler| filler == word);
    !rest.starts_with(|c: char| c.is_ascii_alphabetic())
        && rest.split(|c: char| !c.is_alphabetic()).all(is_filler)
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
        let samples = "sample/1 samples/big sample-1 sample_2a Sample3 example_input_1 \
            data/sample/x 예제1 예제_입력_2 t.dummy.1";
        for name in samples.split(' ') {
            assert_eq!(visibility_of(name), Visibility::Sample, "{name}");
        }

        let secrets = "sample_mean_07 sample_mean/1 sampler1 sample-size-9 example_graph \
            예제아님 secret/sample 1";
        for name in secrets.split(' ') {
            assert_eq!(visibility_of(name), Visibility::Secret, "{name}");
        }
    }
}
