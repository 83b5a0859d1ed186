//! Gives the files of a class's download to their students.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::download_names::DownloadNames;
use super::plain_download;
use crate::class::download;
use crate::class::download::{StudentFile, StudentRule};
use crate::class::lms::Receipt;
use crate::course::Course;
use crate::course::layout::SUBMISSIONS;
use crate::discovery::path_words::words;
use crate::discovery::scan::file::{FileLocation, ScannedFile};
use crate::error::skip::SkipCode;
use crate::files::archive;
use crate::text::names;

/// The extensions that a class list or a note beside the students' work may have.
const DOCUMENT_EXTENSIONS: [&str; 11] = [
    "", "txt", "md", "csv", "xlsx", "xls", "html", "pdf", "docx", "hwp", "toml",
];

/// What the downloads say about the class.
#[derive(Default)]
pub struct Downloads {
    /// Everybody who has a file in a download.
    pub students: HashSet<String>,
    /// What an LMS says about each file, by the file's path.
    pub receipts: HashMap<String, Receipt>,
}

/// One of the user's paths, which may turn out to be a class's download.
pub struct Download<'a> {
    /// If the path is an archive, this is how it is shown, with a final slash. Otherwise it is empty.
    pub archive_prefix: &'a str,
    /// Whether the user named several archives.
    pub is_one_of_several: bool,
    pub course: &'a Course,
    pub known: &'a DownloadNames<'a>,
}

impl Download<'_> {
    /// Moves each file whose student is known into a folder for that student, as if it were under
    /// `submissions/`.
    pub fn assign_students(&self, files: &mut [ScannedFile]) -> Downloads {
        let folders_with_work = folders_with_work(files);
        let (clutter, work): (Vec<_>, Vec<_>) = files
            .iter_mut()
            .partition(|file| self.is_clutter(file, &folders_with_work));
        let paths: Vec<&str> = work
            .iter()
            .map(|file| &file.location.path[self.archive_prefix.len()..])
            .collect();
        let matches = self.match_students(&paths);

        let mut found = Downloads::default();
        let mut owners_by_folder = BTreeMap::new();
        for (file, matched) in work.into_iter().zip(matches) {
            let Some(matched) = matched else {
                continue;
            };
            if matched.member.is_empty() || self.is_loose_document(file, &matched) {
                continue;
            }

            if let Some(folder) = file.location.path.strip_suffix(&matched.own_path)
                && folder.len() > self.archive_prefix.len()
            {
                owners_by_folder.insert(folder.to_owned(), matched.member.clone());
            }
            file.location = FileLocation {
                path: format!("{}{}", self.archive_prefix, matched.path),
                tree_path: format!("{}/{}", matched.member, as_unpacked(&matched.own_path)),
                top_is_submissions: true,
                student_rule: Some(matched.rule),
            };
            if let Some(receipt) = matched.receipt {
                found.receipts.insert(file.location.path.clone(), receipt);
            }
            found.students.insert(matched.member);
        }

        for file in clutter {
            assign_by_folder(&mut file.location, &owners_by_folder);
        }
        found
    }

    /// Returns whether a file is no evidence of who the students are.
    fn is_clutter(&self, file: &ScannedFile, folders_with_work: &HashSet<String>) -> bool {
        let path = &file.location.path;
        if path.contains("/../") || path.contains("//") || !path.starts_with(self.archive_prefix) {
            return true;
        }
        match skip_code(file) {
            Some(SkipCode::Hidden) => true,
            // A student who submitted nothing but a build has still submitted something.
            Some(SkipCode::BuildOutput | SkipCode::Ignored) => {
                folders_with_work.contains(names::folder(path))
            }
            _ => false,
        }
    }

    /// Returns the student of each path. The list is empty if this is not a download.
    fn match_students(&self, paths: &[&str]) -> Vec<Option<StudentFile>> {
        // A student's own zip under `submissions/` is theirs, whatever is inside.
        let is_class_archive =
            !self.archive_prefix.is_empty() && !is_in_member_folder(self.archive_prefix);

        let is_problem = |name: &str| self.known.is_problem(name);
        if let Some(matches) = download::match_students(paths, is_class_archive, is_problem) {
            return matches;
        }
        if !is_class_archive {
            return Vec::new();
        }
        let archive = names::file_name(self.archive_prefix.trim_end_matches('/'));
        plain_download::match_students(archive, paths, self.is_one_of_several, self.known)
    }

    /// Returns whether a file is a document, such as a class list, that lies beside the students'
    /// folders and whose name was taken for a student's.
    fn is_loose_document(&self, file: &ScannedFile, matched: &StudentFile) -> bool {
        let name = file.intended_name();
        let (_, extension) = names::split_ending(&matched.own_path);
        words::stem(name) == matched.member
            && DOCUMENT_EXTENSIONS.contains(&extension)
            && self
                .course
                .languages
                .of_program(name, &file.content)
                .is_none()
            && !self.known.is_listed_member(&matched.member)
    }
}

fn skip_code(file: &ScannedFile) -> Option<SkipCode> {
    file.skip.as_ref().map(|skip| skip.code)
}

/// Returns the folders that hold, at any depth, a file that is not built, ignored or hidden.
fn folders_with_work(files: &[ScannedFile]) -> HashSet<String> {
    let mut folders = HashSet::new();
    for file in files {
        let is_work = !matches!(
            skip_code(file),
            Some(SkipCode::BuildOutput | SkipCode::Ignored | SkipCode::Hidden)
        );
        if is_work {
            folders.extend(names::folders_of(&file.location.path).map(str::to_owned));
        }
    }
    folders
}

/// Gives a file to the student whose folder it is in, if there is one.
fn assign_by_folder(location: &mut FileLocation, owners_by_folder: &BTreeMap<String, String>) {
    for (slash, _) in location.path.match_indices('/') {
        let (folder, own_path) = location.path.split_at(slash + 1);
        if let Some(member) = owners_by_folder.get(folder) {
            location.tree_path = format!("{member}/{own_path}");
            location.top_is_submissions = true;
            location.student_rule = Some(StudentRule::SharedFolder);
            return;
        }
    }
}

fn is_in_member_folder(archive_prefix: &str) -> bool {
    archive_prefix
        .rsplit_once(&format!("{SUBMISSIONS}/"))
        .is_some_and(|(_, rest)| rest.matches('/').count() > 1)
}

/// Names each archive in a path as the folder that it unpacks to: `kim.zip/a.py` is `kim/a.py`.
pub fn as_unpacked(path: &str) -> String {
    let Some((folders, file_name)) = path.rsplit_once('/') else {
        return path.to_owned();
    };
    let mut parts = Vec::new();
    for folder in folders.split('/') {
        let stem = archive::stem(folder).filter(|stem| !stem.is_empty());
        parts.push(stem.unwrap_or(folder));
    }
    parts.push(file_name);
    parts.join("/")
}
