//! Runs a validator that was built with our header, and parses its output.

use super::plan::{Mode, Plan};
use super::run_log::{Ending, FAILED_CHECK_PENALTY, RunLog};
use crate::error::Result;
use crate::files::blob::Blob;

/// The environment variable that tells the header that its standard input starts with a plan.
pub const PLAN_VARIABLE: &str = "BANRYE_PLAN";

/// The penalty for a validator that rejects by its exit code alone, with no failed check in its
/// log.
const SILENT_REJECTION_PENALTY: u64 = 2 * FAILED_CHECK_PENALTY;

/// A validator that can generate inputs as well as read them. It holds a function that runs the
/// validator on a given standard input.
pub struct ReversibleValidator<'a>(pub &'a (dyn Fn(Blob) -> Result<ValidatorOutput> + Sync));

#[derive(Default)]
pub struct ValidatorOutput {
    pub stdout: Blob,
    /// Whether the exit code accepts the input.
    pub is_accepted: bool,
}

pub struct ValidatorRun {
    pub log: RunLog,
    /// It is empty unless the run generated an input.
    pub input: Blob,
}

impl ReversibleValidator<'_> {
    pub fn run(&self, plan: Plan) -> Result<ValidatorRun> {
        self.run_encoded(plan.encode()?)
    }

    pub fn run_encoded(&self, plan: Blob) -> Result<ValidatorRun> {
        let output = self.0(plan)?;

        // The log is on the first line, and the input follows it. No log means a crash.
        let log_length = output.stdout.window()?.skip(0, |byte| byte != b'\n')?;
        let json = output.stdout.head(log_length)?;
        let mut log: RunLog =
            serde_json::from_str(&String::from_utf8_lossy(&json)).unwrap_or_default();
        if log.is_accepted() && !output.is_accepted {
            log.end = Ending::Rejected;
            log.penalty = SILENT_REJECTION_PENALTY;
        }

        let input = output.stdout.after(log_length + 1)?;
        Ok(ValidatorRun { log, input })
    }

    /// Returns what the validator reads in a given input, with a trace of its first steps.
    pub fn read(&self, input: &Blob, traced_steps: i64) -> Result<RunLog> {
        let plan = Plan {
            mode: Mode::Read,
            traced_steps,
            ..Plan::default()
        };
        Ok(self.run_encoded(plan.encode_with_input(input)?)?.log)
    }
}
