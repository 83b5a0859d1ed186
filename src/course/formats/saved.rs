//! The folders that BaekjoonHub and LeetHub save: a README with the statement, and a solution.
//!
//! Several people may have saved one problem. The first README that can be read gives the statement,
//! and every solution that its site accepted in full is a reference.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use super::saved_search::SavedFolder;
use super::testlib;
use crate::cache::Key;
use crate::course::call::{Call, FUNCTION_MEMORY, FUNCTION_TIME};
use crate::course::folder::{Folder, list_folder};
use crate::course::languages::Languages;
use crate::course::layout::id_of_folder;
use crate::course::problem::{Problem, StatedBounds};
use crate::course::rules::{Budget, DoubtfulTests, Rules};
use crate::course::source::{LARGEST_SOURCE, Source};
use crate::course::test::{
    Comparison, Input, Provenance, Setup, Spacing, Test, Tolerance, Visibility,
};
use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message::{self, Message};
use crate::statement::{self, Statement};
use crate::text::localized::Localized;
use crate::text::names;
use crate::text::units::show_size;

/// Each reference is run on every test that somebody fails, so no more than these are taken.
const MAX_REFERENCES: usize = 3;

/// Group 1 is the score, and group 2 the full score if it is stated.
static SCORE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:합계: |채점결과\s+)([\d.]+)(?: / ([\d.]+)|점)").expect("valid")
});

pub fn load(folders: &[SavedFolder], languages: &Languages) -> Result<Problem, Diagnostics> {
    let mut faults = Vec::new();
    for folder in folders {
        match statement_in(folder) {
            Ok(statement) => {
                let mut problem = problem_of(statement, folder);
                add_references(&mut problem, folders, languages);
                return Ok(problem);
            }
            Err(why) => faults.push(Diagnostic::new(&folder.readme, why)),
        }
    }
    faults.truncate(1);
    Err(faults)
}

fn readme_text(folder: &SavedFolder) -> Result<String, Message> {
    let readme = Blob::from(folder.readme.clone());
    if readme.len().is_ok_and(|size| size > LARGEST_SOURCE) {
        return Err(message::file_too_large(show_size(LARGEST_SOURCE)));
    }
    text_file::read(&readme).map_err(|error| message::unreadable(error.0))
}

fn statement_in(folder: &SavedFolder) -> Result<Statement, Message> {
    let text = readme_text(folder)?;
    // Some collections go on to explain their solutions, which is no part of the statement.
    let page = text
        .split("<!-- description:end -->")
        .next()
        .unwrap_or_default();
    let statement = statement::read(page)?;
    if statement.samples.is_empty() {
        return Err(message::readme_has_no_examples());
    }
    Ok(statement)
}

fn problem_of(statement: Statement, folder: &SavedFolder) -> Problem {
    let usual_setup = Arc::new(Setup {
        comparison: Comparison {
            spacing: Spacing::Flow,
            tolerance: statement.tolerance.map(Tolerance::within),
            as_value: statement.function.is_some(),
            ..Comparison::default()
        },
        ..Setup::default()
    });

    let mut tests = Vec::new();
    for (number, sample) in (1..).zip(statement.samples) {
        let input = Input::File(sample.input.into());
        tests.push(Test {
            visibility: Visibility::Sample,
            // Nobody has checked that the example was read rightly.
            provenance: Provenance::Unreviewed,
            answer: Some(sample.answer.into()),
            ..Test::new(
                format!("sample/{number}"),
                input,
                folder.readme.clone(),
                &usual_setup,
            )
        });
    }

    let rules = Rules {
        budget: Budget {
            time: FUNCTION_TIME,
            memory: FUNCTION_MEMORY,
            ..Budget::default()
        },
        language_bonus: false,
        call: statement.function.as_ref().map(Call::as_stated),
        doubtful_tests: DoubtfulTests::AreLeftOut,
        ..Rules::with(testlib::PROTOCOL)
    };
    Problem {
        title: Localized::single(
            folder
                .titles
                .first()
                .map(|title| title.replace('\u{2005}', " ")),
        ),
        statement: Localized::single(Some(statement.text.into())),
        link: Some(folder.link.clone()),
        tests,
        usual_setup,
        stated_bounds: statement
            .function
            .map(|function| StatedBounds::InStatement {
                readme: folder.readme.clone(),
                story: function.story,
                conditions: function.conditions,
            }),
        has_unchecked_samples: true,
        rests_on_members_files: folder.is_a_members,
        ..Problem::new(rules)
    }
}

/// Gives a problem the solutions that the site accepted in full as its references.
pub fn add_references(problem: &mut Problem, folders: &[SavedFolder], languages: &Languages) {
    let mut references = Vec::new();
    let mut seen = HashSet::new();
    for folder in folders.iter().filter(|folder| is_accepted_in_full(folder)) {
        let files = Arc::new(Folder {
            root: folder.path.clone(),
            files: solution_files(folder),
        });
        for (name, content) in &files.files {
            if let Some(language) = languages.of_file(name)
                && (problem.rules.call.is_none() || language.can_be_called())
                && Key::of_content(content).is_ok_and(|key| seen.insert(key))
            {
                references.push((
                    Source::new(&files, name, &language.name),
                    folder.is_a_members,
                ));
            }
        }
    }

    // Python comes first: it needs no compiler, and its integers do not overflow.
    references.sort_by_key(|(source, is_a_members)| (*is_a_members, source.language != "python"));
    for (source, is_a_members) in references.into_iter().take(MAX_REFERENCES) {
        problem.references.push(source);
        problem.rests_on_members_files |= is_a_members;
    }
}

/// Programmers gives part of the score to a solution that is too slow, and BaekjoonHub saves that too.
fn is_accepted_in_full(folder: &SavedFolder) -> bool {
    let Ok(text) = readme_text(folder) else {
        return false;
    };
    match SCORE.captures(&text) {
        Some(score) => &score[1] == score.get(2).map_or("100", |full| full.as_str()),
        None if folder.link.contains("acmicpc") => {
            text.contains("성능 요약") || text.contains("제출 정보")
        }
        None => folder.link.contains("leetcode"),
    }
}

/// Returns the files that are named as the extension names a solution. A member may have added others.
fn solution_files(folder: &SavedFolder) -> BTreeMap<String, Blob> {
    let folder_name = names::of_file(&folder.path);
    let usual_stems = [&folder_name, id_of_folder(&folder_name).1].map(names::letters_of);
    let is_leetcode = folder.link.contains("leetcode");

    let mut files = BTreeMap::new();
    for entry in list_folder(&folder.path) {
        let name = names::of_path(entry.file_name());
        let stem = names::letters_of(names::split_ending(&name).0);
        let is_solution = usual_stems.contains(&stem) || (is_leetcode && stem == "solution");
        if is_solution && entry.file_type().is_ok_and(|kind| kind.is_file()) {
            files.insert(name, entry.path().into());
        }
    }
    files
}

/// Returns a key that covers the statements and the solutions, wherever they lie.
pub fn fingerprint(folders: &[SavedFolder]) -> Option<Key> {
    let mut files = Vec::new();
    for folder in folders {
        files.push((String::new(), folder.readme.clone().into()));
        files.extend(solution_files(folder));
    }
    Key::of_files(&files).ok()
}
