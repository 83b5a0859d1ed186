//! Supplies `bits/stdc++.h`, which GCC has and Apple's compiler lacks.

const NAME: &str = "bits/stdc++.h";
pub const FILE: &str = ".supplied/bits/stdc++.h";
/// The folder is searched last, so that a compiler's own header is the one used.
pub const FLAGS: [&str; 2] = ["-idirafter", ".supplied"];
pub const CONTENT: &[u8] = include_bytes!("standard_header.h");

/// Returns whether a source may include the header.
pub fn is_named_in(text: &str) -> bool {
    text.contains(NAME)
}
