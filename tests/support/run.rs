//! What a command printed, and assertions about it.

use std::process::{Command, Output};

use serde_json::Value;

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the grader writes only UTF-8");
        let run = Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert_ne!(run.code, Some(101), "the grader panicked\n{run}");
        run
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self}");
        self
    }

    /// Asserts that each of `parts` is on standard output or standard error.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(
                self.stdout.contains(part) || self.stderr.contains(part),
                "`{part}` is missing\n{self}"
            );
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{self}"))
    }

    /// The item of a list in the JSON whose path ends in `ending`.
    #[track_caller]
    pub fn item(&self, list: &str, ending: &str) -> Value {
        let json = self.json();
        let found = json[list]
            .as_array()
            .unwrap()
            .iter()
            .find(|item| item["path"].as_str().unwrap().ends_with(ending));
        found
            .unwrap_or_else(|| panic!("`{ending}` is not in `{list}`\n{self}"))
            .clone()
    }

    #[track_caller]
    pub fn result(&self, ending: &str) -> Value {
        self.item("results", ending)
    }

    #[track_caller]
    pub fn gives(self, ending: &str, verdict: &str) -> Self {
        let result = self.result(ending);
        assert_eq!(
            result["verdict"], verdict,
            "{ending}: {}\n{result:#}\n{}",
            result["message"], self.stderr
        );
        self
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "exit: {:?}\n--- stdout\n{}--- stderr\n{}",
            self.code, self.stdout, self.stderr
        )
    }
}
