//! Tells a report of ours from any other file, so that only a report is ever replaced.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::feedback::ZIP_COMMENT;

/// How much of a file's start is searched for a signature.
const HEAD_BYTES: u64 = 1 << 20;

/// For each text format but JSON, in each language: how a report starts, and what else its first
/// bytes hold.
const SIGNATURES: [(&str, &str); 10] = [
    ("\u{feff}\"member\",\"id\",", "\"total\",\"notes\""),
    ("\u{feff}\"학생\",\"학번\",", "\"합계\",\"비고\""),
    ("## The term", "totals are final"),
    ("## 학기 성적", "확정되었습니다"),
    ("\u{feff}\"member\",", "\"solved\",\"total\""),
    ("\u{feff}\"멤버\",", "\"해결\",\"합계\""),
    ("## Grading results", "sandbox"),
    ("## 채점 결과", "샌드박스"),
    ("<?xml ", "<testsuites name=\"banrye\""),
    ("<!doctype html>", "default-src 'none'; script-src 'nonce-"),
];

/// Each of our JSON reports has `schema`, and one of the two other fields.
#[derive(Deserialize)]
struct JsonSignature {
    #[serde(rename = "schema")]
    _schema: u32,
    skipped: Option<IgnoredAny>,
    tries: Option<IgnoredAny>,
}

/// Returns whether the file is a report that any release wrote, in any format.
pub fn is_report(path: &Path) -> bool {
    let Ok(file) = File::open(path) else {
        return false;
    };
    // Whatever could be read before an error is still worth a look.
    let mut head = Vec::new();
    let _ = file.take(HEAD_BYTES).read_to_end(&mut head);
    let head = String::from_utf8_lossy(&head);

    let has_signature = SIGNATURES
        .iter()
        .any(|(start, inside)| head.starts_with(start) && head.contains(inside));
    has_signature || (head.starts_with("PK") && is_feedback_archive(path)) || is_json_report(path)
}

fn is_feedback_archive(path: &Path) -> bool {
    let Ok(file) = File::open(path) else {
        return false;
    };
    zip::ZipArchive::new(BufReader::new(file))
        .is_ok_and(|archive| archive.comment() == ZIP_COMMENT.as_bytes())
}

fn is_json_report(path: &Path) -> bool {
    let Ok(file) = File::open(path) else {
        return false;
    };
    serde_json::from_reader(BufReader::new(file))
        .is_ok_and(|json: JsonSignature| json.skipped.is_some() || json.tries.is_some())
}
