//! Tells whether two programs are the same apart from comments, spacing or names, and how much they
//! share if they are not.

pub mod fingerprint;
mod live_code;
pub mod passages;
pub mod ranking;
pub mod without_names;
