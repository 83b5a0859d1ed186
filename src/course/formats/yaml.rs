//! Reads the YAML files of other tools' formats.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::error::Diagnostic;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;

/// Reads one file. A file with nothing but comments gives the defaults.
pub fn read<T: DeserializeOwned + Default>(path: &Path, content: &Blob) -> Result<T, Diagnostic> {
    let source = text_file::read(content).map_err(|error| Diagnostic::unreadable(path, error))?;
    serde_saphyr::from_str::<Option<T>>(&source)
        .map(Option::unwrap_or_default)
        .map_err(|error| {
            let message = error.to_string();
            let cause = message
                .lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches("error: ");
            Diagnostic::new(path, message::bad_syntax("YAML", cause))
                .at_line(error.location().map(|place| place.line() as usize))
        })
}
