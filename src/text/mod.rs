//! Decodes and displays text, names, times and sizes.

mod characters;
mod display;
mod encoding;
pub mod local_time;
pub mod localized;
pub mod names;
pub mod units;

pub use characters::*;
pub use display::*;
pub use encoding::*;
