//! Corners of the Kattis format: each is read as its specification says, or is named as unsupported.

use super::{MODERN, case, package, put, result};
use crate::support::{SUM, Site};

const ADD: &str = "read a b\necho $((a + b))";

#[test]
fn an_added_test_is_judged_like_the_packages_own() {
    let checker = "#!/bin/sh\n[ \"$4 $5\" = 'be lenient' ] && exit 42\nexit 43\n";
    for (config, validator) in [
        ("validator_flags: float_tolerance 1e-4\n", None),
        (
            "validation: custom\nvalidator_flags: be lenient\n",
            Some(checker),
        ),
    ] {
        let site = package(config);
        validator
            .into_iter()
            .for_each(|source| put(&site, &[("output_validators/v/run", source)]));
        site.write("problems/more/problem.toml", "id = 'add'\nextends = true\n");
        site.test("more", "7", "3 4\n", "7\n");
        let graded = result(&site, "read a b\necho $((a + b)).000001");
        assert_eq!(
            (&graded["verdict"], &graded["total"]),
            (&"AC".into(), &2.into()),
            "{graded:#}"
        );
    }
}

#[test]
fn stress_gives_a_submission_the_included_files_and_each_tests_arguments() {
    crate::needs!("python3");
    let site = package(MODERN);
    put(
        &site,
        &[("include/python3/helper.py", "from operator import add\n")],
    );
    site.write(
        "mine.py",
        "import helper\nprint(helper.add(*map(int, input().split())))\n",
    );
    site.run(&["stress", "mine.py", "-p", "add", "--tries", "1"])
        .exits(0);

    for number in ["1", "2"] {
        case(
            &site,
            &format!("secret/{number}"),
            "0 1\n",
            &format!("{number}\n"),
        );
        put(
            &site,
            &[(
                &format!("data/secret/{number}.yaml"),
                &format!("args: ['{number}']\n"),
            )],
        );
    }
    assert_eq!(result(&site, ADD)["failure"]["test"], "secret/2");
    let stressed = site
        .run(&["stress", "mine.sh", "-p", "add", "--json", "-"])
        .exits(1);
    assert_eq!(stressed.json()["expected"], "2\n");
}

#[test]
fn arguments_reach_a_program_as_they_were_typed() {
    let site = package(MODERN);
    case(&site, "secret/1", "\n", "y 007 1.50 null\n");
    put(
        &site,
        &[("data/secret/1.yaml", "args: [y, 007, 1.50, 'null']\n")],
    );
    assert_eq!(
        result(&site, "[ $1 ] && echo $* || echo 3")["verdict"],
        "AC"
    );
}

#[test]
fn validator_flags_may_be_a_map_and_a_limit_may_be_quoted() {
    let site = package("limits:\n  time_limit: \"1.5\"\n");
    put(
        &site,
        &[(
            "data/testdata.yaml",
            "output_validator_flags:\n  flags: float_tolerance 0.01\n",
        )],
    );
    let graded = result(&site, "echo 3.001");
    assert_eq!(
        (&graded["verdict"], &graded["time_limit_ms"]),
        (&"AC".into(), &1500.into())
    );
}

#[test]
fn the_formats_own_endings_are_known() {
    crate::needs!("python3", "g++");
    let site = package(MODERN);
    let solution =
        "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }\n";
    put(
        &site,
        &[
            ("output_validator/v.py3", "import sys\nsys.exit(42)\n"),
            ("submissions/accepted/sum.C", solution),
        ],
    );
    assert_eq!(result(&site, "echo anything")["verdict"], "AC");
    site.run(&["verify"]).exits(0).says(&["sum.C gets AC"]);
}

#[test]
fn an_included_data_file_lies_in_the_working_folder() {
    crate::needs!("python3");
    let site = package(MODERN);
    put(&site, &[("include/python3/table.txt", "3\n")]);
    site.write("mine.py", "print(open('table.txt').read())\n");
    site.grade(&["mine.py", "-p", "add"]).gives("mine.py", "AC");
}

#[test]
fn verify_checks_invalid_inputs_and_the_other_spelling_of_a_crash() {
    let site = package(MODERN);
    put(
        &site,
        &[
            (
                "input_validators/v/run",
                "#!/bin/sh\nread a b\n[ $a -gt 0 ] && exit 42\nexit 43\n",
            ),
            ("data/invalid_input/negative.in", "-1 1\n"),
            ("submissions/runtime_error/crash/run", "#!/bin/sh\nexit 3\n"),
        ],
    );
    site.run(&["verify"])
        .exits(0)
        .says(&["1 invalid input rejected", "crash gets RE"]);
    put(
        &site,
        &[
            ("data/invalid_input/fine.in", "1 1\n"),
            ("submissions/runtime_error/crash/run", SUM),
        ],
    );
    site.run(&["verify"])
        .exits(1)
        .says(&["invalid_input/fine", "crash should get"]);
}

