//! All the files that submissions may draw on, and who may draw on which: nobody on another member's.

use std::collections::HashMap;
use std::path::Path;

use crate::course::Folder;
use crate::course::formats::test_files::is_test_file;
use crate::discovery::member::Members;
use crate::discovery::scan::found::Found;
use crate::files::blob::Blob;
use crate::text::names;

/// The files under names by which they can refer to each other.
pub struct FileIndex<'a> {
    pub folder: Folder,
    files: HashMap<String, &'a Found>,
    members: &'a Members,
    /// The folders on disk that are spelled alike once they are decoded.
    twins: HashMap<&'a str, Vec<&'a Path>>,
}

impl<'a> FileIndex<'a> {
    pub fn new(files: impl Iterator<Item = &'a Found>, members: &'a Members) -> Self {
        let mut stock = Self {
            folder: Folder::default(),
            files: HashMap::new(),
            members,
            twins: HashMap::new(),
        };
        for file in files.filter(|file| file.flaw.is_none()) {
            if let Some(real) = real_folder(file) {
                let twins = stock
                    .twins
                    .entry(names::folder(&file.place.path))
                    .or_default();
                twins.extend((!twins.contains(&real)).then_some(real));
            }
            let name = stock.name_of(file);
            // Beside `a.py`, a file called `a.py.txt` is not the one that `import a` means.
            if stock
                .files
                .get(&name)
                .is_none_or(|known| known.place.path.len() > file.place.path.len())
            {
                stock
                    .folder
                    .files
                    .insert(name.clone(), file.content.clone());
                stock.files.insert(name, file);
            }
        }
        stock
    }

    pub fn name_of(&self, file: &Found) -> String {
        let folder = names::folder(&file.place.path);
        let twin = self.twins.get(folder).and_then(|twins| {
            twins
                .iter()
                .position(|real| Some(*real) == real_folder(file))
        });
        let top = if folder.starts_with('/') {
            "outside"
        } else {
            ""
        };
        let mark = twin
            .filter(|&twin| twin > 0)
            .map(|twin| format!(" ({twin})"))
            .unwrap_or_default();
        format!("{top}{folder}{mark}/{}", file.plain_name())
            .trim_start_matches('/')
            .to_owned()
    }

    pub fn file(&self, name: &str) -> &'a Found {
        self.files[name]
    }

    /// Returns whether a file is that `member`'s or nobody's, and which of the two.
    pub fn ownership(&self, name: &str, member: Option<&str>) -> Option<Ownership> {
        let owner = self
            .members
            .of_file(&self.files.get(name).filter(|_| !is_test_file(name))?.place);
        owner.map_or(Some(Ownership::Shared), |owner| {
            (Some(owner.as_str()) == member).then_some(Ownership::Own)
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    Own,
    Shared,
}

fn real_folder(file: &Found) -> Option<&Path> {
    if let Blob::Path(path) = &file.content {
        path.parent()
    } else {
        None
    }
}
