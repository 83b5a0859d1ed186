//! Opens a problem's `tests.zip`, as if it had been unpacked into `tests/`.

use std::fs::File;

use super::test_files::{is_test_file, is_test_folder};
use crate::course::folder::{Folder, is_debris};
use crate::course::layout::{INCLUDE, SAVED_TESTS, TESTS};
use crate::error::skip::SkipCode;
use crate::error::{Diagnostic, Error};
use crate::files::archive;
use crate::files::archive::Unpacker;
use crate::message;
use crate::text::names;

pub fn is_packed_tests(name: &str) -> bool {
    archive::stem(name).is_some_and(is_test_folder)
}

/// Adds the archive's files to the folder's, unless there are unpacked tests already.
pub fn open(folder: &mut Folder) -> Result<(), Diagnostic> {
    let has_tests = || folder.under("").any(is_authors_test);
    let Some(name) = folder
        .inside("")
        .find(|name| is_packed_tests(name))
        .filter(|_| !has_tests())
        .map(str::to_owned)
    else {
        return Ok(());
    };
    let path = folder.path(&name);
    let file = File::open(&path).map_err(|error| Diagnostic::unreadable(&path, error))?;
    let exclusion = |path: &str| {
        is_debris(names::file_name(path)).then(|| SkipCode::Hidden.because(message::hidden_file()))
    };
    let mut contents = match Unpacker::new(&exclusion).unpack(&name, file) {
        Ok(contents) => contents.map_err(|skip| Diagnostic::new(&path, skip.why))?,
        Err(Error::Machine(why)) => return Err(Diagnostic::new(&path, why)),
        Err(_) => {
            return Err(Diagnostic::unreadable(
                &path,
                std::io::Error::from(std::io::ErrorKind::Interrupted),
            ));
        }
    };
    contents.retain(|_, content| {
        !content
            .as_ref()
            .is_err_and(|skip| skip.code == SkipCode::Hidden)
    });
    // Zipping a folder wraps everything in it.
    let wrapper = format!("{}/", archive::stem(&name).unwrap_or(TESTS));
    for (inner, content) in contents {
        let content = content.map_err(|skip| Diagnostic::new(path.join(&inner), skip.why))?;
        let inner = inner.strip_prefix(&wrapper).unwrap_or(&inner);
        folder
            .files
            .entry(format!("{TESTS}/{inner}"))
            .or_insert(content);
    }
    Ok(())
}

/// Returns whether a file is a test's, and not one that `stress` saved or a sample that `new --from` added.
fn is_authors_test(name: &str) -> bool {
    let is_added = names::file_name(names::folder(name)) == SAVED_TESTS
        || names::folder(name) == "tests/sample";
    is_test_file(name) && !name.starts_with(INCLUDE) && !is_added
}
