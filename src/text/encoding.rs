//! Turns bytes into text.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes by byte order mark, else as UTF-8, else as CP949.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = marked_encoding(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    let (text, damaged) = encoding.decode_without_bom_handling(bytes);
    if !damaged || encoding != UTF_8 || mark > 0 {
        return text;
    }
    // A file edited under both encodings is mostly one of them; take the one that loses less.
    let korean = EUC_KR.decode_without_bom_handling(bytes).0;
    let lost = |text: &str| text.matches('\u{fffd}').count();
    if lost(&korean) < lost(&text) {
        korean
    } else {
        text
    }
}

/// Returns whether the bytes leave no doubt of their encoding, by a mark or by being valid UTF-8.
pub fn states_its_encoding(bytes: &[u8]) -> bool {
    marked_encoding(bytes).is_some() || str::from_utf8(bytes).is_ok()
}

/// Returns the encoding that the first bytes give away, and the length of its mark.
fn marked_encoding(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    Encoding::for_bom(bytes).or(match bytes {
        [1..=127, 0, 1..=127, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=127, 0, 1..=127, ..] => Some((UTF_16BE, 0)),
        _ => None,
    })
}
