//! Runs a validator that was built with our header, and takes its output apart.

use super::ledger::{Ending, FAULT, Ledger};
use super::plan::{Mode, Plan};
use crate::error::Result;
use crate::files::blob::Blob;

/// The environment variable that tells the header that its standard input starts with a plan.
pub const PLAN_VARIABLE: &str = "BANRYE_PLAN";

/// A way to run the validator on a standard input. It gives the output, and whether the exit code accepts.
pub struct Inverse<'a>(pub &'a (dyn Fn(Blob) -> Result<(Blob, bool)> + Sync));

impl Inverse<'_> {
    /// Returns what an encoded plan's run recorded, and the input if it made one.
    pub fn carry_out(&self, plan: Blob) -> Result<(Ledger, Blob)> {
        let (output, accepts) = self.0(plan)?;
        let end = output.window()?.skip(0, |byte| byte != b'\n')?;
        let mut ledger: Ledger =
            serde_json::from_str(&String::from_utf8_lossy(&output.head(end)?)).unwrap_or_default();
        if ledger.is_accepted() && !accepts {
            (ledger.end, ledger.faults) = (Ending::Rejected, 2 * FAULT);
        }
        Ok((ledger, output.after(end + 1)?))
    }

    pub fn run(&self, plan: Plan) -> Result<Ledger> {
        Ok(self.carry_out(plan.encode(&Blob::default())?)?.0)
    }

    /// Returns what the validator reads in a given input, with its first `traced` steps.
    pub fn read(&self, input: &Blob, traced: i64) -> Result<Ledger> {
        Ok(self
            .carry_out(
                Plan {
                    mode: Mode::Read,
                    traced,
                    ..Plan::default()
                }
                .encode(input)?,
            )?
            .0)
    }
}
