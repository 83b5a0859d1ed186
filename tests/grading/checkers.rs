//! A problem's own checker, and when its word is not taken.

use super::helpers::{one_sum, script};
use crate::support::Site;

/// Any two numbers that add up to the input are right.
const CHECKER: &str = r#"read sum < "$1"; read a b < "$2"; read c d < "$3"
[ $((c + d)) = "$sum" ] || exit 9
[ -n "$b" ] || exit 2
[ $((a + b)) = "$sum" ] || { echo "they add up to $((a + b))" >&2; exit 1; }"#;

#[test]
fn a_checker_gets_input_output_and_answer_and_its_exit_code_is_the_verdict() {
    let site = Site::new();
    site.test("1", "1", "10\n", "5 5\n");
    site.write("problems/1/checker.sh", script(CHECKER));
    for (member, body) in [
        ("ant", "echo 3 7"),
        ("bee", "echo 3 8"),
        ("cricket", "echo 10"),
        ("moth", "echo 3 7; exit 1"),
    ] {
        site.write(&format!("submissions/{member}/1.sh"), script(body));
    }
    let run = site
        .grade(&[])
        .exits(1)
        .gives("ant/1.sh", "AC")
        .gives("bee/1.sh", "WA")
        .gives("cricket/1.sh", "PE");
    run.gives("moth/1.sh", "RE").says(&["they add up to 11"]);
}

#[test]
fn a_checker_that_crashes_exits_otherwise_or_rejects_the_answer_is_a_judge_error() {
    for body in ["kill -SEGV $$", "exit 3", "exit 42", "exit 1", "exit 2"] {
        let site = one_sum("");
        site.write("problems/1000-sum/checker.sh", script(body));
        site.write("submissions/ant/1000.sh", script("echo 41"));
        site.grade(&["--exit-zero"])
            .exits(2)
            .gives("1000.sh", "JE")
            .says(&["checker.sh"]);
    }
}

#[test]
fn a_checker_that_throws_is_a_judge_error_though_it_exits_with_one() {
    crate::needs!("python3");
    let site = one_sum("");
    site.write(
        "problems/1000-sum/checker.py",
        "import sys\nopen(sys.argv[4])\n",
    );
    site.write("submissions/ant/1000.sh", script("echo 42"));
    site.grade(&[])
        .exits(2)
        .gives("1000.sh", "JE")
        .says(&["IndexError"]);
}

#[test]
fn a_checker_that_does_not_compile_fails_no_submission() {
    crate::needs!("gcc");
    let site = one_sum("");
    site.write(
        "problems/1000-sum/checker.c",
        "int main(void) { return undeclared; }\n",
    );
    site.write("submissions/ant/1000.sh", script("echo 42"));
    let run = site.grade(&[]).exits(2).says(&["checker.c", "undeclared"]);
    assert!(
        run.json()["results"]
            .as_array()
            .unwrap()
            .iter()
            .all(|result| result["verdict"] == "JE"),
        "{run}"
    );
}

#[test]
fn an_answer_that_the_checker_finds_as_good_as_the_references_is_not_stale() {
    let site = Site::new();
    site.test("1", "1", "10\n", "5 5\n");
    site.write("problems/1/checker.sh", script(CHECKER));
    site.write("problems/1/reference.sh", script("read sum; echo 0 $sum"));
    site.run(&["regen", "--check"]).exits(0);
    site.run(&["regen"]).exits(0);
    assert_eq!(site.read("problems/1/tests/1.ans"), "5 5\n");
}
