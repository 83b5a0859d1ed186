//! A small catalogue beside a course. Its programs are shell scripts, which need no building.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Run, SUM, Site};

/// Five different inputs, `0 1` to `4 1`.
pub const GENERATOR: &str = "echo $(($1 % 5)) 1\n";
/// Wrong only where the first number is 3.
pub const WRONG_ON_THREE: &str = "#!/bin/sh\nread a b\n[ $a = 3 ] && b=0\necho $((a + b))\n";

pub struct Catalogue {
    pub site: Site,
}

impl Catalogue {
    pub fn new() -> Self {
        let site = Site::new();
        site.write(
            "banrye.toml",
            "[languages.shell]\nextensions = [\"sh\"]\nrun = \"sh {dir}/{source}\"\n",
        );
        Self { site }
    }

    /// A problem with a title and only these files.
    pub fn problem(&self, id: &str, files: &[(&str, &str)]) {
        for (name, content) in [("metadata.yaml", "title: \"A+B\"\ntimeLimitMs: 2000\n")]
            .iter()
            .chain(files)
        {
            self.site
                .write(&format!("../catalogue/testcase/boj/{id}/{name}"), content);
        }
    }

    /// A problem that adds two numbers, with these files added or replaced.
    pub fn sum(&self, id: &str, files: &[(&str, &str)]) {
        self.problem(
            id,
            &[
                &[("correct_1.sh", SUM), ("generator_1.sh", GENERATOR)],
                files,
            ]
            .concat(),
        );
    }

    pub fn hand_in(&self, path: &str, source: &str) {
        self.site.write(&format!("submissions/{path}"), source);
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.site
            .run(&[arguments, &["--problems", "../catalogue"]].concat())
    }

    pub fn grade(&self) -> Run {
        self.run(&["grade", "--json", "-"])
    }

    /// Every path in the catalogue, a file's with its bytes.
    pub fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = walkdir::WalkDir::new(self.site.top.join("catalogue")).into_iter();
        paths
            .map(|entry| entry.unwrap().into_path())
            .map(|path| (path.clone(), fs::read(path).ok()))
            .collect()
    }
}

pub fn test_names(result: &Value) -> Vec<&str> {
    result["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["name"].as_str().unwrap())
        .collect()
}

#[track_caller]
pub fn assert_noted(result: &Value, words: &str) {
    assert!(
        result["notes"].to_string().contains(words),
        "no note has `{words}`\n{result:#}"
    );
}

/// Returns one of many different programs that add two numbers, but give `wrong` where the first is among `traps`.
pub fn adder(variant: usize, traps: &str, wrong: &str) -> String {
    format!(
        "#!/bin/sh\nread a b\nsum=$((a + b + 0 * {variant}))\ncase \"{traps}\" in *$a*) sum={wrong};; esac\necho $sum\n"
    )
}

/// Returns each result as its member, its verdict and its count of tests.
pub fn standings(run: &Run) -> Vec<String> {
    let row = |result: &Value| {
        format!(
            "{} {} {}/{}",
            result["member"].as_str().unwrap(),
            result["verdict"].as_str().unwrap(),
            result["passed"],
            result["total"]
        )
    };
    run.json()["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect()
}
