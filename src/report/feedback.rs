//! Makes a private page for each member, with a file name that is safe.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::html;
use crate::class::lms::Lms;
use crate::gradebook::{Gradebook, PrivateViews};
use crate::text::is_unprintable;

/// This comment tells an archive of feedback from any other.
pub const ZIP_COMMENT: &str = "banrye feedback";

/// File systems allow 255 bytes in a name, and more is added after the stem.
const MAX_STEM_BYTES: usize = 160;

pub struct Pages<'a> {
    book: &'a Gradebook,
    views: PrivateViews<'a>,
}

impl<'a> Pages<'a> {
    /// `folders` are those of this machine, which no page may name.
    pub fn of(book: &'a Gradebook, folders: Vec<String>) -> Self {
        Self {
            book,
            views: PrivateViews::of(book, folders),
        }
    }

    pub fn page(&self, member: &str) -> String {
        html::feedback(&self.views.of_member(member))
    }

    /// Returns each member with the file name of their page.
    pub fn file_names(&self) -> Vec<(&'a str, String)> {
        distinct_file_names(self.book.members().collect(), ".html")
    }

    /// Returns all the pages as an archive. Those of Moodle's students are in the folders that Moodle
    /// looks for.
    pub fn zip(&self) -> ZipResult<Vec<u8>> {
        let moodle_ids: HashMap<&str, &str> = self
            .book
            .people
            .iter()
            .filter_map(|person| Some((person.member.as_str(), person.lms_id(Lms::Moodle)?)))
            .collect();

        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive.set_comment(ZIP_COMMENT)?;
        for (member, file_name) in self.file_names() {
            let path = match moodle_ids.get(member) {
                Some(id) => {
                    let name = safe_stem(member).replace('_', " ");
                    // Moodle before 4.1 needs the last underscore, and later ones accept it.
                    format!("{name}_{id}_assignsubmission_file_/feedback.html")
                }
                None => file_name,
            };
            archive.start_file(path, SimpleFileOptions::default())?;
            archive.write_all(self.page(member).as_bytes())?;
        }
        Ok(archive.finish()?.into_inner())
    }
}

/// Returns each text with a safe file name that has this ending. No two names are equal, even on a
/// disk that ignores case.
pub fn distinct_file_names<'a>(mut texts: Vec<&'a str>, ending: &str) -> Vec<(&'a str, String)> {
    // A text that is safe as it is gets the first choice of a file.
    texts.sort_by_cached_key(|text| safe_stem(text) != *text);

    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for text in texts {
        let stem = safe_stem(text);
        let mut name = format!("{stem}{ending}");
        let mut count = 1;
        while !taken.insert(name.to_lowercase()) {
            count += 1;
            name = format!("{stem} ({count}){ending}");
        }
        names.push((text, name));
    }
    names
}

/// Returns a name that Linux, macOS and Windows all take for a plain, visible file.
fn safe_stem(member: &str) -> String {
    let is_unsafe = |c: char| is_unprintable(c) || r#"/\:*?"<>|"#.contains(c);
    let stem = member[..member.floor_char_boundary(MAX_STEM_BYTES)].replace(is_unsafe, "_");
    let stem = stem.trim_end_matches([' ', '.']);

    if is_windows_device(stem) || stem.is_empty() || stem.starts_with(['.', '-', '~', ' ']) {
        format!("_{stem}")
    } else {
        stem.to_owned()
    }
}

/// Returns whether Windows reserves a name, as it does `con` and `COM1.txt`.
fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    match stem.strip_prefix("com").or(stem.strip_prefix("lpt")) {
        Some(port) => port.parse::<u8>().is_ok(),
        None => ["con", "prn", "aux", "nul"].contains(&stem.as_str()),
    }
}
