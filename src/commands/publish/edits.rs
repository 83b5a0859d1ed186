//! Replaces an earlier report without losing what somebody has typed into it.
//!
//! The cache remembers what was last written to each path. A file with any other content is kept, so
//! losing the cache costs one needless copy and never an edit.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::cache::{Cache, Key};
use crate::commands::console;
use crate::error::{Error, Result};
use crate::files::atomic;
use crate::files::blob::Blob;
use crate::message;
use crate::report::translate::tr;
use crate::text::names;

/// Writes `content` to the absolute `path`. A report there that is not as we left it gets another name.
pub fn replace(path: &Path, content: &Blob, holds_report: bool) -> Result<()> {
    let staged = atomic::stage(path, content)?;
    let cache = Cache::open().ok();
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let record = Key::of(&("written", folder.map(names::of_path), names::of_file(path)));
    let new_key = Key::of_content(content)?;

    if holds_report {
        let old_key = Key::of_content(&path.to_owned().into()).ok();
        let written_key = cache.as_ref().and_then(|cache| cache.get::<Key>(record));
        if old_key.is_none_or(|old| old != new_key && Some(old) != written_key) {
            keep(path)?;
        }
    }
    staged.replace()?;

    // If this cannot be stored, the next run merely keeps a copy.
    if let Some(cache) = cache {
        let _ = cache.put(record, &new_key);
    }
    Ok(())
}

fn keep(path: &Path) -> Result<()> {
    let kept_path = free_name(path);
    fs::rename(path, &kept_path)
        .map_err(|error| Error::Machine(message::cannot_write(&*kept_path, error)))?;

    let name = names::of_file(path);
    let kept = names::of_file(&kept_path);
    console::warning(&tr!(
        "{name} may have been edited since it was written, so it is kept as {kept}",
        "{name} 파일이 만들어진 뒤에 수정된 것 같아 {kept} 파일로 남겨 둡니다"
    ));
    Ok(())
}

/// Returns the first of `grades.kept-1.csv`, `grades.kept-2.csv` and so on that does not exist.
fn free_name(path: &Path) -> PathBuf {
    let mut number = 1;
    loop {
        let mut ending = OsString::from(format!("kept-{number}"));
        if let Some(extension) = path.extension() {
            ending.push(".");
            ending.push(extension);
        }
        let candidate = path.with_extension(ending);
        if candidate.symlink_metadata().is_err() {
            return candidate;
        }
        number += 1;
    }
}
