//! `verify`: valid inputs, fresh answers, and solutions that earn their folder's verdict.

use super::helpers::{script, snapshot};
use crate::support::{DIFFERENCE, SUM, Site};

fn sound() -> Site {
    let site = Site::with_sum();
    let files = [
        ("statement.md", "Add two numbers.\n".to_owned()),
        ("reference.sh", SUM.to_owned()),
        (
            "validator.sh",
            script("read a b; [ $a -le 100 ] || { echo \"$a is over 100\" >&2; exit 1; }"),
        ),
        ("generator.sh", script("echo $1 1")),
        (
            "solutions/accepted/swapped.sh",
            script("read a b; echo $((b + a))"),
        ),
        ("solutions/wrong_answer/subtracts.sh", DIFFERENCE.to_owned()),
        ("solutions/run_time_error/gives_up.sh", script("exit 1")),
    ];
    for (name, text) in files {
        site.write(&format!("problems/1000-sum/{name}"), text);
    }
    site
}

#[test]
fn a_sound_problem_passes_and_is_left_as_it_was() {
    let site = sound();
    site.write("problems/1000-sum/problem.toml", "time_limit = 0.3");
    let slow = script("i=0; while [ $i -lt 10000000 ]; do i=$((i + 1)); done");
    site.write(
        "problems/1000-sum/solutions/time_limit_exceeded/counts.sh",
        slow,
    );
    let before = snapshot(&site.root);
    let run = site.run(&["verify"]).exits(0);
    let run = run.says(&[
        "swapped.sh gets AC",
        "subtracts.sh gets WA",
        "gives_up.sh gets RE",
        "counts.sh gets TLE",
    ]);
    assert!(!run.stdout.contains("warning"), "{run}");
    assert_eq!(snapshot(&site.root), before);
}

#[test]
fn each_flaw_fails_the_problem_and_is_named() {
    let flaws: [(&str, String, &[&str]); 8] = [
        (
            "tests/big.in",
            "101 1\n".into(),
            &["big", "101 is over 100"],
        ),
        ("generator.sh", script("echo 500 $1"), &["500 is over 100"]),
        (
            "generator.sh",
            script("echo 1 $(od -An -N4 -tu4 /dev/urandom)"),
            &["generator.sh", "seed"],
        ),
        ("tests/10.ans", "41\n".into(), &["10", "stale", "regen"]),
        (
            "tests/sample/1.ans",
            "4\n".into(),
            &["sample/1", "reference"],
        ),
        (
            "solutions/accepted/swapped.sh",
            DIFFERENCE.into(),
            &["swapped.sh should get AC, but gets WA"],
        ),
        (
            "solutions/wrong_answer/subtracts.sh",
            SUM.into(),
            &["subtracts.sh should get WA, but gets AC"],
        ),
        (
            "solutions/time_limit_exceeded/quick.sh",
            script("exit 1"),
            &["quick.sh should get TLE, but gets RE"],
        ),
    ];
    for (name, text, said) in flaws {
        let site = sound();
        site.write(&format!("problems/1000-sum/{name}"), text);
        site.run(&["verify", "1000"]).exits(1).says(said);
    }
}

#[test]
fn a_missing_statement_or_validator_is_only_a_warning() {
    let site = Site::with_sum();
    site.write("problems/1000-sum/reference.sh", SUM);
    site.run(&["verify"])
        .exits(0)
        .says(&["warning", "statement", "validator"]);
}

#[test]
fn a_problem_that_cannot_be_checked_is_exit_two_and_the_others_are_still_checked() {
    let site = sound();
    site.test("999", "1", "1 1\n", "2\n");
    site.write("problems/999/reference.sh", script("exit 3"));
    site.run(&["verify"])
        .exits(2)
        .says(&["problems/999/reference.sh", "swapped.sh gets AC"]);
}
