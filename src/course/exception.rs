//! A teacher's decision about one member or one file, as a table of `banrye.toml` gives it.

use serde::{Deserialize, Serialize};
use toml::de::DeValue;

use super::layout::COURSE_SETTINGS;
use super::toml_file::{self, Table};
use crate::error::{Diagnostic, Error};
use crate::files::archive::as_unpacked;
use crate::message::{self, Message};
use crate::moment::Moment;
use crate::text::names;

/// A decision about one member or one file, on one problem or on the whole assignment.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Exception {
    /// It is empty where a file is nobody's work.
    pub member: String,
    pub problem: Option<String>,
    pub due: Option<Moment>,
    pub score: Option<f64>,
    pub reason: String,
    /// A file or a folder that is the member's work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// A partner who shares the member's work.
    #[serde(default, rename = "with", skip_serializing_if = "Option::is_none")]
    pub partner: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handed_in: Option<Moment>,
    /// The points that are added to the grade, or taken from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjust: Option<f64>,
    /// The file and the line where it was typed.
    #[serde(skip)]
    pub place: Option<(String, usize)>,
}

impl Exception {
    pub(super) fn read(table: &mut Table) -> Self {
        let exception = Self {
            member: table.get("member").unwrap_or_default(),
            problem: table.get("problem"),
            due: table.get_with("due", parse_time),
            score: table.get_with("score", |value| parse_percent(&toml_file::scalar(value)?)),
            reason: table.require("reason").unwrap_or_default(),
            file: table.get("file"),
            partner: table.get("with"),
            handed_in: table.get_with("handed_in", parse_time),
            adjust: table.get_with("adjust", |value| parse_points(&toml_file::scalar(value)?)),
            place: Some((COURSE_SETTINGS.to_owned(), table.line())),
        };
        if let Err(why) = check_keys(|key| table.has(key)) {
            table.report(why);
        }
        exception
    }

    /// Returns the error for a mistake in this exception of the assignment that is called `name`.
    pub fn mistake(&self, name: &str, why: Message) -> Error {
        Error::Files(vec![self.diagnostic(message::in_assignment(name, why))])
    }

    pub fn diagnostic(&self, why: Message) -> Diagnostic {
        match &self.place {
            Some((file, line)) => Diagnostic::new(file, why).at_line(Some(*line)),
            None => Diagnostic::new(COURSE_SETTINGS, why),
        }
    }

    /// Returns whether it is about this file, or about a folder that holds it, or about no file.
    pub fn covers_file(&self, path: &str) -> bool {
        self.file
            .as_ref()
            .is_none_or(|file| comparable_path(path).starts_with(&comparable_path(file)))
    }

    pub fn needs_deadline(&self) -> bool {
        self.due.is_some() || self.handed_in.is_some()
    }
}

/// Fails unless the keys that an exception `has` make a decision.
pub(super) fn check_keys(has: impl Fn(&str) -> bool) -> Result<(), Message> {
    let is_about_member = ["due", "score", "with", "handed_in", "adjust"]
        .into_iter()
        .any(&has);
    if !is_about_member && !has("file") {
        return Err(message::exception_changes_nothing());
    }
    if !has("member") && (is_about_member || has("problem")) {
        return Err(message::missing_key("member"));
    }
    Ok(())
}

pub(super) fn parse_time(value: &DeValue) -> Result<Moment, Message> {
    let typed = match value.as_datetime() {
        Some(time) => time.to_string(),
        None => toml_file::scalar(value)?,
    };
    parse_time_with_offset(&typed).ok_or_else(|| message::not_a_deadline(typed))
}

pub(super) fn parse_time_with_offset(typed: &str) -> Option<Moment> {
    // People put a space before the offset, as our own reports do.
    Moment::parse(&typed.replace(" +", "+").replace(" -", "-"))
}

pub(super) fn parse_percent(typed: &str) -> Result<f64, Message> {
    match parse_decimal(typed) {
        Some(percent @ 0.0..=100.0) => Ok(percent),
        _ => Err(message::not_a_percent(typed)),
    }
}

pub(super) fn parse_points(typed: &str) -> Result<f64, Message> {
    match parse_decimal(typed) {
        Some(points @ -100.0..=100.0) if !typed.contains('%') => Ok(points),
        _ => Err(message::not_an_adjustment(typed)),
    }
}

/// No number here reaches a thousand, so a comma is a decimal mark.
fn parse_decimal(typed: &str) -> Option<f64> {
    let bare = typed.trim_matches(['%', '점', '\'', ' ']);
    bare.replace(',', ".").replace(['−', '–'], "-").parse().ok()
}

/// Returns a path as exceptions compare it: with a slash at its end, and the same whether an archive
/// in it is unpacked or not.
pub fn comparable_path(path: &str) -> String {
    let path = names::nfc(path).replace('\\', "/");
    as_unpacked(&format!(
        "{}/",
        path.trim_start_matches("./").trim_end_matches('/')
    ))
}
