//! What changed since an earlier report, and whose programs are the same.

use serde_json::json;

use super::fixture::{ECHO, course};
use crate::needs;
use crate::support::{DIFFERENCE, SUM};

#[test]
fn a_regrading_lists_each_changed_verdict_and_grade_with_the_test() {
    let site = course("");
    site.write(
        "submissions/ant/1000.sh",
        "#!/bin/sh\nread a b\necho $((a + b % 100))\n",
    );
    site.write("submissions/bee/1000.sh", SUM);
    site.write("submissions/cat/echo.sh", ECHO);
    let again = ["grade", "-a", "week1", "--against", "old.json"];
    site.run(&["grade", "-a", "week1", "--json", "old.json"])
        .exits(0);
    site.run(&again)
        .exits(0)
        .says(&["no verdict or grade has changed"]);

    site.test("1000-sum", "big", "1 200\n", "201\n");
    std::fs::remove_file(site.root.join("submissions/cat/echo.sh")).unwrap();
    let lines = [
        "ant, 1000: AC 100 → WA 75, on test big (not run → WA)",
        "ant, grade: 60 → 45",
        "cat, echo: AC 100 → none",
    ];
    site.run(&[&again[..], &["--html", "r.html", "--markdown", "r.md"]].concat())
        .exits(1)
        .says(&lines);
    assert!(
        [site.read("r.html"), site.read("r.md")]
            .iter()
            .all(|report| report.contains(lines[1]))
    );
    let changes = |choice: &[&str]| {
        let all = site
            .grade(&[choice, &["--against", "old.json"]].concat())
            .json()["changes"]
            .clone();
        Vec::from_iter(
            all.as_array()
                .unwrap()
                .iter()
                .map(|change| change["member"].clone()),
        )
    };
    assert_eq!(changes(&["-a", "week1"]), ["ant", "ant", "cat", "cat"]);
    assert_eq!(changes(&["-p", "1000"]), ["ant"]);
    assert!(changes(&["-a", "week1", "-m", "bee"]).is_empty());

    site.write("submissions/bee/1000.sh", DIFFERENCE);
    site.run(&[&again[..], &["--json", "old.json"]].concat())
        .says(&["bee, 1000: AC 100 → WA 25, on test sample/1 (AC → WA)"]);
    site.run(&["grade", "--against", "banrye.toml"])
        .exits(2)
        .says(&["banrye.toml"]);
}

const LONG: &str = "def digits(text):\n    return [int(letter) for letter in reversed(text)]\n\n\
    left, right = map(digits, input().split())\ntotal = 0\nfor number in (left, right):\n    \
    for place in range(len(number)):\n        total = total + number[place] * 10 ** place\n\
    assert all(0 <= digit < 10 for digit in left + right) and len(left) * len(right) > 0 and total >= sum(left[:1])\n\
    print(max(total, 0, total - 1))\n";

#[test]
fn programs_that_differ_only_in_comments_spacing_and_names_are_listed_for_the_teacher_alone() {
    needs!("python3");
    let site = course("");
    let renamed = format!(
        "# Mine.\n{}",
        LONG.replace("total", "s")
            .replace("digits", "f")
            .replace(" = ", "=")
    );
    let short = "print(sum(map(int, input().split())))\n";
    let other = LONG.replace("max(", "min(");
    for (name, content) in [
        ("ant/1000", LONG),
        ("bee/1000", &renamed),
        ("cat/1000", &other),
        ("cat/1000_2", &other),
        ("dog/1000", short),
        ("eel/1000", short),
    ] {
        site.write(&format!("submissions/{name}.py"), content);
    }
    let paths = ["submissions/ant/1000.py", "submissions/bee/1000.py"];
    let same = json!([{ "problem": "1000", "members": ["ant", "bee"], "paths": paths }]);
    assert_eq!(
        site.grade(&["--feedback", "out"]).json()["same_programs"],
        same
    );
    assert!(!site.read("out/ant.html").contains("bee"));
    site.write("banrye.toml", "hide_secret_tests = true");
    assert!(site.grade(&[]).json()["same_programs"].is_null());
}
