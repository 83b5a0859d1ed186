//! Unpacks zip, 7z and tar files, within limits.
//!
//! Everything goes into files that have no name. So no name in an archive ever becomes a path on
//! disk, and nothing is left behind however the grader ends.

mod entries;
mod seven_zip;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use entries::{ArchiveEntry, ArchiveError, Visitor};
use flate2::bufread::MultiGzDecoder;

use super::blob::Blob;
use crate::error::skip::{Skip, SkipCode};
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::text::names;
use crate::text::units::{GIB, MIB, show_size};
use crate::threads::interrupt;

/// The limits of one archive. A student's archive inside a class's archive is counted by itself.
const MAX_ENTRIES: usize = 50_000;
const MAX_ARCHIVE_SIZE: u64 = GIB;
/// The limits of all the archives of one command together.
const MAX_TOTAL_ENTRIES: usize = 8 * MAX_ENTRIES;
const MAX_TOTAL_SIZE: u64 = 8 * MAX_ARCHIVE_SIZE;
const MAX_ENTRY_SIZE: u64 = 256 * MIB;
/// This allows a class's zip, a student's zip inside it, and one more.
const MAX_DEPTH: usize = 3;

const EXTENSIONS: [&str; 5] = [".zip", ".7z", ".tar.gz", ".tgz", ".tar"];

/// Returns the archive that a path such as `class.zip/ant/sum.py` leads into.
pub fn above(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|ancestor| ancestor.is_file())
}

/// Returns a name without its extension, if it is that of an archive that can be opened.
pub fn stem(name: &str) -> Option<&str> {
    EXTENSIONS.iter().find_map(|extension| {
        let stem_length = name.len().checked_sub(extension.len())?;
        let (stem, rest) = name.split_at_checked(stem_length)?;
        rest.eq_ignore_ascii_case(extension).then_some(stem)
    })
}

/// Returns whether something that is to be written at `place` is meant to be a zip, and no folder.
pub fn is_zip_name(place: &Path) -> bool {
    let extension = place.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("zip") && !place.is_dir()
}

/// Returns an archive's name without its extension, even if we cannot open that kind of archive.
pub fn archive_stem(name: &str) -> Option<&str> {
    const UNSUPPORTED: [&str; 6] = ["rar", "egg", "alz", "gz", "bz2", "xz"];

    if let Some(stem) = stem(name) {
        return Some(stem);
    }
    let (stem, extension) = names::split_ending(name);
    let is_archive = UNSUPPORTED.contains(&extension.to_lowercase().as_str());
    is_archive.then(|| stem.trim_end_matches(".tar"))
}

/// Names each archive in a path as the folder that it unpacks to: `kim.zip/a.py` is `kim/a.py`.
pub fn as_unpacked(path: &str) -> String {
    let Some((folders, file_name)) = path.rsplit_once('/') else {
        return path.to_owned();
    };
    let mut parts = Vec::new();
    for folder in folders.split('/') {
        let name = stem(folder).filter(|stem| !stem.is_empty());
        parts.push(name.unwrap_or(folder));
    }
    parts.push(file_name);
    parts.join("/")
}

/// Something that was unpacked, or else why it was skipped. A skip affects nothing around it.
pub type OrSkip<T> = Result<T, Skip>;

/// The files of an archive, by their NFC paths in it. An inner archive counts as a folder.
pub type Contents = BTreeMap<String, OrSkip<Blob>>;

/// Returns why the file or the folder at a path is not worth unpacking.
pub type Exclusion<'a> = &'a dyn Fn(&str) -> Option<Skip>;

/// How much has been unpacked so far.
#[derive(Default)]
struct Totals {
    entries: usize,
    bytes: u64,
}

/// Unpacks archives one after another.
pub struct Unpacker<'a> {
    exclusion: Exclusion<'a>,
    /// The content of every entry so far, end to end.
    storage: Option<Arc<File>>,
    all_archives: Totals,
}

