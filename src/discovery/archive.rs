//! Unpacks zip files, within limits.
//!
//! Everything goes into files that have no name, so no name in an archive ever becomes a path on
//! disk, and nothing is left behind however the grader ends.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::sync::Arc;

use zip::ZipArchive;

use super::ignore;
use crate::base::error::{Error, Result};
use crate::base::skip::{Skip, SkipCode};
use crate::base::units::{GIB, show_size};
use crate::base::{blob::Blob, interrupt, names, text};
use crate::course::LARGEST_EXECUTABLE;
use crate::reason::{self, Reason};

const MOST_ENTRIES: usize = 50_000;
const LARGEST_TOTAL: u64 = GIB;
/// A class's zip, a student's inside it, and one more.
const DEEPEST: usize = 3;

pub fn is_archive(name: &str) -> bool {
    names::split_ending(name).1.eq_ignore_ascii_case("zip")
}

/// What an archive held, by NFC path inside it; an inner archive counts as a folder.
#[derive(Default)]
pub struct Contents {
    pub files: Vec<(String, Blob)>,
    pub skipped: Vec<(String, Skip)>,
}

/// Unpacks archives one after another. The limits cover all of them together.
#[derive(Default)]
pub struct Unpacker {
    /// The content of every entry so far, end to end.
    spool: Option<Arc<File>>,
    entries: usize,
    bytes: u64,
}

impl Unpacker {
    /// Returns what an archive holds, or why the whole archive is passed over.
    pub fn unpack(&mut self, archive: File) -> Result<Result<Contents, Skip>> {
        let mut contents = Contents::default();
        Ok(self.unpack_into(archive, "", 1, &mut contents)?.map(|()| contents))
    }

    fn unpack_into(
        &mut self,
        archive: File,
        prefix: &str,
        depth: usize,
        contents: &mut Contents,
    ) -> Result<Result<(), Skip>> {
        let mut archive = match ZipArchive::new(BufReader::new(archive)) {
            Ok(archive) => archive,
            Err(error) => return Ok(Err(damaged(&error))),
        };
        let listing = match self.admit(&mut archive, depth) {
            Ok(listing) => listing,
            Err(refusal) => return Ok(Err(refusal)),
        };
        for (index, name, size) in listing {
            interrupt::check()?;
            let path = format!("{prefix}{name}");
            let unpacked = match objection(&name, size) {
                Some(skip) => Err(skip),
                None => self.extract(&mut archive, index, size)?,
            };
            let outcome = match unpacked {
                Ok(file) if is_archive(&name) => {
                    let copy = tempfile::tempfile().map_err(no_room)?;
                    file.write_to(&copy).map_err(|error| Error::Machine(reason::cannot_unpack(error.0)))?;
                    self.unpack_into(copy, &format!("{path}/"), depth + 1, contents)?
                }
                other => other.map(|file| contents.files.push((path.clone(), file))),
            };
            contents.skipped.extend(outcome.err().map(|skip| (path, skip)));
        }
        Ok(Ok(()))
    }

    /// Returns the number, name and stated size of each file, if the archive is within the limits.
    fn admit(
        &mut self,
        archive: &mut ZipArchive<BufReader<File>>,
        depth: usize,
    ) -> Result<Vec<(usize, String, u64)>, Skip> {
        if depth > DEEPEST {
            return Err(refused(reason::nested_too_deep(DEEPEST)));
        }
        if self.entries + archive.len() > MOST_ENTRIES {
            return Err(refused(reason::too_many_entries(MOST_ENTRIES)));
        }
        let mut listing = Vec::new();
        for index in 0..archive.len() {
            listing.push(match archive.by_index_raw(index) {
                Ok(entry) => (index, decode_name(entry.name_raw()), entry.size()),
                Err(_) => (index, format!("(entry {})", index + 1), 0),
            });
        }
        listing.retain(|(_, name, _)| !name.ends_with('/'));
        let total = listing.iter().fold(self.bytes, |total, (.., size)| total.saturating_add(*size));
        if total > LARGEST_TOTAL {
            let limit = show_size(LARGEST_TOTAL);
            return Err(refused(reason::unpacks_too_large(limit)));
        }
        (self.entries, self.bytes) = (self.entries + archive.len(), total);
        Ok(listing)
    }

    fn extract(
        &mut self,
        archive: &mut ZipArchive<BufReader<File>>,
        index: usize,
        size: u64,
    ) -> Result<Result<Blob, Skip>> {
        let entry = match archive.by_index(index) {
            Ok(entry) if entry.is_symlink() => {
                return Ok(Err(SkipCode::Symlink.because(reason::link_in_archive())));
            }
            Ok(entry) => entry,
            Err(error) => return Ok(Err(damaged(&error))),
        };
        let spool = match &mut self.spool {
            Some(spool) => spool,
            none => none.insert(Arc::new(tempfile::tempfile().map_err(no_room)?)),
        };
        let start = spool.stream_position()?;
        match io::copy(&mut entry.take(size + 1), spool) {
            Ok(copied) if copied <= size => Ok(Ok(Blob::Anonymous(Arc::clone(spool), start..start + copied))),
            Ok(_) => Ok(Err(refused(reason::larger_than_stated()))),
            Err(error) if matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) => {
                Err(no_room(error))
            }
            Err(error) => Ok(Err(damaged(&error))),
        }
    }
}

/// Decodes an entry's name. macOS writes UTF-8 without saying so, and Korean Windows writes CP949, sometimes with `\`.
fn decode_name(raw: &[u8]) -> String {
    let parts = raw.split(|&byte| byte == b'/' || byte == b'\\').filter(|part| *part != b".").map(|part| {
        let (utf8, korean) = (text::decode(part), encoding_rs::EUC_KR.decode_without_bom_handling(part));
        // CP949 can be valid UTF-8 by chance, but then has only two-byte letters of mixed scripts,
        // and no plain ones as a European name would.
        let (stem, _) = names::split_ending(&utf8);
        let is_odd =
            stem.contains(|c| ('\u{80}'..'\u{800}').contains(&c)) && !stem.contains(|c: char| c.is_ascii_alphabetic());
        let is_korean = is_odd && !korean.1 && part.iter().all(|&byte| byte.is_ascii() || byte > 0xa0);
        names::nfc(if is_korean { &korean.0 } else { &utf8 })
    });
    parts.collect::<Vec<_>>().join("/")
}

fn objection(name: &str, size: u64) -> Option<Skip> {
    if name.starts_with('/') || name.get(1..3) == Some(":/") || name.split('/').any(|part| part == "..") {
        return Some(refused(reason::leaves_archive()));
    }
    let too_large = || SkipCode::TooLarge.because(reason::entry_too_large());
    name.split('/').find_map(ignore::by_name).or_else(|| (size > LARGEST_EXECUTABLE).then(too_large))
}

fn no_room(error: io::Error) -> Error {
    Error::Machine(reason::cannot_unpack(error))
}

fn refused(why: Reason) -> Skip {
    SkipCode::RefusedArchive.because(reason::refused_archive(why))
}

fn damaged(error: &dyn std::fmt::Display) -> Skip {
    SkipCode::Unreadable.because(reason::damaged_archive(error.to_string()))
}
