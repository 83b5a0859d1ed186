//! How strongly programs are contained, and what they are kept from.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Libraries use these two whatever `TMPDIR` says, so at `full` they are the scratch folder too.
pub const TEMPORARY_FOLDER: &str = "/tmp";
pub const SHARED_MEMORY_FOLDER: &str = "/dev/shm";

/// How strongly programs are contained, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    None,
    Light,
    Full,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Light => "light",
            Self::Full => "full",
        }
    }
}

/// Where the grader's own files are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Places {
    /// These are never readable, even where one lies inside a system folder or a toolchain.
    pub hidden: Vec<PathBuf>,
    /// The parent of the programs' folders, mounted once instead of once per program.
    pub programs: PathBuf,
}
