//! Gets a test's answer from the reference, or from a vote of the members' programs.

pub mod answerer;
pub mod ballots;
pub mod dissent;
pub mod electorate;
pub mod poll;
pub mod reference;
pub mod tally;
pub mod vote;
