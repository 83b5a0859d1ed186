//! What these tests share beyond `support`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Run, Site};

pub fn script(body: &str) -> String {
    format!("#!/bin/sh\n{body}\n")
}

/// Problem 1000 with one test, `20 22`, and these settings.
pub fn one_sum(settings: &str) -> Site {
    let site = Site::new();
    site.test("1000-sum", "1", "20 22\n", "42\n");
    site.write("problems/1000-sum/problem.toml", settings);
    site
}

/// One field of each item of a JSON list.
#[track_caller]
pub fn column(list: &Value, field: &str) -> Vec<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[field].as_str().unwrap().to_owned())
        .collect()
}

/// Compares all at once, so that one wrong verdict does not hide the next.
#[track_caller]
pub fn assert_verdicts<'a>(
    run: &Run,
    expected: impl IntoIterator<Item = (impl AsRef<str>, &'a str)>,
) {
    let wrong = expected.into_iter().filter_map(|(ending, verdict)| {
        let result = run.result(ending.as_ref());
        (result["verdict"] != verdict).then(|| {
            let (path, got, message) = (&result["path"], &result["verdict"], &result["message"]);
            format!(
                "{path} should be {verdict}, but is {got}: {message} {}",
                result["compiler_output"]
            )
        })
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}\n{}", wrong.join("\n"), run.stderr);
}

/// Everything under a folder: a file with its bytes, a folder with `None`.
pub fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let entries = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    entries
        .map(|path| {
            (
                path.strip_prefix(folder).unwrap().to_owned(),
                fs::read(&path).ok(),
            )
        })
        .collect()
}

/// Runs the binary with an empty folder as its `PATH`.
pub fn without_toolchains(site: &Site, arguments: &[&str]) -> Run {
    let empty = site.top.join("empty");
    fs::create_dir_all(&empty).unwrap();
    Run::of(site.command(arguments).env("PATH", empty))
}

pub fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}"
        .encode_utf16()
        .chain(text.encode_utf16())
        .flat_map(bytes_of)
        .collect()
}

pub fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}

/// A text as Windows editors save it, each form with its name.
pub fn windows_forms(text: &str) -> [(&'static str, Vec<u8>); 5] {
    let crlf = text.replace('\n', "\r\n");
    [
        ("crlf", crlf.clone().into()),
        ("bom", format!("\u{feff}{crlf}").into()),
        ("utf16le", utf16(&crlf, u16::to_le_bytes)),
        ("utf16be", utf16(&crlf, u16::to_be_bytes)),
        ("cp949", cp949(&crlf)),
    ]
}
