//! Reads and writes files: contents of any size, text, sheets, archives and atomic writes.

pub mod archive;
pub mod atomic;
pub mod blob;
pub mod sheet;
pub mod text_file;
