//! Tells which member each file belongs to. `owners.rs` has the order of the rules.

mod canvas_names;
pub mod decisions;
pub mod doubts;
pub mod downloads;
mod guess;
pub mod hand_ins;
mod in_hand_ins;
mod infer;
mod layout;
pub mod links;
mod mentions;
mod named_entries;
mod numbered;
mod owners;
mod ownership;
mod person;
mod tree;
mod written;

pub use guess::Guess;
pub use owners::{Owners, WholeTree};
pub use ownership::{FileKind, FileToPlace, MemberRule, Ownership};
