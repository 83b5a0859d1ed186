//! Works out why a program failed, and whether it or the machine is to blame.

pub mod blame;
pub mod calls;
pub mod crash;
pub mod hints;
pub mod sanitizer;
