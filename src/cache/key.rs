//! The name of a cache entry: a hash of all that went into it.

use serde::{Deserialize, Serialize};

use crate::error::IoResult;
use crate::files::blob::Blob;

/// A hash of the grader's own sources. It goes into the key of whatever another version might
/// compute differently.
pub const GRADER: &str = env!("BANRYE_SOURCE_HASH");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(u128);

impl Key {
    pub fn of(parts: &impl Serialize) -> Self {
        // JSON is unambiguous about where one part ends.
        let json = serde_json::to_vec(parts).expect("keys are made of plain data");
        blake3::hash(&json).into()
    }

    pub fn of_content(blob: &Blob) -> IoResult<Self> {
        Ok(blob.digest()?.into())
    }

    /// Returns a key that covers the names and the content of `files`.
    pub fn of_files<'a>(files: impl IntoIterator<Item = &'a (String, Blob)>) -> IoResult<Self> {
        let mut digests = Vec::new();
        for (name, content) in files {
            digests.push((name, Self::of_content(content)?));
        }
        Ok(Self::of(&digests))
    }

    pub fn name(self) -> String {
        format!("{:032x}", self.0)
    }

    /// Returns the checksum that ties a record's bytes to this key.
    pub(super) fn checksum(self, body: &[u8]) -> blake3::Hash {
        blake3::Hasher::new()
            .update(&self.0.to_le_bytes())
            .update(body)
            .finalize()
    }
}

impl From<blake3::Hash> for Key {
    fn from(hash: blake3::Hash) -> Self {
        let first_half = hash.as_bytes().first_chunk().expect("a hash has 32 bytes");
        Self(u128::from_le_bytes(*first_half))
    }
}
