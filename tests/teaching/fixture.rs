//! A course with two problems and an assignment, and the LMS's side of it.

use std::process::Command;

use serde_json::Value;

use crate::support::{PROJECT, Run, Site};

pub const ECHO: &str = "#!/bin/sh\ncat\n";
pub const DUE: &str = "due = 2026-03-09T23:59:00+09:00\nlate_penalty = 10\n";
pub const MOODLE_HEADING: &str = "Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\
    \"Grade can be changed\",\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\n";

/// `1000` adds two numbers and weighs 60, and `echo` weighs 40. `more` goes on in the assignment's table.
pub fn course(more: &str) -> Site {
    let site = Site::with_sum();
    site.test("echo", "sample/1", "a\n", "a\n");
    site.test("echo", "2", "b\n", "b\n");
    terms(&site, more);
    site
}

pub fn terms(site: &Site, more: &str) {
    site.write(
        "banrye.toml",
        format!("[[assignments]]\nname = 'week1'\nproblems = {{ 1000 = 60, echo = 40 }}\n{more}"),
    );
}

pub fn exception(member: &str, lines: &str) -> String {
    format!("[[assignments.exceptions]]\nmember = '{member}'\nreason = 'agreed'\n{lines}\n")
}

#[track_caller]
pub fn grade_of(run: &Run, member: &str) -> Value {
    let grades = run.json()["assignment"]["grades"].clone();
    let found = grades
        .as_array()
        .and_then(|all| all.iter().find(|grade| grade["member"] == member));
    found
        .unwrap_or_else(|| panic!("{member} has no grade\n{run}"))
        .clone()
}

/// Each member's score and late days, as in `ant 90 1`.
pub fn scores(run: &Run) -> Vec<String> {
    let line = |grade: &Value| {
        let score = grade["score"]
            .as_f64()
            .map_or("none".to_owned(), |score| score.to_string());
        format!(
            "{} {score} {}",
            grade["member"].as_str().unwrap(),
            grade["late_days"]
        )
    };
    run.json()["assignment"]["grades"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

/// A row of Moodle's English worksheet, out of 20.
pub fn moodle_row(id: usize, name: &str, time: &str) -> String {
    format!(
        "\"Participant {id}\",\"{name}\",s{id}@example.org,Submitted,,20.00,Yes,\"{time}\",-,\n"
    )
}

/// What an LMS would take from a file, by its importer's rules.
pub fn imported(site: &Site, arguments: &[&str]) -> Value {
    let mut python = Command::new("python3");
    python
        .arg(format!("{PROJECT}/tests/teaching/importers.py"))
        .args(arguments)
        .current_dir(&site.root);
    Run::of(&mut python).exits(0).json()
}

/// Runs git in the course at this time.
pub fn git(site: &Site, time: &str, arguments: &[&str]) {
    Run::of(
        site.git(arguments)
            .env("GIT_COMMITTER_DATE", time)
            .env("GIT_AUTHOR_DATE", "2026-01-01T00:00:00Z"),
    )
    .exits(0);
}

pub fn commit(site: &Site, time: &str, files: &[(&str, &str)]) {
    for (name, content) in files {
        site.write(&format!("submissions/{name}"), content);
    }
    commit_folder(site, time, ".");
}

/// Commits all the files in a folder, which becomes a repository if it is none yet.
pub fn commit_folder(site: &Site, time: &str, folder: &str) {
    git(site, time, &["-C", folder, "init", "-q"]);
    git(site, time, &["-C", folder, "add", "-A"]);
    git(site, time, &["-C", folder, "commit", "-qm", "work"]);
}
