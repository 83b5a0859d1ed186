//! Generated and hard tests in subtasks.

use super::fixture::{ADD, LIST, grade, names, own};
use crate::needs;
use crate::support::Site;

const BY_SUBTASK: &str = r#"int n = inf.readInt(1, validator.group() == "small" ? 10 : 2000, "N"); inf.readEoln();
    inf.readInts(n, 0, 9, "A"); inf.readEoln();"#;
const SUBTASKS: &str =
    "[[subtasks]]\nname = \"small\"\npoints = 30\n[[subtasks]]\nname = \"large\"\npoints = 70\n";

fn points(site: &Site, wrong_where: &str) -> f64 {
    grade(
        site,
        "p",
        &format!("{ADD} if ({wrong_where}) cout << 1;"),
        &[],
    )
    .result("a.cpp")["points"]
        .as_f64()
        .unwrap()
}

#[test]
fn a_validator_that_asks_for_the_subtask_gives_each_its_own_hard_tests() {
    needs!("g++");
    let site = own(BY_SUBTASK, ADD, SUBTASKS);
    assert_eq!(
        ["false", "n > 10", "n == 10 && sum == 90", "n == 1"].map(|it| points(&site, it)),
        [100.0, 30.0, 70.0, 0.0]
    );
    assert!(
        names(&grade(&site, "p", ADD, &[]).result("a.cpp"))
            .contains(&"hard/small/largest".to_owned())
    );
    site.test("p", "sample/1", "1\n1\n", "1\n");
    grade(&site, "p", ADD, &["--quick"])
        .exits(2)
        .says(&["subtask small has no tests"]);
    site.write(
        "problems/p/problem.toml",
        format!("hard_tests = true\n{SUBTASKS}requires = [\"small\"]\n"),
    );
    assert_eq!(points(&site, "n == 10 && sum == 90"), 0.0);
    site.test("p", "small/1", "11\n0 0 0 0 0 0 0 0 0 0 0\n", "0\n");
    site.run(&["verify"])
        .exits(1)
        .says(&["small/1", "for subtask small"]);
}

#[test]
fn a_test_that_is_left_out_costs_no_points_and_a_pattern_that_matches_none_is_an_error() {
    needs!("g++");
    let slow =
        |ms| format!("{ADD} while (sum == 18000 && clock() < CLOCKS_PER_SEC / 1000 * {ms});");
    let site = own(
        BY_SUBTASK,
        &slow(260),
        &format!("time_limit = 0.4\n{SUBTASKS}"),
    );
    let run = grade(&site, "p", &slow(600), &[])
        .exits(0)
        .says(&["half the time limit"]);
    assert_eq!(run.result("a.cpp")["points"], 100.0);
    site.test("p", "small/1", "1\n1\n", "1\n");
    site.write(
        "problems/p/problem.toml",
        format!("{SUBTASKS}tests = [\"small\", \"hard\"]\n"),
    );
    grade(&site, "p", ADD, &[]).exits(2).says(&["`hard`"]);
}

#[test]
fn a_subtask_takes_the_generated_tests_that_it_names_and_that_are_valid_for_it() {
    needs!("g++");
    let site = own(BY_SUBTASK, ADD, "");
    site.write(
        "problems/p/problem.toml",
        format!(
            "generated_tests = 20\n{}",
            SUBTASKS.replace("points", "tests = [\"generated\"]\npoints")
        ),
    );
    site.write(
        "problems/p/generator.sh",
        "#!/bin/sh\necho $1\necho $(yes 1 | head -n $1)\n",
    );
    assert_eq!(
        ["false", "n == 11", "n == 10"].map(|it| points(&site, it)),
        [100.0, 30.0, 0.0]
    );
}

#[test]
fn with_one_validator_for_all_the_hard_tests_count_only_where_they_are_named() {
    needs!("g++");
    let site = own(LIST, ADD, SUBTASKS);
    site.test("p", "small/1", "1\n1\n", "1\n");
    site.test("p", "large/1", "1\n2\n", "2\n");
    grade(&site, "p", ADD, &[])
        .exits(0)
        .says(&["hard/largest", "no points"]);
    site.write(
        "problems/p/problem.toml",
        format!("hard_tests = true\n{SUBTASKS}tests = [\"large\", \"hard\"]\n"),
    );
    assert_eq!(points(&site, "n > 10"), 30.0);
}

#[test]
fn a_saved_counterexample_counts_for_a_subtask_that_has_only_hard_tests_and_stays_secret() {
    needs!("g++");
    let site = own(BY_SUBTASK, ADD, SUBTASKS);
    site.write("banrye.toml", "hide_secret_tests = true\n");
    site.write(
        "wrong.cpp",
        super::fixture::program(&format!("{ADD} if (n > 10) cout << 1;")),
    );
    let run = site
        .run(&["stress", "wrong.cpp", "-p", "p", "--budget", "5", "--save"])
        .exits(1);
    assert!(
        site.root
            .join("problems/p/tests/large/stress/1.in")
            .exists(),
        "{run}"
    );
    assert_eq!(run.stdout.matches("[hidden").count(), 1, "{run}");
    assert!(
        !site
            .run(&["verify"])
            .exits(0)
            .to_string()
            .contains("leave out")
    );
}
