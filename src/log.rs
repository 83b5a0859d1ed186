//! Times the stages of a command for the log, which `BANRYE_LOG=debug` turns on.
//!
//! Any folder may log with `tracing::debug!`. Two rules keep the log fit for members and for CI:
//!
//! - Nothing of a test's input, its answer or a program's output is logged, so no secret test leaks.
//! - Users' text, such as a path, goes into a `?` field, which quotes it and escapes control codes.

use std::time::Instant;

/// Does `work`, and logs how long this stage took for its `subject`, such as a problem or a file.
pub fn timed<T>(
    stage: &str,
    subject: &(impl std::fmt::Debug + ?Sized),
    work: impl FnOnce() -> T,
) -> T {
    let start = Instant::now();
    let result = work();
    tracing::debug!(of = ?subject, "{stage} took {:.1?}", start.elapsed());
    result
}
