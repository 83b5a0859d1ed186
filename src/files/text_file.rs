//! Reads text as people saved it.

use std::io::{self, BufWriter, Write};

use encoding_rs::{EUC_KR, Encoding};

use super::blob::Blob;
use crate::error::IoResult;
use crate::text::{decode, is_hangul};

/// Returns a source or settings file as UTF-8 with `\n` line ends.
pub fn read(blob: &Blob) -> IoResult<String> {
    let text = decode(&blob.read()?).replace("\r\n", "\n");
    // Lone carriage returns are line ends only in a file that has no others.
    Ok(if text.contains('\n') {
        text
    } else {
        text.replace('\r', "\n")
    })
}

/// Returns a test file without the marks of Windows editors: a byte order mark, UTF-16, CP949 and CRLF. With
/// `end_line`, a last line that lacks its newline gets one.
pub fn tidy(blob: &Blob, end_line: bool) -> IoResult<Blob> {
    let mut window = blob.window()?;
    let head = window.from(0)?;
    let encoding = Encoding::for_bom(head)
        .map(|(encoding, _)| encoding)
        .or_else(|| is_cp949(head).then_some(EUC_KR));
    let last = window.byte(window.len().saturating_sub(1))?;
    let mut untidy = encoding.is_some() || (end_line && last.is_some_and(|byte| byte != b'\n'));
    let mut at = 0;
    while !untidy && at < window.len() {
        let chunk = window.from(at)?;
        untidy = memchr::memchr(b'\r', chunk).is_some();
        at += chunk.len() as u64;
    }
    if !untidy {
        return Ok(blob.clone());
    }

    let mut out = UnixLines {
        out: BufWriter::new(tempfile::tempfile()?),
        last: b'\n',
    };
    let mut decoder = encoding.map(Encoding::new_decoder_with_bom_removal);
    blob.each_chunk(|chunk| match &mut decoder {
        None => out.push(chunk),
        Some(decoder) => {
            let mut text = String::with_capacity(chunk.len() * 3 + 16);
            let _fits = decoder.decode_to_string(chunk, &mut text, false);
            out.push(text.as_bytes())
        }
    })?;
    if out.last == b'\r' || (end_line && out.last != b'\n') {
        out.push(b"\n")?;
    }
    Blob::from_file(out.out.into_inner().map_err(io::Error::from)?)
}

/// Returns whether the start of a file is Korean text that is not UTF-8. Other bytes are left as they are.
fn is_cp949(head: &[u8]) -> bool {
    if str::from_utf8(head)
        .err()
        .is_none_or(|error| error.error_len().is_none())
    {
        return false;
    }
    let text = EUC_KR.decode_without_bom_handling(head).0;
    text.contains(is_hangul)
        && !text
            .strip_suffix('\u{fffd}')
            .unwrap_or(&text)
            .contains('\u{fffd}')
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
