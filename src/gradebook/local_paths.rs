//! Takes this machine's folders out of what is sent to somebody else.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::book::Gradebook;
use crate::text::names;

/// Shortens each absolute path in a compiler's, a runtime's or our own message to its last part.
pub fn shorten_paths_in(text: &str) -> String {
    static FOLDERS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)(?:(^|[\s"'`(\[=:,])|…)/+(?:[^\s/"'`*\\]+/)+"#).expect("valid")
    });
    FOLDERS.replace_all(text, "$1…/").into_owned()
}

/// Returns a copy of a gradebook with its absolute paths shortened.
pub fn with_short_paths(book: &Gradebook) -> Gradebook {
    let mut book = book.clone();
    // The doubts and the questions are about other members' files too.
    book.doubts.clear();
    if let Some(assignment) = &mut book.assignment {
        assignment.questions.clear();
        for grade in &mut assignment.grades {
            for part in &mut grade.problems {
                part.path = part.path.as_deref().map(short_path);
            }
        }
    }
    for result in &mut book.results {
        result.path = short_path(&result.path);
        for path in &mut result.files {
            *path = short_path(path);
        }
    }
    for file in &mut book.skipped {
        file.path = short_path(&file.path);
    }
    for diagnostic in book.errors.iter_mut().chain(&mut book.warnings) {
        diagnostic.path = short_path(&names::of_path(&diagnostic.path)).into();
        diagnostic.why = diagnostic
            .why
            .with_texts(&mut |_, text| shorten_paths_in(text));
    }
    book
}

/// Keeps only the last folder of an absolute path: `/home/kim/hw/a.py` becomes `…/hw/a.py`.
fn short_path(path: &str) -> String {
    if !path.starts_with('/') {
        return path.to_owned();
    }
    let folder = names::file_name(names::folder(path));
    format!("…/{folder}/{}", names::file_name(path))
}
