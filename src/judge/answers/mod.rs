//! Gets a test's answer from the reference, or from a vote of the members' programs.

pub mod ballots;
pub mod reference;
pub mod tally;
pub mod vote;
