//! What a submission gets besides its input: included files, and a test's arguments and files.

use std::collections::BTreeMap;

use crate::course::folder::Folder;
use crate::course::layout::INCLUDE;
use crate::course::problem::ANY_LANGUAGE;
use crate::error::Diagnostic;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::text::names;

/// The test `1.in` may have its arguments in `1.args`, and its files in the folder `1.files`.
pub const ARGUMENTS_SUFFIX: &str = ".args";
pub const FILES_SUFFIX: &str = ".files";

/// Returns the files of each folder in `include/`, by language. `language_of` gives the language
/// that a folder's name stands for.
pub fn included(
    folder: &Folder,
    language_of: impl Fn(&str) -> Option<String>,
) -> BTreeMap<String, Vec<(String, Blob)>> {
    let mut included: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for (path, content) in folder.files_under(INCLUDE) {
        let Some((subfolder, name)) = path.split_once('/') else {
            continue;
        };
        let language = if subfolder.eq_ignore_ascii_case(ANY_LANGUAGE) {
            Some(ANY_LANGUAGE.to_owned())
        } else {
            language_of(subfolder)
        };
        if let Some(language) = language {
            let files = included.entry(language).or_default();
            files.push((name.to_owned(), content));
        }
    }
    included
}

pub fn is_file_of_test(name: &str) -> bool {
    names::folders_of(name).any(|folder| folder.ends_with(FILES_SUFFIX))
}

/// Returns the files for the working folder of the test whose own files start with `stem`.
pub fn files_of_test(folder: &Folder, stem: &str) -> Vec<(String, Blob)> {
    folder.files_under(&format!("{stem}{FILES_SUFFIX}"))
}

/// Returns the arguments of the test whose own files start with `stem`. They are split as a shell
/// would split them.
pub fn arguments_of_test(folder: &Folder, stem: &str) -> Result<Vec<String>, Diagnostic> {
    let name = format!("{stem}{ARGUMENTS_SUFFIX}");
    let Some(content) = folder.files.get(&name) else {
        return Ok(Vec::new());
    };
    let path = folder.path(&name);
    let line = text_file::read(content).map_err(|error| Diagnostic::unreadable(&path, error))?;
    match shlex::split(&line) {
        Some(words) if !line.contains('\0') => Ok(words),
        _ => Err(Diagnostic::new(path, message::open_quote())),
    }
}
