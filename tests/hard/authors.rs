//! What `verify` tells an author of how strong a problem's tests are.

use super::fixture::{ADD, LIST, own, program};
use crate::needs;
use crate::support::{SUM, Site};

#[test]
fn a_program_that_checks_or_varies_nothing_draws_a_warning_and_a_sound_one_does_not() {
    for (name, lax, sound, words) in [
        (
            "checker.sh",
            "cmp -s $2 $3 || echo WRONG",
            "cmp -s $2 $3",
            "checker.sh accepts junk",
        ),
        (
            "validator.sh",
            "grep -qx '[0-9]* [0-9]*' || echo bad",
            "grep -qx '[0-9]* [0-9]*'",
            "validator.sh accepts junk",
        ),
        (
            "generator.sh",
            "echo 4 2",
            "echo $1 2",
            "generator.sh gives the same input for 10 seeds",
        ),
    ] {
        let site = Site::new().with_shared_cache();
        site.test("p", "sample/1", "1 2\n", "3\n");
        site.write("problems/p/reference.sh", SUM);
        for (body, is_warned) in [(lax, true), (sound, false)] {
            site.write(
                &format!("problems/p/{name}"),
                format!("#!/bin/sh\n{body}\n"),
            );
            let said = site.run(&["verify"]).exits(0).stdout;
            assert_eq!(said.contains(words), is_warned, "{said}");
        }
    }
}

#[test]
fn each_bound_that_no_test_reaches_is_named() {
    needs!("g++");
    let site = own(LIST, ADD, "");
    assert!(
        !site
            .run(&["verify"])
            .exits(0)
            .stdout
            .contains("no test reaches")
    );
    site.write("problems/p/problem.toml", "");
    site.test("p", "1", "1\n1000000000\n", "1000000000\n");
    let said = site
        .run(&["verify"])
        .exits(0)
        .says(&["upper bound of N, 2000", "lower bound of A, -9"])
        .stdout;
    assert_eq!(said.matches("no test reaches").count(), 2, "{said}");
}

#[test]
fn each_solution_has_its_slowest_time_and_only_a_close_one_draws_a_warning() {
    needs!("g++");
    let site = Site::with_sum();
    site.write("problems/1000-sum/problem.toml", "time_limit = 1\n");
    for (name, ms) in [
        ("accepted/quick", 0),
        ("accepted/close", 700),
        ("time_limit_exceeded/far", 3000),
    ] {
        let body = format!(
            "int a, b; cin >> a >> b; cout << a + b; while (clock() < CLOCKS_PER_SEC / 1000 * {ms});"
        );
        site.write(
            &format!("problems/1000-sum/solutions/{name}.cpp"),
            program(&body),
        );
    }
    let said = site
        .run(&["verify"])
        .exits(0)
        .says(&["the margin is thin: solutions/accepted/close.cpp"])
        .stdout;
    assert_eq!(
        (
            said.matches(" of 1 s, on ").count(),
            said.matches("is thin").count()
        ),
        (3, 1),
        "{said}"
    );
}
