//! A course with the problem `sum`, and ways to hand files in for it.

use crate::support::{Run, Site};

pub type Files<'a> = &'a [(&'a str, &'a str)];

pub const PYTHON: &str = "print(sum(map(int, input().split())))\n";

pub fn course() -> Site {
    let site = Site::new();
    site.test("sum", "sample/1", "1 2\n", "3\n");
    site.test("sum", "2", "20 22\n", "42\n");
    site
}

pub fn put(site: &Site, folder: &str, files: Files) {
    files
        .iter()
        .for_each(|(name, content)| _ = site.write(&format!("{folder}/{name}"), content));
}

pub fn tar_gz(entries: Files) -> Vec<u8> {
    let mut archive = tar::Builder::new(flate2::write::GzEncoder::new(
        Vec::new(),
        flate2::Compression::fast(),
    ));
    for (name, content) in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        archive
            .append_data(&mut header, name, content.as_bytes())
            .unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

/// Returns these fields of each item of a list in the JSON, as one text for each item, sorted.
pub fn rows(run: &Run, list: &str, fields: &[&str]) -> Vec<String> {
    let row = |item: &serde_json::Value| {
        fields
            .iter()
            .map(|field| item[field].as_str().unwrap_or("-"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut rows: Vec<_> = run.json()[list]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect();
    rows.sort();
    rows
}

pub fn verdicts(run: &Run) -> Vec<String> {
    rows(run, "results", &["member", "verdict"])
}
