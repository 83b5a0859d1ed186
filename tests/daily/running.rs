//! `run` shows all that a program prints, on the samples or on one's own input.

use crate::needs;
use crate::support::{DIFFERENCE, Run, SUM, Site};

fn on_input(site: &Site, arguments: &[&str], input: &str) -> Run {
    let file = std::fs::File::open(site.write("../input.txt", input)).unwrap();
    Run::of(site.command(&[&["run"], arguments].concat()).stdin(file))
}

#[test]
fn it_runs_the_samples_alone_and_shows_the_whole_output_and_standard_error() {
    let site = Site::with_sum();
    site.write(
        "1000.sh",
        "#!/bin/sh\nread a b\necho debugging >&2\necho $((a + b))\n",
    );
    let run = site.run(&["run", "1000.sh"]).exits(0).says(&[
        "AC  sample/1",
        " ms  ",
        "iB",
        "│ 3",
        "│ debugging",
    ]);
    assert!(!run.stdout.contains("42"), "{run}");
    site.write("long.sh", "#!/bin/sh\nseq 500\n");
    site.run(&["run", "long.sh", "-p", "1000"]).exits(1).says(&[
        "WA  sample/1",
        "│ 1 2",
        "│ 250\n",
        "│ 500\n",
        "expected",
    ]);
    on_input(&site, &["1000.sh"], "5 5\n")
        .exits(0)
        .says(&["add --input -"]);
}

#[test]
fn it_works_with_no_problem_at_all() {
    needs!("python3");
    let site = Site::new();
    site.write(
        "scratch.py",
        "import helper\nprint(helper.twice(int(input())))\n",
    );
    site.write("helper.py", "def twice(n):\n    return 2 * n\n");
    on_input(&site, &["scratch.py"], "21\r\n")
        .exits(0)
        .says(&["ran", "│ 42"]);
    on_input(&site, &["scratch.py", "--input", "-"], "x")
        .exits(1)
        .says(&["RE", "ValueError", "line 2"]);
    site.write("9999.py", "print(");
    site.run(&["run", "9999.py"]).exits(1).says(&["CE"]);
    site.run(&["run", "scratch.py", "--input", "missing.txt"])
        .exits(2)
        .says(&["missing.txt"]);
    site.run(&["run", "scratch.py", "-p", "9999"])
        .exits(2)
        .says(&["unknown problem"]);
    site.write("notes.pdf", "%PDF");
    site.run(&["run", "notes.pdf"])
        .exits(2)
        .says(&["not a program"]);
}

#[test]
fn an_own_input_gets_its_answer_from_a_test_the_reference_or_a_vote() {
    let site = Site::with_sum();
    site.write("1000.sh", DIFFERENCE);
    let run = |input| on_input(&site, &["1000.sh", "--input", "-"], input);
    run("20 22").exits(1).says(&["WA", "│ 42"]);
    run("30 4")
        .exits(0)
        .says(&["│ 26", "no expected answer", "3 more members"]);
    for number in 0..3 {
        site.write(
            &format!("submissions/m{number}/1000.sh"),
            SUM.replace("a + b", &format!("a + b + {number} * 0")),
        );
    }
    run("30 4").exits(1).says(&["members' vote", "│ 34"]);
    site.write("problems/1000-sum/reference.sh", SUM);
    run("30 5").exits(1).says(&["by the reference", "│ 35"]);
    site.write(
        "problems/1000-sum/validator.sh",
        "#!/bin/sh\nread a b\n[ $a -lt 10 ] || { echo too large; exit 1; }\n",
    );
    run("30 5").exits(0).says(&["│ 25", "too large"]);
}

#[test]
fn a_secret_tests_answer_is_not_given_away() {
    let site = Site::with_sum();
    site.write("banrye.toml", "hide_secret_tests = true\n");
    site.write("1000.sh", DIFFERENCE);
    site.write("problems/1000-sum/reference.sh", SUM);
    assert!(
        !on_input(&site, &["1000.sh", "--input", "-"], "20 22\n")
            .exits(0)
            .stdout
            .contains("42")
    );
    site.write("problems/hello/reference.sh", "#!/bin/sh\necho Swordfish\n");
    site.write("hello.sh", "#!/bin/sh\necho Hello\n");
    assert!(
        !on_input(&site, &["hello.sh", "-p", "hello"], "")
            .exits(0)
            .stdout
            .contains("Swordfish")
    );
}

#[test]
fn nothing_is_built_that_the_run_does_not_need() {
    needs!("gcc");
    let site = Site::with_sum();
    for job in ["reference", "generator", "validator", "checker"] {
        site.write(&format!("problems/1000-sum/{job}.c"), "It does not build.");
    }
    site.write("1000.sh", SUM);
    site.run(&["run", "1000.sh"]).exits(0);
    site.write("1000.sh", DIFFERENCE);
    site.run(&["run", "1000.sh"]).exits(2).says(&["checker.c"]);
    site.write("problems/1000-sum/checker.c", "int main() {}");
    site.run(&["run", "1000.sh"]).exits(0).says(&["│ -1"]);
}

#[test]
fn a_functions_prints_are_shown_beside_its_value() {
    needs!("python3");
    let site = Site::new();
    site.write("problems/42/problem.toml", "call = \"solution\"\n");
    site.test("42", "sample/1", "[1, 2]\n", "3\n");
    site.write(
        "42.py",
        "def solution(a):\n    print('seen', a)\n    return sum(a)\n",
    );
    site.run(&["run", "42.py", "-p", "42"])
        .exits(0)
        .says(&["seen [1, 2]", "│ 3"]);
    on_input(&site, &["42.py", "-p", "42", "--input", "-"], "[5, 6]")
        .exits(0)
        .says(&["│ 11"]);
    on_input(&site, &["42.py", "-p", "42", "--input", "-"], "5, 6")
        .exits(2)
        .says(&["not a JSON value"]);
}
