//! Hard tests: how they are made from a validator, whom a failure on one is blamed on, and what a pass means.

mod authors;
pub mod fixture;
mod header;
mod references;
mod set;
mod shapes;
mod strength;
mod subtasks;
