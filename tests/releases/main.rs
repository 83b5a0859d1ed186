//! What users have from release 1 keeps working. `1/` holds a course and reports that it wrote.

#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;
use support::{PROJECT, Site};

fn stored(name: &str) -> String {
    format!("{PROJECT}/tests/releases/1/{name}")
}

fn stored_report(name: &str) -> Value {
    serde_json::from_slice(&fs::read(stored(&format!("reports/{name}"))).unwrap()).unwrap()
}

fn course() -> Site {
    let site = Site::new();
    let top = stored("course");
    for file in walkdir::WalkDir::new(&top).into_iter().map(Result::unwrap).filter(|file| file.path().is_file()) {
        site.write(file.path().strip_prefix(&top).unwrap().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    site
}

/// Asserts that `new` has every field of `old` with the same value, apart from the fields in `free`.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value, free: &[&str], place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (field, value) in old {
                let found = new.get(field).unwrap_or_else(|| panic!("{place}.{field} is gone"));
                if free.contains(&field.as_str()) {
                    assert_eq!(std::mem::discriminant(value), std::mem::discriminant(found), "{place}.{field}");
                } else {
                    assert_keeps(value, found, free, &format!("{place}.{field}"));
                }
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            assert_eq!(old.len(), new.len(), "{place}");
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, free, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

/// These depend on the machine, or are prose.
const FREE: [&str; 9] =
    ["sandbox", "cpu_ms", "wall_ms", "memory_kib", "cached", "message", "reason", "compiler_output", "stderr"];

#[test]
fn its_course_gets_the_same_verdicts_scores_and_columns() {
    needs!("python3");
    let site = course();
    let run = site.grade(&["--csv", "grades.csv"]).exits(1);
    assert_keeps(&stored_report("whole.json"), &run.json(), &FREE, "report");

    let rows = |text: &str| -> Vec<csv::StringRecord> {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        reader.records().map(Result::unwrap).collect()
    };
    let (old, new) = (rows(&fs::read_to_string(stored("reports/grades.csv")).unwrap()), rows(&site.read("grades.csv")));
    assert_eq!(old.len(), new.len());
    for (number, (old, new)) in old.iter().zip(&new).enumerate() {
        // The last column is prose, below its heading.
        let fixed = old.len() - usize::from(number > 0);
        assert_eq!(Vec::from_iter(old.iter().take(fixed)), Vec::from_iter(new.iter().take(fixed)));
    }
}

#[test]
fn its_course_is_listed_as_before_and_still_sound() {
    let site = course();
    assert_keeps(&stored_report("list.json"), &site.run(&["list", "--json", "-"]).exits(0).json(), &FREE, "list");
    needs!("python3");
    site.run(&["verify"]).exits(0);
    site.run(&["regen", "--check"]).exits(0);
}

#[test]
fn its_reports_open_whole_in_every_format_and_language() {
    for name in ["whole.json", "korean.json"] {
        for locale in ["en", "ko"] {
            let (site, path) = (Site::new(), stored(&format!("reports/{name}")));
            let formats = ["--html", "r.html", "--csv", "r.csv", "--junit", "r.xml", "--markdown", "r.md"];
            let arguments = [&["merge", &path, "--locale", locale, "--json", "r.json"][..], &formats].concat();
            site.run(&arguments).exits(1).says(&["submissions/bee/seeded.py", "generated/3"]);
            assert_keeps(&stored_report(name), &serde_json::from_str(&site.read("r.json")).unwrap(), &[], name);
            assert!(["r.html", "r.csv", "r.xml", "r.md"].iter().all(|file| site.read(file).contains("가람")));
        }
    }
}

#[test]
fn its_shards_merge_into_the_whole() {
    let shards = ["reports/shard-2.json", "reports/shard-1.json"].map(stored);
    let merged = Site::new().run(&["merge", &shards[0], &shards[1], "--json", "-"]).exits(1).json();
    assert_keeps(&stored_report("whole.json"), &merged, &FREE, "merged");
}

#[test]
fn its_reports_may_be_replaced_by_new_ones() {
    let site = Site::new();
    for name in ["whole.json", "grades.csv"] {
        site.write(name, fs::read(stored(&format!("reports/{name}"))).unwrap());
    }
    site.run(&["merge", &stored("reports/korean.json"), "--json", "whole.json", "--csv", "grades.csv"]).exits(1);
    assert!(site.read("whole.json").contains("정답은"));
}

#[test]
fn every_flag_remains() {
    let listed = fs::read_to_string(stored("flags.tsv")).unwrap();
    let mut by_command: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (command, flag) in listed.lines().map(|line| line.split_once('\t').unwrap()) {
        by_command.entry(command).or_default().push(flag);
    }
    assert_eq!(by_command.len(), 13);
    for (command, flags) in by_command {
        let arguments = if command == "banrye" { vec!["--help"] } else { vec![command, "--help"] };
        let help = Site::new().run(&arguments).exits(0).stdout;
        let entries = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
        let offered: Vec<&str> = entries.flat_map(|line| line.split([' ', ',']).take(3)).collect();
        for flag in flags {
            assert!(offered.contains(&flag), "{command} has lost {flag}\n{help}");
        }
    }
}
