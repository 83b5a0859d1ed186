//! Indexes the files that a submission may import. Other members' files are excluded.

use std::collections::HashMap;
use std::path::Path;

use crate::class::{MemberId, Person};
use crate::course::Folder;
use crate::course::formats::test_files::is_test_file;
use crate::discovery::member::Owners;
use crate::discovery::scan::file::ScannedFile;
use crate::files::blob::Blob;
use crate::text::names;

/// The files, under the names by which they can refer to each other.
pub struct FileIndex<'a> {
    pub folder: Folder,
    files: HashMap<String, &'a ScannedFile>,
    owners: &'a Owners<'a>,
    people: &'a [Person],
    /// The folders on disk that each shown path stands for. There are several where different bytes
    /// decode to the same name.
    folders_on_disk: HashMap<&'a str, Vec<&'a Path>>,
}

/// Why a member may use a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Own,
    /// It belongs to no member.
    Shared,
}

impl<'a> FileIndex<'a> {
    pub fn new(
        files: impl Iterator<Item = &'a ScannedFile>,
        owners: &'a Owners,
        people: &'a [Person],
    ) -> Self {
        let mut index = Self {
            folder: Folder::default(),
            files: HashMap::new(),
            owners,
            people,
            folders_on_disk: HashMap::new(),
        };
        for file in files {
            if file.skip.is_none() {
                index.add(file);
            }
        }
        index
    }

    fn add(&mut self, file: &'a ScannedFile) {
        let path = &file.location.path;
        if let Some(on_disk) = folder_on_disk(file) {
            let known = self.folders_on_disk.entry(names::folder(path)).or_default();
            if !known.contains(&on_disk) {
                known.push(on_disk);
            }
        }

        // Beside `a.py`, a file called `a.py.txt` is not the one that `import a` means.
        let name = self.name_of(file);
        let is_best_for_name = self
            .files
            .get(&name)
            .is_none_or(|known| path.len() < known.location.path.len());
        if is_best_for_name {
            self.folder.files.insert(name.clone(), file.content.clone());
            self.files.insert(name, file);
        }
    }

    /// Returns a file's name in the index, which is a relative path.
    pub fn name_of(&self, file: &ScannedFile) -> String {
        let shown_folder = names::folder(&file.location.path);
        let mut folder = shown_folder.to_owned();
        if folder.starts_with('/') {
            folder.insert_str(0, "outside");
        }

        // Folders that are shown alike are numbered, so that their files stay apart.
        if let Some(known) = self.folders_on_disk.get(shown_folder)
            && let Some(number) = known
                .iter()
                .position(|on_disk| Some(*on_disk) == folder_on_disk(file))
            && number > 0
        {
            folder += &format!(" ({number})");
        }

        if folder.is_empty() {
            file.intended_name().to_owned()
        } else {
            format!("{folder}/{}", file.intended_name())
        }
    }

    pub fn file(&self, name: &str) -> &'a ScannedFile {
        self.files[name]
    }

    /// Returns why `member` may use a file, or `None` if it is a test or another member's.
    pub fn access(&self, name: &str, member: Option<&str>) -> Option<Access> {
        let file = self.files.get(name)?;
        if is_test_file(name) {
            return None;
        }
        let ownership = self.owners.of(&file.location);
        let is_member = |id: &MemberId| Some(self.people[id.0].member.as_str()) == member;
        if ownership.owners.iter().any(is_member) {
            Some(Access::Own)
        } else if ownership.owners.is_empty()
            && (ownership.written.is_none()
                || self.owners.by_path.contains_key(&file.location.path))
        {
            Some(Access::Shared)
        } else {
            None
        }
    }
}

fn folder_on_disk(file: &ScannedFile) -> Option<&Path> {
    match &file.content {
        Blob::Path(path) => path.parent(),
        _ => None,
    }
}
