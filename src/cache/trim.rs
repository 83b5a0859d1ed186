//! Keeps the cache under its size limit.
//!
//! Measuring a large cache takes longer than a small grading, so each command only adds what it
//! wrote to a ledger, and the cache is measured when that passes the limit.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::layout::{ENDING, LEDGER, Section};
use crate::error::{Error, Result};
use crate::files::atomic;
use crate::message;
use crate::text::units::{GIB, parse_size};

const LIMIT_VARIABLE: &str = "BANRYE_CACHE_LIMIT";
const USUAL_LIMIT: u64 = 4 * GIB;

struct Measured {
    last_used: (i64, i64),
    size: u64,
    path: PathBuf,
}

/// Returns the size that the cache may have.
pub fn limit() -> Result<u64> {
    match std::env::var(LIMIT_VARIABLE) {
        Ok(typed) if !typed.is_empty() => {
            parse_size(&typed).map_err(|why| Error::Usage(message::at(LIMIT_VARIABLE, why)))
        }
        _ => Ok(USUAL_LIMIT),
    }
}

fn entries(root: &Path, with_fetched: bool) -> Vec<Measured> {
    let sections = Section::ALL
        .into_iter()
        .filter(|section| with_fetched || !matches!(section, Section::Fetched));
    let listed = sections
        .flat_map(|section| fs::read_dir(section.under(root)))
        .flatten()
        .flatten();
    let ours = listed.filter(|entry| {
        entry
            .file_name()
            .as_encoded_bytes()
            .ends_with(ENDING.as_bytes())
    });
    ours.map(|entry| measure(entry.path())).collect()
}

fn measure(path: PathBuf) -> Measured {
    let walk = walkdir::WalkDir::new(&path)
        .follow_root_links(false)
        .into_iter()
        .flatten();
    let files: Vec<_> = walk
        .filter_map(|file| file.path().symlink_metadata().ok())
        .collect();
    let used = files
        .iter()
        .filter(|file| file.is_file())
        .map(|file| (file.atime(), file.atime_nsec()).max((file.mtime(), file.mtime_nsec())));
    Measured {
        last_used: used.max().unwrap_or_default(),
        size: files.iter().map(|file| file.blocks() * 512).sum(),
        path,
    }
}

pub fn size(root: &Path) -> u64 {
    entries(root, true).iter().map(|entry| entry.size).sum()
}

/// Adds `written` to the ledger, and shrinks the cache if that passes `limit` and `lock` succeeds.
pub fn record(root: &Path, written: u64, limit: u64, lock: impl FnOnce() -> bool) {
    let ledger = root.join(LEDGER);
    let lines = fs::read_to_string(&ledger).unwrap_or_default();
    let known = lines
        .lines()
        .try_fold(written, |sum, line| sum.checked_add(line.parse().ok()?));
    let is_due = known.is_none_or(|size| size > limit) || lines.len() > 1 << 16;
    if is_due && lock() && shrink_to(root, Some(limit / 5 * 4)).is_ok() {
        return;
    }
    if written > 0 {
        let file = File::options().create(true).append(true).open(ledger);
        let _ = file.and_then(|mut file| file.write_all(format!("{written}\n").as_bytes()));
    }
}

/// Removes the longest unused entries until the rest take at most `most` bytes, or with no such size removes all.
pub fn shrink_to(root: &Path, most: Option<u64>) -> std::io::Result<()> {
    Section::ALL
        .into_iter()
        .for_each(|section| atomic::sweep(&section.under(root)));
    let mut entries = entries(root, most.is_none());
    entries.sort_by_key(|entry| entry.last_used);
    let mut size: u64 = entries.iter().map(|entry| entry.size).sum();
    for entry in entries {
        if most.is_some_and(|most| size <= most && most > 0) {
            break;
        }
        if entry.path.is_dir() {
            // It loses its name first, so that a removal that is cut short leaves no part of it in use.
            let doomed = entry.path.with_file_name(atomic::temporary_prefix());
            fs::rename(&entry.path, &doomed)?;
            fs::remove_dir_all(doomed)?
        } else {
            fs::remove_file(&entry.path)?
        }
        size -= entry.size;
    }
    fs::write(root.join(LEDGER), format!("{size}\n"))
}
