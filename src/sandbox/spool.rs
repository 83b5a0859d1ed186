//! The nameless files that stand behind a program's standard input and output.
//!
//! They are not pipes, because a program that flushes every line would pay for waking a reader
//! each time.

use std::fs::File;
use std::io::{self, Seek};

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
