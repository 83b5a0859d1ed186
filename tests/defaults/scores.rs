//! No score is unearned, and no grade is final on tests that look unfinished.

use crate::support::{SUM, Site};

const ASSIGNMENT: &str = "[[assignments]]\nname = 'hw'\nproblems = ['1000']\n";

/// Returns a course whose problem has a sample, and secret tests with these answers to 1, 2 and so on.
fn with_answers(answers: &[&str]) -> Site {
    let site = Site::new();
    site.write("banrye.toml", ASSIGNMENT);
    site.test("1000", "sample/1", "0\n", "YES\n");
    for (number, answer) in (1..).zip(answers) {
        site.test(
            "1000",
            &number.to_string(),
            format!("{number}\n"),
            format!("{answer}\n"),
        );
    }
    site
}

fn score_of(site: &Site, script: &str) -> Option<f64> {
    site.write(
        "submissions/ant/1000.sh",
        format!("#!/bin/sh\nread n\n{script}\n"),
    );
    site.grade(&["-a", "hw"]).json()["assignment"]["grades"][0]["score"].as_f64()
}

#[test]
fn one_output_on_four_secret_tests_with_different_answers_earns_nothing() {
    let site = with_answers(&["NO", "NO", "NO", "YES"]);
    let knows_the_sample = "[ $n = 0 ] && echo YES || echo NO";
    for script in ["echo NO", knows_the_sample] {
        assert_eq!(score_of(&site, script), Some(0.0));
    }
    site.run(&["grade", "-a", "hw", "--feedback", "pages", "--csv", "-"])
        .says(&["prints the same on all 4"]);
    assert!(
        site.read("pages/ant.html")
            .contains("prints the same on all 4")
    );

    assert_eq!(
        score_of(&site, "[ $n = 1 ] && echo YES || echo NO"),
        Some(40.0)
    );
    assert_eq!(
        score_of(&with_answers(&["NO", "NO", "YES"]), "echo NO"),
        Some(50.0)
    );
    assert_eq!(score_of(&with_answers(&["NO"; 4]), "echo NO"), Some(80.0));
}

#[test]
fn a_constant_that_a_checker_accepts_or_that_solves_a_subtask_keeps_its_score() {
    let site = with_answers(&["A", "B", "C", "D"]);
    site.write("problems/1000/checker.sh", "#!/bin/sh\n");
    assert_eq!(score_of(&site, "echo any"), Some(100.0));

    let site = with_answers(&["NO", "NO", "NO", "YES"]);
    let subtasks = "[[subtasks]]\nname = 'a'\npoints = 30\ntests = ['1', '2', '3']\n\
        [[subtasks]]\nname = 'b'\npoints = 70\ntests = ['4']\n";
    site.write("problems/1000/problem.toml", subtasks);
    assert_eq!(score_of(&site, "echo NO"), Some(30.0));
}

#[test]
fn the_author_is_warned_where_one_answer_fits_most_tests() {
    let warning = "one answer fits 4 of its 6 tests";
    let site = with_answers(&["NO", "NO", "NO", "NO", "YES"]);
    score_of(&site, "echo NO");
    site.run(&["verify"]).exits(0).says(&[warning]);
    site.run(&["grade", "-a", "hw"]).says(&[warning]);

    let balanced = with_answers(&["NO", "NO", "NO", "YES", "YES"]).run(&["verify"]);
    assert!(!balanced.stdout.contains("one answer fits"), "{balanced}");
}

#[test]
fn a_failure_is_no_final_grade_while_the_problem_looks_unfinished() {
    for (file, content, cause) in [
        ("tests/2.in", "", "the input is an empty file"),
        ("tests/2.ans", "", "the answer is an empty file"),
        ("check.sh", "#!/bin/sh\n", "if it is the checker"),
        (
            "problem.toml.txt",
            "tolerance = 0.1\n",
            "its name is not problem.toml",
        ),
    ] {
        let site = with_answers(&["1", "2"]);
        let script = "echo $n";
        assert_eq!(score_of(&site, script), Some(66.67));

        site.write(&format!("problems/1000/{file}"), content);
        assert_eq!(score_of(&site, script), None, "{file}");
        site.run(&["verify"]).says(&[cause]);
    }

    let site = with_answers(&["1", "2"]);
    site.write("problems/1000/tests/2.in", "\n");
    assert_eq!(score_of(&site, "echo $n"), Some(33.33));
}

#[test]
fn a_sheets_score_is_not_lowered_by_tests_that_were_skipped() {
    let site = Site::new();
    site.write("problems/1000/problem.toml", "time_limit = '50ms'\n");
    for number in 1..=5 {
        site.test(
            "1000",
            &number.to_string(),
            format!("{number} 0\n"),
            format!("{number}\n"),
        );
    }
    let slow_at_first = SUM.replace("echo", "while [ $a -le 3 ]; do :; done; echo");
    site.write("submissions/ant/1000.sh", slow_at_first);
    site.run(&["grade", "--csv", "-"]).says(&["\"ant\",40,"]);
}
