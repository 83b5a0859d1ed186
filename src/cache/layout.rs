//! Where the cache lies, and which names in it are ours.
//!
//! The cache may have been pointed at a folder that holds other things, so everything that we put
//! there has our name in its own, and nothing else is ever replaced or removed.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::message;

pub const LOCK: &str = "lock.banrye";
pub const LEDGER: &str = "written.banrye";
/// How the name of every entry ends.
pub const ENDING: &str = ".banrye";

/// The kinds of entry, each in a folder of its own.
#[derive(Clone, Copy)]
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
        root.join(match self {
            Self::Builds => "builds",
            Self::Records => "records",
            Self::Data => "data",
            Self::Scratch => "scratch",
            Self::Fetched => "fetched",
        })
    }
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

pub fn root() -> Result<PathBuf> {
    if let Some(chosen) = variable("BANRYE_CACHE_DIR") {
        return Ok(std::path::absolute(chosen)?);
    }
    let usual = if cfg!(target_os = "macos") {
        "Library/Caches"
    } else {
        ".cache"
    };
    let base = variable("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(usual)));
    base.map(|base| base.join("banrye"))
        .ok_or_else(|| Error::Machine(message::no_home_for_cache()))
}
