//! Reads the class list that a flag or the settings name.

use std::path::Path;

use super::console::input;
use crate::class::roster::Roster;
use crate::course::settings::Settings;
use crate::error::Result;
use crate::files::sheet::MAX_SHEET_SIZE;

/// Returns the list of `--roster`, or else that of the setting `roster`, if there is either.
pub fn open(flag: Option<&Path>, settings: &Settings, root: &Path) -> Result<Option<Roster>> {
    let from_settings = settings
        .roster
        .as_ref()
        .map(|name| root.join(name.replace('\\', "/")));
    flag.or(from_settings.as_deref()).map(read).transpose()
}

pub fn read(path: &Path) -> Result<Roster> {
    Roster::read(path, &input::read(path, MAX_SHEET_SIZE)?.read()?)
}
