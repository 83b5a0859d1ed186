//! Reads source code: its syntax, its imports, and its similarity to other code.
//!
//! `imports/` alone decides which files belong to a submission. Discovery asks it about all that
//! was handed in, and keeps only those files. The builder asks again about the kept ones, and gets
//! the same files with the way to build them.

mod imports;
mod similarity;
pub mod syntax;
mod word_search;

pub use imports::by_language::gather;
pub use imports::for_build::{code_files, dependencies_of, files_of};
pub use imports::node::is_module;
pub use imports::search::{Dependencies, ImportRequest, RustLibrary, project_top};
pub use imports::source_files::SourceFiles;
pub use similarity::fingerprint::{fingerprint, likeness};
pub use similarity::passages::{PassageHash, Passages};
pub use similarity::ranking::{RankedProgram, Ranking};
pub use syntax::c_outline::COutline;
pub use syntax::java_outline::JavaOutline;
pub use syntax::shape::{SourceKind, SourceShape, defines, definitions, has_main_name};
pub use word_search::CodeWords;
