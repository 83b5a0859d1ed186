//! Tells whether two programs are the same apart from comments, spacing or names.

pub mod fingerprint;
pub mod without_names;
