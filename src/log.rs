//! Helps every folder to write the log, which `BANRYE_LOG=debug` turns on.
//!
//! A line is logged with `tracing::debug!`. Two rules keep the log fit for members and for CI:
//!
//! - Nothing of a test's input, its answer or a program's output is logged, so no secret test leaks.
//! - Users' text, such as a path, goes into a `?` field or a `{:?}`, which quotes it and escapes
//!   control codes.

use std::sync::OnceLock;
use std::time::Instant;

use crate::message::Message;

/// Only `commands/` may put a message into words, so it lends the log a function for that.
static TRANSLATOR: OnceLock<fn(&Message) -> String> = OnceLock::new();

pub fn set_translator(translate: fn(&Message) -> String) {
    TRANSLATOR.get_or_init(|| translate);
}

/// Returns a message as a sentence. It may hold users' text, so it has to be quoted like a path.
pub fn sentence(message: &Message) -> String {
    match TRANSLATOR.get() {
        Some(translate) => translate(message),
        None => format!("{message:?}"),
    }
}

/// Returns whether the log is printed. Work that serves only the log asks this first.
pub fn is_on() -> bool {
    tracing::enabled!(tracing::Level::DEBUG)
}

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
