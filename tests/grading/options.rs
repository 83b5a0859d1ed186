//! Which tests and which submissions count: the three-timeout rule, and the flags of `grade`.

use super::helpers::{column, script};
use crate::support::{DIFFERENCE, Run, SUM, Site};

/// Each test tells the one submission which verdict to earn on it.
fn obedient(orders: &[&str]) -> Site {
    let site = Site::new();
    site.write("problems/1/problem.toml", "time_limit = 0.25");
    for (index, order) in orders.iter().enumerate() {
        site.test(
            "1",
            &(index + 1).to_string(),
            format!("{order} {index}\n"),
            "ok\n",
        );
    }
    let body = "read order rest
case $order in
  TLE) i=0; while [ $i -lt 10000000 ]; do i=$((i + 1)); done ;;
  RE) exit 1 ;;
  WA) echo no ;;
  *) echo ok ;;
esac";
    site.write("submissions/ant/1.sh", script(body));
    site
}

fn strip(run: &Run) -> Vec<String> {
    column(&run.result("ant/1.sh")["tests"], "verdict")
}

#[test]
fn the_tests_after_the_third_timeout_are_skipped_at_any_number_of_jobs() {
    for jobs in ["1", "2", "8"] {
        let site = obedient(&["AC", "TLE", "WA", "TLE", "AC", "TLE", "AC", "WA"]);
        let run = site.grade(&["-j", jobs]).exits(1).gives("1.sh", "TLE");
        assert_eq!(
            strip(&run),
            ["AC", "TLE", "WA", "TLE", "AC", "TLE", "SKIP", "SKIP"],
            "-j {jobs}"
        );
        let result = run.result("1.sh");
        assert_eq!(
            (&result["passed"], &result["total"]),
            (&2.into(), &8.into())
        );
    }
}

#[test]
fn all_tests_goes_on_after_the_third_timeout() {
    let orders = ["TLE", "TLE", "TLE", "AC", "WA"];
    assert_eq!(
        strip(&obedient(&orders).grade(&["--all-tests"]).exits(1)),
        orders
    );
}

#[test]
fn the_first_failing_test_gives_the_verdict() {
    for (orders, verdict) in [
        (["AC", "WA", "RE"], "WA"),
        (["AC", "RE", "WA"], "RE"),
        (["TLE", "WA", "AC"], "TLE"),
    ] {
        assert_eq!(
            strip(&obedient(&orders).grade(&["-j", "4"]).gives("1.sh", verdict)),
            orders
        );
    }
}

#[test]
fn fail_fast_stops_each_submission_at_its_first_failure_and_grades_the_others() {
    for jobs in ["1", "8"] {
        let site = obedient(&["AC", "WA", "AC", "RE"]);
        site.write("submissions/bee/1.sh", script("echo ok"));
        let run = site
            .grade(&["--fail-fast", "-j", jobs])
            .exits(1)
            .gives("bee/1.sh", "AC");
        assert_eq!(strip(&run), ["AC", "WA", "SKIP", "SKIP"], "-j {jobs}");
    }
}

fn class() -> Site {
    let site = Site::with_sum();
    site.test("1001-difference", "1", "5 3\n", "2\n");
    for (path, text) in [
        ("ant/1000", SUM),
        ("ant/1001", DIFFERENCE),
        ("bee/1000", SUM),
        ("bee/1001", SUM),
    ] {
        site.write(&format!("submissions/{path}.sh"), text);
    }
    site
}

#[test]
fn a_problem_a_member_or_a_path_narrows_the_grading() {
    let site = class();
    let choices: [(&[&str], &[&str], i32); 6] = [
        (&["-p", "1000"], &["ant/1000", "bee/1000"], 0),
        (&["-m", "bee"], &["bee/1000", "bee/1001"], 1),
        (&["-m", "bee", "-p", "1000"], &["bee/1000"], 0),
        (&["submissions/ant"], &["ant/1000", "ant/1001"], 0),
        (&["submissions/ant", "-p", "1001"], &["ant/1001"], 0),
        (
            &["submissions/bee/1001.sh", "submissions/bee"],
            &["bee/1000", "bee/1001"],
            1,
        ),
    ];
    for (arguments, graded, code) in choices {
        let expected: Vec<_> = graded
            .iter()
            .map(|path| format!("submissions/{path}.sh"))
            .collect();
        assert_eq!(
            column(&site.grade(arguments).exits(code).json()["results"], "path"),
            expected,
            "{arguments:?}"
        );
    }
}

#[test]
fn the_problem_flag_claims_a_named_file_and_a_folder_that_names_no_problem() {
    let site = class();
    let run = site
        .grade(&["submissions/bee/1001.sh", "-p", "1000"])
        .exits(0);
    assert_eq!(run.result("1001.sh")["problem"], "1000");

    site.write("homework/first.sh", SUM);
    site.write("homework/second.sh", DIFFERENCE);
    site.grade(&["homework", "-p", "1000"])
        .gives("first.sh", "AC")
        .gives("second.sh", "WA");
    site.write("homework/1000.sh", SUM);
    assert_eq!(
        column(
            &site.grade(&["homework", "-p", "1000"]).json()["results"],
            "path"
        ),
        [
            "homework/1000.sh",
            "homework/first.sh",
            "homework/second.sh"
        ]
    );
}

#[test]
fn exit_zero_forgives_a_failing_submission_but_not_a_broken_problem() {
    let site = class();
    site.grade(&["--exit-zero"])
        .exits(0)
        .gives("bee/1001.sh", "WA");
    site.write("problems/1001-difference/problem.toml", "time_limit = soon");
    site.grade(&["--exit-zero"]).exits(2);
}
