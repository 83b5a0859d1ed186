//! `regen`: answers from the reference, written only when that is safe.

use super::helpers::{script, snapshot};
use crate::support::{DIFFERENCE, SUM, Site};

/// Test 10's answer is stale, and test 11 has none.
fn outdated() -> Site {
    let site = Site::with_sum();
    site.write("problems/1000-sum/reference.sh", SUM);
    site.write("problems/1000-sum/tests/10.ans", "41\n");
    site.write("problems/1000-sum/tests/11.in", "7 8\n");
    site
}

#[test]
fn stale_and_missing_answers_are_written_and_shown_as_old_and_new() {
    let site = outdated();
    let mut expected = snapshot(&site.root);
    expected.insert(
        "problems/1000-sum/tests/10.ans".into(),
        Some(b"42\n".into()),
    );
    expected.insert(
        "problems/1000-sum/tests/11.ans".into(),
        Some(b"15\n".into()),
    );
    site.run(&["regen"]).exits(0).says(&["41 → 42", "→ 15"]);
    assert_eq!(snapshot(&site.root), expected);
    site.run(&["regen", "--check"])
        .exits(0)
        .says(&["up to date"]);
}

#[test]
fn check_writes_nothing() {
    let site = outdated();
    let before = snapshot(&site.root);
    site.run(&["regen", "--check"]).exits(1).says(&["41 → 42"]);
    site.run(&["regen", "--check", "--exit-zero"]).exits(0);
    assert_eq!(snapshot(&site.root), before);
}

#[test]
fn nothing_changes_if_the_reference_fails_once_or_disagrees_with_a_sample() {
    let crashing = script("read a b; [ $a = 7 ] && exit 5; echo $((a + b))");
    for (reference, code, said) in [
        (crashing.as_str(), 2, ["reference.sh", "11"]),
        (DIFFERENCE, 1, ["reference", "sample/1"]),
    ] {
        let site = outdated();
        site.write("problems/1000-sum/reference.sh", reference);
        let before = snapshot(&site.root);
        site.run(&["regen"]).exits(code).says(&said);
        assert_eq!(snapshot(&site.root), before);
    }
}

#[test]
fn an_answer_is_stale_only_if_the_comparison_says_so() {
    let site = Site::with_sum();
    site.write("problems/1000-sum/reference.sh", SUM);
    site.write("problems/1000-sum/problem.toml", "tolerance = 1e-3");
    site.write("problems/1000-sum/tests/10.ans", "42.0001 \r\n\r\n");
    let before = snapshot(&site.root);
    site.run(&["regen"]).exits(0);
    assert_eq!(snapshot(&site.root), before);
}

#[test]
fn an_answer_is_rewritten_under_the_name_that_it_has() {
    let site = Site::new();
    site.write("problems/1/reference.sh", SUM);
    for (name, text) in [("1.in", "1 1\n"), ("1.out", "0\n"), ("input2.txt", "2 2\n")] {
        site.write(&format!("problems/1/{name}"), text);
    }
    site.run(&["regen"]).exits(0);
    assert_eq!(
        [
            site.read("problems/1/1.out"),
            site.read("problems/1/output2.txt")
        ],
        ["2\n", "4\n"]
    );
}

#[test]
fn a_broken_problem_does_not_hold_up_another_and_an_id_narrows_the_work() {
    let site = outdated();
    site.write("problems/999/1.in", "1 1\n");
    site.write("problems/999/reference.sh", script("exit 1"));
    site.run(&["regen", "999"]).exits(2);
    assert_eq!(site.read("problems/1000-sum/tests/10.ans"), "41\n");
    site.run(&["regen"]).exits(2);
    assert_eq!(site.read("problems/1000-sum/tests/10.ans"), "42\n");
}

#[test]
fn with_no_id_only_the_roots_problems_are_covered() {
    let site = Site::new();
    site.write("banrye.toml", "problems = [\"shared\"]");
    site.write("shared/1/1.in", "1 1\n");
    site.write("shared/1/reference.sh", script("exit 1"));
    site.run(&["regen"]).exits(0);
    site.run(&["verify"]).exits(0);
    site.run(&["regen", "1"]).exits(2);
}

#[test]
fn a_named_problem_with_no_reference_cannot_be_regenerated() {
    Site::with_sum()
        .run(&["regen", "1000"])
        .exits(2)
        .says(&["reference", "help:"]);
}
