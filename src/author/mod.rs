//! Work on problems and their tests: answers, soundness, and counterexamples.

pub mod finding;
pub mod import;
mod labelled;
mod reduction;
mod sequence;

mod labels;
pub mod paste;
pub mod probe;
pub mod regen;
pub mod save;
pub mod scaffold;
mod shrink;
mod stop;
pub mod stress;
pub mod trial;
pub mod verify;
mod weaknesses;
