//! Collects what is found to be wrong with a problem while it is in use.

use std::sync::Mutex;

use crate::error::{Diagnostic, Diagnostics};
use crate::message;
use crate::threads::memo::lock;

/// How many warnings about one file or folder are given one by one.
const MAX_WARNINGS_PER_PATH: usize = 4;

/// The warnings about one problem. None of them stops the grading.
#[derive(Default)]
pub struct Warnings {
    faults: Mutex<Diagnostics>,
    remarks: Mutex<Diagnostics>,
}

impl Warnings {
    /// Notes a fault of the problem, which fails `verify`.
    pub fn add_fault(&self, fault: Diagnostic) {
        lock(&self.faults).push(fault);
    }

    /// Notes something that the problem's author should know, though nothing is at fault.
    pub fn add_remark(&self, remark: Diagnostic) {
        lock(&self.remarks).push(remark);
    }

    pub fn faults(&self) -> Diagnostics {
        shortened(lock(&self.faults).clone())
    }

    pub fn remarks(&self) -> Diagnostics {
        shortened(lock(&self.remarks).clone())
    }

    /// Returns the faults, and then the remarks.
    pub fn all(&self) -> Diagnostics {
        [self.faults(), self.remarks()].concat()
    }
}

/// Returns the first few warnings about each path, and a count of the rest. One bug in a program
/// can give a warning on every test.
fn shortened(mut warnings: Diagnostics) -> Diagnostics {
    warnings.sort();
    warnings.dedup();

    let mut shown = Vec::new();
    for same_path in warnings.chunk_by(|a, b| a.path == b.path) {
        shown.extend(same_path.iter().take(MAX_WARNINGS_PER_PATH).cloned());
        let omitted = same_path.len().saturating_sub(MAX_WARNINGS_PER_PATH);
        if omitted > 0 {
            shown.push(Diagnostic::new(
                &same_path[0].path,
                message::warnings_omitted(omitted),
            ));
        }
    }
    shown
}
