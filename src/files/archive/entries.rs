//! Reads the entries of a zip or a tar file, one after another.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read};

use encoding_rs::Encoding;
use zip::ZipArchive;
use zip::read::ZipFile;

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

/// Is called for each entry that is no folder, and returns whether to continue.
pub type Visitor<'a> = &'a mut dyn FnMut(ArchiveEntry) -> bool;

/// Why the entries of an archive could not all be read.
pub enum ArchiveError {
    TooLarge,
    Damaged(io::Error),
}

impl From<io::Error> for ArchiveError {
    fn from(error: io::Error) -> Self {
        Self::Damaged(error)
    }
}

/// What a zip's directory says about an entry.
struct ZipHeader {
    index: usize,
    name: String,
    size: u64,
    is_link: bool,
}

/// Visits the smallest entries first, so that only the largest are lost if a size limit is reached.
pub fn visit_zip(file: File, visit: Visitor) -> Result<(), ArchiveError> {
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(io::Error::from)?;
    let mut headers = zip_headers(&mut archive);
    headers.retain(|header| !header.name.ends_with('/'));
    headers.sort_by_key(|header| header.size);

    for header in headers {
        let mut opened = archive.by_index(header.index);
        let content: io::Result<&mut dyn Read> = match &mut opened {
            Ok(reader) => Ok(reader),
            Err(error) => Err(io::Error::other(error.to_string())),
        };
        let should_continue = visit(ArchiveEntry {
            name: header.name,
            size: header.size,
            is_link: header.is_link,
            content,
        });
        if !should_continue {
            break;
        }
    }
    Ok(())
}

fn zip_headers(archive: &mut ZipArchive<BufReader<File>>) -> Vec<ZipHeader> {
    let encoding = encoding_of_unmarked_names(archive);
    let mut headers = Vec::new();
    for index in 0..archive.len() {
        headers.push(match archive.by_index_raw(index) {
            Ok(entry) => ZipHeader {
                index,
                name: match unmarked_name(&entry) {
                    Some(bytes) => normalised(&encoding.decode_without_bom_handling(bytes).0),
                    None => normalised(&String::from_utf8_lossy(entry.name_raw())),
                },
                size: entry.size(),
                is_link: entry.is_symlink(),
            },
            Err(_) => ZipHeader {
                index,
                name: format!("(entry {})", index + 1),
                size: 0,
                is_link: false,
            },
        });
    }
    headers
}

/// Returns the encoding of the names that a zip does not mark as UTF-8. macOS writes UTF-8 there,
/// and Korean Windows CP949. They are judged together, since one short name can be valid in both.
fn encoding_of_unmarked_names(archive: &mut ZipArchive<BufReader<File>>) -> &'static Encoding {
    let mut all_names = Vec::new();
    for index in 0..archive.len() {
        if let Ok(entry) = archive.by_index_raw(index)
            && let Some(name) = unmarked_name(&entry)
        {
            all_names.extend_from_slice(name);
            all_names.push(b'\n');
        }
    }
    text::encoding_of(&all_names)
}

fn unmarked_name<'a>(entry: &'a ZipFile<BufReader<File>>) -> Option<&'a [u8]> {
    const UTF8_FLAG: u16 = 1 << 11;
    let is_marked = entry.flags().as_u16() & UTF8_FLAG != 0;
    (!is_marked).then(|| entry.name_raw())
}

/// Visits the entries in their order. All of them count towards `max_size`, because a tar has to be
/// read through even where an entry is skipped.
pub fn visit_tar(stream: impl Read, max_size: u64, visit: Visitor) -> Result<(), ArchiveError> {
    const HEADER_SIZE: u64 = 512;
    /// A long name is read into memory whole, so what lies between two contents has its own limit.
    const MAX_METADATA_SIZE: u64 = MIB;

    let read_limit = Cell::new(MAX_METADATA_SIZE);
    let mut archive = tar::Archive::new(LimitedReader {
        stream,
        limit: &read_limit,
    });
    let mut size_left = max_size;

    for entry in archive.entries()? {
        let mut entry = entry?;
        let kind = entry.header().entry_type();
        let size = entry.size();

        size_left = size_left
            .checked_sub(size.saturating_add(HEADER_SIZE))
            .ok_or(ArchiveError::TooLarge)?;
        read_limit.set(size + MAX_METADATA_SIZE);
        if kind.is_dir() || kind.is_pax_global_extensions() {
            continue;
        }

        let name = normalised(&text::decode(&entry.path_bytes()));
        let should_continue = visit(ArchiveEntry {
            name,
            size,
            is_link: !kind.is_file(),
            content: Ok(&mut entry),
        });
        if !should_continue {
            break;
        }
    }
    Ok(())
}

/// Like [`Read::take`], but the limit can be changed while somebody else owns the reader.
struct LimitedReader<'a, R> {
    stream: R,
    limit: &'a Cell<u64>,
}

impl<R: Read> Read for LimitedReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.by_ref().take(self.limit.get()).read(buffer)?;
        self.limit.set(self.limit.get() - count as u64);
        Ok(count)
    }
}

/// Returns an entry's name in NFC, with `/` for the `\` that some Windows programs write.
pub fn normalised(name: &str) -> String {
    let parts: Vec<_> = name
        .split(['/', '\\'])
        .filter(|part| *part != ".")
        .collect();
    names::nfc(&parts.join("/"))
}
