//! A class whose names and output try to be more than text, and readers for its reports.

use std::process::Command;

use serde_json::Value;

use crate::support::{DIFFERENCE, PROJECT, Run, SUM, Site};

pub const MARKUP: &str = "<img src=x onerror=\"ran=1\">|`*_[a](b)&amp;";
pub const FORMULA: &str = "=1+2,\"x\"";
pub const COMMAND: &str = "::error::forged ##[error]forged";
pub const FILES: [&str; 5] = ["r.json", "r.html", "r.csv", "r.md", "r.xml"];
pub const ALL: [&str; 11] = [
    "grade",
    "--json",
    "r.json",
    "--html",
    "r.html",
    "--csv",
    "r.csv",
    "--markdown",
    "r.md",
    "--junit",
    "r.xml",
];

const NOISY: &str = r#"#!/bin/sh
printf '</script><script>ran=1</script>]]>\0\033[31m\377\357\277\276\n```\n<b>x</b>\n  ::error::forged\r::error::forged\na ##[error]forged\n'
echo '::error::forged' >&2
"#;

/// `개미` passes, `absent` hands in nothing, and the three hostile names fail.
pub fn hostile() -> Site {
    let site = Site::with_sum();
    site.write(
        "banrye.toml",
        format!("members = ['absent', '개미', '{MARKUP}', '{FORMULA}', '{COMMAND}']\n"),
    );
    site.write(
        "problems/1000-sum/problem.toml",
        "title = '</title><script>ran=1</script>'\n",
    );
    for (member, program) in [
        ("개미", SUM),
        (MARKUP, NOISY),
        (FORMULA, DIFFERENCE),
        (COMMAND, NOISY),
    ] {
        site.write(&format!("submissions/{member}/1000.sh"), program);
    }
    site.write("submissions/개미/99999999.py", "print(input())\n");
    site
}

/// The rows of a CSV file, or the elements of an XML or HTML file.
pub fn parsed(site: &Site, file: &str) -> Vec<Value> {
    let mut python = Command::new("python3");
    python
        .arg(format!("{PROJECT}/tests/reports/parse.py"))
        .arg(site.root.join(file));
    serde_json::from_value(Run::of(&mut python).exits(0).json()).unwrap()
}
