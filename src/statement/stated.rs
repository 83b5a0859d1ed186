//! What a statement says, whichever form it came in.

use std::time::Duration;

use super::found::StatedSample;
use super::function::StatedFunction;
use crate::message::Message;

#[derive(Default)]
pub struct Statement {
    pub title: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// Whether it is laid out as on BOJ, which gave most languages extra time.
    pub is_from_boj: bool,
    /// Whether it says that no language gets extra time.
    pub denies_bonus: bool,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    pub has_several_answers: bool,
    /// What it says of the function, if its samples are a function's arguments and values.
    pub function: Option<StatedFunction>,
    /// The text without the limits and the samples, in Markdown.
    pub text: String,
    pub samples: Vec<StatedSample>,
    /// The guesses that were made in reading it, which the user should check.
    pub guesses: Vec<Message>,
}
