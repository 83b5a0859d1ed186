//! The calls that differ between systems, under one name.

#[cfg(target_os = "linux")]
pub use super::linux::*;
#[cfg(not(target_os = "linux"))]
pub use super::macos::*;
