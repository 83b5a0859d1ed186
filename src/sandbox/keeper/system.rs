//! The calls that differ between systems, under one name.

#[cfg(target_os = "linux")]
pub use super::linux::*;
#[cfg(target_os = "macos")]
pub use super::macos::*;

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("banrye runs only on Linux and macOS; on Windows, use WSL2");
