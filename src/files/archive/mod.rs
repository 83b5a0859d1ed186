//! Unpacks zip and tar files, within limits.
//!
//! Everything goes into files that have no name, so no name in an archive ever becomes a path on
//! disk, and nothing is left behind however the grader ends.

mod entries;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::sync::Arc;

use entries::ArchiveEntry;

use super::blob::Blob;
use crate::error::skip::{Skip, SkipCode};
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::text::units::{GIB, MIB, show_size};
use crate::threads::interrupt;

/// The limits of one archive. A student's own inside a class's has them afresh.
const MOST_ENTRIES: usize = 50_000;
const LARGEST_TOTAL: u64 = GIB;
/// The limits of all archives of one command together are this many times as large.
const ALL_TOGETHER: u8 = 8;
const LARGEST_ENTRY: u64 = 256 * MIB;
/// A class's zip, a student's inside it, and one more.
const DEEPEST: usize = 3;

const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];

/// Returns a name without its ending, if that is of an archive that can be opened.
pub fn stem(name: &str) -> Option<&str> {
    ENDINGS.iter().find_map(|ending| {
        let (stem, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        rest.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

/// What an archive held, or why that is passed over, by NFC path inside it. An inner archive counts as a folder.
pub type Contents = BTreeMap<String, Result<Blob, Skip>>;

/// Returns why the file or the folder at a path is not worth unpacking.
pub type Exclusion<'a> = &'a dyn Fn(&str) -> Option<Skip>;

/// What has been unpacked so far.
#[derive(Default)]
struct Tally {
    entries: usize,
    bytes: u64,
}

/// Unpacks archives one after another.
pub struct Unpacker<'a> {
    exclusion: Exclusion<'a>,
    /// The content of every entry so far, end to end.
    spool: Option<Arc<File>>,
    all: Tally,
}

impl<'a> Unpacker<'a> {
    pub fn new(exclusion: Exclusion<'a>) -> Self {
        Self {
            exclusion,
            spool: None,
            all: Tally::default(),
        }
    }

    /// Returns what the archive called `name` holds, or why the whole of it is passed over.
    pub fn unpack(&mut self, name: &str, archive: File) -> Result<Result<Contents, Skip>> {
        self.unpack_at(name, archive, 1, &mut Tally::default())
    }

    fn unpack_at(
        &mut self,
        name: &str,
        archive: File,
        depth: usize,
        tally: &mut Tally,
    ) -> Result<Result<Contents, Skip>> {
        if depth > DEEPEST {
            return Ok(Err(refused(message::nested_too_deep(DEEPEST))));
        }
        let (mut contents, mut outcome) = (Contents::new(), Ok(Ok(())));
        let visit = &mut |entry: ArchiveEntry| {
            outcome =
                interrupt::check().and_then(|()| self.add(entry, depth, tally, &mut contents));
            matches!(outcome, Ok(Ok(())))
        };
        let ending = name[stem(name).map_or(0, str::len)..].to_lowercase();
        let stream = |archive| BufReader::new(archive);
        let fits = match ending.as_str() {
            ".zip" => entries::of_zip(archive, visit).map(|()| true),
            ".tar" => entries::of_tar(stream(archive), LARGEST_TOTAL, visit),
            _ => entries::of_tar(
                flate2::bufread::MultiGzDecoder::new(stream(archive)),
                LARGEST_TOTAL,
                visit,
            ),
        };
        Ok(outcome?.and_then(|()| match fits {
            Ok(true) => Ok(contents),
            Ok(false) => Err(too_large()),
            Err(error) => Err(damaged(&error)),
        }))
    }

    /// Adds one entry to `contents`, or returns why its whole archive is refused.
    fn add(
        &mut self,
        entry: ArchiveEntry,
        depth: usize,
        tally: &mut Tally,
        contents: &mut Contents,
    ) -> Result<Result<(), Skip>> {
        let mut name = entry.name.clone();
        let leaves = name.starts_with('/')
            || name.get(1..3) == Some(":/")
            || name.split('/').any(|part| part == "..");
        let ends = name
            .match_indices('/')
            .map(|(end, _)| end)
            .chain([name.len()])
            .filter(|_| !leaves);
        // A folder that is left out is one entry.
        let excluded = ends
            .into_iter()
            .find_map(|end| Some((end, (self.exclusion)(&name[..end])?)));
        name.truncate(excluded.as_ref().map_or(name.len(), |(end, _)| *end));
        if excluded.is_some() && contents.contains_key(&name) {
            return Ok(Ok(()));
        }
        (tally.entries, self.all.entries) = (tally.entries + 1, self.all.entries + 1);
        if tally.entries > MOST_ENTRIES
            || self.all.entries > MOST_ENTRIES * usize::from(ALL_TOGETHER)
        {
            return Ok(Err(refused(message::too_many_entries(MOST_ENTRIES))));
        }
        let unpacked = match excluded {
            _ if leaves => Err(refused(message::leaves_archive())),
            Some((_, skip)) => Err(skip),
            None => self.extract(entry, tally)?,
        };
        // Two entries may have one name, and neither may hide the other.
        while contents.contains_key(&name) {
            name.insert(name.rfind('/').map_or(0, |end| end + 1), '_');
        }
        match unpacked {
            Ok(file) if stem(&name).is_some() => {
                let mut copy = tempfile::tempfile().map_err(no_room)?;
                file.write_to(&copy)
                    .map_err(|error| Error::Machine(message::cannot_unpack(error.0)))?;
                copy.rewind()?;
                let afresh = &mut Tally::default();
                match self.unpack_at(
                    &name,
                    copy,
                    depth + 1,
                    if depth == 1 { afresh } else { tally },
                )? {
                    Ok(inner) if inner.is_empty() => {
                        _ = contents
                            .insert(name, Err(SkipCode::Empty.because(message::empty_archive())))
                    }
                    Ok(inner) => contents.extend(
                        inner
                            .into_iter()
                            .map(|(path, it)| (format!("{name}/{path}"), it)),
                    ),
                    Err(skip) => _ = contents.insert(name, Err(skip)),
                }
            }
            other => _ = contents.insert(name, other),
        }
        Ok(Ok(()))
    }

    fn extract(&mut self, entry: ArchiveEntry, tally: &mut Tally) -> Result<Result<Blob, Skip>> {
        let ArchiveEntry {
            size,
            is_link,
            content,
            ..
        } = entry;
        let room = (LARGEST_TOTAL - tally.bytes)
            .min(LARGEST_TOTAL * u64::from(ALL_TOGETHER) - self.all.bytes);
        let content = match content {
            _ if is_link => return Ok(Err(SkipCode::Symlink.because(message::link_in_archive()))),
            _ if size > room => return Ok(Err(too_large())),
            _ if size > LARGEST_ENTRY => {
                return Ok(Err(
                    SkipCode::TooLarge.because(message::file_too_large(show_size(LARGEST_ENTRY)))
                ));
            }
            Err(error) => return Ok(Err(damaged(&error))),
            Ok(content) => content,
        };
        (tally.bytes, self.all.bytes) = (tally.bytes + size, self.all.bytes + size);
        let spool = match &mut self.spool {
            Some(spool) => spool,
            none => none.insert(Arc::new(tempfile::tempfile().map_err(no_room)?)),
        };
        let start = spool.stream_position()?;
        match io::copy(&mut content.take(size + 1), spool) {
            Ok(copied) if copied <= size => Ok(Ok(Blob::Anonymous(
                Arc::clone(spool),
                start..start + copied,
            ))),
            Ok(_) => Ok(Err(refused(message::larger_than_stated()))),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded
                ) =>
            {
                Err(no_room(error))
            }
            Err(error) => Ok(Err(damaged(&error))),
        }
    }
}

fn no_room(error: io::Error) -> Error {
    Error::Machine(message::cannot_unpack(error))
}

fn refused(why: Message) -> Skip {
    SkipCode::RefusedArchive.because(message::refused_archive(why))
}

fn too_large() -> Skip {
    refused(message::unpacks_too_large(show_size(LARGEST_TOTAL)))
}

fn damaged(error: &io::Error) -> Skip {
    SkipCode::Unreadable.because(message::damaged_archive(error.to_string()))
}
