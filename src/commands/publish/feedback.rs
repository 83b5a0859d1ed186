//! Writes the members' pages where `--feedback` says.

use std::path::Path;

use super::destination;
use crate::cache::Cache;
use crate::commands::console;
use crate::error::{Error, Result};
use crate::files::atomic;
use crate::gradebook::Gradebook;
use crate::message;
use crate::message::counted;
use crate::report::feedback::Pages;
use crate::report::translate::tr;
use crate::text::names;
use crate::threads::interrupt;

const FLAG: &str = "--feedback";

fn is_archive(place: &Path) -> bool {
    place
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
        && !place.is_dir()
}

pub fn check(place: &Path) -> Result<()> {
    match is_archive(place) {
        true => destination::check(FLAG, place),
        false if destination::is_stdout(place) || (place.exists() && !place.is_dir()) => {
            Err(Error::file(place, message::feedback_needs_a_place()))
        }
        false => Ok(()),
    }
}

pub fn write(place: &Path, book: &Gradebook, root: &Path) -> Result<()> {
    if book.members.is_empty() {
        return Err(Error::file(place, message::feedback_for_nobody()));
    }
    let folders = [
        Some(root.to_owned()),
        std::env::home_dir(),
        Cache::open().ok().map(|it| it.root().to_owned()),
    ];
    let (pages, whole) = (
        Pages::of(book, folders.iter().flatten().map(names::of_path).collect()),
        std::path::absolute(place)?,
    );
    if is_archive(place) {
        let archive = pages
            .zip()
            .map_err(|error| Error::Machine(message::cannot_write(place, error.to_string())))?;
        atomic::write(&whole, &archive.into())?;
    } else {
        let files = pages.file_names();
        files
            .iter()
            .try_for_each(|(_, name)| destination::check(FLAG, &place.join(name)))?;
        atomic::sweep(&whole);
        for (member, name) in files {
            interrupt::check()?;
            atomic::write(&whole.join(name), &pages.page(member).into())?;
        }
    }
    let (place, count, all) = (
        names::of_path(place),
        book.members.len(),
        counted(book.members.len(), "member"),
    );
    console::note(&tr!(
        "{place}: feedback for {all}",
        "{place}: 멤버 {count}명의 피드백"
    ));
    Ok(())
}
