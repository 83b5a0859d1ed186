//! The nameless files that stand behind a program's standard input and output.
//!
//! They are not pipes, because a program that flushes every line would pay for waking a reader
//! each time.

use std::fs::File;
use std::io::{self, Seek, Write};

use crate::error::IoResult;
use crate::files::blob::Blob;

#[cfg(target_os = "linux")]
pub fn empty() -> io::Result<File> {
    use rustix::fs::{MemfdFlags, memfd_create};
    Ok(memfd_create("stream", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
}

#[cfg(not(target_os = "linux"))]
pub fn empty() -> io::Result<File> {
    tempfile::tempfile()
}

/// What a file from [`marked`] starts with.
const MARK: &[u8] = b"\0banrye\0";

/// Returns a file for the output of a program that may open it anew, as `/dev/stdout`. Appending that
/// way does no harm. Any other way empties the file or writes over its start, and so removes a mark.
pub fn marked() -> io::Result<File> {
    let mut file = empty()?;
    file.write_all(MARK)?;
    rustix::fs::fcntl_setfl(&file, rustix::fs::OFlags::APPEND)?;
    Ok(file)
}

/// Returns what was written to a file from [`marked`], unless its mark is gone.
pub fn after_mark(content: &Blob) -> IoResult<Option<Blob>> {
    let length = MARK.len() as u64;
    if content.head(length)? != MARK {
        return Ok(None);
    }
    content.after(length).map(Some)
}

/// Returns a private copy of `content` that can be reopened as `/dev/stdin`, but not changed.
pub fn sealed(content: &Blob) -> IoResult<File> {
    let mut file = empty()?;
    content.write_to(&file)?;
    file.rewind()?;
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{SealFlags, fcntl_add_seals};
        // FUTURE_WRITE, unlike WRITE, lets fast readers map their input on every kernel.
        let size = SealFlags::SEAL | SealFlags::SHRINK | SealFlags::GROW;
        fcntl_add_seals(&file, size | SealFlags::FUTURE_WRITE)
            .or_else(|_| fcntl_add_seals(&file, size | SealFlags::WRITE))?;
    }
    Ok(file)
}
