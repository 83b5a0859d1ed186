//! Turns the bytes that people saved into text. No other code guesses an encoding.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Where the bytes fit several encodings, the detector prefers this country's, which is CP949.
const COUNTRY: &[u8] = b"kr";

/// Returns the text of a file or a name, without any byte order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode_with_bom_removal(bytes).0
}

/// Returns the encoding of a text, of which `bytes` may be only the start.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    // The detector gives this answer too, but reads Hangul at only a few megabytes a second.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    detector.guess(Some(COUNTRY), Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_text_reads_the_same_in_its_countrys_encoding() {
        for (encoding, text) in [
            (UTF_8, "print('정답')"),
            (EUC_KR, "print('예')"),
            (EUC_KR, "똠"),
            (EUC_KR, "20261234_개미.py"),
            (WINDOWS_1252, "print('Größe für')"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn the_start_of_a_text_has_the_encoding_of_the_whole() {
        for encoding in [UTF_8, EUC_KR] {
            let bytes = encoding.encode("정답을 출력한다").0;
            for length in 4..bytes.len() {
                assert_eq!(encoding_of(&bytes[..length]), encoding, "{length}");
            }
        }
    }
}
