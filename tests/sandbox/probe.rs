//! The misbehaving program. Its input says what to do, so one grading tries many things.
//!
//! An input is steps separated by `;`. The probe prints `yes` if its last step worked, else `no`.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use super::stage::Stage;
use crate::support::{PROJECT, Run};

pub static PROBE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let mut gcc = Command::new("gcc");
    gcc.current_dir(format!("{PROJECT}/tests/sandbox/probe"))
        .args(["-O1", "-pthread", "-o"]);
    gcc.arg(folder.path().join("probe")).args([
        "main.c",
        "files.c",
        "neighbours.c",
        "spend.c",
        "honest.c",
    ]);
    Run::of(&mut gcc).exits(0);
    fs::read(folder.path().join("probe")).unwrap()
});

impl Stage {
    /// Hands the probe in, with one test for each input, named by its index and answered `yes`.
    pub fn set_probe(&self, inputs: &[impl AsRef<str>]) {
        fs::remove_dir_all(self.site.root.join("problems/1000-sum/tests")).unwrap();
        self.hand_in("1000", &*PROBE);
        for (index, input) in inputs.iter().enumerate() {
            self.site.test(
                "1000-sum",
                &index.to_string(),
                format!("{}\n", input.as_ref()),
                "yes\n",
            );
        }
    }

    /// Asserts that each input gets `verdict`, and gives the tests' results.
    #[track_caller]
    pub fn expect(&self, verdict: &str, inputs: &[impl AsRef<str>]) -> Vec<Value> {
        self.set_probe(inputs);
        self.expect_as_set(verdict, inputs)
    }

    #[track_caller]
    pub fn expect_as_set(&self, verdict: &str, inputs: &[impl AsRef<str>]) -> Vec<Value> {
        // One at a time, so that each test follows the one before it in the same scratch folder.
        let result = self.grade(&["-j", "1"]).result("ant/1000");
        let tests = result["tests"].as_array().unwrap().clone();
        assert_eq!(tests.len(), inputs.len(), "{result:#}");
        let others = tests
            .iter()
            .zip(inputs)
            .filter(|(test, _)| test["verdict"] != verdict);
        let others: Vec<_> = others
            .map(|(test, input)| format!("`{:.200}`: {test}", input.as_ref()))
            .collect();
        assert!(
            others.is_empty(),
            "not {verdict} at {:?}: {}\n{}",
            self.setting,
            result["message"],
            others.join("\n")
        );
        tests
    }

    /// The verdict of an escape here: it works at `none`, and elsewhere the probe says `no`.
    pub fn escape_verdict(&self) -> &'static str {
        if self.setting.is_confined() {
            "WA"
        } else {
            "AC"
        }
    }

    #[track_caller]
    pub fn only_none_allows(&self, escapes: &[impl AsRef<str>]) {
        self.expect(self.escape_verdict(), escapes);
    }
}
