//! Puts the files of zips and of an LMS's downloads where the rest of discovery expects them.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;

use super::archive::{Unpacker, is_archive};
use super::found::{Found, Place};
use super::lms::{self, HandIn};
use super::scan::Scan;
use crate::base::{blob::Blob, error::Result, names, skip::SkipCode};
use crate::course::Course;

/// Unpacks and labels the downloads in `scan`, and returns everyone who has something in one.
pub fn open(scan: &mut Scan, course: &Course) -> Result<HashSet<String>> {
    let (mut students, mut unpacker) = (HashSet::new(), Unpacker::default());
    let mut by_argument: BTreeMap<Option<usize>, Vec<Found>> = BTreeMap::new();
    for file in std::mem::take(&mut scan.files) {
        by_argument.entry(file.argument).or_default().push(file);
    }
    for files in by_argument.into_values() {
        let mut download = Download::default();
        for file in files {
            let is_handed_in = file.argument.is_some() || file.place.is_handed_in();
            match &file.content {
                Blob::Path(path)
                    if is_handed_in && is_archive(&file.place.path) && (file.named || file.target.is_none()) =>
                {
                    download.unpack(&file, File::open(path), &mut unpacker, scan)?;
                }
                _ => download.files.push(file),
            }
        }
        students.extend(download.label(course, scan));
    }
    Ok(students)
}

/// The files that one of the user's paths holds.
#[derive(Default)]
struct Download {
    files: Vec<Found>,
    /// Entries that could not be unpacked, whose students still get a row.
    lost: Vec<String>,
    /// The shown path of the archive that the user named, with a slash.
    archive: Option<String>,
}

impl Download {
    fn unpack(
        &mut self,
        archive: &Found,
        opened: std::io::Result<File>,
        unpacker: &mut Unpacker,
        scan: &mut Scan,
    ) -> Result<()> {
        let Place { path, inner, handed_in } = &archive.place;
        let contents = match opened {
            Ok(file) => unpacker.unpack(file)?,
            Err(error) => Err(SkipCode::Unreadable.because(error.into())),
        };
        let (files, skipped) = match contents {
            Ok(contents) => (
                contents.files,
                contents.skipped.into_iter().map(|(name, skip)| (format!("{path}/{name}"), skip)).collect(),
            ),
            Err(skip) => (Vec::new(), vec![(path.clone(), skip)]),
        };
        for (shown, skip) in skipped {
            if !matches!(skip.code, SkipCode::Hidden | SkipCode::BuildOutput)
                && !shown.contains("/../")
                && !shown.contains("//")
            {
                self.lost.push(shown.clone());
            }
            let is_error = skip.code == SkipCode::RefusedArchive || (archive.named && shown == *path);
            scan.skipped.push(skip.of(&shown, is_error));
        }
        self.archive = archive.named.then(|| format!("{path}/"));
        self.files.extend(files.into_iter().map(|(name, file)| Found {
            place: Place {
                path: format!("{path}/{name}"),
                inner: format!("{}/{name}", names::split_ending(inner).0),
                handed_in: *handed_in,
            },
            content: file,
            target: None,
            named: false,
            argument: archive.argument,
        }));
        Ok(())
    }

    /// Moves the files into the scan, and gives the students that they tell of.
    fn label(mut self, course: &Course, scan: &mut Scan) -> HashSet<String> {
        let prefix = self.archive.take().unwrap_or_default();
        let paths = self.files.iter().map(|file| &file.place.path).chain(&self.lost);
        let paths: Vec<&str> = paths.map(|path| path.strip_prefix(&prefix).unwrap_or("")).collect();
        // One student's own zip, under `submissions/`, is theirs whatever is inside.
        let is_class = !prefix.is_empty() && !is_below_member(&prefix);
        let plain = || is_class.then(|| lms::of_plain(&paths, |name| course.library.has(name)));
        let mut labels = lms::of_lms(&paths, is_class).or_else(plain).unwrap_or_default().into_iter();

        let mut students = HashSet::new();
        for file in &mut self.files {
            let Some(HandIn { member, path, own }) = labels.next().flatten() else { continue };
            // A list of names lying beside the students' folders is no student.
            if names::split_ending(&own).0 != member || course.languages.of_program(&path, &file.content).is_some() {
                file.place =
                    Place { path: format!("{prefix}{path}"), inner: format!("{member}/{own}"), handed_in: true };
                students.insert(member);
            }
        }
        students.extend(labels.flatten().map(|lost| lost.member).filter(|member| !member.is_empty()));
        if !students.is_empty() {
            // The folders of an unpacked download are called by more than their students' names.
            scan.folders.retain(|folder| !folder.inner.contains("_assignsubmission_"));
        }
        scan.files.extend(self.files);
        students
    }
}

fn is_below_member(archive: &str) -> bool {
    archive.rsplit_once("submissions/").is_some_and(|(_, rest)| rest.matches('/').count() > 1)
}
