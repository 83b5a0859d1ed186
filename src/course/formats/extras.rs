//! What a problem gives a submission besides its input: included files, and a test's arguments and files.

use std::collections::BTreeMap;

use crate::course::folder::Folder;
use crate::course::layout::INCLUDE;
use crate::course::problem::ANY_LANGUAGE;
use crate::error::Diagnostic;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;

pub const ARGUMENTS: &str = ".args";
pub const FILES: &str = ".files/";

/// Returns the files of each folder in `include/`, by the language that `language_of` makes of its name.
pub fn included(
    folder: &Folder,
    language_of: impl Fn(&str) -> Option<String>,
) -> BTreeMap<String, Vec<(String, Blob)>> {
    let mut included: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for (path, content) in folder.files_under(INCLUDE) {
        let Some((place, name)) = path.split_once('/') else {
            continue;
        };
        let language = if place.eq_ignore_ascii_case(ANY_LANGUAGE) {
            Some(ANY_LANGUAGE.to_owned())
        } else {
            language_of(place)
        };
        language.into_iter().for_each(|language| {
            included
                .entry(language)
                .or_default()
                .push((name.to_owned(), content.clone()))
        });
    }
    included
}

pub fn is_file_of_test(name: &str) -> bool {
    name.contains(FILES)
}

/// Returns the files for the working folder of the test whose own files start with `stem`.
pub fn files_of_test(folder: &Folder, stem: &str) -> Vec<(String, Blob)> {
    folder.files_under(&format!("{stem}{}", FILES.trim_end_matches('/')))
}

/// Returns the arguments of the test whose own files start with `stem`, split as a shell would split them.
pub fn arguments_of_test(folder: &Folder, stem: &str) -> Result<Vec<String>, Diagnostic> {
    let name = format!("{stem}{ARGUMENTS}");
    let Some(content) = folder.files.get(&name) else {
        return Ok(Vec::new());
    };
    let line = text_file::read(content)
        .map_err(|error| Diagnostic::unreadable(folder.path(&name), error))?;
    let words = shlex::split(&line).filter(|_| !line.contains('\0'));
    words.ok_or_else(|| Diagnostic::new(folder.path(&name), message::open_quote()))
}
