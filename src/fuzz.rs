//! The fuzz targets, which give any bytes to each reader of users' files.
//!
//! `.ci/fuzz` builds the binary with `--cfg fuzzing` and runs them. Each starts from the files in
//! `tests/fuzz/NAME/`, and an input that once made it fail belongs there too.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::bounds::ArgumentBounds;
use crate::class::roster::Roster;
use crate::course::language::Family;
use crate::course::settings::Settings;
use crate::course::{Comparison, Course, Spacing};
use crate::discovery::{ClassFacts, Selection, discover};
use crate::error::Error;
use crate::files::archive::Unpacker;
use crate::files::blob::Blob;
use crate::inputs::arguments::seeded_input;
use crate::source::{COutline, JavaOutline, Passages, SourceShape};
use crate::{gradebook, judge, report, statement, text};

/// A target may refuse its input. It must not panic, hang or fill the memory.
type FuzzTarget = fn(&[u8]);

const TARGETS: [(&str, FuzzTarget); 11] = [
    ("archive", archive),
    ("bounds", bounds),
    ("class_list", class_list),
    ("comparison", comparison),
    ("paste", paste),
    ("paths", paths),
    ("problem", problem),
    ("report", saved_report),
    ("saved_readme", saved_readme),
    ("settings", settings),
    ("source", source),
];

/// Runs the target that `BANRYE_FUZZ` names.
#[cfg(fuzzing)]
pub fn run(bytes: &[u8]) {
    let wanted = std::env::var("BANRYE_FUZZ").expect("BANRYE_FUZZ names a target");
    let target = TARGETS.iter().find(|(name, _)| *name == wanted);
    target.expect("the target exists").1(bytes);
}

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, content) in files {
        let path = folder.path().join(name);
        // The file system refuses some names, and no user has such a file.
        let _ = fs::create_dir_all(path.parent().expect("a parent"));
        let _ = fs::write(path, content);
    }
    folder
}

fn open_course(folder: &TempDir) -> Course {
    Course::open(folder.path(), &[], |_, _| Err(Error::Interrupted)).expect("it has no settings")
}

fn archive(bytes: &[u8]) {
    let folder = folder_with(&[("archive", bytes)]);
    for name in ["a.zip", "a.7z", "a.tar", "a.tgz"] {
        let file = File::open(folder.path().join("archive")).expect("it was written");
        let _ = Unpacker::new(&|_| None).unpack(name, file);
    }
}

/// Reads the text as a statement's conditions, and as a file of bounds.
fn bounds(bytes: &[u8]) {
    let text = text::decode(bytes);
    let names = ["a", "n", "s", "e"].map(str::to_owned);
    let examples = [vec![
        json!([1, 2, 3]),
        json!(3),
        json!("ab"),
        json!([[1, 2], [2, 3]]),
    ]];
    let lines: Vec<String> = text.lines().map(str::to_owned).collect();

    let stated = ArgumentBounds::of_statement(&names, &examples, &lines, &lines);
    let typed = ArgumentBounds::of_file(&names, &examples, &text).ok();
    for bounds in stated.iter().chain(&typed) {
        check_made_input(bounds);
    }
}

fn check_made_input(bounds: &ArgumentBounds) {
    if let Some(input) = seeded_input(bounds, 1) {
        assert_eq!(bounds.objection_to(&input), None, "{input}");
    }
}

fn class_list(bytes: &[u8]) {
    if let Ok(roster) = Roster::read(Path::new("class"), bytes) {
        let _ = roster.column_for("hw1");
    }
}

/// Compares the two halves of the input, and each half with itself.
fn comparison(bytes: &[u8]) {
    let (answer, output) = bytes.split_at(bytes.len() / 2);
    let answer = Blob::from(answer.to_vec());
    let output = Blob::from(output.to_vec());
    for spacing in [
        Spacing::Lines,
        Spacing::Flow,
        Spacing::Tokens,
        Spacing::Exact,
        Spacing::Ending,
    ] {
        let rule = Comparison {
            spacing,
            ..Comparison::default()
        };
        let differs = |other| {
            judge::first_difference(&answer, other, &rule)
                .expect("it is in memory")
                .is_some()
        };
        differs(&output);
        assert!(!differs(&answer), "an answer differs from itself");
    }
}

fn paste(bytes: &[u8]) {
    let _ = statement::read(&text::decode(bytes));
}

/// Takes each line for the path of a program in a repository.
fn paths(bytes: &[u8]) {
    let text = text::decode(bytes);
    let is_inside =
        |path: &&str| !path.starts_with('/') && !path.contains("..") && !path.contains("toml");
    let paths: HashSet<&str> = text
        .lines()
        .filter(is_inside)
        .filter(|path| !path.is_empty())
        .collect();
    let files: Vec<_> = paths
        .iter()
        .map(|&path| (path, &b"print(input())\n"[..]))
        .collect();
    let folder = folder_with(&files);
    let _ = discover(
        &open_course(&folder),
        &Selection::default(),
        ClassFacts::default(),
    );
}

fn problem(bytes: &[u8]) {
    let folder = folder_with(&[
        ("problems/native/problem.toml", bytes),
        ("problems/native/tests/sample/1.in", b"[1]\n"),
        ("problems/native/tests/sample/1.ans", b"1\n"),
        ("problems/kattis/problem.yaml", bytes),
        ("problems/polygon/problem.xml", bytes),
    ]);
    let course = open_course(&folder);
    for id in course.library.own_ids() {
        let _ = course.load(id);
    }
}

fn saved_readme(bytes: &[u8]) {
    let folder = folder_with(&[
        ("ant/프로그래머스/1/77001. 꿀단지/README.md", bytes),
        ("ant/0042-honey-jars/README.md", bytes),
    ]);
    let course = open_course(&folder);
    for id in ["programmers/77001", "leetcode/42"] {
        if let Ok(problem) = course.load(id)
            && let Some(bounds) = &problem.bounds
        {
            check_made_input(bounds);
        }
    }
}

fn saved_report(bytes: &[u8]) {
    let folder = folder_with(&[("report.json", bytes)]);
    if let Ok(book) = gradebook::saved::read(&folder.path().join("report.json")) {
        report::html::page(&book);
        report::csv::sheet(&book);
        report::markdown::document(&book, usize::MAX);
    }
}

fn settings(bytes: &[u8]) {
    let _ = Settings::read(folder_with(&[("banrye.toml", bytes)]).path());
}

fn source(bytes: &[u8]) {
    let text = text::decode(bytes);
    for family in [
        Family::C,
        Family::Java,
        Family::Javascript,
        Family::Python,
        Family::Rust,
    ] {
        SourceShape::of(&text, family);
        Passages::of(&text, family);
    }
    COutline::of(&text);
    JavaOutline::of(&text);
}

#[test]
fn no_target_fails_on_the_inputs_that_it_starts_from() {
    let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz");
    for (name, target) in TARGETS {
        let files: Vec<_> = fs::read_dir(seeds.join(name)).unwrap().collect();
        assert!(!files.is_empty(), "{name}");
        for file in files {
            target(&fs::read(file.unwrap().path()).unwrap());
        }
    }
}