impl<'a> Unpacker<'a> {
    pub fn new(exclusion: Exclusion<'a>) -> Self {
        Self {
            exclusion,
            storage: None,
            all_archives: Totals::default(),
        }
    }

    /// Returns the files of the archive called `name`, or why all of it is skipped.
    pub fn unpack(&mut self, name: &str, archive: File) -> Result<OrSkip<Contents>> {
        self.unpack_at(name, archive, 1, &mut Totals::default())
    }

    fn unpack_at(
        &mut self,
        name: &str,
        archive: File,
        depth: usize,
        totals: &mut Totals,
    ) -> Result<OrSkip<Contents>> {
        if depth > MAX_DEPTH {
            return Ok(Err(refused(message::nested_too_deep(MAX_DEPTH))));
        }

        let mut contents = Contents::new();
        let mut last_added = Ok(Ok(()));
        let visited = visit_entries(name, archive, &mut |entry| {
            last_added = self.add(entry, depth, totals, &mut contents);
            matches!(last_added, Ok(Ok(())))
        });

        if let Err(skip) = last_added? {
            return Ok(Err(skip));
        }
        Ok(match visited {
            Ok(()) => Ok(contents),
            Err(ArchiveError::TooLarge) => Err(too_large()),
            Err(ArchiveError::Damaged(error)) => Err(damaged(&error)),
        })
    }

    /// Adds one entry to `contents`, or returns why its whole archive is refused.
    fn add(
        &mut self,
        entry: ArchiveEntry,
        depth: usize,
        totals: &mut Totals,
        contents: &mut Contents,
    ) -> Result<OrSkip<()>> {
        interrupt::check()?;

        let mut name = entry.name.clone();
        let mut skip = None;
        if leaves_archive(&name) {
            skip = Some(refused(message::leaves_archive()));
        } else if let Some((excluded, why)) = self.find_exclusion(&entry.name) {
            // An excluded folder counts as one entry, however many files it has.
            if contents.contains_key(excluded) {
                return Ok(Ok(()));
            }
            name = excluded.to_owned();
            skip = Some(why);
        }

        totals.entries += 1;
        self.all_archives.entries += 1;
        if totals.entries > MAX_ENTRIES || self.all_archives.entries > MAX_TOTAL_ENTRIES {
            return Ok(Err(refused(message::too_many_entries(MAX_ENTRIES))));
        }

        let content = match skip {
            Some(skip) => Err(skip),
            None => self.extract(entry, totals)?,
        };
        let name = unused_name(name, contents);
        match content {
            Ok(archive) if stem(&name).is_some() => {
                self.add_inner_archive(name, &archive, depth, totals, contents)?;
            }
            content => {
                contents.insert(name, content);
            }
        }
        Ok(Ok(()))
    }

