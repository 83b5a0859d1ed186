//! Each guide's commands print what the guide shows, in both languages.
//!
//! A block marked `file=PATH` or `append=PATH` is written there. In a `console` block, a line after
//! `$ ` is a command, and the lines below it must be among those that it prints, in order.

use std::path::Path;

use regex_lite::Regex;

use super::read;
use crate::needs;
use crate::support::{BINARY, Run, SEARCH_PATH, Site};

const RIGHT_SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
const WRONG_SUM: &str = "input()\nprint(sum(abs(int(x)) for x in input().split()))\n";

fn follow(site: &Site, page: &str) {
    let guide = read(format!("docs/guides/{page}"));
    let language = if page.ends_with(".ko.md") {
        "ko_KR"
    } else {
        "en_US"
    };
    for block in guide.split("```").skip(1).step_by(2) {
        let (label, content) = block.split_once('\n').unwrap();
        if let Some((_, path)) = label.split_once(" file=") {
            site.write(path, content);
        } else if let Some((_, path)) = label.split_once(" append=") {
            site.write(path, format!("{}\n{content}", site.read(path)));
        } else if label == "console" {
            for step in format!("\n{content}").split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                check(&run(site, command, language), shown);
            }
        }
    }
}

fn run(site: &Site, command: &str, language: &str) -> Run {
    let folder = Path::new(BINARY).parent().unwrap().display();
    let mut shell = site.command_of("/bin/sh", &["-c", &format!("{{ {command}; }} 2>&1")]);
    shell.env("PATH", format!("{folder}:{}", SEARCH_PATH.display()));
    shell.env("LC_MESSAGES", language);
    for role in ["AUTHOR", "COMMITTER"] {
        shell.env(format!("GIT_{role}_NAME"), "ant");
        shell.env(format!("GIT_{role}_EMAIL"), "ant@example.com");
    }
    Run::of(&mut shell)
}

fn check(run: &Run, shown: &str) {
    // A guide shows failing programs, but never a command that cannot do its job.
    assert!(matches!(run.code, Some(0 | 1)), "{run}");
    let measured = Regex::new(r"[\d.]+ (ms|KiB|MiB)").unwrap();
    let plain = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        measured.replace_all(&words.join(" "), "_").into_owned()
    };
    let mut printed = run.stdout.lines().map(plain);
    for line in shown.lines() {
        assert!(
            printed.any(|it| it == plain(line)),
            "missing: {line}\n{run}"
        );
    }
}

#[test]
fn a_teacher_goes_from_an_empty_folder_to_the_terms_totals() {
    needs!("python3");
    for (page, [ant, bee]) in [
        ("teacher.md", ["Ant", "Bee"]),
        ("teacher.ko.md", ["개미", "꿀벌"]),
    ] {
        let site = Site::new().with_shared_cache();
        site.write(&format!("hw1/20260001_{ant}.py"), RIGHT_SUM);
        site.write(&format!("hw1/20260002_{bee}.py"), WRONG_SUM);
        site.write("hw1/main.py", RIGHT_SUM);
        for number in 20260001..=20260004 {
            site.write(&format!("hw2/{number}.py"), RIGHT_SUM);
        }
        follow(&site, page);
        assert!(
            site.read("grades.csv").contains("49.35") && site.read("term.csv").contains("83.12")
        );
    }
}

#[test]
fn a_group_goes_from_its_files_to_the_check_of_a_pull_request() {
    needs!("python3", "git");
    let right = read("submissions/bee/13460.py");
    for page in ["group.md", "group.ko.md"] {
        let site = Site::new().with_shared_cache();
        site.write("week1/ant/BOJ_13460.py", &right);
        site.write(
            "week1/bee/구슬 탈출 2.py",
            right.replace("LIMIT = 10", "LIMIT = 11"),
        );
        for member in ["ant", "bee"] {
            site.write(
                &format!("week2/{member}/1000.py"),
                "print(sum(map(int, input().split())))\n",
            );
        }
        follow(&site, page);
        assert!(site.read("../report.html").contains("bee"));
    }
}

#[test]
fn a_member_goes_from_a_statement_to_a_counterexample_and_a_pass() {
    needs!("python3");
    for page in ["member.md", "member.ko.md"] {
        let site = Site::new().with_shared_cache();
        follow(&site, page);
        site.run(&["grade", "largest.py"]).exits(0);
    }
}
