//! Reads who made each submission of Gradescope's export, and when.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::person::Person;
use crate::message::{self, Message};
use crate::moment::Moment;

/// This file lies beside the submissions' folders.
pub const METADATA: &str = "submission_metadata.yml";

/// What Gradescope says of the folder of one submission.
pub struct GradescopeFolder {
    pub submitters: Vec<Person>,
    pub time: Option<Moment>,
}

#[derive(Deserialize)]
struct Entry {
    #[serde(rename = ":submitters")]
    submitters: Vec<Submitter>,
    #[serde(rename = ":created_at")]
    created_at: Option<String>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: String,
    #[serde(rename = ":sid")]
    number: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

/// Returns each submission by the name of its folder.
pub fn folders(metadata: &str) -> Result<BTreeMap<String, GradescopeFolder>, Message> {
    let entries: BTreeMap<String, Entry> = serde_saphyr::from_str(metadata)
        .map_err(|error| message::unreadable_metadata(error.to_string()))?;

    let mut folders = BTreeMap::new();
    for (name, entry) in entries {
        // Its times look like `2026-03-12 10:00:00.000000000 Z`.
        let time = entry.created_at.and_then(|text| {
            let (clock, offset) = text.rsplit_once(' ')?;
            Moment::parse(&format!("{clock}{offset}"))
        });
        let submitters = entry.submitters.into_iter().map(person_of).collect();
        folders.insert(name, GradescopeFolder { submitters, time });
    }
    Ok(folders)
}

fn person_of(submitter: Submitter) -> Person {
    let number = submitter.number.filter(|number| !number.is_empty());
    let email = submitter.email.unwrap_or_default();
    Person::new(&submitter.name, number.as_deref()).in_lms(super::lms::Lms::Gradescope, &email)
}
