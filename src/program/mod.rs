//! Turns a source into something runnable. Submissions and a problem's own programs are built alike.

mod build_log;
mod builder;
pub mod built_in;
mod command;
mod compiler;
mod context;
mod drivers;
mod executable;
mod included;
mod installation;
mod languages;
mod local_files;
mod recipe;
mod runnable;
mod scripted;
mod size_budget;
mod store;
mod toolchain;
mod unit;

pub use builder::Builder;
pub use command::HeapSize;
pub use context::missing_tool;
pub use drivers::{CALL_VARIABLE, COMPLAINT};
pub use included::with_included;
pub use recipe::Role;
pub use runnable::{Build, Program};
pub use store::CompileError;
