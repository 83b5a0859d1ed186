//! Reads the entries of a 7z file, one after another.

use std::fs::File;
use std::io::{self, BufReader};

use sevenz_rust2::{ArchiveReader, EntryDecision, Error, Password};

use super::entries::{ArchiveEntry, ArchiveError, Visitor, normalised};

/// The memory that the header or a decoder's dictionary may take. 7-Zip's strongest usual setting
/// needs 256 MiB.
const MAX_MEMORY_KIB: usize = 320 * 1024;

/// The upper half of an entry's attributes is its Unix mode.
const UNIX_FILE_KIND: u32 = 0o170_000 << 16;
const UNIX_LINK: u32 = 0o120_000 << 16;

/// Visits the entries in their order. All of them count towards `max_size`, because they are
/// compressed together, and so have to be read even where one is skipped.
pub fn visit_7z(file: File, max_size: u64, visit: Visitor) -> Result<(), ArchiveError> {
    let source = BufReader::new(file);
    let mut archive =
        ArchiveReader::new_with_memory_limit(source, Password::empty(), MAX_MEMORY_KIB)
            .map_err(explained)?;
    archive.set_thread_count(1);

    let sizes = archive.archive().files.iter().map(|entry| entry.size);
    if sizes.fold(0, u64::saturating_add) > max_size {
        return Err(ArchiveError::TooLarge);
    }

    let visited = archive.for_each_entries_with_decision(|entry, content| {
        let should_continue = entry.is_directory
            || visit(ArchiveEntry {
                name: normalised(&entry.name),
                size: entry.size,
                is_link: entry.windows_attributes & UNIX_FILE_KIND == UNIX_LINK,
                content: Ok(content),
            });
        Ok(if should_continue {
            EntryDecision::Continue
        } else {
            EntryDecision::Stop
        })
    });
    Ok(visited.map_err(explained)?)
}

/// Puts the library's error into words, since it prints only its own variant's name.
fn explained(error: Error) -> io::Error {
    io::Error::other(match error {
        Error::PasswordRequired | Error::MaybeBadPassword(_) => "it has a password",
        Error::MaxMemLimited { .. } => "it needs too much memory",
        Error::UnsupportedCompressionMethod(_) => "it has a password or a rare compression",
        _ => "it is damaged, or is no 7z file",
    })
}
