//! Keeps the cache under its size limit.
//!
//! Measuring a large cache takes longer than a small grading. So each command only logs how much
//! it wrote, and the cache is measured when the sum of the log passes the limit.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::layout::{ENTRY_SUFFIX, SIZE_LOG, Section};
use crate::error::{Error, Result};
use crate::files::atomic;
use crate::message;
use crate::text::units::{GIB, parse_size};

const LIMIT_VARIABLE: &str = "BANRYE_CACHE_LIMIT";
const DEFAULT_LIMIT: u64 = 4 * GIB;
/// A longer log is replaced by a measurement, even if the cache is small.
const MAX_LOG_SIZE: usize = 64 * 1024;
/// The unit in which `stat` counts a file's blocks.
const STAT_BLOCK_SIZE: u64 = 512;

struct Entry {
    /// In seconds and nanoseconds.
    last_used: (i64, i64),
    size: u64,
    path: PathBuf,
}

/// Returns the size that the cache may have.
pub fn limit() -> Result<u64> {
    match std::env::var(LIMIT_VARIABLE) {
        Ok(text) if !text.is_empty() => {
            parse_size(&text).map_err(|why| Error::Usage(message::at(LIMIT_VARIABLE, why)))
        }
        _ => Ok(DEFAULT_LIMIT),
    }
}

pub fn size(root: &Path) -> u64 {
    let entries = measure_entries(root, &Section::ALL);
    entries.iter().map(|entry| entry.size).sum()
}

/// Shrinks the cache if `written` more bytes take it past `limit` and `try_lock` succeeds.
/// Otherwise it adds `written` to the log.
pub fn log_and_trim(root: &Path, written: u64, limit: u64, try_lock: impl FnOnce() -> bool) {
    let log_path = root.join(SIZE_LOG);
    let log = fs::read_to_string(&log_path).unwrap_or_default();
    let logged_size = log
        .lines()
        .try_fold(written, |sum, line| sum.checked_add(line.parse().ok()?));

    let needs_trim = logged_size.is_none_or(|size| size > limit) || log.len() > MAX_LOG_SIZE;
    // Some room is left, so that the next command need not trim again.
    let target_size = limit / 5 * 4;
    if needs_trim && try_lock() && shrink_to(root, target_size).is_ok() {
        return;
    }

    if written > 0
        && let Ok(mut file) = File::options().create(true).append(true).open(log_path)
    {
        let _ = file.write_all(format!("{written}\n").as_bytes());
    }
}

/// Removes every entry, fetched problems included.
pub fn clear(root: &Path) -> io::Result<()> {
    remove_oldest(root, &Section::ALL, 0)
}

fn shrink_to(root: &Path, max_size: u64) -> io::Result<()> {
    let mut sections = Section::ALL.to_vec();
    sections.retain(|section| *section != Section::Fetched);
    remove_oldest(root, &sections, max_size)
}

/// Removes the least recently used entries of `sections` until the rest take at most `max_size`
/// bytes. A size of 0 removes even the entries that take no room.
fn remove_oldest(root: &Path, sections: &[Section], max_size: u64) -> io::Result<()> {
    for section in Section::ALL {
        atomic::sweep(&section.under(root));
    }

    let mut entries = measure_entries(root, sections);
    entries.sort_by_key(|entry| entry.last_used);
    let mut size: u64 = entries.iter().map(|entry| entry.size).sum();
    for entry in entries {
        if max_size > 0 && size <= max_size {
            break;
        }
        remove_entry(&entry.path)?;
        size -= entry.size;
    }
    fs::write(root.join(SIZE_LOG), format!("{size}\n"))
}

fn remove_entry(path: &Path) -> io::Result<()> {
    if !path.is_dir() {
        return fs::remove_file(path);
    }
    // A folder is renamed first, so that a removal that is cut short leaves no part of it in use.
    let renamed = path.with_file_name(atomic::temporary_prefix());
    fs::rename(path, &renamed)?;
    fs::remove_dir_all(renamed)
}

fn measure_entries(root: &Path, sections: &[Section]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for section in sections {
        let Ok(listing) = fs::read_dir(section.under(root)) else {
            continue;
        };
        for file in listing.flatten() {
            let name = file.file_name();
            if name.as_encoded_bytes().ends_with(ENTRY_SUFFIX.as_bytes()) {
                entries.push(measure(file.path()));
            }
        }
    }
    entries
}

fn measure(path: PathBuf) -> Entry {
    let mut last_used = None;
    let mut size = 0;
    let walk = walkdir::WalkDir::new(&path).follow_root_links(false);
    for file in walk.into_iter().flatten() {
        let Ok(metadata) = file.path().symlink_metadata() else {
            continue;
        };
        size += metadata.blocks() * STAT_BLOCK_SIZE;
        if metadata.is_file() {
            let accessed = (metadata.atime(), metadata.atime_nsec());
            let modified = (metadata.mtime(), metadata.mtime_nsec());
            last_used = last_used.max(Some(accessed.max(modified)));
        }
    }
    Entry {
        last_used: last_used.unwrap_or_default(),
        size,
        path,
    }
}
