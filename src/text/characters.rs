//! Classifies characters, and finds words in a text.

/// Returns whether a byte counts as white space when outputs are compared.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn is_hangul(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

/// Returns whether `text` contains any of `parts`, which is a list separated by spaces.
pub fn has_any(text: &str, parts: &str) -> bool {
    parts.split_whitespace().any(|part| text.contains(part))
}

/// Returns the runs of letters, digits and underscores in a source.
pub fn identifiers(source: &str) -> impl DoubleEndedIterator<Item = &str> {
    source.split(|c: char| !c.is_alphanumeric() && c != '_')
}
