//! Lists the files under the given paths, and tells the programs from the rest.

pub mod classify;
pub mod content;
pub mod found;
pub mod ignore;
pub mod walk;
