//! A file that a scan has found, and where it is.

use std::collections::BTreeMap;

use crate::course::layout::SUBMISSIONS;
use crate::discovery::path_words::words;
use crate::error::skip::Skip;
use crate::files::archive::archive_stem;
use crate::files::blob::Blob;
use crate::text::names;

/// In a student's copy of a course, this folder holds the student's own work.
pub const OWN_FOLDER: &str = "/submissions/me/";

const MAX_EXTENSION_LENGTH: usize = 4;

/// Where a file or folder is.
#[derive(Clone)]
pub struct FileLocation {
    /// The path as reports show it.
    pub path: String,
    /// The path from the top of its tree. Only this part may tell its member and its problem.
    pub tree_path: String,
    /// Whether the top of its tree is a folder called `submissions`. A class's download counts as
    /// one for each file whose student is known.
    pub top_is_submissions: bool,
    /// Where it lies in a hand-in, if it is in one.
    pub hand_in: Option<HandIn>,
}

/// A file's place among what students handed in.
#[derive(Clone)]
pub struct HandIn {
    /// The path from the hand-in's own name on, with each archive in it as a folder.
    pub path: String,
    pub kind: HandInKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HandInKind {
    /// A folder or an archive that the user named.
    Folder,
    Archive,
    /// The course's root, which was searched for want of `submissions/`.
    Root,
    /// A file that the user named, or that lies in `submissions/` and in no member's folder.
    Loose,
}

impl FileLocation {
    /// Returns the part of the path that starts with a member's folder under `submissions/`.
    pub fn below_submissions(&self) -> Option<&str> {
        let path = self.tree_path.as_str();
        if self.top_is_submissions {
            return Some(path);
        }
        if let Some(rest) = path.strip_prefix(SUBMISSIONS)
            && let Some(rest) = rest.strip_prefix('/')
        {
            return Some(rest);
        }

        // In `kim/submissions/me/sum.py`, the member's folder is `kim`.
        if let Some(own_folder) = path.find(OWN_FOLDER) {
            let start = path[..own_folder].rfind('/').map_or(0, |slash| slash + 1);
            return Some(&path[start..]);
        }

        let (_, rest) = path.split_once(&format!("/{SUBMISSIONS}/"))?;
        Some(rest)
    }

    pub fn is_under_submissions(&self) -> bool {
        let is_named_hand_in = self.hand_in.as_ref().is_some_and(|hand_in| {
            matches!(hand_in.kind, HandInKind::Folder | HandInKind::Archive)
        });
        self.below_submissions().is_some() || is_named_hand_in
    }

    /// Returns the member in `submissions/<member>/…`.
    pub fn member_folder(&self) -> Option<&str> {
        let (member, _) = self.below_submissions()?.split_once('/')?;
        Some(member)
    }

    /// Makes the folder that seemed to be its member's the top of a hand-in.
    pub fn take_out_of_member_folder(&mut self) {
        let path = self.below_submissions().unwrap_or_default().to_owned();
        self.tree_path.clone_from(&path);
        self.top_is_submissions = false;
        self.hand_in = Some(HandIn {
            path,
            kind: HandInKind::Folder,
        });
    }

    /// Returns the names in its path from the top of its hand-in, as [`names_in`] gives them.
    pub fn names_in_hand_in(&self) -> Vec<&str> {
        names_in(
            self.hand_in
                .as_ref()
                .map_or(&self.tree_path, |hand_in| &hand_in.path),
        )
    }

    /// Returns the path that layouts are matched against: from the course's root, or from the top
    /// of its own tree if it is outside the root.
    pub fn layout_path(&self) -> &str {
        if self.path.starts_with('/') {
            &self.tree_path
        } else {
            &self.path
        }
    }
}

#[derive(Clone)]
pub struct ScannedFile {
    pub location: FileLocation,
    pub content: Blob,
    /// Where it really is, if it is a link.
    pub link_target: Option<FileLocation>,
    /// Whether the user named this very file.
    pub is_named: bool,
    /// The index of the path on the command line that it came from.
    pub argument: Option<usize>,
    /// Why it is skipped without being read, if it is. It may then be a whole folder.
    pub skip: Option<Skip>,
}

impl ScannedFile {
    /// Returns the file's name as its author meant it, without a `.txt` that an editor added.
    pub fn intended_name(&self) -> &str {
        without_txt(names::file_name(&self.location.path))
    }
}

/// Returns a path without the `.txt` that Windows' editor adds to a name such as `sum.py`.
pub fn without_txt(path: &str) -> &str {
    let (stem, extension) = names::split_ending(path);
    let (_, inner_extension) = names::split_ending(stem);
    let is_added = extension.eq_ignore_ascii_case("txt")
        && inner_extension.starts_with(|c: char| c.is_ascii_alphabetic())
        && inner_extension.len() <= MAX_EXTENSION_LENGTH;
    if is_added { stem } else { path }
}

/// Returns the names of a path's folders, and then the file's name without its extension.
pub fn names_in(path: &str) -> Vec<&str> {
    let mut names: Vec<&str> = path.split('/').collect();
    if let Some(last) = names.last_mut() {
        *last = archive_stem(last).unwrap_or_else(|| words::stem(without_txt(last)));
    }
    names
}

/// Sorts files by the user's path that each came from, since each of those is a hand-in of its own.
pub fn by_argument<T>(
    files: impl IntoIterator<Item = T>,
    argument_of: impl Fn(&T) -> Option<usize>,
) -> BTreeMap<Option<usize>, Vec<T>> {
    let mut groups: BTreeMap<_, Vec<T>> = BTreeMap::new();
    for file in files {
        groups.entry(argument_of(&file)).or_default().push(file);
    }
    groups
}
