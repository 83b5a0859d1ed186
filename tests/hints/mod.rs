//! What is said beside a verdict is true: hints, notes on files and encodings, and the fallback.

mod fallback;
mod files;
mod letters;
mod table;

/// Returns the codes of a result's notes.
fn notes(result: &serde_json::Value) -> Vec<&str> {
    result["notes_why"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|note| note["code"].as_str().unwrap())
        .collect()
}
