//! The extra build steps that single languages need.
//!
//! The rest of a language is a row of `course/languages.toml`.

pub mod cargo;
pub mod go_library;
pub mod java_batch;
pub mod precompiled_headers;
pub mod standard_header;
