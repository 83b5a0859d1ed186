//! `BANRYE_LOG=debug` says why each file went where it did, what was built, and how long it took.

use crate::needs;
use crate::support::{Run, SUM, Site, zip};

const SUM_IN_C: &str = r#"#include <stdio.h>
int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
    return 0;
}
"#;

fn run_with_level(site: &Site, level: &str, arguments: &[&str]) -> Run {
    Run::of(site.command(arguments).env("BANRYE_LOG", level))
}

fn run_with_log(site: &Site, arguments: &[&str]) -> Run {
    run_with_level(site, "debug", arguments)
}

/// Asserts that exactly one line of the log has all of `parts`.
#[track_caller]
fn assert_logged(run: &Run, parts: &[&str]) {
    let count = run
        .stderr
        .lines()
        .filter(|line| line.contains(" DEBUG "))
        .filter(|line| parts.iter().all(|part| line.contains(part)))
        .count();
    assert_eq!(count, 1, "lines with {parts:?}\n{run}");
}

#[test]
fn a_file_under_submissions_gets_its_member_from_the_first_folder() {
    let site = Site::with_sum();
    site.write(
        "problems/1000-sum/problem.toml",
        "title = \"Apples and Pears\"\n",
    );
    let files = [
        ("1000.sh", "the file is named after it"),
        ("1000/main.sh", "the folder is named after it"),
        (
            "week1/boj_1000.sh",
            "its number or id is in the file's name",
        ),
        (
            "boj_1000/solution.sh",
            "its number or id is in a folder's name",
        ),
        ("apples_and_pears.sh", "its title is in the file's name"),
        (
            "Apples and Pears/main.sh",
            "its title is in the folder's name",
        ),
    ];
    for (name, _) in files {
        site.write(&format!("submissions/ant/{name}"), SUM);
    }

    let run = run_with_log(&site, &["list"]).exits(0);
    for (name, reason) in files {
        let file = format!(r#""submissions/ant/{name}": "#);
        let member = r#"member "ant" (the first folder under submissions/)"#;
        let problem = format!(r#"problem "1000" ({reason})"#);
        assert_logged(&run, &[&file, member, &problem]);
    }
}

#[test]
fn a_layout_is_named_with_whether_it_was_guessed_or_set() {
    let site = Site::with_sum();
    for member in ["alice", "bob", "carol"] {
        site.write(&format!("week1/{member}/1000.sh"), SUM);
    }
    let file = r#""week1/bob/1000.sh": member "bob" "#;

    let run = run_with_log(&site, &["list"]);
    assert_logged(&run, &[file, "the layout", "guessed from all the paths"]);

    site.write("banrye.toml", "layouts = [\"week*/{member}/**\"]\n");
    let run = run_with_log(&site, &["list"]);
    let reason = r#"(the layout "week*/{member}/**", set in banrye.toml)"#;
    assert_logged(&run, &[file, reason]);

    site.write("banrye.toml", "members = [\"bob\"]\n");
    let run = run_with_log(&site, &["list"]);
    assert_logged(&run, &[file, "a name in `members`, set in banrye.toml"]);
    assert_logged(&run, &[r#""week1/alice/1000.sh": no member"#]);
}

#[test]
fn a_file_in_an_lms_download_gets_its_member_from_the_name_that_the_lms_gave_it() {
    let site = Site::with_sum();
    let entries = [
        ("Kim Minsu_11_assignsubmission_file_/main.sh", SUM),
        ("Lee Jiwoo_12_assignsubmission_file_/main.sh", SUM),
    ];
    site.write("moodle.zip", zip(&entries));

    let run = run_with_log(&site, &["list", "moodle.zip", "-p", "1000"]).exits(0);
    let member = r#"member "Kim Minsu" (the name that Moodle gave the file)"#;
    let problem = r#"problem "1000" (the only one that --problem or the assignment chose)"#;
    assert_logged(&run, &["moodle.zip/Kim Minsu_11", member, problem]);
}

#[test]
fn a_plain_archive_is_told_from_an_lms_download() {
    let site = Site::with_sum();
    site.write(
        "class.zip",
        zip(&[("kim/1000.sh", SUM), ("lee/1000.sh", SUM)]),
    );
    site.write("submissions/ant.zip", zip(&[("1000.sh", SUM)]));

    let run = run_with_log(&site, &["list", "class.zip"]);
    assert_logged(&run, &[r#"member "kim""#, "in the hand-in"]);

    let run = run_with_log(&site, &["list"]);
    assert_logged(&run, &[r#"member "ant" (the name of the archive"#]);
}

#[test]
fn a_skipped_file_has_its_member_and_the_reason_that_list_gives() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);
    site.write("submissions/bee/scratch.sh", SUM);

    let run = run_with_log(&site, &["list", "--json", "-"]);
    let entry = run.item("skipped", "scratch.sh");
    let file = r#""submissions/bee/scratch.sh": member "bee" (the first folder"#;
    let reason = format!("skipped: {:?}", entry["reason"].as_str().unwrap());
    assert_logged(&run, &[file, &reason]);
}

#[test]
fn a_file_of_a_member_who_was_not_chosen_is_still_explained() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);
    site.write("submissions/bee/1000.sh", SUM);

    let run = run_with_log(&site, &["list", "-m", "ant"]);
    assert_logged(&run, &[r#"member "bee""#]);
}

#[test]
fn control_codes_in_a_name_are_escaped() {
    let site = Site::with_sum();
    site.write("submissions/a\nb\u{1b}[31m/1000.sh", SUM);
    site.write("submissions/a\nb\u{1b}[31m/notes\r.md", "notes");

    let run = run_with_log(&site, &["grade"]).exits(0);
    assert_logged(&run, &["1000.sh", "member ", "problem "]);
    assert_logged(&run, &["notes", "skipped"]);
    for line in run.stderr.lines() {
        assert!(line.contains(" DEBUG "), "{run}");
        assert!(!line.contains(char::is_control), "{run}");
    }
}

#[test]
fn a_program_is_built_once_and_then_comes_from_the_cache() {
    needs!("gcc");
    let site = Site::with_sum();
    site.write("submissions/ant/1000.c", SUM_IN_C);
    site.write("submissions/bee/1000.c", SUM_IN_C);
    site.write("submissions/cricket/1000.sh", SUM);

    let first = run_with_log(&site, &["grade"]).exits(0);
    assert_logged(&first, &[r#"/1000.c" (c) was built in "#]);
    assert_logged(&first, &[r#"/1000.c" (c) uses a build that this command"#]);
    assert_logged(
        &first,
        &[r#""submissions/cricket/1000.sh""#, "needs no compiler"],
    );

    let second = run_with_log(&site, &["grade"]).exits(0);
    for file in ["ant/1000.c", "bee/1000.c", "cricket/1000.sh"] {
        let path = format!(r#""submissions/{file}""#);
        assert_logged(&second, &[&path, "came from the cache"]);
    }
    assert!(!second.stderr.contains("was built"), "{second}");
}

#[test]
fn the_stages_are_timed_and_standard_output_is_still_json() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);

    let run = run_with_log(&site, &["grade", "--json", "-"])
        .exits(0)
        .gives("1000.sh", "AC");
    for stage in [
        "opening the course",
        "discovery",
        "making the tests",
        "grading",
        "judging",
    ] {
        assert_logged(&run, &[&format!("DEBUG {stage} took ")]);
    }
}

#[test]
fn nothing_is_logged_unless_the_variable_asks_for_it() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);

    let unset = Run::of(site.command(&["grade"]).env_remove("BANRYE_LOG"));
    let empty = run_with_level(&site, "", &["grade"]);
    let off = run_with_level(&site, "off", &["grade"]);
    for run in [unset, empty, off] {
        assert_eq!(run.exits(0).stderr, "");
    }
}

#[test]
fn an_unknown_level_is_an_error_that_lists_the_known_ones() {
    run_with_level(&Site::with_sum(), "loud", &["list"])
        .exits(2)
        .says(&["BANRYE_LOG is `loud`, but it can only be `debug` or `off`"]);
}

#[test]
fn nothing_of_a_secret_test_is_logged() {
    let site = Site::new();
    site.write("banrye.toml", "hide_secret_tests = true\n");
    site.test("1000", "sample/1", "hello\n", "hello\n");
    site.test("1000", "2", "MARKER-input\n", "MARKER-answer\n");
    site.write(
        "submissions/ant/1000.sh",
        "#!/bin/sh\nread line\necho $line\necho $line >&2\n",
    );
    site.write(
        "submissions/bee/1000.sh",
        "#!/bin/sh\nread line\necho $line\necho $line >&2\ntest $line = hello\n",
    );

    // The second time, the results come from the cache.
    for _ in 0..2 {
        let run = run_with_log(&site, &["grade", "--json", "-"])
            .gives("ant/1000.sh", "WA")
            .gives("bee/1000.sh", "RE");
        assert_logged(&run, &["ran the tests", "ant/1000.sh"]);
        assert!(!run.stderr.contains("MARKER"), "{run}");
    }

    // Even when the report shows the secrets, the log does not.
    let shown = run_with_log(&site, &["grade", "--json", "-", "--show-secrets"]);
    assert!(shown.stdout.contains("MARKER"), "{shown}");
    for line in shown.stderr.lines().filter(|line| line.contains(" DEBUG ")) {
        assert!(!line.contains("MARKER"), "{shown}");
    }
}
