//! What users have from each release keeps working. `1/` and `2/` hold a course and the reports that each wrote.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::needs;
use crate::support::{PROJECT, Site};

/// The stored files of one release, and how it made them.
struct Release {
    folder: &'static str,
    /// The arguments of `grade` and `list` with which the reports were written.
    arguments: &'static [&'static str],
    /// The JSON report and the CSV of the whole grading.
    report: &'static str,
    sheet: &'static str,
    /// A member, whom every format must name.
    member: &'static str,
    /// A failing submission and the test that it fails, both of which the terminal must name.
    failure: [&'static str; 2],
}

const RELEASES: [Release; 2] = [
    Release {
        folder: "1",
        arguments: &[],
        report: "whole.json",
        sheet: "grades.csv",
        member: "가람",
        failure: ["submissions/bee/seeded.py", "generated/3"],
    },
    Release {
        folder: "2",
        arguments: &["-a", "week1"],
        report: "week1.json",
        sheet: "week1.csv",
        member: "cat",
        failure: ["submissions/bee/twice.py", "secret/2"],
    },
];

impl Release {
    fn path(&self, name: &str) -> String {
        format!("{PROJECT}/tests/releases/{}/{name}", self.folder)
    }

    fn report_path(&self, name: &str) -> String {
        self.path(&format!("reports/{name}"))
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.report_path(name)).unwrap()).unwrap()
    }

    /// Returns a copy of the stored course.
    fn course(&self) -> Site {
        let site = Site::new().with_shared_cache();
        let top = self.path("course");
        for entry in walkdir::WalkDir::new(&top) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                let name = path.strip_prefix(&top).unwrap().to_str().unwrap();
                site.write(name, fs::read(&path).unwrap());
            }
        }
        site
    }
}

fn rows_of(sheet: &str) -> Vec<csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(sheet.as_bytes());
    reader.records().map(Result::unwrap).collect()
}

/// Asserts that `new` has every field of `old` with the same value, apart from the fields in `free`.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value, free: &[&str], place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (field, value) in old {
                let found = new
                    .get(field)
                    .unwrap_or_else(|| panic!("{place}.{field} is gone"));
                if free.contains(&field.as_str()) {
                    assert_eq!(
                        std::mem::discriminant(value),
                        std::mem::discriminant(found),
                        "{place}.{field}"
                    );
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
const FREE: [&str; 9] = [
    "sandbox",
    "cpu_ms",
    "wall_ms",
    "memory_kib",
    "cached",
    "message",
    "reason",
    "compiler_output",
    "stderr",
];

#[test]
fn a_course_gets_the_same_verdicts_scores_and_columns() {
    needs!("python3");
    for release in RELEASES {
        let site = release.course();
        let run = site
            .grade(&[release.arguments, &["--csv", "grades.csv"]].concat())
            .exits(1);
        assert_keeps(
            &release.json(release.report),
            &run.json(),
            &FREE,
            release.report,
        );

        let old = rows_of(&fs::read_to_string(release.report_path(release.sheet)).unwrap());
        let new = rows_of(&site.read("grades.csv"));
        assert_eq!(old.len(), new.len());
        for (row, (old_cells, new_cells)) in old.iter().zip(&new).enumerate() {
            for (column, heading) in old[0].iter().enumerate() {
                let is_prose = row > 0 && heading == "notes";
                if !is_prose {
                    assert_eq!(
                        old_cells.get(column),
                        new_cells.get(column),
                        "{heading} in row {row}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_course_is_listed_as_before_and_still_sound() {
    needs!("python3");
    for release in RELEASES {
        let site = release.course();
        let listed = site
            .run(&[&["list", "--json", "-"], release.arguments].concat())
            .exits(0);
        assert_keeps(&release.json("list.json"), &listed.json(), &FREE, "list");
        site.run(&["verify"]).exits(0);
        site.run(&["regen", "--check"]).exits(0);
    }
}

#[test]
fn a_report_opens_whole_in_every_format_and_language() {
    let formats = [
        "--html",
        "r.html",
        "--csv",
        "r.csv",
        "--junit",
        "r.xml",
        "--markdown",
        "r.md",
    ];
    for release in RELEASES {
        for name in [release.report, "korean.json"] {
            for locale in ["en", "ko"] {
                let site = Site::new();
                let path = release.report_path(name);
                let arguments = [
                    &["merge", &path, "--locale", locale, "--json", "r.json"][..],
                    &formats,
                ]
                .concat();
                site.run(&arguments).exits(1).says(&release.failure);

                // From release 2 on, a report holds its messages as data, and they follow the locale.
                let is_translated =
                    release.folder != "1" && (locale == "ko") != (name == "korean.json");
                let free: &[&str] = if is_translated { &["message"] } else { &[] };
                let rewritten = serde_json::from_str(&site.read("r.json")).unwrap();
                assert_keeps(&release.json(name), &rewritten, free, name);
                for file in ["r.html", "r.csv", "r.xml", "r.md"] {
                    assert!(site.read(file).contains(release.member), "{file}");
                }
            }
        }
    }
}

#[test]
fn shards_merge_into_the_whole() {
    for release in RELEASES {
        let first = release.report_path("shard-1.json");
        let second = release.report_path("shard-2.json");
        let merged = Site::new()
            .run(&["merge", &second, &first, "--json", "-"])
            .exits(1);
        assert_keeps(
            &release.json(release.report),
            &merged.json(),
            &FREE,
            "merged",
        );
    }
}

#[test]
fn a_report_may_be_replaced_by_a_new_one() {
    for release in RELEASES {
        let site = Site::new();
        for name in [release.report, release.sheet] {
            site.write(name, fs::read(release.report_path(name)).unwrap());
        }
        let korean = release.report_path("korean.json");
        site.run(&[
            "merge",
            &korean,
            "--locale",
            "ko",
            "--json",
            release.report,
            "--csv",
            release.sheet,
        ])
        .exits(1);
        assert!(site.read(release.report).contains("정답은"));
    }
}

#[test]
fn every_flag_remains() {
    for release in RELEASES {
        let listed = fs::read_to_string(release.path("flags.tsv")).unwrap();
        let mut by_command: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for line in listed.lines() {
            let (command, flag) = line.split_once('\t').unwrap();
            by_command.entry(command).or_default().push(flag);
        }
        assert_eq!(by_command.len(), 13);
        for (command, flags) in by_command {
            let arguments = if command == "banrye" {
                vec!["--help"]
            } else {
                vec![command, "--help"]
            };
            let help = Site::new().run(&arguments).exits(0).stdout;
            let entries = help
                .lines()
                .map(str::trim_start)
                .filter(|line| line.starts_with('-'));
            let offered: Vec<&str> = entries
                .flat_map(|line| line.split([' ', ',']).take(3))
                .collect();
            for flag in flags {
                assert!(offered.contains(&flag), "{command} has lost {flag}\n{help}");
            }
        }
    }
}
