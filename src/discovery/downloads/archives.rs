//! Replaces the archives among the scanned files with the files that they hold.

use std::collections::BTreeMap;
use std::fs::File;

use super::download_names::DownloadNames;
use super::students::{Download, Downloads, as_unpacked};
use crate::course::Course;
use crate::discovery::scan::file::{FileLocation, ScannedFile};
use crate::discovery::scan::ignore;
use crate::discovery::scan::walk::Scan;
use crate::error::Result;
use crate::error::skip::{Skip, SkipCode};
use crate::files::archive;
use crate::files::archive::{Unpacker, archive_stem};
use crate::files::blob::Blob;
use crate::message;

/// Unpacks the archives in `scan`, and gives the files of each download to their students.
pub fn open(scan: &mut Scan, course: &Course, known: &DownloadNames) -> Result<Downloads> {
    let named_archives = scan
        .files
        .iter()
        .filter(|file| file.is_named && archive_stem(&file.location.path).is_some())
        .count();
    let exclusion = |path: &str| ignore::check_archive_entry(path, course);
    let mut unpacker = Unpacker::new(&exclusion);

    let mut by_argument: BTreeMap<Option<usize>, Vec<ScannedFile>> = BTreeMap::new();
    for file in std::mem::take(&mut scan.files) {
        by_argument.entry(file.argument).or_default().push(file);
    }

    let mut all = Downloads::default();
    for scanned in by_argument.into_values() {
        let mut files = Vec::new();
        let mut archive_prefix = String::new();
        for mut file in scanned {
            if should_unpack(&file) {
                if file.is_named {
                    archive_prefix += &format!("{}/", file.location.path);
                }
                files.extend(unpack(file, &mut unpacker)?);
            } else {
                credit_unsupported_archive(&mut file.location);
                files.push(file);
            }
        }

        let download = Download {
            archive_prefix: &archive_prefix,
            is_one_of_several: named_archives > 1,
            course,
            known,
        };
        let found = download.assign_students(&mut files);
        if !found.students.is_empty() {
            // The folders of an unpacked Moodle download have more than a student in their names.
            scan.folders
                .retain(|folder| !folder.tree_path.contains("_assignsubmission_"));
        }
        all.students.extend(found.students);
        all.receipts.extend(found.receipts);
        scan.files.extend(files);
    }
    Ok(all)
}

/// Returns whether a file is an archive of a kind that we cannot open.
pub fn is_unsupported_archive(name: &str) -> bool {
    archive::stem(name).is_none() && archive_stem(name).is_some()
}

fn should_unpack(file: &ScannedFile) -> bool {
    let is_submitted = file.argument.is_some() || file.location.is_under_submissions();
    let is_unnamed_link = !file.is_named && file.link_target.is_some();
    is_submitted
        && file.skip.is_none()
        && !is_unnamed_link
        && archive::stem(&file.location.path).is_some()
}

/// Makes `submissions/ant.rar` belong to ant, as a zip would.
fn credit_unsupported_archive(location: &mut FileLocation) {
    let name = &location.tree_path;
    if location.top_is_submissions && !name.contains('/') && is_unsupported_archive(name) {
        location.tree_path = format!("{}/", archive_stem(name).unwrap_or_default());
    }
}

/// Returns the files of an archive, or the archive itself with the reason why there are none.
fn unpack(archive: ScannedFile, unpacker: &mut Unpacker) -> Result<Vec<ScannedFile>> {
    let Blob::Path(real_path) = &archive.content else {
        return Ok(vec![archive]);
    };
    let FileLocation {
        path, tree_path, ..
    } = &archive.location;
    let folder = archive::stem(tree_path).unwrap_or(tree_path);
    let only_the_archive = |skip| {
        let file = unpacked_file(&archive, path.clone(), format!("{folder}/"), Err(skip));
        Ok(vec![file])
    };

    let unpacked = match File::open(real_path) {
        Ok(file) => unpacker.unpack(path, file)?,
        Err(error) => return only_the_archive(Skip::unreadable(error)),
    };
    let entries = match unpacked {
        Ok(entries) => entries,
        Err(skip) => return only_the_archive(skip),
    };
    if entries.is_empty() {
        return only_the_archive(SkipCode::Empty.because(message::empty_archive()));
    }

    let mut files = Vec::new();
    for (name, content) in entries {
        let path = format!("{path}/{name}");
        let tree_path = format!("{folder}/{}", as_unpacked(&name));
        files.push(unpacked_file(&archive, path, tree_path, content));
    }
    Ok(files)
}

fn unpacked_file(
    archive: &ScannedFile,
    path: String,
    tree_path: String,
    content: Result<Blob, Skip>,
) -> ScannedFile {
    let is_the_named_archive = archive.is_named && path == archive.location.path;
    let mut file = ScannedFile {
        location: FileLocation {
            path,
            tree_path,
            top_is_submissions: archive.location.top_is_submissions,
            student_rule: None,
        },
        content: Blob::default(),
        link_target: None,
        is_named: false,
        argument: archive.argument,
        skip: None,
    };
    match content {
        Ok(content) => file.content = content,
        Err(skip) => {
            // Skipping a named file is an error, and so must be refusing an archive or an entry.
            file.is_named = is_the_named_archive || skip.code == SkipCode::RefusedArchive;
            file.skip = Some(skip);
        }
    }
    file
}
