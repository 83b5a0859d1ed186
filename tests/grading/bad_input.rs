//! Mistakes in a course or a command get the file, the cause and the way out.

use super::helpers::{column, one_sum, script, without_toolchains};
use crate::support::{SUM, Site};

#[test]
fn all_broken_problems_are_reported_together_and_the_healthy_one_is_graded() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);
    let crashing = script("echo 'out of ideas' >&2; exit 3");
    let faults: [(&str, &str, &[&str]); 11] = [
        ("problem.toml", "title = \"open\n", &["problem.toml:1"]),
        (
            "problem.toml",
            "\ntime_limt = 2\n",
            &["problem.toml:2", "time_limt", "`time_limit`"],
        ),
        (
            "problem.toml",
            "time_limit = \"soon\"",
            &["problem.toml:1", "soon"],
        ),
        ("problem.toml", "memory_limit = -1", &["problem.toml:1"]),
        (
            "problem.toml",
            "compare = \"token\"",
            &["problem.toml:1", "`tokens`"],
        ),
        ("problem.toml", "tolerance = -1", &["problem.toml:1"]),
        (
            "problem.toml",
            "generated_tests = 5",
            &["problem.toml", "generator"],
        ),
        ("tests/orphan.ans", "3\n", &["orphan.ans", "no input"]),
        (
            "tests/unanswered.in",
            "1 1\n",
            &["unanswered.in", "reference"],
        ),
        ("solutions/wrong/a.sh", SUM, &["a.sh", "wrong_answer"]),
        ("reference.sh", &crashing, &["reference.sh", "out of ideas"]),
    ];
    for (id, (name, text, _)) in (101..).zip(faults) {
        site.test(&id.to_string(), "1", "1 2\n", "3\n");
        site.write(&format!("problems/{id}/{name}"), text);
        site.write(&format!("submissions/ant/{id}.sh"), SUM);
    }
    site.write("problems/111/tests/2.in", "1 1\n");

    let run = site.grade(&[]).exits(2).gives("1000.sh", "AC");
    for (id, (_, _, said)) in (101..).zip(faults) {
        let error = run
            .stderr
            .split("error: ")
            .find(|error| error.contains(&format!("problems/{id}/")));
        let error = error.unwrap_or_else(|| panic!("nothing about {id}\n{}", run.stderr));
        assert!(
            said.iter()
                .chain(&["help:"])
                .all(|part| error.contains(part)),
            "{said:?}\n{error}"
        );
    }
    let verdicts = column(&run.json()["results"], "verdict");
    assert_eq!(
        verdicts.iter().filter(|verdict| *verdict != "JE").count(),
        1,
        "{verdicts:?}"
    );
}

#[test]
fn two_problems_with_one_id_are_both_named() {
    let site = Site::with_sum();
    site.test("1000-again", "1", "1 2\n", "3\n");
    site.write("submissions/ant/1000.sh", SUM);
    site.run(&["grade"])
        .exits(2)
        .says(&["1000-sum", "1000-again", "extends"]);
}

#[test]
fn a_problem_with_no_tests_passes_nobody() {
    let site = Site::new();
    site.write("problems/1000/problem.toml", "title = \"Sum\"");
    site.write("submissions/ant/1000.sh", SUM);
    site.run(&["grade"])
        .exits(2)
        .says(&["problems/1000", "no tests", "help:"]);
}

#[test]
fn extending_a_problem_that_is_nowhere_is_an_error() {
    let site = one_sum("extends = true");
    site.write("submissions/ant/1000.sh", SUM);
    site.run(&["grade"])
        .exits(2)
        .says(&["1000-sum", "extends", "--problems"]);
}

#[test]
fn a_mistake_in_the_courses_settings_is_named() {
    let mistakes: [(&str, &[&str]); 8] = [
        ("\nmember = [\"ant\"]", &["banrye.toml:2", "`members`"]),
        ("members = [", &["banrye.toml:1"]),
        ("missing_toolchain = \"skp\"", &["banrye.toml:1", "`skip`"]),
        ("problems = [\"gone\"]", &["gone", "banrye.toml"]),
        (
            "[languages.c]\nbiuld = \"cc\"",
            &["banrye.toml:2", "`build`"],
        ),
        (
            "[languages.c]\nbuild = \"cc {sorce}\"",
            &["banrye.toml:2", "source"],
        ),
        (
            "[languages.ruby]\nextensions = [\"rb\"]",
            &["languages.ruby", "`run`"],
        ),
        (
            "[languages.c]\ncrash = [\"(\"]",
            &["languages.c", "`crash`"],
        ),
    ];
    let site = one_sum("");
    site.write("submissions/ant/1000.sh", SUM);
    for (text, said) in mistakes {
        site.write("banrye.toml", text);
        site.run(&["grade"]).exits(2).says(said).says(&["help:"]);
    }
}

#[test]
fn a_command_that_cannot_be_carried_out_says_why() {
    let site = one_sum("");
    site.run(&["grade"])
        .exits(2)
        .says(&["nothing to grade", "help:"]);
    site.write("submissions/ant/1000.sh", SUM);
    site.write("nameless.sh", SUM);
    site.write("1000.xyz", "%PDF");
    let commands: [(&[&str], &[&str]); 11] = [
        (&["grade", "-p", "1346"], &["1346", "`13460`"]),
        (&["regen", "77"], &["unknown problem `77`"]),
        (&["verify", "77"], &["unknown problem `77`"]),
        (&["grade", "-m", "antt"], &["antt", "`ant`"]),
        (&["grade", "--language", "pyhton"], &["pyhton", "python"]),
        (&["grade", "gone.sh"], &["gone.sh"]),
        (
            &["grade", "nameless.sh", "submissions"],
            &["nameless.sh", "-p"],
        ),
        (&["grade", "1000.xyz"], &["1000.xyz", "--language"]),
        (&["grade", "--problems", "gone"], &["gone", "--problems"]),
        (&["grade", "-C", "gone"], &["gone"]),
        (&["grade", "-j", "0"], &["--jobs"]),
    ];
    for (arguments, said) in commands {
        site.run(arguments).exits(2).says(said);
    }
}

#[test]
fn a_missing_compiler_fails_the_job_unless_the_course_skips_it() {
    let site = one_sum("");
    site.write("submissions/ant/1000.sh", SUM);
    site.write("submissions/bee/1000.c", "int main(void) {}\n");
    let grade = || without_toolchains(&site, &["grade", "--json", "-"]).gives("1000.sh", "AC");
    grade()
        .exits(2)
        .says(&["gcc", "missing_toolchain", "help:"]);
    site.write("banrye.toml", "missing_toolchain = \"skip\"");
    assert_eq!(
        grade().exits(0).item("skipped", "1000.c")["code"],
        "missing_toolchain"
    );
    without_toolchains(&site, &["grade", "submissions/bee/1000.c"])
        .exits(2)
        .says(&["gcc"]);
}

#[test]
fn a_compiler_that_cannot_compile_anything_is_not_the_submissions_fault() {
    let site = one_sum("");
    site.write("tools/cc", script("echo 'cc1: not found' >&2; exit 127"));
    site.write(
        "banrye.toml",
        "[languages.c]\nbuild = \"tools/cc {sources}\"",
    );
    site.write(
        "submissions/ant/1000.c",
        "#include <stdio.h>\nint main(void) { puts(\"42\"); }\n",
    );
    let run = site.grade(&[]).exits(2).says(&["cc1: not found"]);
    assert!(
        column(&run.json()["results"], "verdict")
            .iter()
            .all(|verdict| verdict == "JE"),
        "{run}"
    );
}
