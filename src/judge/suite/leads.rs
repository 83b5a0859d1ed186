//! The made inputs that decide no verdict, because they may be invalid.

use crate::judge::case::Case;
use crate::message::{self, Message};

/// A note names this many of the conditions to check.
const MAX_LISTED_DOUBTS: usize = 3;

#[derive(Default)]
pub struct Leads {
    /// Small inputs with the reference's answers, from the smallest.
    pub cases: Vec<Case>,
    /// Why they may be invalid. There is no reason if made inputs decide verdicts, or if none are made.
    pub doubts: Vec<Message>,
}

impl Leads {
    /// Returns the note that says which conditions a person has to check.
    pub fn what_to_check(&self, problem: &str) -> Message {
        let mut doubts: Vec<Message> = self
            .doubts
            .iter()
            .take(MAX_LISTED_DOUBTS)
            .cloned()
            .collect();
        if self.doubts.len() > MAX_LISTED_DOUBTS {
            doubts.push(message::further_doubts(
                self.doubts.len() - MAX_LISTED_DOUBTS,
            ));
        }
        let listed = doubts.into_iter().reduce(message::doubt_and_doubt);
        message::check_conditions(listed.unwrap_or_else(message::hidden), problem)
    }
}
