//! Remembered results, shared compilers, and the cache's upkeep.

#[path = "../support/mod.rs"]
mod support;

mod cached;
mod compilers;
mod edits;
mod upkeep;
