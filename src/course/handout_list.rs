//! The list of a hand-out's files, which tells what came with it from what somebody has done there.

use std::collections::BTreeMap;
use std::path::Path;

use walkdir::WalkDir;

use crate::cache::Key;
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::text::names;

/// It lies at the top of a hand-out. Each line has a hash and a path.
pub const HANDOUT_LIST: &str = "banrye-handout.txt";

/// The hash of each file, by its path.
pub struct HandoutList(BTreeMap<String, String>);

impl HandoutList {
    /// Returns the text of the list of these files.
    pub fn written(files: &BTreeMap<String, Blob>) -> IoResult<String> {
        let mut text = String::new();
        for (path, content) in files {
            text += &format!("{} {path}\n", hash_of(content)?);
        }
        Ok(text)
    }

    pub fn read(list: &Blob) -> Option<Self> {
        let text = text_file::read(list).ok()?;
        let entries = text.lines().filter_map(|line| line.split_once(' '));
        Some(Self(
            entries
                .map(|(hash, path)| (path.to_owned(), hash.to_owned()))
                .collect(),
        ))
    }

    /// Returns whether the hand-out came with this content at this path.
    pub fn has(&self, path: &str, content: &Blob) -> bool {
        let is_listed = |listed: &String| hash_of(content).is_ok_and(|hash| hash == *listed);
        path == HANDOUT_LIST || self.0.get(path).is_some_and(is_listed)
    }
}

/// Returns whether a folder is a hand-out in which nothing has been changed or added.
pub fn is_untouched_handout(folder: &Path) -> bool {
    let path = folder.join(HANDOUT_LIST);
    let Some(list) = path
        .is_file()
        .then(|| HandoutList::read(&path.into()))
        .flatten()
    else {
        return false;
    };
    WalkDir::new(folder).into_iter().all(|entry| {
        entry.is_ok_and(|entry| {
            let name = names::shown(entry.path(), folder);
            entry.file_type().is_dir() || list.has(&name, &entry.into_path().into())
        })
    })
}

/// Git and editors may change the line ends of a file that nobody has worked on.
fn hash_of(content: &Blob) -> IoResult<String> {
    Ok(Key::of_content(&text_file::tidy(content, false)?)?.name())
}
