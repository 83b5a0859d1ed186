//! Work on problems and their tests: answers, soundness, and counterexamples.

mod hunt;
mod in_order;
mod labels;
mod probe;
pub mod regen;
pub mod save;
pub mod scaffold;
mod shrink;
mod stop;
pub mod stress;
pub mod verify;
mod weaknesses;
