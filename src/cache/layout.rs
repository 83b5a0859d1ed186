//! Where the cache lies, and which names in it are ours.
//!
//! The user may point the cache at a folder that holds other things. So every name that we put
//! there contains `banrye`, and nothing else is ever replaced or removed.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::message;

pub const LOCK_FILE: &str = "lock.banrye";
/// Has a line for each command, with the number of bytes that it added to the cache.
pub const SIZE_LOG: &str = "written.banrye";
pub const ENTRY_SUFFIX: &str = ".banrye";

/// The kinds of entry, each in a folder of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Builds,
    Records,
    Data,
    /// Folders that last only while one run is judged.
    Scratch,
    /// Problems from git. They cannot be made again offline, so no size limit removes them.
    Fetched,
}

impl Section {
    pub const ALL: [Self; 5] = [
        Self::Builds,
        Self::Records,
        Self::Data,
        Self::Scratch,
        Self::Fetched,
    ];

    pub fn under(self, root: &Path) -> PathBuf {
        let name = match self {
            Self::Builds => "builds",
            Self::Records => "records",
            Self::Data => "data",
            Self::Scratch => "scratch",
            Self::Fetched => "fetched",
        };
        root.join(name)
    }
}

/// Returns the folder of the cache, which may not exist yet.
pub fn root() -> Result<PathBuf> {
    if let Some(chosen) = path_from_env("BANRYE_CACHE_DIR") {
        return Ok(std::path::absolute(chosen)?);
    }
    if let Some(caches) = path_from_env("XDG_CACHE_HOME") {
        return Ok(caches.join("banrye"));
    }

    let home = std::env::home_dir().ok_or_else(|| Error::Machine(message::no_home_for_cache()))?;
    let caches = if cfg!(target_os = "macos") {
        "Library/Caches"
    } else {
        ".cache"
    };
    Ok(home.join(caches).join("banrye"))
}

pub fn path_from_env(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}
