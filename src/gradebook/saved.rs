//! Reads a JSON report back into a gradebook, whichever release wrote it.
//!
//! A report has each sentence beside the reason that it was made from. Release 1 saved sentences
//! alone, and another version may have reasons that this one does not know. There the sentence
//! itself becomes the reason, and stays in the language that it was saved in.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::book::{Gradebook, SCHEMA};
use crate::error::Diagnostic;
use crate::error::skip::SkipCode;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::message::Message;

pub fn read(path: &Path) -> Result<Gradebook, Diagnostic> {
    // It may be a pipe, which a blob would refuse.
    let content =
        Blob::from(std::fs::read(path).map_err(|error| Diagnostic::unreadable(path, error))?);
    let text = text_file::read(&content).map_err(|error| Diagnostic::unreadable(path, error))?;
    let not_a_report =
        |error: serde_json::Error| Diagnostic::new(path, message::not_a_report(error.to_string()));
    let mut report: Value = serde_json::from_str(&text).map_err(not_a_report)?;
    if let Some(schema) = report["schema"]
        .as_u64()
        .filter(|&schema| schema > SCHEMA.into())
    {
        return Err(Diagnostic::new(path, message::newer_schema(schema)));
    }
    migrate(&mut report);
    serde_json::from_value(report).map_err(not_a_report)
}

fn migrate(report: &mut Value) {
    for result in objects(report, "results") {
        if !text_of(result, "message").is_empty() {
            keep_known(result, |result| {
                message::saved_sentence(text_of(result, "message"))
            });
        }
        let sentences = result["notes"].as_array().into_iter().flatten().enumerate();
        let note = |(index, sentence): (usize, &Value)| {
            known(&result["notes_why"][index])
                .unwrap_or_else(|| message::saved_note(sentence.as_str().unwrap_or("")))
        };
        result["notes_why"] = json!(sentences.map(note).collect::<Vec<_>>());
        for field in ["failure", "sample_failure"] {
            if let Some(failure) = result.get_mut(field).filter(|failure| failure.is_object()) {
                keep_known(failure, |failure| {
                    message::saved_sentence(text_of(failure, "message"))
                });
                if failure.get("input_description").is_some()
                    && known(&failure["input_why"]).is_none()
                {
                    failure["input_why"] = json!(message::saved_sentence(text_of(
                        failure,
                        "input_description"
                    )));
                }
                localize(failure, "explanation", "explanations");
            }
        }
    }
    for file in objects(report, "skipped") {
        if file.get("handed_in").is_none() {
            file["handed_in"] = json!(
                SkipCode::deserialize(&file["code"]).is_ok_and(SkipCode::is_usually_an_attempt)
            );
        }
        // Only what is said of a problem can quote its tests.
        keep_known(file, |file| match text_of(file, "code") {
            "broken_problem" | "unusable_problem" => {
                message::saved_sentence(text_of(file, "reason"))
            }
            _ => message::saved_note(text_of(file, "reason")),
        });
    }
    for list in ["errors", "warnings"] {
        for fault in objects(report, list) {
            keep_known(fault, |fault| {
                message::saved_diagnostic(text_of(fault, "cause"), text_of(fault, "help"))
            });
        }
    }
    for problem in objects(report, "problems") {
        localize(problem, "title", "titles");
        localize(problem, "statement", "statements");
    }
}

fn objects<'a>(parent: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> {
    parent
        .get_mut(list)
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter(|item| item.is_object())
}

fn text_of<'a>(object: &'a Value, field: &str) -> &'a str {
    object[field].as_str().unwrap_or_default()
}

fn known(saved: &Value) -> Option<Message> {
    Message::deserialize(saved).ok().filter(Message::is_known)
}

/// Leaves the object's reason if this version knows it, and else makes one of its sentence.
fn keep_known(object: &mut Value, of_sentence: impl Fn(&Value) -> Message) {
    if known(&object["why"]).is_none() {
        object["why"] = json!(of_sentence(object));
    }
}

/// Lets the text in the field `single` serve both languages, unless `both` has one for each.
fn localize(object: &mut Value, single: &str, both: &str) {
    if object.get(both).is_none() {
        object[both] = json!({ "en": object[single] });
    }
}
