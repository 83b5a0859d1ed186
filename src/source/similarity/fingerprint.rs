//! Tells whether two programs are the same apart from their comments, spacing and names.

use super::without_names::anonymize;
use crate::cache::Key;
use crate::course::Source;
use crate::course::language::Family;
use crate::source::imports::source_files::code_in;

/// Returns a key that is equal for such programs, whatever their files are called.
pub fn fingerprint(source: &Source, family: Family) -> Key {
    fingerprint_and_length(source, family).0
}

/// Returns the fingerprint, unless the program is so short that anybody might write it alike.
pub fn likeness(source: &Source, family: Family) -> Option<Key> {
    let min_tokens = match family {
        // Reading the input takes more words in these two.
        Family::Java | Family::Csharp => 200,
        _ => 120,
    };
    let (key, token_count) = fingerprint_and_length(source, family);
    (token_count >= min_tokens).then_some(key)
}

fn fingerprint_and_length(source: &Source, family: Family) -> (Key, usize) {
    let mut hashes = Vec::new();
    let mut token_count = 0;
    for content in source.folder.files.values() {
        match code_in(content) {
            Some(code) => {
                let tokens = anonymize(&code, family);
                token_count += tokens.len();
                hashes.push(Key::of(&tokens).name());
            }
            None => hashes.extend(Key::of_content(content).map(Key::name)),
        }
    }
    hashes.sort();
    (Key::of(&hashes), token_count)
}
