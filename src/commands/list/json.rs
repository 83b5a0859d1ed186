//! The JSON report of `list`.

use serde_json::{Value, json};

use crate::discovery::{Discovery, Submission};
use crate::gradebook::SCHEMA;
use crate::judge::Outlook;
use crate::report::json::{skipped_files, to_json};
use crate::report::translate::Translate;

/// Returns the report of `list`. `outlooks` has one entry for each submission.
pub fn listing(found: &Discovery, outlooks: &[Outlook]) -> String {
    let submissions: Vec<_> = found
        .submissions
        .iter()
        .zip(outlooks)
        .map(|(submission, outlook)| entry(submission, outlook))
        .collect();
    to_json(&json!({
        "schema": SCHEMA,
        "submissions": submissions,
        "skipped": skipped_files(&found.skipped),
    }))
}

fn entry(submission: &Submission, outlook: &Outlook) -> Value {
    let skip = match outlook {
        Ok(_) => Value::Null,
        Err(skip) => json!({ "code": skip.code, "reason": skip.why.translate() }),
    };
    json!({
        "path": submission.path,
        "files": submission.files,
        "member": submission.member,
        "partners": submission.partners,
        "problem": submission.problem,
        "rule": submission.rule,
        "language": submission.source.language,
        "basis": outlook.as_ref().ok(),
        "skip": skip,
    })
}
