//! A fault of a problem's own program is never blamed on a submission, and never passes one.

use std::fs;

use super::{DOUBLE, WRONG, doubling};
use crate::needs;
use crate::support::{SUM, Site};

#[test]
fn a_validator_that_turns_down_a_generated_input_breaks_the_problem() {
    needs!("python3");
    for (name, validator) in [
        ("validator.py", "assert 1 <= int(input()) <= LIMIT\n"),
        ("validator.py", "assert int(input()) != 5\n"),
        ("validator.sh", "#!/bin/sh\nread n\n[ $n != 2 ]\n"),
        ("validator.sh", "#!/bin/sh\nkill -SEGV $$\n"),
        ("validator.py", "def (\n"),
    ] {
        let site = doubling();
        site.write("submissions/bee/double.sh", DOUBLE);
        site.write(&format!("problems/double/{name}"), validator);
        let run = site.grade(&["--csv", "grades.csv"]).exits(2).says(&[name]);
        assert_eq!(run.json()["results"], serde_json::json!([]), "{validator}");
        assert_eq!(run.item("skipped", WRONG)["code"], "broken_problem");
        assert!(
            !site.read("grades.csv").contains("100"),
            "{}",
            site.read("grades.csv")
        );
        site.run(&["stress", WRONG, "--tries", "7"])
            .exits(if validator.contains("!= 2") { 1 } else { 2 });
    }
}

#[test]
fn a_reference_runs_the_same_way_for_every_purpose() {
    needs!("python3");
    let site = doubling();
    fs::remove_file(site.root.join("problems/double/reference.sh")).unwrap();
    site.write(
        "problems/double/reference.py",
        "import sys\nsys.stdin = open('input.txt')\nprint(2 * int(input()))\n",
    );
    site.write("problems/double/validator.sh", "#!/bin/sh\n");
    site.grade(&[]).exits(1).gives(WRONG, "WA");
    site.run(&["verify"])
        .exits(0)
        .says(&["reference.py gets AC"]);
    site.run(&["regen", "--check"]).exits(0);
    site.run(&["stress", WRONG]).exits(1);
}

/// Checkers that accept the test's own answer, and throw on `+3`, which is as right.
const THROWING_CHECKERS: [(&str, &str, &str); 4] = [
    (
        "python3",
        "checker.py",
        "import sys\nif '+' in open(sys.argv[2]).read():\n    Abs(3)\n",
    ),
    (
        "javac",
        "checker.java",
        r#"class Checker { public static void main(String[] a) throws Exception {
            if (java.nio.file.Files.readString(java.nio.file.Path.of(a[1])).contains("+")) a[9] = ""; } }"#,
    ),
    (
        "node",
        "checker.js",
        "if (require('fs').readFileSync(process.argv[3], 'utf8').includes('+')) abs(3);\n",
    ),
    (
        "python3",
        "checker",
        "#!/usr/bin/env python3\nimport sys\nassert '+' not in open(sys.argv[2]).read()\n",
    ),
];

#[test]
fn a_checker_that_throws_is_a_judge_error() {
    for (tool, name, checker) in THROWING_CHECKERS {
        needs!(tool);
        let site = Site::new();
        site.test("1000", "1", "1 2\n", "3\n");
        site.write(&format!("problems/1000/{name}"), checker);
        site.write("submissions/ant/1000.sh", "#!/bin/sh\necho +3\n");
        site.write("submissions/bee/1000.sh", SUM);
        let run = site
            .grade(&[])
            .exits(2)
            .gives("ant/1000.sh", "JE")
            .gives("bee/1000.sh", "AC");
        assert_eq!(run.result("ant/1000.sh")["blame"], "problem", "{name}");
        site.run(&["stress", "submissions/ant/1000.sh"])
            .exits(2)
            .says(&[name]);
    }
}

#[test]
fn a_checker_that_exits_with_a_message_still_rejects() {
    needs!("python3");
    let site = Site::with_sum();
    let checker = "import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read():\n    sys.exit('ValueError: no')\n";
    site.write("problems/1000-sum/checker.py", checker);
    site.write("submissions/ant/1000.sh", "#!/bin/sh\necho 0\n");
    site.grade(&[]).exits(1).gives("1000.sh", "WA");
}

#[test]
fn an_interactor_that_throws_is_a_judge_error() {
    needs!("python3");
    let site = Site::new();
    site.write("problems/echo/tests/1.in", "7\n");
    site.write(
        "problems/echo/interactor.py",
        "import sys\nprint(7, flush=True)\nsys.exit(input() != secret)\n",
    );
    site.write("submissions/ant/echo.sh", "#!/bin/sh\nread n\necho $n\n");
    site.grade(&[])
        .exits(2)
        .gives("echo.sh", "JE")
        .says(&["interactor.py", "NameError"]);
}

#[test]
fn partial_points_from_a_checker_are_named_as_unsupported() {
    // These are the message and the exit code of testlib's `_pc(0)`, `_pc(1)` and `quitp`.
    for (message, code) in [
        ("partially correct (0) some", 0),
        ("debug partially correct (0)", 0),
        ("partially correct (1) some", 1),
        ("points 0.5", 7),
    ] {
        let site = Site::with_sum();
        let checker =
            format!("#!/bin/sh\ncmp -s $2 $3 && exit 0\necho '{message}' >&2\nexit {code}\n");
        site.write("problems/1000-sum/checker.sh", checker);
        site.write("submissions/ant/1000.sh", "#!/bin/sh\necho 0\n");
        site.grade(&[])
            .exits(2)
            .gives("1000.sh", "JE")
            .says(&["partial points"]);
    }
}

