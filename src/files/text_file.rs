//! Reads files as people saved them, whatever their encoding and line ends.

use std::io::{self, BufWriter, Write};

use encoding_rs::{EUC_KR, Encoding};

use super::blob::Blob;
use crate::error::IoResult;
use crate::text;

/// Returns a source or settings file as UTF-8 with `\n` line ends.
pub fn read(blob: &Blob) -> IoResult<String> {
    let text = text::decode(&blob.read()?).replace("\r\n", "\n");
    // Lone carriage returns are line ends only in a file that has no others.
    if text.contains('\n') {
        Ok(text)
    } else {
        Ok(text.replace('\r', "\n"))
    }
}

/// Returns a test file without the marks of Windows editors: a byte order mark, UTF-16, CP949 and
/// CRLF. With `adds_final_newline`, a last line that lacks its newline gets one.
pub fn tidy(blob: &Blob, adds_final_newline: bool) -> IoResult<Blob> {
    let mut window = blob.window()?;
    let encoding = encoding_to_convert(window.from(0)?);
    let last_byte = window.byte(window.len().saturating_sub(1))?;
    let needs_newline = adds_final_newline && last_byte.is_some_and(|byte| byte != b'\n');
    if encoding.is_none() && !needs_newline && !has_carriage_return(blob)? {
        return Ok(blob.clone());
    }

    let mut lines = UnixLines {
        out: BufWriter::new(tempfile::tempfile()?),
        last: b'\n',
    };
    let mut decoder = encoding.map(Encoding::new_decoder_with_bom_removal);
    blob.each_chunk(|chunk| match &mut decoder {
        None => lines.push(chunk),
        Some(decoder) => {
            // No byte becomes more than three in UTF-8, so the whole chunk fits.
            let mut text = String::with_capacity(chunk.len() * 3 + 16);
            let _ = decoder.decode_to_string(chunk, &mut text, false);
            lines.push(text.as_bytes())
        }
    })?;
    if lines.last == b'\r' || (adds_final_newline && lines.last != b'\n') {
        lines.push(b"\n")?;
    }
    Blob::from_file(lines.out.into_inner().map_err(io::Error::from)?)
}

/// Returns the encoding of a test that is surely text. Any other test keeps its bytes, since a
/// problem may be about bytes, and a detector names an encoding for anything.
fn encoding_to_convert(head: &[u8]) -> Option<&'static Encoding> {
    let encoding = text::encoding_of(head);
    let has_mark = Encoding::for_bom(head).is_some();
    let is_korean = encoding == EUC_KR && is_whole_korean(&text::decode(head));
    (has_mark || is_korean).then_some(encoding)
}

fn is_whole_korean(head: &str) -> bool {
    // The head may end in the middle of a character.
    let head = head.trim_end_matches(char::REPLACEMENT_CHARACTER);
    head.contains(text::is_hangul) && !head.contains(char::REPLACEMENT_CHARACTER)
}

fn has_carriage_return(blob: &Blob) -> IoResult<bool> {
    let mut window = blob.window()?;
    let mut offset = 0;
    while offset < window.len() {
        let chunk = window.from(offset)?;
        if memchr::memchr(b'\r', chunk).is_some() {
            return Ok(true);
        }
        offset += chunk.len() as u64;
    }
    Ok(false)
}

/// Turns CRLF and lone CR into LF, across chunks.
struct UnixLines<W> {
    out: W,
    last: u8,
}

impl<W: Write> UnixLines<W> {
    fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        for &byte in bytes {
            match (self.last, byte) {
                (b'\r', b'\n') => {}
                (_, b'\r') => self.out.write_all(b"\n")?,
                _ => self.out.write_all(&[byte])?,
            }
            self.last = byte;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn a_test_of_arbitrary_bytes_keeps_them(bytes in prop::collection::vec(14_u8.., 100..400)) {
            let bytes = [b"0", &bytes[..]].concat();
            let tidied = tidy(&Blob::from(bytes.clone()), false).unwrap();
            prop_assert_eq!(&*tidied.read().unwrap(), &bytes[..]);
        }
    }
}
