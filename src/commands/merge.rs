//! The command `merge`. It needs no problems, so a CI job that does only this need not fetch them.

use std::path::PathBuf;

use super::args::Global;
use super::exit::Exit;
use super::publish::flags::Reports;
use super::publish::publisher::Publisher;
use crate::course::find_root;
use crate::course::settings::Settings;
use crate::error::{Error, Result};
use crate::gradebook;
use crate::plan::Audience;

pub fn merge(parts: &[PathBuf], reports: &Reports, global: &Global) -> Result<Exit> {
    let here = std::env::current_dir()?;
    let root = find_root(&here);
    let (settings, languages) = Settings::read(root).map_err(Error::Files)?;
    let publisher = Publisher::open(reports, false, &settings, root)?;
    let mut book = gradebook::merge(parts, &settings.assignments, publisher.roster.as_ref())?;

    publisher.add_grades(&mut book, &[])?;
    let audience = Audience::of(&settings, global.occasion());
    Publisher::add_similar(&mut book, &languages, audience, global.occasion());
    Ok(publisher.publish(&book, root, audience))
}
