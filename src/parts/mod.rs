//! Finds the files that a program consists of, by reading its sources.
//!
//! This is the one answer to which files belong to a submission. Discovery asks among all that was
//! handed in, and keeps only those files. The builder asks again among the kept ones, and gets the
//! same files with the way to build them.

mod c;
mod c_outline;
mod fingerprint;
mod gathering;
mod java;
mod java_outline;
mod languages;
mod likeness;
mod node;
mod of_source;
mod pool;
mod python;
mod rust;
mod shape;
mod siblings;
pub mod tokens;

pub use c_outline::COutline;
pub use fingerprint::fingerprint;
pub use gathering::{Parts, PartsRequest, project_top};
pub use java_outline::JavaOutline;
pub use languages::gather;
pub use likeness::likeness;
pub use node::is_module;
pub use of_source::{files_of, of};
pub use pool::Pool;
pub use shape::{SourceKind, SourceShape, defines, definitions, has_main_name};
