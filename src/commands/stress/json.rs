//! The JSON report of `stress`.

use serde_json::{Value, json};

use super::search::Search;
use super::slow::Slowest;
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::gradebook::{Failure, SCHEMA, SubmissionResult};
use crate::message;
use crate::report::json::to_json;
use crate::report::phrases;
use crate::report::translate::Translate;
use crate::sandbox::Level;
use crate::text::units::{MIB, millis};

/// How much of an input or an output the report holds.
const MAX_TEXT_BYTES: u64 = 16 * MIB;

/// Returns the report of `stress` on a submission that did not build.
pub fn unbuilt(result: &SubmissionResult) -> String {
    to_json(&json!({
        "schema": SCHEMA,
        "found": false,
        "complete": true,
        "tries": 0,
        "verdict": result.verdict,
        "message": result.why.translate(),
    }))
}

/// Returns the report of `stress`. The counterexample's data is in it only if `shown` is given.
pub fn search(
    problem: &str,
    sandbox: Level,
    search: &Search,
    shown: Option<&Failure>,
) -> IoResult<Value> {
    let notes: Vec<_> = search.notes.iter().map(Translate::translate).collect();
    let mut report = json!({
        "schema": SCHEMA,
        "found": search.found.is_some() && !search.is_lead,
        "lead": search.is_lead,
        "complete": search.complete,
        "tries": search.tries,
        "verdict": null,
        "input": null,
        "expected": null,
        "actual": null,
        "problem": problem,
        "sandbox": sandbox,
        "notes": notes,
    });
    let Some(found) = &search.found else {
        return Ok(report);
    };

    let why = match shown {
        Some(failure) => failure.why.clone(),
        None => message::hidden(),
    };
    report["verdict"] = json!((!search.is_lead).then_some(found.result.verdict));
    report["first_size"] = json!(search.first.as_ref().map(|(_, size)| size));
    report["message"] = json!(why.translate());
    report["explanation"] = json!(shown.and_then(phrases::explanation));

    if shown.is_some()
        && let Some(evidence) = &found.result.evidence
    {
        report["input"] = text_of(&found.case.input)?;
        report["expected"] = text_of(&found.case.answer)?;
        report["actual"] = text_of(&evidence.output)?;
    }
    Ok(report)
}

/// Adds what `--slow` found. The input is in the report only if it `is_shown`.
pub fn add_slowest(report: &mut Value, slowest: &Slowest, is_shown: bool) -> IoResult<()> {
    let mut growth = Vec::new();
    for measurement in &slowest.growth {
        growth.push(json!({
            "size": measurement.case.size,
            "time_ms": millis(measurement.time),
            "reference_ms": measurement.reference_time.map(millis),
        }));
    }
    report["slowest"] = json!({
        "size": slowest.case.size,
        "time_ms": millis(slowest.time),
        "time_limit_ms": millis(slowest.time_limit),
        "growth": growth,
    });
    if is_shown {
        report["input"] = text_of(&slowest.case.input)?;
    }
    Ok(())
}

fn text_of(content: &Blob) -> IoResult<Value> {
    let bytes = content.head(MAX_TEXT_BYTES)?;
    Ok(json!(String::from_utf8_lossy(&bytes)))
}
