//! Points: both of Kattis's schemes, and our own subtasks.

use super::{MODERN, case, package, put, result};
use crate::support::Site;

/// Echoes its input, except for these.
fn failing(inputs: &str) -> String {
    format!("read x\ncase $x in {inputs}) echo no;; *) echo $x;; esac")
}

fn echo_cases(site: &Site, names: &[&str]) {
    names
        .iter()
        .for_each(|name| case(site, name, &format!("{name}\n"), &format!("{name}\n")));
}

#[test]
fn legacy_groups_combine_as_their_flags_say() {
    let site = package("type: scoring\n");
    echo_cases(
        &site,
        &[
            "sample/1",
            "secret/a/1",
            "secret/a/2",
            "secret/b/1",
            "secret/b/2",
        ],
    );
    put(
        &site,
        &[
            (
                "data/testdata.yaml",
                "on_reject: continue\ngrader_flags: ignore_sample\n",
            ),
            (
                "data/secret/testdata.yaml",
                "grader_flags: first_error accept_if_any_accepted\n",
            ),
            (
                "data/secret/a/testdata.yaml",
                "accept_score: 30\ngrader_flags: min\n",
            ),
            (
                "data/secret/b/testdata.yaml",
                "accept_score: 10\ngrader_flags: always_accept\non_reject: break\n",
            ),
        ],
    );
    for (inputs, points) in [
        ("sample/1", 50.0),
        ("secret/a/2", 20.0),
        ("secret/b/2", 40.0),
        ("secret/b/1", 30.0),
    ] {
        let graded = result(&site, &failing(inputs));
        assert_eq!(
            (graded["points"].as_f64(), graded["max_points"].as_f64()),
            (Some(points), Some(50.0)),
            "{inputs}"
        );
    }
}

#[test]
fn modern_groups_share_their_score_and_may_require_others() {
    let site = package(&format!("{MODERN}type: scoring\n"));
    echo_cases(
        &site,
        &[
            "sample/1",
            "secret/a/1",
            "secret/b/1",
            "secret/b/2",
            "secret/b/3",
        ],
    );
    put(
        &site,
        &[
            ("data/secret/a/test_group.yaml", "max_score: 40\n"),
            (
                "data/secret/b/test_group.yaml",
                "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a\n",
            ),
        ],
    );
    for (inputs, points) in [("none", 100.0), ("secret/b/2", 80.0), ("secret/a/1", 0.0)] {
        assert_eq!(
            result(&site, &failing(inputs))["points"].as_f64(),
            Some(points),
            "{inputs}"
        );
    }
}

#[test]
fn a_validator_gives_points_within_the_tests_range() {
    let site = package(&format!("{MODERN}type: scoring\n"));
    echo_cases(&site, &["secret/1", "secret/2"]);
    put(
        &site,
        &[(
            "output_validator/run",
            "#!/bin/sh\nread file value\necho $value > $3/$file.txt\nexit 42\n",
        )],
    );
    assert_eq!(result(&site, "echo score_multiplier 0.5")["points"], 50.0);
    assert_eq!(result(&site, "echo score 7")["points"], 14.0);
    assert_eq!(result(&site, "echo score 51")["verdict"], "JE");
}

