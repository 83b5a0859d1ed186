//! The README's paths for a member, a group and a teacher, on files such as theirs.

use serde_json::{Value, json};

use super::{code, read, section};
use crate::needs;
use crate::support::{PROJECT, Run, Site, zip};

const PASTE: &str = "A+B\n시간 제한\t메모리 제한\n2 초\t128 MB\n문제\n두 수를 더한다.\n예제 입력 1\n1 2\n예제 출력 1\n3\n";

/// Runs a section's commands, each of which must end with its code and print its text.
fn follow(site: &Site, heading: &str, outcomes: &[(i32, &str)]) {
    let lines = code(&section(heading), "sh");
    assert_eq!(lines.len(), outcomes.len(), "{lines:#?}");
    for (line, (exit, says)) in lines.iter().zip(outcomes) {
        let words = shlex::split(line.strip_prefix("banrye ").unwrap()).unwrap();
        site.run(&Vec::from_iter(words.iter().map(String::as_str)))
            .exits(*exit)
            .says(&[says]);
    }
}

fn right() -> String {
    read("submissions/bee/13460.py")
}

fn wrong() -> String {
    right().replace("LIMIT = 10", "LIMIT = 11")
}

#[test]
fn the_first_screen_grades_the_example_class() {
    needs!("gcc", "g++", "javac", "python3", "node", "rustc");
    let lines = code(&section(""), "sh");
    let [grade, test, _cargo_install, _pip_install, doctor] = &lines[..] else {
        panic!("{lines:#?}")
    };
    assert!(read(".ci/run").contains(&format!("\n{test} ")));
    let site = Site::new().with_shared_cache();
    // Cargo would build the same sources as this binary's, with optimisation.
    let mut command = site.command(&[grade.strip_prefix("cargo run --release -- ").unwrap()]);
    let report = site.top.join("report.json");
    Run::of(command.arg("--json").arg(&report).current_dir(PROJECT))
        .exits(0)
        .says(&["8 of 8 submissions accepted"]);
    let report: Value = serde_json::from_str(&site.read("../report.json")).unwrap();
    let results = report["results"].as_array().unwrap();
    assert!(results.iter().any(|result| result["language"] == "rust"));
    assert_eq!(report["skipped"], json!([]));
    site.run(&[doctor.strip_prefix("banrye ").unwrap()])
        .exits(0)
        .says(&["python"]);
}

#[test]
fn a_member_runs_grades_and_pastes_and_sees_the_failure_that_is_shown() {
    needs!("python3");
    let site = Site::new().with_shared_cache();
    site.write("13460.py", wrong());
    site.write("mine.txt", "3 5\n#####\n#BRO#\n#####\n");
    site.write("paste.txt", PASTE);
    site.write("1000.py", "print(sum(map(int, input().split())))\n");
    let outcomes = [
        (1, "sample/4"),
        (0, "-1"),
        (1, "WA 13460.py"),
        (1, "first failed on"),
        (0, "Made problem"),
        (0, "AC*"),
    ];
    follow(&site, "For a member", &outcomes);
    for (page, locale) in [("README.md", "en"), ("README.ko.md", "ko")] {
        let printed = site.run(&["grade", "13460.py", "--locale", locale]).stdout;
        let mut printed = printed.lines();
        for line in code(&read(page), "text") {
            assert!(printed.any(|it| it.trim_end() == line), "{page}: {line}");
        }
    }
}

#[test]
fn a_group_grades_everyone_and_then_what_changed() {
    needs!("python3", "git");
    let site = Site::new().with_shared_cache();
    let git = |arguments: &[&str]| Run::of(&mut site.git(arguments)).exits(0);
    site.write("week1/ant/BOJ_13460.py", right());
    site.write("week1/bee/구슬 탈출 2.py", wrong());
    git(&["init", "-b", "main"]);
    git(&["add", "."]);
    git(&["commit", "-m", "Solve the first week's problem"]);
    let outcomes = [
        (0, "banrye.toml"),
        (0, "2 submissions to grade"),
        (1, "1 of 2 submissions"),
        (0, "this change affects no submission"),
    ];
    follow(&site, "For a study group", &outcomes);
    assert!(site.read("report.html").contains("bee"));
}

#[test]
fn a_teacher_goes_from_a_new_problem_to_grades_and_feedback() {
    needs!("python3", "g++");
    let site = Site::new().with_shared_cache();
    site.write(
        "banrye.toml",
        code(&section("For a teacher"), "toml").join("\n"),
    );
    let program = "input()\nprint(sum(map(int, input().split())))\n";
    site.write(
        "class.zip",
        zip(&[("Ant_11_assignsubmission_file/sum.py", program)]),
    );
    site.write(
        "worksheet.csv",
        "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),\
         Last modified (grade),Feedback comments\n\
         Participant 11,Ant,Submitted,,20.00,Yes,\"Tuesday, 10 March 2026, 9:00 AM\",-,\n",
    );
    follow(
        &site,
        "For a teacher",
        &[
            (0, "problems/sum"),
            (0, "hard tests"),
            (0, "1 submission"),
            (0, "1 day late"),
        ],
    );
    assert!(site.read("grades.csv").contains(",18") && site.root.join("feedback.zip").exists());
}

#[test]
fn no_other_section_has_commands_and_the_korean_readme_has_the_same() {
    let headings = ["", "For a member", "For a study group", "For a teacher"];
    assert_eq!(
        headings
            .map(|heading| code(&section(heading), "sh"))
            .concat(),
        code(&read("README.md"), "sh")
    );
    for language in ["sh", "toml", "console"] {
        assert_eq!(
            code(&read("README.ko.md"), language),
            code(&read("README.md"), language)
        );
    }
}
