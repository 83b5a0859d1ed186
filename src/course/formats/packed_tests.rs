//! Opens a problem's `tests.zip`, as if it had been unpacked into `tests/`.

use std::fs::File;
use std::io;
use std::path::Path;

use super::test_files::{is_test_file, is_test_folder};
use crate::course::folder::{Folder, is_debris};
use crate::course::layout::{INCLUDE, SAVED_TESTS, TESTS};
use crate::error::skip::SkipCode;
use crate::error::{Diagnostic, Error};
use crate::files::archive;
use crate::files::archive::{Contents, Unpacker};
use crate::message;
use crate::text::names;

pub fn is_packed_tests(name: &str) -> bool {
    archive::stem(name).is_some_and(is_test_folder)
}

/// Adds the archive's files to the folder's, unless there are unpacked tests already.
pub fn open(folder: &mut Folder) -> Result<(), Diagnostic> {
    let Some(name) = folder.inside("").find(|name| is_packed_tests(name)) else {
        return Ok(());
    };
    if folder.under("").any(is_authors_test) {
        return Ok(());
    }
    let path = folder.path(name);
    let contents = unpack(name, &path)?;
    // Zipping a folder puts that folder's name before every path.
    let wrapper = format!("{}/", archive::stem(name).unwrap_or(TESTS));

    for (entry, content) in contents {
        let content = match content {
            Ok(content) => content,
            Err(skip) if skip.code == SkipCode::Hidden => continue,
            Err(skip) => return Err(Diagnostic::new(path.join(&entry), skip.why)),
        };
        let entry = entry.strip_prefix(&wrapper).unwrap_or(&entry);
        folder
            .files
            .entry(format!("{TESTS}/{entry}"))
            .or_insert(content);
    }
    Ok(())
}

fn unpack(name: &str, path: &Path) -> Result<Contents, Diagnostic> {
    let file = File::open(path).map_err(|error| Diagnostic::unreadable(path, error))?;
    let exclusion = |entry: &str| {
        is_debris(names::file_name(entry)).then(|| SkipCode::Hidden.because(message::hidden_file()))
    };
    match Unpacker::new(&exclusion).unpack(name, file) {
        Ok(contents) => contents.map_err(|skip| Diagnostic::new(path, skip.why)),
        Err(Error::Machine(why)) => Err(Diagnostic::new(path, why)),
        Err(_) => {
            let interrupted = io::Error::from(io::ErrorKind::Interrupted);
            Err(Diagnostic::unreadable(path, interrupted))
        }
    }
}

/// Returns whether a file belongs to a test that the author put there. That excludes the tests that
/// `stress` saved, and the samples that `new --from` added.
fn is_authors_test(name: &str) -> bool {
    let is_added = names::file_name(names::folder(name)) == SAVED_TESTS
        || names::folder(name) == "tests/sample";
    is_test_file(name) && !name.starts_with(INCLUDE) && !is_added
}