#[test]
fn a_source_over_the_code_limit_does_not_compile() {
    crate::needs!("python3");
    let site = package(&format!("{MODERN}limits:\n  code: 1\n"));
    for (padding, verdict) in [(1000, "AC"), (1024, "CE")] {
        site.write("mine.py", format!("print(3)\n#{}\n", "x".repeat(padding)));
        site.grade(&["mine.py", "-p", "add"])
            .gives("mine.py", verdict);
    }
}

#[test]
fn a_packed_problem_and_a_limit_that_is_not_enforced_are_named() {
    let site = package("limits:\n  validation_time: 5\n");
    site.run(&["verify"])
        .exits(0)
        .says(&["`validation_time` is not supported"]);
    let site = Site::with_sum();
    site.write("problems/add.kpp", "PK");
    site.write("submissions/ant/1000.sh", SUM);
    site.run(&["grade"]).says(&["add.kpp", "unzip it"]);
}

#[test]
fn an_added_test_takes_the_flags_that_only_a_group_sets() {
    let site = package("");
    case(&site, "secret/g/1", "2 2\n", "4\n");
    for group in ["sample", "secret/g"] {
        put(
            &site,
            &[(
                &format!("data/{group}/testdata.yaml"),
                "output_validator_flags: float_tolerance 0.01\n",
            )],
        );
    }
    site.write("problems/more/problem.toml", "id = 'add'\nextends = true\n");
    site.test("more", "7", "3 4\n", "7\n");
    assert_eq!(
        result(&site, "read a b\necho $((a + b)).001")["verdict"],
        "AC"
    );
}

#[test]
fn a_validator_may_print_an_exception_and_then_reject() {
    crate::needs!("python3");
    let site = package(MODERN);
    let validator = "import sys, traceback\ntry:\n    int(input())\nexcept ValueError:\n    traceback.print_exc()\n    sys.exit(43)\nsys.exit(42)\n";
    put(&site, &[("output_validator/v.py", validator)]);
    assert_eq!(result(&site, "echo abc")["verdict"], "WA");
}

#[test]
fn included_data_leaves_a_submission_its_own_modules() {
    crate::needs!("python3");
    let site = package(MODERN);
    put(&site, &[("include/default/words.txt", "unused\n")]);
    site.write(
        "submissions/ant/add.py",
        "# coding: cp949\nimport util\nprint(util.three())\n",
    );
    site.write("submissions/ant/util.py", "def three():\n    return 3\n");
    site.grade(&[]).gives("add.py", "AC");
}

#[test]
fn a_derived_time_limit_follows_the_output_validator() {
    let site = package(&format!("{MODERN}limits:\n  time_resolution: 0.05\n"));
    std::fs::remove_file(site.root.join("problems/add/.timelimit")).unwrap();
    let slow = "#!/bin/sh\ni=0\nwhile [ $i -lt 200000 ]; do i=$((i + 1)); done\necho +3\n";
    put(&site, &[("submissions/accepted/slow/run", slow)]);
    let limit_with = |validator: &str| {
        put(
            &site,
            &[(
                "output_validator/run",
                &format!("#!/bin/sh\n{validator} && exit 42\nexit 43\n"),
            )],
        );
        result(&site, ADD)["time_limit_ms"].as_u64().unwrap()
    };
    assert!(limit_with("grep -qx 3") < limit_with("grep -q 3"));
}

#[test]
fn constants_are_filled_in_once() {
    let site = package(&format!("{MODERN}constants:\n  a: '{{{{b}}}}'\n  b: 2\n"));
    put(
        &site,
        &[("statement/problem.en.md", "Add {{a}} and {{b}}.\n")],
    );
    site.run(&["show", "add"])
        .exits(0)
        .says(&["Add {{b}} and 2."]);
}

#[test]
fn what_looks_meant_in_a_package_and_is_not_used_draws_a_warning() {
    for (name, content, warning) in [
        ("output_validators/v/v.py", "pass\n", "validation: custom"),
        ("checker.py", "pass\n", "not used"),
        ("data/hidden/1.in", "1 1\n", "not used"),
        (
            "data/sample/testdata.yml",
            "output_validator_flags: float_tolerance 1\n",
            "testdata.yaml",
        ),
        ("data/sample/1.ans", "", "empty"),
        (
            "problem.yaml",
            "validator_flag: float_tolerance 1\n",
            "`validator_flags`",
        ),
        ("problem.yaml", "time_limit: 1\n", "`limits.time_limit`"),
        ("problem.yaml", "limits:\n  memory_limit: 64\n", "`memory`"),
        (
            "problem.toml",
            "title = 'Sum'\n",
            "problem.yaml: these settings are not read",
        ),
    ] {
        let site = package("");
        site.write("mine.sh", SUM);
        assert_eq!(site.grade(&["mine.sh", "-p", "add"]).stderr, "");
        put(&site, &[(name, content)]);
        let said = site.grade(&["mine.sh", "-p", "add"]).stderr;
        assert!(
            said.contains(name) && said.contains(warning),
            "{name}: {said}"
        );
    }
}
