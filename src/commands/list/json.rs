//! The JSON report of `list`.

use serde_json::json;

use crate::discovery::Discovery;
use crate::gradebook::SCHEMA;
use crate::judge::Outlook;
use crate::report::json::{skips, text};
use crate::report::translate::Translate;

/// Returns the report of `list`. There is one of the `outlooks` for each submission.
pub fn listing(found: &Discovery, outlooks: &[Outlook]) -> String {
    let submissions = found.submissions.iter().zip(outlooks).map(|(submission, outlook)| {
        let skip = outlook.as_ref().err().map(|skip| json!({ "code": skip.code, "reason": skip.why.translate() }));
        json!({
            "path": submission.path, "files": submission.files, "member": submission.member,
            "problem": submission.problem, "rule": submission.rule, "language": submission.source.language,
            "basis": outlook.as_ref().ok(), "skip": skip,
        })
    });
    text(
        &json!({ "schema": SCHEMA, "submissions": submissions.collect::<Vec<_>>(), "skipped": skips(&found.skipped) }),
    )
}
