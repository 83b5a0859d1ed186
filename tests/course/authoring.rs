//! `new`, `show`, and Korean.

use crate::needs;
use crate::support::{DIFFERENCE, Run, Site};

fn a_new_problem_is_sound(language: &str) {
    let site = Site::new();
    site.run(&["new", "list-sum", "--language", language])
        .exits(0)
        .says(&["problems/list-sum"]);
    assert!(
        !site
            .run(&["verify"])
            .exits(0)
            .says(&["inputs valid"])
            .stdout
            .contains("warning")
    );
    site.write(
        "mine.sh",
        "#!/bin/sh\nread n\nread list\necho $(($(echo \"$list\" | sed 's/ / + /g')))\n",
    );
    site.grade(&["mine.sh", "-p", "list-sum"])
        .exits(0)
        .gives("mine.sh", "AC");
}

#[test]
fn a_new_python_problem_is_sound() {
    needs!("python3");
    a_new_problem_is_sound("python");
}

#[test]
fn a_new_rust_problem_is_sound() {
    needs!("rustc");
    a_new_problem_is_sound("rust");
}

#[test]
fn new_refuses_a_taken_id_or_a_name_that_is_a_path() {
    let site = Site::with_sum();
    site.run(&["new", "1000"])
        .exits(2)
        .says(&["already exists"]);
    for name in ["../out", ".hidden", " "] {
        site.run(&["new", name])
            .exits(2)
            .says(&["cannot be a folder's name"]);
    }
    assert_eq!(
        std::fs::read_dir(site.root.join("problems"))
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn show_prints_the_statement_limits_and_samples_but_no_other_test() {
    let site = Site::with_sum();
    site.write("problems/1000-sum/statement.md", "Add them.\x1b[2J\n");
    let shown = site
        .run(&["show", "1000", "--color", "always"])
        .exits(0)
        .says(&["Add them.\\x1b[2J", "2 s", "256 MiB", "1 2\n"]);
    assert!(!shown.stdout.contains("20 22"));
    site.run(&["show", "13460", "--locale", "ko"])
        .exits(0)
        .says(&["구슬 탈출 2", "예제 입력 1"]);
}

#[test]
fn a_korean_locale_gives_korean_unless_the_flag_says_otherwise() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", DIFFERENCE);
    site.write("submissions/bee/1000.sh", "#!/bin/sh\nexit 3\n");
    let under_korean =
        |arguments| Run::of(site.command(arguments).env("LANG", "ko_KR.UTF-8")).exits(1);
    under_korean(&["grade"]).says(&["틀렸습니다", "정답은 `3`", "종료 코드 3", "멤버"]);
    under_korean(&["grade", "--locale", "en"]).says(&[
        "Wrong answer",
        "expected `3`",
        "exit code 3",
        "member",
    ]);
}
