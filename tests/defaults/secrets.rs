//! In CI, the tests that an author wrote are hidden unless the settings say otherwise.

use crate::support::{Run, Site};

const ECHO_ON_BOTH_STREAMS: &str = "#!/bin/sh\nread text\necho $text\necho $text >&2\n";
const REPORTS: [&str; 5] = ["json", "html", "csv", "markdown", "junit"];

/// Returns a course in which every secret holds the word `MARKER`.
fn marked_course() -> Site {
    let site = Site::new();
    site.test("echo", "sample/1", "open\n", "open\n");
    site.test("echo", "2", "MARKER-input\n", "MARKER-answer\n");
    site.write(
        "problems/echo/generator.sh",
        "#!/bin/sh\necho MARKER-input-$1\n",
    );
    site.write(
        "problems/echo/reference.sh",
        "#!/bin/sh\nsed s/input/reference/\n",
    );
    site.write("problems/echo/validator.sh", "#!/bin/sh\ncat >&2\n");
    site.write("problems/echo/problem.toml", "generated_tests = 2\n");
    site.write("problems/echo/explain.sh", "#!/bin/sh\ncat\n");
    site.write("submissions/ant/echo.sh", ECHO_ON_BOTH_STREAMS);
    site.write(
        "submissions/bee/echo.sh",
        format!("{ECHO_ON_BOTH_STREAMS}[ $text = open ]\n"),
    );
    site
}

/// Runs a command with a variable set, and returns all that it prints and writes.
fn everything(site: &Site, variable: (&str, &str), command: &str) -> String {
    let summary = site.write("../out/summary", "");
    let words: Vec<_> = command.split(' ').collect();
    let mut command = site.command(&words);
    command
        .env(variable.0, variable.1)
        .env("GITHUB_STEP_SUMMARY", summary)
        .env("BANRYE_LOG", "debug");

    let mut text = Run::of(&mut command).to_string();
    for entry in walkdir::WalkDir::new(site.top.join("out")) {
        text += &std::fs::read_to_string(entry.unwrap().path()).unwrap_or_default();
    }
    std::fs::remove_dir_all(site.top.join("out")).unwrap();
    text
}

#[test]
fn no_output_of_a_ci_job_holds_a_secret_and_the_authors_terminal_shows_all() {
    let site = marked_course();
    site.run(&["grade", "--json", "../whole.json"]);
    let flags = REPORTS
        .map(|format| format!("--{format} ../out/report.{format}"))
        .join(" ");
    for command in [
        &format!("grade {flags} --feedback ../out/pages"),
        &format!("merge ../whole.json {flags}"),
        "stress submissions/ant/echo.sh --tries 5 --json ../out/stress.json",
        "regen --check",
        "verify",
        "show echo --test 2",
        "show echo --test generated/1",
    ] {
        for variable in [
            ("GITHUB_ACTIONS", "true"),
            ("CI", "1"),
            ("JENKINS_URL", "x"),
        ] {
            let text = everything(&site, variable, command);
            assert!(!text.contains("MARKER"), "{command}: {text}");
        }
        let text = everything(&site, ("CI", "false"), command);
        assert!(text.contains("MARKER"), "{command}: {text}");
    }
}

#[test]
fn the_setting_or_the_flag_shows_them_in_ci_and_init_sets_neither() {
    let site = marked_course();
    let shows = |command| everything(&site, ("CI", "true"), command).contains("MARKER");
    site.run(&["init"]).exits(0);
    assert!(!shows("grade"));
    assert!(shows("grade --show-secrets"));
    site.write("banrye.toml", "hide_secret_tests = false\n");
    assert!(shows("grade"));
}

#[test]
fn a_public_catalogues_tests_are_shown_in_ci_and_those_that_the_course_adds_are_not() {
    let site = Site::new();
    site.write("banrye.toml", "problems = ['../catalogue']\n");
    for (name, content) in [
        ("metadata.yaml", "title: Echo\n"),
        ("testcase_1.in", "PUBLIC\n"),
        ("testcase_1.out", "1\n"),
        ("correct.sh", "#!/bin/sh\necho 1\n"),
    ] {
        site.write(&format!("../catalogue/testcase/boj/1000/{name}"), content);
    }
    site.write("submissions/ant/1000.sh", ECHO_ON_BOTH_STREAMS);
    let in_ci = |command| everything(&site, ("CI", "true"), command);
    assert!(in_ci("grade").contains("PUBLIC"));

    site.write("problems/1000/problem.toml", "extends = true\n");
    site.test("1000", "ours", "MARKER\n", "1\n");
    for command in [
        "grade --json -",
        "stress submissions/ant/1000.sh",
        "show 1000 --test ours",
    ] {
        assert!(!in_ci(command).contains("MARKER"), "{command}");
    }

    // In the course itself, the same layout holds an author's own tests.
    std::fs::remove_dir_all(site.root.join("problems")).unwrap();
    std::fs::rename(site.top.join("catalogue"), site.root.join("problems")).unwrap();
    site.write("banrye.toml", "");
    let log = in_ci("grade");
    assert!(
        log.contains("this test is secret") && !log.contains("PUBLIC"),
        "{log}"
    );
}
