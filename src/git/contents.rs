//! Goes from a file's content to git's hash of it, and back.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::command::{GitError, untrusted_git, untrusted_git_with_input};
use crate::course::LARGEST_SOURCE;
use crate::files::blob::Blob;

/// How many paths one call of git gets.
const BATCH_SIZE: usize = 200;

/// Returns git's hash of each file. Git may have stored a file with LF that has CRLF here, so such a
/// file has two.
pub fn hashes<'a>(top: &Path, files: &[&'a Path]) -> Result<Vec<(&'a Path, String)>, GitError> {
    let copies = tempfile::tempdir()?;
    let mut contents: Vec<(&Path, PathBuf)> = Vec::new();
    for (index, &file) in files.iter().enumerate() {
        contents.push((file, file.to_owned()));
        if let Some(converted) = with_crlf_converted(file) {
            let copy = copies.path().join(index.to_string());
            fs::write(&copy, converted)?;
            contents.push((file, copy));
        }
    }

    let mut hashes = Vec::new();
    for batch in contents.chunks(BATCH_SIZE) {
        let mut arguments = ["hash-object", "--no-filters", "--"]
            .map(OsStr::new)
            .to_vec();
        arguments.extend(batch.iter().map(|(_, content)| content.as_os_str()));
        let output = untrusted_git(top, &arguments)?;
        for ((file, _), hash) in batch.iter().zip(String::from_utf8_lossy(&output).lines()) {
            hashes.push((*file, hash.to_owned()));
        }
    }
    Ok(hashes)
}

/// Returns a file's content with LF for each CRLF. Returns `None` if it has no CRLF, is too large
/// to be a source, or cannot be read.
fn with_crlf_converted(file: &Path) -> Option<Vec<u8>> {
    if file.metadata().ok()?.len() > LARGEST_SOURCE {
        return None;
    }
    let bytes = fs::read(file).ok()?;
    let converted: Vec<u8> = (0..bytes.len())
        .filter(|&index| !bytes[index..].starts_with(b"\r\n"))
        .map(|index| bytes[index])
        .collect();
    (converted != bytes).then_some(converted)
}

/// Returns the contents with these hashes, except those that are too large to be a source.
pub fn sources<'a>(
    top: &Path,
    hashes: impl Iterator<Item = &'a str>,
) -> Result<HashMap<&'a str, Blob>, GitError> {
    let hashes: BTreeSet<&str> = hashes.collect();
    let all: String = hashes.iter().map(|hash| format!("{hash}\n")).collect();
    let sizes = untrusted_git_with_input(top, &["cat-file", "--batch-check=%(objectsize)"], &all)?;

    let mut small: Vec<(&str, usize)> = Vec::new();
    for (hash, size) in hashes
        .into_iter()
        .zip(String::from_utf8_lossy(&sizes).lines())
    {
        match size.parse::<u64>() {
            Ok(size @ 0..=LARGEST_SOURCE) => small.push((hash, size as usize)),
            Ok(_) => {}
            Err(_) => {
                return Err(GitError::Failed {
                    stderr: size.to_owned(),
                });
            }
        }
    }

    // With an empty format, git prints each content between two line breaks.
    let wanted: String = small.iter().map(|(hash, _)| format!("{hash}\n")).collect();
    let output = untrusted_git_with_input(top, &["cat-file", "--batch="], &wanted)?;
    let mut contents = HashMap::new();
    let mut start = 1;
    for (hash, size) in small {
        let content = output.get(start..start + size).unwrap_or_default();
        contents.insert(hash, content.to_vec().into());
        start += size + 2;
    }
    Ok(contents)
}
