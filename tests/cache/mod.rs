//! Remembered results, shared compilers, and the cache's upkeep.

mod cached;
mod compilers;
mod edits;
mod upkeep;
