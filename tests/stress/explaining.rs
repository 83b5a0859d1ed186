//! The problem's `explain` program, under a counterexample and under a failing test.

use super::fixture::{LIST, WRONG, awk, found, stress, text};
use crate::support::{DIFFERENCE, Site};

const EXPLAIN: &str = r#"NR == 2 { printf "\033[31madd up\033[0m \033[2J%s\n", $0 }"#;

#[test]
fn the_explanation_is_of_the_shrunk_input_and_keeps_only_its_colours() {
    let site = LIST.site();
    site.write("problems/1000/explain.sh", awk(EXPLAIN));
    let run =
        stress(&site, &["--color", "always"])
            .exits(1)
            .says(&["why", "\x1b[31madd up", "901"]);
    assert!(!run.stdout.contains("\x1b[2J"), "{run}");
    let report = found(&site, &[]);
    assert!(
        text(&report, "explanation").starts_with("add up ")
            && text(&report, "explanation").ends_with("901\n")
    );
}

#[test]
fn a_failing_explain_program_is_only_a_warning() {
    let site = LIST.site();
    site.write("problems/1000/explain.sh", "#!/bin/sh\nexit 1\n");
    stress(&site, &[]).exits(1).says(&["901", "explain.sh"]);
}

#[test]
fn grade_explains_a_small_failing_test_and_its_hint_works() {
    let site = LIST.site();
    site.write("problems/1000/explain.sh", awk(EXPLAIN));
    site.test("1000", "1", "2\n5 950\n", "955\n");
    let run = site.run(&["grade"]).exits(1).says(&["add up", "5 950"]);
    let hint = run
        .stdout
        .lines()
        .find_map(|line| line.split_once("banrye "))
        .unwrap_or_else(|| panic!("{run}"))
        .1;
    site.run(&hint.split(' ').collect::<Vec<_>>())
        .exits(1)
        .says(&["first failed on 1"]);

    site.test(
        "1000",
        "1",
        format!("100\n{}950\n", "950 ".repeat(99)),
        "95000\n",
    );
    let run = site.run(&["grade"]).exits(1).says(&["banrye stress"]);
    assert!(
        !run.stdout.contains("add up"),
        "a large test is not explained\n{run}"
    );
}

#[test]
fn grade_gives_no_hint_where_there_is_no_generator() {
    let site = Site::with_sum();
    site.write(WRONG, DIFFERENCE);
    let run = site.run(&["grade"]).exits(1);
    assert!(!run.stdout.contains("stress"), "{run}");
}

#[test]
fn a_built_in_problem_says_why_a_board_has_no_solution() {
    let site = Site::new();
    let wrong = format!(
        "{}/problems/13460-marble-escape-2/solutions/wrong_answer/allows_eleven_tilts.rs",
        crate::support::PROJECT
    );
    let run = site
        .run(&[
            "stress", &wrong, "-p", "13460", "--tries", "30", "--budget", "600", "--json", "-",
        ])
        .exits(1);
    let report = run.json();
    assert_eq!(
        [text(&report, "expected"), text(&report, "actual")],
        ["-1\n", "11\n"]
    );
    assert!(
        text(&report, "explanation").contains("11 tilts"),
        "{report:#}"
    );
}
