//! Checks a test that nobody has reviewed, before a member is blamed for failing it.

mod builds;
pub mod examples;
pub mod overflow;
pub mod references;
pub mod vetter;
