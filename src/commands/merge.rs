//! The command `merge`.

use std::path::PathBuf;

use super::args::Global;
use super::exit::Exit;
use super::publish::flags::Reports;
use super::publish::publisher::Publisher;
use crate::course::find_root;
use crate::course::settings::Settings;
use crate::error::{Error, Result};
use crate::gradebook;

/// Joins reports. It needs no problems, so a job that does only this need not fetch them.
pub fn merge(parts: &[PathBuf], reports: &Reports, global: &Global) -> Result<Exit> {
    let publisher = Publisher::open(reports, false)?;
    let here = std::env::current_dir()?;
    let root = find_root(&here);
    let book = gradebook::merge(parts)?;
    let (settings, _languages) = Settings::read(root).map_err(Error::Files)?;
    publisher.publish(
        book,
        root,
        settings.hide_secret_tests && !global.show_secrets,
    )
}