#[test]
fn a_file_that_looks_meant_and_is_not_used_draws_a_warning() {
    for (name, content, warning) in [
        ("check.cpp", "int main() {}\n", "call it `checker`"),
        ("check.py", "pass\n", "call it `checker`"),
        ("chekcer.py", "pass\n", "call it `checker`"),
        ("checker.py.txt", "pass\n", "checker"),
        ("files/check.py", "pass\n", "call it `checker`"),
        ("output_validator.py", "pass\n", "call it `checker`"),
        ("check.pas", "begin end.\n", "call it `checker`"),
        ("gen.py", "pass\n", "call it `generator`"),
        ("problem.toml.txt", "time_limit = 5\n", "problem.toml"),
        ("Problem.toml", "time_limit = 5\n", "problem.toml"),
        ("tests/2.ans", "", "empty"),
        ("7.in", "1 1\n", "no test uses"),
        ("problem.toml", "time_limit = 1000\n", "1000"),
        ("problem.toml", "memory_limit = 262144\n", "262144 MiB"),
        ("problem.toml", "tolerance = 6\n", "tolerance"),
    ] {
        let site = Site::with_sum();
        site.write("submissions/ant/1000.sh", SUM);
        assert_eq!(site.grade(&[]).exits(0).stderr, "");
        site.write(&format!("problems/1000-sum/{name}"), content);
        let (graded, verified) = (site.run(&["grade"]), site.run(&["verify"]));
        for said in [graded.stderr, verified.stdout + &verified.stderr] {
            assert!(
                said.contains(name) && said.contains(warning),
                "{name}: {said}"
            );
        }
    }
}

#[test]
fn a_program_that_throws_in_a_worker_thread_has_failed_though_it_exits_with_0() {
    needs!("python3");
    for job in ["reference", "generator", "validator", "checker"] {
        let site = doubling();
        let _ = fs::remove_file(site.root.join(format!("problems/double/{job}.sh")));
        let source = "import sys, threading\nsys.stderr.write('no newline')\nthreading.Thread(target=lambda: 1 // 0).start()\n";
        site.write(&format!("problems/double/{job}.py"), source);
        site.grade(&[])
            .exits(2)
            .says(&[&format!("{job}.py"), "ZeroDivisionError"]);
        assert_ne!(site.run(&["verify"]).code, Some(0), "{job}");
    }
}

#[test]
fn a_reference_that_fails_a_sample_or_prints_nothing_answers_no_test() {
    let site = doubling();
    site.write("submissions/bee/double.sh", DOUBLE);
    site.write("problems/double/reference.sh", DOUBLE.replace('2', "3"));
    site.grade(&[])
        .exits(2)
        .says(&["reference.sh", "the sample sample/1"]);
    site.run(&["stress", "submissions/bee/double.sh"])
        .exits(2)
        .says(&["the sample sample/1"]);

    fs::remove_dir_all(site.root.join("problems/double/tests")).unwrap();
    site.write(
        "problems/double/reference.sh",
        DOUBLE.replace("))", ")) > output.txt"),
    );
    site.grade(&[])
        .exits(2)
        .says(&["reference.sh", "prints nothing"]);
}

#[test]
fn an_interactor_that_cannot_start_or_rejects_the_reference_is_a_judge_error() {
    needs!("python3", "javac");
    for (name, interactor, has_reference) in [
        ("interactor", "#!/usr/bin/env python3\nprint(7\n", false),
        (
            "interactor.java",
            "class Talk { public void main(int[] a) {} }",
            false,
        ),
        (
            "interactor.sh",
            "#!/bin/sh\necho 7\nread x\n[ \"$x\" = \"$(no_such_tool)\" ]\n",
            false,
        ),
        (
            "interactor.sh",
            "#!/bin/sh\necho 7\nread x\n[ $x = 8 ]\n",
            true,
        ),
    ] {
        let site = Site::new();
        let echo = "#!/bin/sh\nread n\necho $n\n";
        site.write("problems/echo/tests/1.in", "7\n");
        site.write(&format!("problems/echo/{name}"), interactor);
        if has_reference {
            site.write("problems/echo/reference.sh", echo);
        }
        site.write("submissions/ant/echo.sh", echo);
        site.grade(&[]).exits(2).says(&[name]);
    }
}

#[test]
fn a_shell_checker_that_cannot_read_an_output_does_not_pass_it() {
    let site = Site::with_sum();
    site.write(
        "problems/1000-sum/checker.sh",
        "#!/bin/sh\nif [ $(cat $2) -ne $(cat $3) ]; then exit 1; fi\n",
    );
    for (printed, verdict) in [("0", "WA"), ("garbage", "JE")] {
        site.write(
            "submissions/ant/1000.sh",
            format!("#!/bin/sh\necho {printed}\n"),
        );
        site.grade(&[]).gives("1000.sh", verdict);
    }
}
