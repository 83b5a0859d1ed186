//! The shapes that scripts rely on: the JSON report, and `list`.

use serde_json::{Value, json};

use super::helpers::{column, without_toolchains};
use crate::support::{DIFFERENCE, SUM, Site};

fn class() -> Site {
    let site = Site::with_sum();
    site.write("submissions/bee/1000.sh", DIFFERENCE);
    site.write("submissions/ant/1000.sh", SUM);
    site.write("submissions/ant/notes.py", "print('to do')\n");
    site
}

#[test]
fn the_report_has_the_documented_fields() {
    let run = class().grade(&[]).exits(1);
    let report = run.json();
    assert_eq!(report["schema"], 1);
    assert!(["full", "light", "none"].contains(&report["sandbox"].as_str().unwrap()));
    assert_eq!(
        column(&report["results"], "path"),
        ["submissions/ant/1000.sh", "submissions/bee/1000.sh"]
    );
    assert_eq!(report["results"][0]["score"], 100.0);

    let wrong = &report["results"][1];
    let expected = json!({"member": "bee", "problem": "1000", "language": "executable", "verdict": "WA",
        "passed": 1, "total": 3, "score": 33.33, "cached": false});
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&wrong[field], value, "{field}");
    }
    assert!(
        wrong["message"].as_str().unwrap().contains("-1"),
        "{wrong:#}"
    );
    assert_eq!(column(&wrong["tests"], "name"), ["sample/1", "2", "10"]);
    assert_eq!(column(&wrong["tests"], "verdict"), ["WA", "AC", "WA"]);
    assert!(
        ["cpu_ms", "wall_ms", "memory_kib"]
            .iter()
            .all(|field| wrong["tests"][0][field].is_u64()),
        "{wrong:#}"
    );

    let skipped = run.item("skipped", "submissions/ant/notes.py");
    assert_eq!(skipped["code"], "unknown_problem");
    assert!(skipped["reason"].is_string());
}

#[test]
fn a_report_in_a_file_leaves_the_table_on_standard_output() {
    let site = class();
    site.run(&["grade", "--json", "report.json"])
        .exits(1)
        .says(&["1 of 2 submissions accepted"]);
    let report: Value = serde_json::from_str(&site.read("report.json")).unwrap();
    assert_eq!(column(&report["results"], "verdict"), ["AC", "WA"]);
}

#[test]
fn a_file_outside_the_root_keeps_its_whole_path_and_has_no_member() {
    let site = Site::with_sum();
    let outside = site.write("../1000.sh", SUM).canonicalize().unwrap();
    let result = site.grade(&["../1000.sh"]).exits(0).result("1000.sh");
    assert_eq!(
        (&result["path"], &result["member"]),
        (&json!(outside), &Value::Null)
    );
}

#[test]
fn list_tells_what_would_be_graded_and_needs_no_toolchain() {
    let site = Site::with_sum();
    // As macOS spells 개미, in separate letters.
    site.write(
        "submissions/\u{1100}\u{1162}\u{1106}\u{1175}/1000.java",
        "not even Java",
    );
    site.write("submissions/1000.py", "print(3)");
    site.write("submissions/ant/notes.py", "print('to do')\n");
    let run = without_toolchains(&site, &["list", "--json", "-"]).exits(0);
    assert_eq!(run.json()["schema"], 1);
    let expected = json!([
        {"path": "submissions/1000.py", "member": null, "problem": "1000", "language": "python", "rule": "convention", "files": [], "basis": null, "partners": []},
        {"path": "submissions/개미/1000.java", "member": "개미", "problem": "1000", "language": "java", "rule": "convention", "files": [], "basis": null, "partners": []},
    ]);
    let mut listed = run.json()["submissions"].clone();
    for submission in listed.as_array_mut().unwrap() {
        assert_eq!(
            submission.as_object_mut().unwrap().remove("skip").unwrap()["code"],
            "missing_toolchain"
        );
    }
    assert_eq!(listed, expected);
    assert_eq!(run.item("skipped", "notes.py")["code"], "unknown_problem");
    site.run(&["list"]).exits(0).says(&[
        "submissions/개미/1000.java",
        "notes.py",
        "unknown problem",
    ]);
}