    /// Returns the outermost excluded folder of `path`, or else `path` itself if it is excluded.
    fn find_exclusion<'p>(&self, path: &'p str) -> Option<(&'p str, Skip)> {
        crate::text::names::folders_of(path)
            .chain([path])
            .find_map(|prefix| Some((prefix, (self.exclusion)(prefix)?)))
    }

    /// Adds the files of an archive that lies inside the one at `depth`, as a folder called `name`.
    fn add_inner_archive(
        &mut self,
        name: String,
        archive: &Blob,
        depth: usize,
        totals: &mut Totals,
        contents: &mut Contents,
    ) -> Result<()> {
        let mut copy = tempfile::tempfile().map_err(cannot_unpack)?;
        archive
            .write_to(&copy)
            .map_err(|error| Error::Machine(message::cannot_unpack(error.0)))?;
        copy.rewind()?;

        let mut own_totals = Totals::default();
        let totals = if depth == 1 { &mut own_totals } else { totals };
        match self.unpack_at(&name, copy, depth + 1, totals)? {
            Ok(files) if files.is_empty() => {
                let skip = SkipCode::Empty.because(message::empty_archive());
                contents.insert(name, Err(skip));
            }
            Ok(files) => {
                for (path, content) in files {
                    contents.insert(format!("{name}/{path}"), content);
                }
            }
            Err(skip) => {
                contents.insert(name, Err(skip));
            }
        }
        Ok(())
    }

    fn extract(&mut self, entry: ArchiveEntry, totals: &mut Totals) -> Result<OrSkip<Blob>> {
        if let Err(skip) = self.check_limits(&entry, totals) {
            return Ok(Err(skip));
        }
        let content = match entry.content {
            Ok(content) => content,
            Err(error) => return Ok(Err(damaged(&error))),
        };
        totals.bytes += entry.size;
        self.all_archives.bytes += entry.size;

        let storage = match &mut self.storage {
            Some(storage) => storage,
            unset => unset.insert(Arc::new(tempfile::tempfile().map_err(cannot_unpack)?)),
        };
        let start = storage.stream_position()?;
        // One byte more is asked for, to notice an entry that is larger than it says.
        match io::copy(&mut content.take(entry.size + 1), storage) {
            Ok(copied) if copied <= entry.size => {
                let range = start..start + copied;
                Ok(Ok(Blob::Anonymous(Arc::clone(storage), range)))
            }
            Ok(_) => Ok(Err(refused(message::larger_than_stated()))),
            Err(error) if is_disk_full(&error) => Err(cannot_unpack(error)),
            Err(error) => Ok(Err(damaged(&error))),
        }
    }

    fn check_limits(&self, entry: &ArchiveEntry, totals: &Totals) -> OrSkip<()> {
        let left_in_archive = MAX_ARCHIVE_SIZE - totals.bytes;
        let left_in_total = MAX_TOTAL_SIZE - self.all_archives.bytes;
        if entry.is_link {
            Err(SkipCode::Symlink.because(message::link_in_archive()))
        } else if entry.size > left_in_archive.min(left_in_total) {
            Err(too_large())
        } else if entry.size > MAX_ENTRY_SIZE {
            Err(SkipCode::TooLarge.because(message::file_too_large(show_size(MAX_ENTRY_SIZE))))
        } else {
            Ok(())
        }
    }
}

/// Reads an archive in the format that the extension of `name` gives.
fn visit_entries(name: &str, archive: File, visit: Visitor) -> Result<(), ArchiveError> {
    let extension = &name[stem(name).map_or(0, str::len)..];
    match extension.to_lowercase().as_str() {
        ".zip" => entries::visit_zip(archive, visit),
        ".7z" => seven_zip::visit_7z(archive, MAX_ARCHIVE_SIZE, visit),
        ".tar" => entries::visit_tar(BufReader::new(archive), MAX_ARCHIVE_SIZE, visit),
        _ => {
            let stream = MultiGzDecoder::new(BufReader::new(archive));
            entries::visit_tar(stream, MAX_ARCHIVE_SIZE, visit)
        }
    }
}

fn leaves_archive(path: &str) -> bool {
    let has_drive_letter = path.get(1..3) == Some(":/");
    path.starts_with('/') || has_drive_letter || path.split('/').any(|part| part == "..")
}

/// Puts underscores before the file name until it is unique. Two entries may have one name, and
/// neither may hide the other.
fn unused_name(mut path: String, contents: &Contents) -> String {
    let file_name_start = path.rfind('/').map_or(0, |slash| slash + 1);
    while contents.contains_key(&path) {
        path.insert(file_name_start, '_');
    }
    path
}

fn is_disk_full(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded
    )
}

fn cannot_unpack(error: io::Error) -> Error {
    Error::Machine(message::cannot_unpack(error))
}

fn refused(why: Message) -> Skip {
    SkipCode::RefusedArchive.because(message::refused_archive(why))
}

fn too_large() -> Skip {
    refused(message::unpacks_too_large(show_size(MAX_ARCHIVE_SIZE)))
}

fn damaged(error: &io::Error) -> Skip {
    SkipCode::Unreadable.because(message::damaged_archive(error.to_string()))
}
