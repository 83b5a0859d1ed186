//! Tells a report of ours from any other file, so that only such a one is ever replaced.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

/// How each format but JSON starts, in either language, and what else its first bytes hold.
const MARKS: [(&str, &str); 6] = [
    ("\u{feff}\"member\",", "\"solved\",\"total\""),
    ("\u{feff}\"멤버\",", "\"해결\",\"합계\""),
    ("## Grading results", "sandbox"),
    ("## 채점 결과", "샌드박스"),
    ("<?xml ", "<testsuites name=\"banrye\""),
    ("<!doctype html>", "default-src 'none'; script-src 'nonce-"),
];

/// The fields of which each of our JSON reports has `schema` and one more.
#[derive(Deserialize)]
struct JsonMarks {
    #[serde(rename = "schema")]
    _schema: u32,
    skipped: Option<IgnoredAny>,
    tries: Option<IgnoredAny>,
}

/// Returns whether the file is a report that any release wrote, in any format.
pub fn is_report(path: &Path) -> bool {
    let mut head = Vec::new();
    let _unread = File::open(path).and_then(|file| file.take(1 << 20).read_to_end(&mut head));
    let head = String::from_utf8_lossy(&head);
    let json =
        || serde_json::from_reader::<_, JsonMarks>(BufReader::new(File::open(path).ok()?)).ok();
    let is_feedback = || {
        let archive = File::open(path)
            .ok()
            .and_then(|file| zip::ZipArchive::new(BufReader::new(file)).ok());
        archive.is_some_and(|archive| archive.comment() == super::feedback::ZIP_COMMENT.as_bytes())
    };
    (head.starts_with("PK") && is_feedback())
        || MARKS
            .iter()
            .any(|(start, mark)| head.starts_with(start) && head.contains(mark))
        || json().is_some_and(|marks| marks.skipped.or(marks.tries).is_some())
}
