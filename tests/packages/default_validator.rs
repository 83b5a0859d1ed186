//! The default output validator's flags, and the order of tests.

use super::{MODERN, case, package, put, result};

#[test]
fn each_flag_does_what_the_format_says() {
    let cases = [
        ("", "Yes 1\n", "yES\n\n1", "AC"),
        ("", "1\n", "1.0\n", "WA"),
        ("", "É\n", "é\n", "WA"),
        ("", "a b\n", "a b c\n", "WA"),
        ("case_sensitive", "Yes\n", "yes\n", "WA"),
        ("space_change_sensitive", "a b\n", "A b\n", "AC"),
        ("space_change_sensitive", "a b\n", "a b", "WA"),
        ("float_absolute_tolerance, 0.5", "100\n", "100.5\n", "AC"),
        ("float_absolute_tolerance, 0.5", "100\n", "101\n", "WA"),
        ("float_relative_tolerance, 0.1", "100\n", "+1.05e2\n", "AC"),
        ("float_relative_tolerance, 0.1", "0\n", ".01\n", "WA"),
        ("float_tolerance, 1e-1", "0 100 ok\n", ".01 105 OK\n", "AC"),
        ("float_tolerance, 1", "1\n", "one\n", "WA"),
    ];
    let site = package(MODERN);
    case(&site, "sample/1", "same\n", "same\n");
    for (index, (flags, answer, output, _)) in cases.iter().enumerate() {
        case(&site, &format!("secret/{index:02}"), output, answer);
        put(
            &site,
            &[(
                &format!("data/secret/{index:02}.yaml"),
                &format!("output_validator_args: [{flags}]\n"),
            )],
        );
    }
    let graded = result(&site, "cat");
    for (index, row) in cases.iter().enumerate() {
        assert_eq!(graded["tests"][index + 1]["verdict"], row.3, "{row:?}");
    }
}

#[test]
fn legacy_flags_add_up_and_tests_run_in_byte_order() {
    let site = package("validator_flags: case_sensitive\n");
    put(
        &site,
        &[(
            "data/secret/loose/testdata.yaml",
            "output_validator_flags: float_tolerance 1\n",
        )],
    );
    for (name, input, answer) in [
        ("9", "1", "1.5"),
        ("10", "a", "A"),
        ("loose/in/1", "1", "1.5"),
    ] {
        case(&site, &format!("secret/{name}"), input, answer);
    }
    let tests = result(&site, "cat")["tests"].as_array().unwrap().clone();
    let seen: Vec<_> = tests[1..]
        .iter()
        .map(|test| format!("{} {}", test["name"], test["verdict"]).replace('"', ""))
        .collect();
    assert_eq!(
        seen,
        ["secret/10 WA", "secret/9 WA", "secret/loose/in/1 AC"]
    );
}

#[test]
fn what_would_change_a_verdict_is_refused_by_name() {
    for (file, content, named) in [
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: [pass-fail, multi-pass]\n",
            "multi-pass",
        ),
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: submit-answer\n",
            "submit-answer",
        ),
        (
            "problem.yaml",
            "problem_format_version: 2031-01\n",
            "2031-01",
        ),
        ("problem.yaml", "validator_flags: roughly\n", "roughly"),
        (
            "problem.yaml",
            "validation: custom\n",
            "needs an output validator",
        ),
        ("problem.yaml", "limits: [\n", "problem.yaml"),
        ("data/testdata.yaml", "grading: custom\n", "custom grader"),
    ] {
        let site = package("type: scoring\n");
        put(&site, &[(file, content)]);
        site.write("mine.sh", crate::support::SUM);
        let run = site
            .grade(&["mine.sh", "-p", "add"])
            .exits(2)
            .says(&[named]);
        assert_eq!(run.json()["results"], serde_json::json!([]));
    }
}

#[test]
fn stress_reports_no_input_that_the_packages_own_flags_would_accept() {
    let site = package("validator_flags: float_tolerance 0.01\n");
    put(
        &site,
        &[(
            "input_validators/any/run",
            "#!/bin/sh\nread a b\n[ -n \"$b\" ] && exit 42\nexit 43\n",
        )],
    );
    case(&site, "secret/1", "500 500\n", "1000\n");
    site.write(
        "mine.sh",
        "#!/bin/sh\nread a b\n[ $a = 500 ] && echo 0 || echo $((a + b)).0\n",
    );
    let found = site
        .run(&["stress", "mine.sh", "-p", "add", "--json", "-"])
        .exits(1)
        .json();
    assert_eq!([&found["input"], &found["actual"]], ["500 500\n", "0\n"]);
}
