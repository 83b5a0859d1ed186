//! What threads share: work that is done once, ordered parallel loops, and Ctrl-C.

pub mod interrupt;
pub mod memo;
pub mod parallel;
