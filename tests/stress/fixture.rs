//! Problems whose programs are a line of awk each.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{Run, Site};

pub const WRONG: &str = "submissions/ant/1000.sh";

/// Each awk has its own `rand`, so `pick(low, high)` is defined here. `bad` marks an input invalid.
const PRELUDE: &str =
    "function pick(low, high) { seed = (seed * 16807 + 11) % 2147483647; return low + int(seed / 7) % (high - low + 1) }
     function need(truth) { if (!truth) bad = 1 }
     function within(x, low, high) { need(x ~ /^-?[0-9]+$/ && x >= low && x <= high) }";

pub fn awk(program: &str) -> String {
    format!("#!/bin/sh\nexec awk -v seed=\"$1\" '{PRELUDE}\n{program}'\n")
}

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub generator: &'a str,
    pub validator: &'a str,
    pub reference: &'a str,
    pub wrong: &'a str,
}

/// Adds up to 300 numbers; the wrong solution leaves out those over 900.
pub const LIST: Problem = Problem {
    generator: r#"n = pick(3, 12); print n; for (i = 1; i <= n; i++) printf "%d%s", pick(1, 1000), i < n ? " " : "\n""#,
    validator: "NR == 1 { n = $1; need(NF == 1); within(n, 1, 300) }
                NR == 2 { need(NF == n); for (i = 1; i <= NF; i++) within($i, 1, 1000) } END { need(NR == 2) }",
    reference: "NR == 2 { for (i = 1; i <= NF; i++) sum += $i; print sum }",
    wrong: "NR == 2 { for (i = 1; i <= NF; i++) if ($i <= 900) sum += $i; print sum + 0 }",
};

impl Problem<'_> {
    pub fn validator_script(&self) -> String {
        awk(&format!("{}\nEND {{ exit bad }}", self.validator))
    }

    /// As problem 1000, with the wrong solution at [`WRONG`].
    pub fn site(&self) -> Site {
        let site = Site::new();
        site.write(
            "problems/1000/generator.sh",
            awk(&format!(
                "BEGIN {{ pick(0, 0); pick(0, 0); {} }}",
                self.generator
            )),
        );
        site.write("problems/1000/validator.sh", self.validator_script());
        site.write("problems/1000/reference.sh", awk(self.reference));
        site.write(WRONG, awk(self.wrong));
        site
    }

    /// Checks a report by running the programs on its input, without the grader.
    #[track_caller]
    pub fn assert_counterexample(&self, report: &Value) {
        let input = text(report, "input");
        assert!(
            output_of(&self.validator_script(), input).is_some(),
            "not valid: {report:#}"
        );
        let [expected, actual] =
            [self.reference, self.wrong].map(|program| output_of(&awk(program), input).unwrap());
        assert_ne!(expected, actual, "{report:#}");
        assert_eq!(
            [text(report, "expected"), text(report, "actual")],
            [expected, actual]
        );
        assert!(
            input.len() as u64 <= report["first_size"].as_u64().unwrap(),
            "it grew: {report:#}"
        );
    }
}

/// `None` if the script fails.
fn output_of(script: &str, input: &str) -> Option<String> {
    let mut child = Command::new("sh")
        .args(["-c", script])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    output
        .status
        .success()
        .then(|| String::from_utf8(output.stdout).unwrap())
}

/// With a budget that a busy machine does not use up.
pub fn stress(site: &Site, arguments: &[&str]) -> Run {
    site.run(&[&["stress", WRONG, "--budget", "600"], arguments].concat())
}

/// The report of a search that finds something, and finishes.
#[track_caller]
pub fn found(site: &Site, arguments: &[&str]) -> Value {
    let report = stress(site, &[&["--json", "-"], arguments].concat())
        .exits(1)
        .json();
    assert_eq!(
        [&report["found"], &report["complete"]],
        [true, true],
        "{report:#}"
    );
    report
}

#[track_caller]
pub fn text<'a>(report: &'a Value, field: &str) -> &'a str {
    report[field]
        .as_str()
        .unwrap_or_else(|| panic!("no `{field}` in {report:#}"))
}
