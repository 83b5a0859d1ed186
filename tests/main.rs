//! The tests that run the real binary. They are one program, which builds sooner than one for each suite.

mod blame;
mod cache;
mod catalogue;
mod course;
mod daily;
mod defaults;
mod design;
mod discovery;
mod functions;
mod grading;
mod hard;
mod hints;
mod manual;
mod packages;
mod releases;
mod reports;
#[cfg(target_os = "linux")]
mod sandbox;
mod stress;
mod submissions;
mod support;
mod teaching;
mod terminal;
