//! Reads the entries of a zip or a tar file, one after another.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read};

use crate::text;
use crate::text::names;
use crate::text::units::MIB;

pub struct ArchiveEntry<'a> {
    /// Its NFC path in the archive.
    pub name: String,
    /// The size that the archive states.
    pub size: u64,
    pub is_link: bool,
    pub content: io::Result<&'a mut dyn Read>,
}

/// Is told of each entry but the folders, and returns whether to go on.
pub type Visitor<'a> = &'a mut dyn FnMut(ArchiveEntry) -> bool;

/// Visits the smallest entries first, so that if the room runs out, it is the largest that are left.
pub fn of_zip(file: File, visit: Visitor) -> io::Result<()> {
    let mut archive = zip::ZipArchive::new(BufReader::new(file))?;
    let count = archive.len();
    let heading = |index| match archive.by_index_raw(index) {
        Ok(entry) => (
            entry.size(),
            index,
            decode_name(entry.name_raw()),
            entry.is_symlink(),
        ),
        Err(_) => (0, index, format!("(entry {})", index + 1), false),
    };
    let mut listing: Vec<_> = (0..count)
        .map(heading)
        .filter(|(_, _, name, _)| !name.ends_with('/'))
        .collect();
    listing.sort();
    for (size, index, name, is_link) in listing {
        let goes_on = match archive.by_index(index) {
            Ok(mut entry) => visit(ArchiveEntry {
                name,
                size,
                is_link,
                content: Ok(&mut entry),
            }),
            Err(error) => visit(ArchiveEntry {
                name,
                size,
                is_link,
                content: Err(io::Error::other(error.to_string())),
            }),
        };
        if !goes_on {
            break;
        }
    }
    Ok(())
}

/// Returns whether it kept within `most` bytes. Even an entry that is passed over has to be unpacked.
pub fn of_tar(stream: impl Read, mut most: u64, visit: Visitor) -> io::Result<bool> {
    // A long name is read into memory whole, so what lies between two contents has a limit of its own.
    let left = Cell::new(MIB);
    let mut archive = tar::Archive::new(Metered {
        stream,
        left: &left,
    });
    for entry in archive.entries()? {
        let mut entry = entry?;
        let (kind, size, name) = (
            entry.header().entry_type(),
            entry.size(),
            decode_name(&entry.path_bytes()),
        );
        let Some(rest) = most.checked_sub(size.saturating_add(512)) else {
            return Ok(false);
        };
        most = rest;
        left.set(size + MIB);
        let is_listed = !kind.is_dir() && !kind.is_pax_global_extensions();
        if is_listed
            && !visit(ArchiveEntry {
                name,
                size,
                is_link: !kind.is_file(),
                content: Ok(&mut entry),
            })
        {
            break;
        }
    }
    Ok(true)
}

/// A stream that ends early once what is `left` has been read.
struct Metered<'a, R> {
    stream: R,
    left: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.by_ref().take(self.left.get()).read(buffer)?;
        self.left.set(self.left.get() - count as u64);
        Ok(count)
    }
}

/// Decodes an entry's name. macOS writes UTF-8 without saying so, and Korean Windows writes CP949, sometimes with `\`.
fn decode_name(raw: &[u8]) -> String {
    let parts = raw
        .split(|&byte| byte == b'/' || byte == b'\\')
        .filter(|part| *part != b".")
        .map(|part| {
            let (utf8, korean) = (
                text::decode(part),
                encoding_rs::EUC_KR.decode_without_bom_handling(part),
            );
            // CP949 can be valid UTF-8 by chance, but then has only two-byte letters of mixed scripts,
            // and no plain ones as a European name would.
            let (stem, _) = names::split_ending(&utf8);
            let is_odd = stem.contains(|c| ('\u{80}'..'\u{800}').contains(&c))
                && !stem.contains(|c: char| c.is_ascii_alphabetic());
            let is_korean =
                is_odd && !korean.1 && part.iter().all(|&byte| byte.is_ascii() || byte > 0xa0);
            names::nfc(if is_korean { &korean.0 } else { &utf8 })
        });
    parts.collect::<Vec<_>>().join("/")
}
