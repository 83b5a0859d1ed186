//! Reads a source closely enough to see what it declares and uses.

pub mod c_outline;
pub mod java_outline;
pub mod shape;
pub mod signature;
pub mod tokens;
