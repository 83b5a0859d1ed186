//! A private page for each member, with a name that is safe for its file.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::html;
use crate::class::lms::Lms;
use crate::gradebook::{Gradebook, PrivateViews};
use crate::text::is_unprintable;

/// It tells an archive of feedback from any other.
pub const ZIP_COMMENT: &str = "banrye feedback";
/// File systems take 255 bytes for a name, and an ending comes after this.
const LONGEST_STEM: usize = 160;

pub struct Pages<'a> {
    book: &'a Gradebook,
    views: PrivateViews<'a>,
}

impl<'a> Pages<'a> {
    /// `folders` are those of this machine, which no page is to name.
    pub fn of(book: &'a Gradebook, folders: Vec<String>) -> Self {
        Self {
            book,
            views: PrivateViews::of(book, folders),
        }
    }

    pub fn page(&self, member: &str) -> String {
        html::feedback(&self.views.of_member(member))
    }

    /// Returns each member with the name of their page. No two are equal on a disk that ignores case.
    pub fn file_names(&self) -> Vec<(&'a str, String)> {
        let mut members: Vec<_> = self
            .book
            .members
            .iter()
            .map(|member| (member.as_str(), safe_stem(member)))
            .collect();
        // A name that needed no change keeps its own file.
        members.sort_by_key(|(member, stem)| member != stem);
        let mut taken = HashSet::new();
        for (_, stem) in &mut members {
            let mut names = [format!("{stem}.html")]
                .into_iter()
                .chain((2..).map(|count| format!("{stem} ({count}).html")));
            *stem = names
                .find(|name| taken.insert(name.to_lowercase()))
                .unwrap_or_default();
        }
        members
    }

    /// Returns all pages as an archive, with those of Moodle's students in the folders that it looks for.
    pub fn zip(&self) -> ZipResult<Vec<u8>> {
        let students = self
            .book
            .students
            .iter()
            .filter(|it| it.lms == Lms::Moodle && !it.id.is_empty());
        let ids: HashMap<_, _> = students
            .map(|student| (student.member.as_str(), &student.id))
            .collect();
        // Moodle before 4.1 ends these folders with an underscore, and takes no other.
        let is_old = self
            .book
            .results
            .iter()
            .any(|graded| graded.path.contains("_assignsubmission_file_/"));
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive.set_comment(ZIP_COMMENT)?;
        for (member, plain) in self.file_names() {
            let (name, end) = (
                safe_stem(member).replace('_', " "),
                if is_old { "_" } else { "" },
            );
            let in_moodle = ids
                .get(member)
                .map(|id| format!("{name}_{id}_assignsubmission_file{end}/feedback.html"));
            archive.start_file(in_moodle.unwrap_or(plain), SimpleFileOptions::default())?;
            archive.write_all(self.page(member).as_bytes())?;
        }
        Ok(archive.finish()?.into_inner())
    }
}

/// Returns a name that Linux, macOS and Windows all take for a plain, visible file.
fn safe_stem(member: &str) -> String {
    let is_unsafe = |c: char| is_unprintable(c) || r#"/\:*?"<>|"#.contains(c);
    let stem = member[..member.floor_char_boundary(LONGEST_STEM)].replace(is_unsafe, "_");
    let stem = stem.trim_end_matches([' ', '.']);
    let device = stem.split('.').next().unwrap_or_default().to_lowercase();
    let is_device = ["con", "prn", "aux", "nul"].contains(&device.as_str())
        || ["com", "lpt"].iter().any(|kind| {
            device
                .strip_prefix(kind)
                .is_some_and(|rest| rest.parse::<u8>().is_ok())
        });
    if is_device || stem.is_empty() || stem.starts_with(['.', '-', '~', ' ']) {
        format!("_{stem}")
    } else {
        stem.to_owned()
    }
}
