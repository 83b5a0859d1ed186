//! Writes the members' pages where `--feedback` says.

use std::path::Path;

use super::destination;
use crate::cache::Cache;
use crate::commands::console;
use crate::error::{Error, Result};
use crate::files::archive::is_zip_name;
use crate::files::atomic;
use crate::gradebook::Gradebook;
use crate::message::{self, counted};
use crate::report::feedback::Pages;
use crate::report::translate::tr;
use crate::text::names;
use crate::threads::interrupt;

const FLAG: &str = "--feedback";

/// Fails unless the place can be a folder, or a zip that replaces nothing but an earlier one of ours.
pub fn check(place: &Path) -> Result<()> {
    if is_zip_name(place) {
        return destination::check(FLAG, place);
    }
    if destination::is_stdout(place) || (place.exists() && !place.is_dir()) {
        return Err(Error::file(place, message::feedback_needs_a_place()));
    }
    Ok(())
}

pub fn write(place: &Path, book: &Gradebook, root: &Path) -> Result<()> {
    if book.people.is_empty() {
        return Err(Error::file(place, message::feedback_for_nobody()));
    }
    let pages = Pages::of(book, private_folders(root));
    if is_zip_name(place) {
        let archive = pages
            .zip()
            .map_err(|error| Error::Machine(message::cannot_write(place, error.to_string())))?;
        destination::write_file(FLAG, place, &archive.into())?;
    } else {
        write_folder(place, &pages)?;
    }

    let place = names::of_path(place);
    let count = book.people.len();
    let all = counted(count, "member");
    console::note(&tr!(
        "{place}: feedback for {all}",
        "{place}: {count}명의 피드백"
    ));
    Ok(())
}

/// Returns the folders of this machine whose paths no page may show.
fn private_folders(root: &Path) -> Vec<String> {
    let mut folders = vec![names::of_path(root)];
    if let Some(home) = std::env::home_dir() {
        folders.push(names::of_path(home));
    }
    if let Ok(cache) = Cache::open() {
        folders.push(names::of_path(cache.root()));
    }
    folders
}

fn write_folder(place: &Path, pages: &Pages) -> Result<()> {
    let files = pages.file_names();
    for (_, name) in &files {
        destination::check(FLAG, &place.join(name))?;
    }
    let folder = std::path::absolute(place)?;
    atomic::sweep(&folder);
    for (member, name) in files {
        interrupt::check()?;
        destination::write_file(FLAG, &folder.join(name), &pages.page(member).into())?;
    }
    Ok(())
}
