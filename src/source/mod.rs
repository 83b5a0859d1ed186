//! Finds the files that a program consists of, by reading its sources.
//!
//! This is the one answer to which files belong to a submission. Discovery asks among all that was
//! handed in, and keeps only those files. The builder asks again among the kept ones, and gets the
//! same files with the way to build them.

mod imports;
mod similarity;
pub mod syntax;

pub use imports::by_language::gather;
pub use imports::for_build::{files_of, of};
pub use imports::node::is_module;
pub use imports::pool::Pool;
pub use imports::search::{Parts, PartsRequest, project_top};
pub use similarity::fingerprint::fingerprint;
pub use similarity::likeness::likeness;
pub use syntax::c_outline::COutline;
pub use syntax::java_outline::JavaOutline;
pub use syntax::shape::{SourceKind, SourceShape, defines, definitions, has_main_name};
