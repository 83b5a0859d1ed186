//! Runs one command, contained and measured: an [`Invocation`] in, an [`Outcome`] out.
//!
//! The grader never starts a program itself. It keeps a pool of small helper processes, the
//! keepers, each of which sets its confinement up once and then runs one program at a time; see
//! [`keeper`]. This folder knows no problem and no language, and holds the crate's only `unsafe`.
//! Every error that leaves it is the machine's.

mod channel;
mod conversation;
mod handle;
mod invocation;
#[allow(unsafe_code)]
pub mod keeper;
mod level;
mod pool;
pub mod spool;
mod transcript;
mod ulimits;

pub use invocation::{Breach, Command, End, Invocation, Limits, Outcome, Usage};
pub use level::{Level, Places, SHARED_MEMORY_FOLDER, TEMPORARY_FOLDER};
pub use pool::{Exclusivity, Sandbox};
pub use transcript::TranscriptLine;
pub use ulimits::{Symptoms, kills_for_memory};
