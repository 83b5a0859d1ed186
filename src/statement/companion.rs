//! Reads the JSON that the browser extension Competitive Companion sends, and that cph saves.

use std::time::Duration;

use serde::Deserialize;

use super::found::{StatedSample, as_test_file};
use super::stated::Statement;
use crate::message::{self, Message};
use crate::text::units::MIB;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CompanionProblem {
    name: Option<String>,
    /// In milliseconds.
    time_limit: Option<u32>,
    /// In megabytes.
    memory_limit: Option<u32>,
    #[serde(default)]
    interactive: bool,
    tests: Vec<CompanionTest>,
}

#[derive(Deserialize)]
struct CompanionTest {
    input: String,
    output: String,
}

/// Returns `None` if the text is no such JSON.
pub fn read(text: &str) -> Option<Result<Statement, Message>> {
    let problem: CompanionProblem = serde_json::from_str(text).ok()?;
    if problem.interactive {
        return Some(Err(message::paste_is_interactive()));
    }

    let mut samples = Vec::new();
    for test in &problem.tests {
        if test.output.trim().is_empty() {
            return Some(Err(message::sample_lacks_output(samples.len() + 1)));
        }
        samples.push(StatedSample {
            input: as_test_file(&test.input),
            answer: as_test_file(&test.output),
        });
    }

    let stated = |limit: Option<u32>| limit.map(u64::from).filter(|&limit| limit > 0);
    Some(Ok(Statement {
        title: problem.name,
        time_limit: stated(problem.time_limit).map(Duration::from_millis),
        memory_limit: stated(problem.memory_limit).map(|size| size * MIB),
        samples,
        ..Statement::default()
    }))
}