#[test]
fn our_subtasks_count_timeouts_apart_and_show_in_every_report() {
    let site = Site::new();
    for name in ["a/1", "a/2", "a/3", "a/4", "b/1", "c/1"] {
        site.test("add", name, name, name);
    }
    let subtasks = [
        ("a", 13, ""),
        ("b", 37, ""),
        ("rest", 50, "tests = [\"c/*\"]\nrequires = \"a\""),
    ];
    let subtasks = subtasks.map(|(name, points, more)| {
        format!("[[subtasks]]\nname = \"{name}\"\npoints = {points}\n{more}\n")
    });
    put(
        &site,
        &[(
            "problem.toml",
            &format!("time_limit = \"100ms\"\n{}", subtasks.concat()),
        )],
    );
    site.write(
        "submissions/ant/add.sh",
        "#!/bin/sh\nread x\ncase $x in a/*) i=0; while [ $i -lt 9000000 ]; do i=$((i + 1)); done;; esac\necho $x\n",
    );
    let graded = site.grade(&[]).result("add.sh");
    let verdicts: Vec<_> = graded["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["verdict"].as_str().unwrap())
        .collect();
    assert_eq!(verdicts, ["TLE", "TLE", "TLE", "SKIP", "AC", "AC"]);
    assert_eq!(
        [&graded["points"], &graded["max_points"], &graded["score"]],
        [37.0, 100.0, 37.0]
    );
    site.run(&[
        "grade",
        "--csv",
        "r.csv",
        "--markdown",
        "r.md",
        "--junit",
        "r.xml",
        "--html",
        "r.html",
    ])
    .says(&["37/37"]);
    for (file, shown) in [
        ("r.csv", ",37"),
        ("r.md", "37/100"),
        ("r.xml", "37/100"),
        ("r.html", "37/100"),
    ] {
        assert!(site.read(file).replace('\\', "").contains(shown), "{file}");
    }
    put(
        &site,
        &[(
            "problem.toml",
            "[[subtasks]]\nname = \"typo\"\npoints = 1\n",
        )],
    );
    site.grade(&[])
        .exits(2)
        .says(&["problem.toml", "`typo` matches no test"]);
}

#[test]
fn the_attempt_with_the_most_points_counts() {
    let site = package("type: scoring\nvalidation: custom score\n");
    case(&site, "secret/1", "1\n", "1\n");
    put(
        &site,
        &[(
            "output_validators/v/run",
            "#!/bin/sh\ncat > $3/score.txt\nexit 42\n",
        )],
    );
    for (name, points) in [("add.sh", 5), ("add_2.sh", 50), ("add_3.sh", 7)] {
        site.write(
            &format!("submissions/ant/{name}"),
            format!("#!/bin/sh\necho {points}\n"),
        );
    }
    let table = site.run(&["grade"]).exits(0).stdout;
    assert!(
        table
            .lines()
            .any(|line| line.starts_with("ant") && line.contains("100")),
        "{table}"
    );
}

#[test]
fn verify_holds_a_solution_to_the_score_that_is_demanded() {
    let site = package(&format!("{MODERN}type: scoring\n"));
    echo_cases(&site, &["sample/1", "secret/a/1", "secret/b/1"]);
    put(
        &site,
        &[
            ("data/secret/a/test_group.yaml", "max_score: 30\n"),
            ("data/secret/b/test_group.yaml", "max_score: 70\n"),
            ("submissions/accepted/sum/run", "#!/bin/sh\ncat\n"),
            (
                "submissions/partially_accepted/p/run",
                &format!("#!/bin/sh\n{}\n", failing("secret/b/1")),
            ),
        ],
    );
    for (demand, code) in [("30", 0), ("[20, 40]", 0), ("70", 1), ("[31, 40]", 1)] {
        put(
            &site,
            &[(
                "submissions/submissions.yaml",
                &format!("partially_accepted/p:\n  score: {demand}\n"),
            )],
        );
        site.run(&["verify"]).exits(code);
    }
}

#[test]
fn a_test_in_no_subtask_is_named_and_a_saved_one_is_put_into_one() {
    let site = Site::new();
    site.write(
        "problems/t/problem.toml",
        "[[subtasks]]\nname = 'all'\npoints = 100\n",
    );
    site.test("t", "all/1", "1\n", "2\n");
    site.test("t", "lal/9", "9\n", "18\n");
    site.write("problems/t/generator.sh", "#!/bin/sh\necho $1\n");
    site.write(
        "problems/t/reference.sh",
        "#!/bin/sh\nread n\necho $((2 * n))\n",
    );
    site.write("submissions/ant/t.sh", "#!/bin/sh\necho 2\n");
    site.run(&["grade"]).exits(1).says(&[
        "the subtasks leave out 1 test",
        "loses no points",
        "lal/9",
    ]);
    site.run(&["verify"])
        .says(&["the subtasks leave out 1 test", "lal/9"]);

    std::fs::remove_dir_all(site.root.join("problems/t/tests/lal")).unwrap();
    site.run(&["stress", "submissions/ant/t.sh", "--save", "--tries", "5"])
        .exits(1);
    assert_eq!(site.grade(&[]).result("t.sh")["points"], 0.0);
}

#[test]
fn timeouts_skip_no_test_that_could_earn_points_and_any_other_skip_is_told() {
    let slow = "read x\ncase $x in secret/[012]) i=0; while [ $i -lt 9000000 ]; do i=$((i + 1)); done;; esac\necho $x";
    for (kind, score) in [("scoring", 70.0), ("pass-fail", 9.1)] {
        let site = package(&format!("{MODERN}type: {kind}\n"));
        put(&site, &[(".timelimit", "0.1\n")]);
        echo_cases(&site, &["sample/1"]);
        (0..10).for_each(|number| echo_cases(&site, &[&format!("secret/{number}")]));
        let graded = result(&site, slow);
        assert!(
            (graded["score"].as_f64().unwrap() - score).abs() < 0.1,
            "{graded:#}"
        );
        assert_eq!(
            graded["notes"]
                .to_string()
                .contains("7 tests as failed that did not run"),
            kind == "pass-fail"
        );
    }
}

#[test]
fn an_added_test_costs_its_share_of_a_group_that_is_scored_test_by_test() {
    let site = package(&format!("{MODERN}type: scoring\n"));
    echo_cases(&site, &["sample/1", "secret/1", "secret/2", "secret/3"]);
    site.write("problems/more/problem.toml", "id = 'add'\nextends = true\n");
    site.test("more", "extra", "extra\n", "extra\n");
    for (inputs, points) in [("none", 100.0), ("extra", 75.0)] {
        assert_eq!(
            result(&site, &failing(inputs))["points"].as_f64(),
            Some(points),
            "{inputs}"
        );
    }
}

#[test]
fn groups_that_are_worth_more_than_the_whole_are_refused() {
    let site = package(&format!("{MODERN}type: scoring\n"));
    echo_cases(&site, &["secret/a/1", "secret/b/1"]);
    put(
        &site,
        &[
            ("data/secret/a/test_group.yaml", "max_score: 30\n"),
            ("data/secret/b/test_group.yaml", "max_score: 90\n"),
        ],
    );
    site.run(&["verify"]).exits(2).says(&["worth 120 together"]);
}

#[test]
fn a_saved_test_is_secret_and_counts_for_the_last_subtask_alone() {
    for (patterns, folder) in [
        ("['*']", "stress"),
        ("['small', 'large']", "large/stress"),
        ("['large/1']", "stress"),
    ] {
        let site = Site::new();
        let subtasks =
            "[[subtasks]]\nname = 'small'\npoints = 30\n[[subtasks]]\nname = 'full'\npoints = 70\n";
        site.write(
            "problems/t/problem.toml",
            format!("{subtasks}tests = {patterns}\n"),
        );
        ["sample/1", "small/1", "large/1"]
            .iter()
            .for_each(|name| site.test("t", name, "1\n", "1\n"));
        site.write("problems/t/generator.sh", "#!/bin/sh\necho 2\n");
        site.write("problems/t/reference.sh", "#!/bin/sh\ncat\n");
        site.write("submissions/ant/t.sh", "#!/bin/sh\necho 1\n");
        site.run(&["stress", "submissions/ant/t.sh", "--save", "--tries", "10"])
            .exits(1);
        assert_eq!(site.read(&format!("problems/t/tests/{folder}/1.in")), "2\n");
        // No folder fits the last pattern, so there the test is named as one that does not count.
        let graded = site.grade(&[]);
        let counts = graded.result("t.sh")["points"] == 30.0;
        assert_eq!(
            (counts, graded.stderr.contains("the subtasks leave out")),
            (patterns != "['large/1']", !counts),
            "{graded}"
        );
    }
}
