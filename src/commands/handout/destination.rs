//! Writes a hand-out as a folder or a zip. It replaces only an earlier one, and loses no change to that.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::contents::FileMap;
use crate::commands::publish::destination::real_path;
use crate::commands::publish::edits;
use crate::course::Course;
use crate::course::folder::list_folder;
use crate::course::handout_list::is_untouched_handout;
use crate::course::layout::PROBLEMS;
use crate::error::{Error, IoError, IoResult, Result};
use crate::files::archive::is_zip_name;
use crate::files::atomic;
use crate::files::blob::Blob;
use crate::message;

/// This comment tells a hand-out from any other archive.
const ZIP_COMMENT: &str = "banrye hand-out";

pub fn check(place: &Path, course: &Course) -> Result<()> {
    let own_problems = course.root.join(PROBLEMS);
    let mut problem_places = course.library.places().iter().chain([&own_problems]);
    let real_place = real_path(place).unwrap_or_default();
    if problem_places.any(|folder| real_path(folder).is_some_and(|it| real_place.starts_with(it))) {
        return Err(Error::file(place, message::handout_among_problems()));
    }

    let is_free = if !place.exists() {
        true
    } else if place.is_dir() {
        list_folder(place).next().is_none() || is_untouched_handout(place)
    } else {
        let archive = File::open(place)
            .ok()
            .and_then(|file| ZipArchive::new(file).ok());
        is_zip_name(place) && archive.is_some_and(|it| it.comment() == ZIP_COMMENT.as_bytes())
    };
    if !is_free {
        return Err(Error::file(place, message::handout_would_overwrite()));
    }
    Ok(())
}

pub fn write(place: &Path, files: &FileMap) -> Result<()> {
    let place = std::path::absolute(place)?;
    let cannot_write = |error: IoError| Error::Machine(message::cannot_write(&*place, error.0));
    if is_zip_name(&place) {
        return edits::replace(&place, &zip(files).map_err(cannot_write)?, place.exists());
    }
    write_folder(&place, files).map_err(cannot_write)
}

fn zip(files: &FileMap) -> IoResult<Blob> {
    let mut archive = ZipWriter::new(tempfile::tempfile()?);
    archive
        .set_comment(ZIP_COMMENT)
        .map_err(std::io::Error::from)?;
    for (path, content) in files {
        archive
            .start_file(path, SimpleFileOptions::default())
            .map_err(std::io::Error::from)?;
        content.write_to(&mut archive)?;
    }
    Blob::from_file(archive.finish().map_err(std::io::Error::from)?)
}

/// The files are written beside the place first, so that a failure leaves an earlier hand-out whole.
fn write_folder(place: &Path, files: &FileMap) -> IoResult<()> {
    let parent = place.parent().unwrap_or(place);
    fs::create_dir_all(parent)?;
    let staged = tempfile::Builder::new()
        .prefix(&atomic::temporary_prefix())
        .permissions(Permissions::from_mode(0o777))
        .tempdir_in(parent)?;
    for (path, content) in files {
        atomic::write(&staged.path().join(path), content)?;
    }

    fs::create_dir_all(place)?;
    for entry in list_folder(staged.path()) {
        let target = place.join(entry.file_name());
        if target.is_dir() {
            fs::remove_dir_all(&target)?;
        }
        fs::rename(entry.path(), target)?;
    }
    Ok(())
}
