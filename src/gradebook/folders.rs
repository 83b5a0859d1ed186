//! Takes this machine's folders out of what is to be sent to somebody else.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::book::Gradebook;
use crate::text::names;

/// Returns a compiler's, a runtime's or our own words, with only the last part of each absolute path.
pub fn without_paths(text: &str) -> String {
    static FOLDERS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)(?:(^|[\s"'`(\[=:,])|…)/+(?:[^\s/"'`*\\]+/)+"#).expect("valid")
    });
    FOLDERS.replace_all(text, "$1…/").into_owned()
}

/// Returns the same gradebook with its absolute paths shortened.
pub fn without_folders(book: &Gradebook) -> Gradebook {
    let mut book = book.clone();
    let shorten = |path: &mut String| {
        let folder = names::file_name(names::folder(path));
        *path = if path.starts_with('/') {
            format!("…/{folder}/{}", names::file_name(path))
        } else {
            path.clone()
        };
    };
    let grades = book
        .assignment
        .iter_mut()
        .flat_map(|assignment| &mut assignment.grades);
    grades
        .flat_map(|grade| &mut grade.problems)
        .filter_map(|part| part.path.as_mut())
        .for_each(shorten);
    book.results
        .iter_mut()
        .flat_map(|graded| graded.files.iter_mut().chain([&mut graded.path]))
        .for_each(shorten);
    book.skipped
        .iter_mut()
        .map(|file| &mut file.path)
        .for_each(shorten);
    for fault in book.errors.iter_mut().chain(&mut book.warnings) {
        let mut path = names::of_path(&fault.path);
        shorten(&mut path);
        (fault.path, fault.why) = (
            path.into(),
            fault.why.with_texts(&mut |_, text| without_paths(text)),
        );
    }
    book
}
