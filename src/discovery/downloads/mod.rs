//! Opens a class's archives, and gives each student's files to that student.

pub mod archives;
pub mod download_names;
pub mod plain_download;
pub mod students;
