//! Tells a hand-out that is still as it was written from a folder that holds somebody's work.

use std::fs;
use std::path::Path;

use super::folder::Folder;
use crate::error::IoResult;

/// It holds a hash of the folder's other files.
const SEAL: &str = ".banrye-handout";

pub fn add(folder: &Path) -> IoResult<()> {
    Ok(fs::write(
        folder.join(SEAL),
        hash_of(folder).unwrap_or_default(),
    )?)
}

pub fn is_intact(folder: &Path) -> bool {
    let seal = folder.join(SEAL);
    seal.is_file() && fs::read_to_string(seal).is_ok_and(|hash| Some(hash) == hash_of(folder))
}

fn hash_of(folder: &Path) -> Option<String> {
    Some(Folder::read(folder, folder).ok()?.key().ok()?.name())
}
