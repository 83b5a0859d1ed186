//! Turns a source into something runnable. Submissions and a problem's own programs take one path.

mod builder;
pub mod built_in;
mod command;
mod companions;
mod compiler;
mod context;
mod executable;
mod installation;
mod java;
mod java_batch;
mod java_outline;
mod local_files;
mod precompiled;
mod recipe;
mod runnable;
mod scripted;
mod store;
mod toolchain;
mod unit;

pub use builder::Builder;
pub use command::HeapSize;
pub use recipe::Role;
pub use runnable::{Build, Program};
pub use store::CompileError;
