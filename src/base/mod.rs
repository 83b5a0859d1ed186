//! Small things that every layer may use. Nothing here knows a problem or a process.

pub mod archive;
pub mod atomic;
pub mod blob;
pub mod error;
pub mod interrupt;
mod io_error;
pub mod localized;
pub mod memo;
pub mod moment;
pub mod names;
pub mod parallel;
pub mod skip;
pub mod text;
pub mod units;
pub mod verdict;
