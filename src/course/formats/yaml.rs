//! Reads the YAML files of other tools' formats.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::course::folder::Folder;
use crate::error::Diagnostic;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;

/// Reads one file. A file with nothing but comments gives the defaults.
pub fn read<T: DeserializeOwned + Default>(path: &Path, content: &Blob) -> Result<T, Diagnostic> {
    let source = text_file::read(content).map_err(|error| Diagnostic::unreadable(path, error))?;
    match serde_saphyr::from_str::<Option<T>>(&source) {
        Ok(value) => Ok(value.unwrap_or_default()),
        Err(error) => {
            let report = error.to_string();
            let first_line = report.lines().next().unwrap_or_default();
            let why = message::bad_syntax("YAML", first_line.trim_start_matches("error: "));
            let line = error.location().map(|location| location.line() as usize);
            Err(Diagnostic::new(path, why).at_line(line))
        }
    }
}

/// Reads the file `name` of a folder. A missing file gives the defaults.
pub fn read_or_default<T: DeserializeOwned + Default>(
    folder: &Folder,
    name: &str,
) -> Result<T, Diagnostic> {
    match folder.files.get(name) {
        Some(content) => read(&folder.path(name), content),
        None => Ok(T::default()),
    }
}
