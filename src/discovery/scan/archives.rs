//! Replaces the archives among the scanned files with the files that they hold.

use std::fs::File;
use std::io::Seek;

use crate::course::Course;
use crate::discovery::scan::file::{FileLocation, ScannedFile};
use crate::discovery::scan::ignore;
use crate::discovery::scan::walk::Scan;
use crate::error::skip::{Skip, SkipCode};
use crate::error::{IoResult, Result};
use crate::files::archive;
use crate::files::archive::{Unpacker, archive_stem, as_unpacked};
use crate::files::blob::Blob;
use crate::message;

pub fn open(scan: &mut Scan, course: &Course) -> Result<()> {
    let exclusion = |path: &str| ignore::check_archive_entry(path, course);
    let mut unpacker = Unpacker::new(&exclusion);
    for mut file in std::mem::take(&mut scan.files) {
        if should_unpack(&file) {
            scan.files.extend(unpack(file, &mut unpacker, course)?);
        } else {
            credit_unsupported_archive(&mut file.location);
            scan.files.push(file);
        }
    }
    Ok(())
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
fn unpack(
    archive: ScannedFile,
    unpacker: &mut Unpacker,
    course: &Course,
) -> Result<Vec<ScannedFile>> {
    let FileLocation {
        path, tree_path, ..
    } = &archive.location;
    let folder = archive::stem(tree_path).unwrap_or(tree_path);
    let only_the_archive = |skip| {
        let file = unpacked_file(&archive, path.clone(), format!("{folder}/"), Err(skip));
        Ok(vec![file])
    };

    let unpacked = match as_file(&archive.content) {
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
    for (name, content) in ignore::without_build_folders(entries, course) {
        let path = format!("{path}/{name}");
        let tree_path = format!("{folder}/{}", as_unpacked(&name));
        files.push(unpacked_file(&archive, path, tree_path, content));
    }
    Ok(files)
}

/// Opens an archive. One that git had earlier is on no disk, and so goes into a nameless file.
fn as_file(content: &Blob) -> IoResult<File> {
    if let Blob::Path(path) = content {
        return Ok(File::open(path)?);
    }
    let mut file = tempfile::tempfile()?;
    content.write_to(&file)?;
    file.rewind()?;
    Ok(file)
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
            hand_in: None,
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
