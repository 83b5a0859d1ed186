//! A package's validators, included files, constants and example solutions.

use super::{MODERN, case, package, put, result};
use crate::needs;
use crate::support::{DIFFERENCE, SUM};

#[test]
fn an_output_validator_speaks_by_42_and_43() {
    let site = package(&format!("{MODERN}constants: {{ slack: 1 }}\n"));
    let validator = "#!/bin/sh\nread got; read wanted < \"$2\"\n[ \"$4\" = near ] || exit 1\n[ \"$got\" = odd ] && exit 0\n\
        [ $((got - wanted)) -le {{slack}} ] && exit 42\necho too far > \"$3judgemessage.txt\"; exit 43\n";
    put(
        &site,
        &[
            (
                "output_validator/build",
                "#!/bin/sh\nset -e\ncp check run\nchmod +x run\n",
            ),
            ("output_validator/check", validator),
        ],
    );
    put(
        &site,
        &[("data/test_group.yaml", "output_validator_args: [near]\n")],
    );
    assert_eq!(result(&site, "echo 4")["verdict"], "AC");
    assert_eq!(result(&site, "echo 5")["message"], "test sample/1: too far");
    assert_eq!(result(&site, "echo odd")["verdict"], "JE");
    site.run(&["verify", "--sandbox", "light"]).exits(0);
}

#[test]
fn a_test_brings_its_arguments_and_files() {
    let site = package(MODERN);
    put(
        &site,
        &[
            ("data/sample/1.yaml", "args: [1]\n"),
            ("data/sample/1.files/more.txt", "2\n"),
        ],
    );
    assert_eq!(
        result(&site, "echo $(($1 + $(cat more.txt)))")["verdict"],
        "AC"
    );
}

#[test]
fn included_files_are_built_with_the_submission_and_may_drive_it() {
    needs!("gcc", "python3");
    let site = package(MODERN);
    let driver = "#include <stdio.h>\nint add(int, int);\nint main(void) { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", add(a, b)); }\n";
    put(
        &site,
        &[
            ("include/c/driver.c", driver),
            (
                "include/python3/main.py",
                "from add import add\nprint(add(*map(int, input().split())))\n",
            ),
        ],
    );
    site.write(
        "submissions/ant/add.c",
        "int add(int a, int b) { return a + b; }\n",
    );
    site.write(
        "submissions/bee/add.py",
        "def add(a, b):\n    return a - b\n",
    );
    site.grade(&[]).gives("add.c", "AC").gives("add.py", "WA");
}

#[test]
fn verify_holds_solutions_to_their_folders_and_names_what_it_cannot_run() {
    let site = package(MODERN);
    case(&site, "secret/1", "5 0\n", "5\n");
    put(
        &site,
        &[
            ("submissions/wrong_answer/minus/run", DIFFERENCE),
            ("submissions/accepted/Sum.hs", "main = undefined\n"),
            ("input_validators/grammar.ctd", "INT(0, 9)\n"),
            (
                "input_validators/small/run",
                "#!/bin/sh\nread a b\n[ $a -le $1 ] && exit 42\nexit 43\n",
            ),
            (
                "data/test_group.yaml",
                "input_validator_args: { small: [9] }\n",
            ),
        ],
    );
    site.run(&["verify"]).exits(0).says(&[
        "minus gets WA",
        "Sum.hs is not run",
        "grammar.ctd is not run",
        "2 inputs valid",
    ]);
    put(
        &site,
        &[(
            "submissions/submissions.yaml",
            "wrong_answer/min*:\n  secret:\n    required: [WA]\n",
        )],
    );
    site.run(&["verify"])
        .exits(1)
        .says(&["should get WA on some test of secret"]);
    put(
        &site,
        &[
            ("submissions/submissions.yaml", ""),
            ("submissions/run_time_error/fine/run", SUM),
        ],
    );
    put(
        &site,
        &[("data/secret/1.yaml", "input_validator_args: [4]\n")],
    );
    site.run(&["verify"])
        .exits(1)
        .says(&["fine should get RTE", "secret/1 is not valid"]);
}

#[test]
fn regen_uses_the_first_accepted_solution_that_can_run() {
    let site = package("");
    put(
        &site,
        &[("submissions/accepted/a.hs", "main = undefined\n")],
    );
    case(&site, "secret/1", "5 2\n", "3\n");
    site.run(&["regen"]).exits(0).says(&["3 → 7"]);
    assert_eq!(site.read("problems/add/data/secret/1.ans"), "7\n");
}

#[test]
fn a_time_limit_is_stated_or_derived_and_no_language_gets_more() {
    needs!("python3");
    let site = package("limits:\n  time_resolution: 7\n");
    site.write("sum.py", "print(sum(map(int, input().split())))\n");
    let limit = || {
        site.grade(&["sum.py", "-p", "add"])
            .gives("sum.py", "AC")
            .result("sum.py")["time_limit_ms"]
            .clone()
    };
    assert_eq!(limit(), 2000);
    std::fs::remove_file(site.root.join("problems/add/.timelimit")).unwrap();
    assert_eq!(limit(), 7000);
    put(
        &site,
        &[(
            "problem.yaml",
            "problem_format_version: 2025-09\nlimits: { time_limit: 1.5 }\n",
        )],
    );
    assert_eq!(limit(), 1500);
}

#[test]
fn running_out_of_time_on_an_allocation_past_the_limit_is_a_memory_failure() {
    needs!("gcc");
    let site = package(&format!(
        "{MODERN}limits: {{ time_limit: 0.1, memory: 64 }}\n"
    ));
    for (member, mebibytes) in [("over", 65), ("under", 32)] {
        let body = format!(
            "volatile char *all = malloc({mebibytes} << 20); while (clock() < 2 * CLOCKS_PER_SEC) ++*all;"
        );
        site.write(
            &format!("submissions/{member}/add.c"),
            format!("#include <stdlib.h>\n#include <time.h>\nint main(void) {{ {body} }}\n"),
        );
    }
    site.grade(&[])
        .gives("over/add.c", "MLE")
        .gives("under/add.c", "TLE");
}
