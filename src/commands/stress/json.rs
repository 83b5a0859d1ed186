//! The JSON report of `stress`.

use serde_json::json;

use crate::commands::stress::search::Search;
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::gradebook::{Failure, SCHEMA, SubmissionResult};
use crate::report::json::{explanation, text};
use crate::report::translate::Translate;
use crate::sandbox::Level;

/// The most of an input or output that the report of `stress` holds.
const LONGEST_TEXT: u64 = 16 << 20;

/// Returns the report of `stress` on a submission that did not build.
pub fn unbuilt(result: &SubmissionResult) -> String {
    let (verdict, message) = (result.verdict, result.why.translate());
    text(
        &json!({ "schema": SCHEMA, "found": false, "complete": true, "tries": 0, "verdict": verdict, "message": message }),
    )
}

/// Returns the report of `stress`. The counterexample's data is in it only where `shown` is given.
pub fn search(
    problem: &str,
    sandbox: Level,
    search: &Search,
    shown: Option<&Failure>,
) -> IoResult<String> {
    let mut report = json!({
        "schema": SCHEMA, "found": search.found.is_some(), "complete": search.complete, "tries": search.tries,
        "verdict": null, "input": null, "expected": null, "actual": null,
        "problem": problem, "sandbox": sandbox, "notes": search.notes.iter().map(Translate::translate).collect::<Vec<_>>(),
    });
    if let Some(found) = &search.found {
        report["verdict"] = json!(found.result.verdict);
        report["first_size"] = json!(search.first.as_ref().map(|(_, size)| size));
        report["message"] = json!(
            shown
                .map_or_else(crate::message::hidden, |failure| failure.why.clone())
                .translate()
        );
        report["explanation"] = json!(shown.and_then(explanation));
        if let Some(evidence) = shown.and(found.result.evidence.as_ref()) {
            let text = |blob: &Blob| {
                blob.head(LONGEST_TEXT)
                    .map(|bytes| json!(String::from_utf8_lossy(&bytes)))
            };
            report["input"] = text(&found.case.input)?;
            report["expected"] = text(&found.case.answer)?;
            report["actual"] = text(&evidence.output)?;
        }
    }
    Ok(text(&report))
}
