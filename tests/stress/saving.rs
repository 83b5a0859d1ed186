//! `--save`.

use super::fixture::{LIST, Problem, WRONG, awk, stress};
use crate::support::Site;

#[test]
fn a_saved_input_is_graded_from_then_on_and_is_not_saved_again() {
    let site = LIST.site();
    stress(&site, &["--save"])
        .exits(1)
        .says(&["Saved as problems/1000/tests/stress/1.in"]);
    assert_eq!(
        ["in", "ans"].map(|end| site.read(&format!("problems/1000/tests/stress/1.{end}"))),
        ["1\n901\n", "901\n"]
    );
    let result = site.grade(&[]).result(WRONG);
    assert_eq!(result["failure"]["test"], "stress/1");
    assert_eq!(result["total"], 31, "the generated tests are still there");
    stress(&site, &["--save"])
        .exits(1)
        .says(&["Not saved: test stress/1"]);
    assert!(!site.root.join("problems/1000/tests/stress/2.in").exists());
}

#[test]
fn no_file_is_overwritten() {
    let site = LIST.site();
    site.test("1000", "stress/1", "1\n5\n", "5\n");
    site.write("problems/1000/tests/stress/2.in", "1\n6\n");
    stress(&site, &["--save"]).exits(1).says(&["stress/3.in"]);
    assert_eq!(
        [1, 2].map(|n| site.read(&format!("problems/1000/tests/stress/{n}.in"))),
        ["1\n5\n", "1\n6\n"]
    );
}

#[test]
fn a_test_that_differs_only_in_line_ends_is_a_duplicate() {
    let site = LIST.site();
    site.test("1000", "windows", "1\r\n901", "901");
    stress(&site, &["--save"])
        .exits(1)
        .says(&["Not saved: test windows"]);
}

#[test]
fn saving_does_not_hide_tests_that_are_kept_elsewhere() {
    for folder in ["", "test/"] {
        let site = LIST.site();
        site.write(&format!("problems/1000/{folder}old.in"), "1\n5\n");
        site.write(&format!("problems/1000/{folder}old.out"), "5\n");
        stress(&site, &["--save"]).exits(1).says(&["Saved as"]);
        let result = site.grade(&[]).gives(WRONG, "WA").result(WRONG);
        assert_eq!(
            [&result["passed"], &result["total"]],
            [1, 2],
            "in `{folder}`: {result:#}"
        );
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error_after_the_counterexample_is_shown() {
    let site = LIST.site();
    site.write("problems/1000/tests/stress", "in the way");
    stress(&site, &["--save"])
        .exits(2)
        .says(&["901", "cannot write"]);
}

#[test]
fn a_second_fault_gets_a_second_file() {
    let site = Problem {
        wrong: "END { print 0 }",
        ..LIST
    }
    .site();
    stress(&site, &["--save"]).exits(1);
    site.write(WRONG, awk(LIST.wrong));
    stress(&site, &["--save"]).exits(1);
    assert_eq!(
        [1, 2].map(|n| site.read(&format!("problems/1000/tests/stress/{n}.in"))),
        ["1\n1\n", "1\n901\n"]
    );
}

#[test]
fn a_built_in_problem_is_extended_in_the_groups_own_folder() {
    let site = Site::new();
    site.write("problems/1938", "in the way");
    site.write("1938.sh", "#!/bin/sh\necho none\n");
    let save = || {
        site.run(&[
            "stress", "1938.sh", "--save", "--tries", "1", "--budget", "600",
        ])
        .exits(1)
    };
    save().says(&["Saved as problems/1938-2/tests/stress/1.in"]);
    assert!(
        site.read("problems/1938-2/problem.toml")
            .contains("extends = true")
    );
    save().says(&["Not saved: test stress/1"]);

    // With that test gone, the folder that extends the problem is used again.
    for ending in ["in", "ans"] {
        std::fs::remove_file(
            site.root
                .join(format!("problems/1938-2/tests/stress/1.{ending}")),
        )
        .unwrap();
    }
    save().says(&["Saved as problems/1938-2/tests/stress/1.in"]);
    let tests = site.grade(&["1938.sh", "--fail-fast"]).result("1938.sh")["tests"].to_string();
    assert!(
        tests.contains("stress/1") && tests.contains("sample/1"),
        "{tests}"
    );
}
