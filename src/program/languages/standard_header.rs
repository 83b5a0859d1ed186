//! Supplies `bits/stdc++.h`, which GCC has and Apple's compiler lacks.

use crate::course::language::Language;
use crate::files::blob::Blob;

const NAME: &str = "bits/stdc++.h";
pub const FILE: &str = ".supplied/bits/stdc++.h";
/// The folder is searched last, so that a compiler's own header is the one used.
pub const FLAGS: [&str; 2] = ["-idirafter", ".supplied"];

/// Returns the header with its name in a build, if one of the build's `sources` may include it.
pub fn wanted_by(
    language: &Language,
    mut sources: impl Iterator<Item = String>,
) -> Option<(String, Blob)> {
    (language.is_cpp() && sources.any(|text| text.contains(NAME))).then(|| {
        (
            FILE.to_owned(),
            Blob::Embedded(include_bytes!("standard_header.h")),
        )
    })
}
