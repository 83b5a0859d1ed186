//! Reads a JSON report back into a gradebook, whichever release wrote it.
//!
//! A report has each sentence beside the [`Message`] that it was made from. Release 1 saved only the
//! sentences, and another version may have messages that this one does not know. In those cases the
//! sentence itself becomes the message, and stays in the language that it was saved in.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::book::{Gradebook, SCHEMA};
use crate::class::Person;
use crate::class::lms::Lms;
use crate::error::Diagnostic;
use crate::error::skip::SkipCode;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::message::Message;

pub fn read(path: &Path) -> Result<Gradebook, Diagnostic> {
    // It may be a pipe, which a blob would refuse to open.
    let bytes = std::fs::read(path).map_err(|error| Diagnostic::unreadable(path, error))?;
    let text =
        text_file::read(&Blob::from(bytes)).map_err(|error| Diagnostic::unreadable(path, error))?;

    let not_a_report =
        |error: serde_json::Error| Diagnostic::new(path, message::not_a_report(error.to_string()));
    let mut report: Value = serde_json::from_str(&text).map_err(not_a_report)?;
    if let Some(schema) = report["schema"].as_u64()
        && schema > u64::from(SCHEMA)
    {
        return Err(Diagnostic::new(path, message::newer_schema(schema)));
    }

    migrate(&mut report);
    serde_json::from_value(report).map_err(not_a_report)
}

/// Adds what a report from another version lacks.
fn migrate(report: &mut Value) {
    if report.is_object() && report.get("people").is_none() {
        report["people"] = json!(people_of(report));
    }
    for result in objects_in(report, "results") {
        migrate_result(result);
    }
    for file in objects_in(report, "skipped") {
        migrate_skipped_file(file);
    }
    for list in ["errors", "warnings"] {
        for diagnostic in objects_in(report, list) {
            ensure_message(diagnostic, "why", |saved| {
                message::saved_diagnostic(text_of(saved, "cause"), text_of(saved, "help"))
            });
        }
    }
    for problem in objects_in(report, "problems") {
        ensure_localized(problem, "title", "titles");
        ensure_localized(problem, "statement", "statements");
    }
}

/// Makes people of the members of a report from before 0.3.0, which put an LMS's id after the name
/// of each namesake.
fn people_of(report: &Value) -> Vec<Person> {
    let list = |field: &str| report[field].as_array().into_iter().flatten();
    let mut students: HashMap<&str, Vec<&Value>> = HashMap::new();
    for student in list("students") {
        students
            .entry(text_of(student, "member"))
            .or_default()
            .push(student);
    }

    let mut people = Vec::new();
    for member in list("members").filter_map(Value::as_str) {
        let mut person = Person::written(member);
        for student in students.get(member).into_iter().flatten() {
            let id = text_of(student, "id");
            if let Some(name) = member.strip_suffix(&format!(" ({id})")) {
                person = Person::written(name);
            }
            person.lms_ids.extend(
                Lms::deserialize(&student["lms"])
                    .ok()
                    .map(|lms| (lms, id.to_owned())),
            );
        }
        person.member = member.to_owned();
        people.push(person);
    }
    people
}

fn migrate_result(result: &mut Value) {
    if !text_of(result, "message").is_empty() {
        ensure_message(result, "why", saved_sentence("message"));
    }

    let mut notes = Vec::new();
    if let Some(sentences) = result["notes"].as_array() {
        for (index, sentence) in sentences.iter().enumerate() {
            let note = known_message(&result["notes_why"][index])
                .unwrap_or_else(|| message::saved_note(sentence.as_str().unwrap_or_default()));
            notes.push(note);
        }
    }
    result["notes_why"] = json!(notes);

    for field in ["failure", "sample_failure"] {
        if let Some(failure) = result.get_mut(field)
            && failure.is_object()
        {
            migrate_failure(failure);
        }
    }
}

fn migrate_failure(failure: &mut Value) {
    ensure_message(failure, "why", saved_sentence("message"));
    if failure.get("input_description").is_some() {
        ensure_message(failure, "input_why", saved_sentence("input_description"));
    }
    ensure_localized(failure, "explanation", "explanations");
}

fn migrate_skipped_file(file: &mut Value) {
    if file.get("handed_in").is_none() {
        let code = SkipCode::deserialize(&file["code"]);
        file["handed_in"] = json!(code.is_ok_and(SkipCode::is_usually_an_attempt));
    }

    if file.get("is_document").is_none() {
        let codes = [
            "not_source",
            "no_entry_point",
            "empty",
            "build_output",
            "ignored",
        ];
        file["is_document"] = json!(codes.contains(&text_of(file, "code")));
    }

    // Members may see a note, but not a sentence. Only what is said about a problem can quote its
    // tests.
    ensure_message(file, "why", |saved| match text_of(saved, "code") {
        "broken_problem" | "unusable_problem" => message::saved_sentence(text_of(saved, "reason")),
        _ => message::saved_note(text_of(saved, "reason")),
    });
}

/// Returns the objects in the array that is the field `list` of `parent`.
fn objects_in<'a>(parent: &'a mut Value, list: &str) -> Vec<&'a mut Value> {
    match parent.get_mut(list) {
        Some(Value::Array(items)) => items.iter_mut().filter(|item| item.is_object()).collect(),
        _ => Vec::new(),
    }
}

fn text_of<'a>(object: &'a Value, field: &str) -> &'a str {
    object[field].as_str().unwrap_or_default()
}

fn known_message(saved: &Value) -> Option<Message> {
    Message::deserialize(saved).ok().filter(Message::is_known)
}

/// Keeps the message in `field` if this version knows it, and else makes one from the object.
fn ensure_message(object: &mut Value, field: &str, make_message: impl FnOnce(&Value) -> Message) {
    if known_message(&object[field]).is_none() {
        object[field] = json!(make_message(object));
    }
}

/// Returns a function that makes a message of the sentence in an object's `field`.
fn saved_sentence(field: &str) -> impl FnOnce(&Value) -> Message {
    move |object| message::saved_sentence(text_of(object, field))
}

/// Uses the text in `text_field` for both languages, unless `localized_field` has one for each.
fn ensure_localized(object: &mut Value, text_field: &str, localized_field: &str) {
    if object.get(localized_field).is_none() {
        object[localized_field] = json!({ "en": object[text_field] });
    }
}
