//! Ctrl-C and the end of the budget keep the best so far.

use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::fixture::{LIST, Problem, WRONG, text};
use crate::support::Run;

#[test]
fn ctrl_c_while_shrinking_reports_and_saves_the_best_so_far() {
    let site = Problem {
        generator: r#"print "4\n950 1 1 1""#,
        ..LIST
    }
    .site();
    // The validator waits once the list is down to one number, which it cannot be at the first step.
    let mark = site.top.join("waiting");
    let waits = format!(
        r#"NR == 1 && $1 == 1 {{ system(": >{}; sleep 9") }} {}"#,
        mark.display(),
        LIST.validator
    );
    site.write(
        "problems/1000/validator.sh",
        Problem {
            validator: &waits,
            ..LIST
        }
        .validator_script(),
    );
    let mut command = site.command(&[
        "stress",
        WRONG,
        "--budget=600",
        "--sandbox=none",
        "-j1",
        "--save",
        "--json=-",
    ]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    while !mark.exists() {
        assert!(
            child.try_wait().unwrap().is_none(),
            "it ended before it could be interrupted"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let report = Run::from(child.wait_with_output().unwrap())
        .exits(130)
        .says(&["Found WA", "│ 950 1 1 1"])
        .json();
    assert_eq!(
        (report["complete"].as_bool(), text(&report, "input")),
        (Some(false), "2\n950 1\n")
    );
    assert_eq!(site.read("problems/1000/tests/stress/1.in"), "2\n950 1\n");
}

#[test]
fn the_end_of_the_budget_ends_a_search_that_finds_nothing() {
    let site = Problem {
        wrong: LIST.reference,
        ..LIST
    }
    .site();
    let report = site
        .run(&["stress", WRONG, "--budget", "300ms", "--json", "-"])
        .exits(0)
        .json();
    assert_eq!([&report["found"], &report["complete"]], [false, false]);
}

#[test]
fn the_end_of_the_budget_keeps_what_was_found() {
    // Confirming the first failure outlasts the budget.
    let validator = format!(r#"BEGIN {{ system("sleep 3") }} {}"#, LIST.validator);
    let site = Problem {
        generator: r#"print "2\n950 1""#,
        validator: &validator,
        ..LIST
    }
    .site();
    let run = site
        .run(&["stress", WRONG, "--budget", "3s", "-j1"])
        .exits(1);
    run.says(&["950 1", "stopped before shrinking was done"]);
}

#[test]
fn the_first_counterexample_is_not_shown_where_tests_are_secret() {
    let site = Problem {
        generator: r#"print "2\n950 1""#,
        ..LIST
    }
    .site();
    site.write("banrye.toml", "hide_secret_tests = true\n");
    let run = site.run(&["stress", WRONG]).exits(1).says(&["Found WA"]);
    assert!(!run.to_string().contains("950"), "{run}");
}
