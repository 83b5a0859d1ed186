//! Bytes of any size, wherever they are kept, read through a bounded window.

use std::fs::{File, Metadata};
use std::io::Write;
use std::ops::Range;
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{IoError, IoResult};
use crate::message;

const WINDOW: u64 = 128 * 1024;
/// A file of up to this many bytes is pinned by keeping a copy in memory.
const SMALL: u64 = 4096;

/// Content that is cheap to clone.
#[derive(Clone, Debug)]
pub enum Blob {
    Embedded(&'static [u8]),
    Memory(Arc<[u8]>),
    /// Whatever the file holds when it is read.
    Path(Arc<Path>),
    /// A file that fails to be read once it has changed.
    Pinned(Arc<(PathBuf, Stamp)>),
    /// A part of a file with no name, such as a program's output.
    Anonymous(Arc<File>, Range<u64>),
}

/// The facts about a file that any change to it alters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Stamp {
    size: u64,
    inode: u64,
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(file: &Metadata) -> Self {
        Self {
            size: file.len(),
            inode: file.ino(),
            changed: (file.ctime(), file.ctime_nsec()),
        }
    }
}

impl Default for Blob {
    fn default() -> Self {
        Self::Embedded(b"")
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Memory(bytes.into())
    }
}

impl From<String> for Blob {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

impl From<PathBuf> for Blob {
    fn from(path: PathBuf) -> Self {
        Self::Path(path.into())
    }
}

impl Blob {
    /// Takes over a nameless file. A small one moves into memory, which frees its descriptor.
    pub fn from_file(file: File) -> IoResult<Self> {
        let len = file.metadata()?.len();
        if len > WINDOW {
            return Ok(Self::Anonymous(Arc::new(file), 0..len));
        }
        let mut bytes = vec![0; len as usize];
        file.read_exact_at(&mut bytes, 0)?;
        Ok(bytes.into())
    }

    /// Returns the content as it is now. Whatever is hashed for the cache and read again later must
    /// be pinned first, or a result could be kept under the key of content that was not used.
    pub fn pinned(&self) -> IoResult<Self> {
        let Self::Path(path) = self else {
            return Ok(self.clone());
        };
        let (file, stamp) = open(path)?;
        if stamp.size > SMALL {
            return Ok(Self::Pinned(Arc::new((path.to_path_buf(), stamp))));
        }
        let mut bytes = vec![0; stamp.size as usize];
        file.read_exact_at(&mut bytes, 0).map_err(naming(path))?;
        Ok(bytes.into())
    }

    pub fn len(&self) -> IoResult<u64> {
        match self {
            Self::Embedded(bytes) => Ok(bytes.len() as u64),
            Self::Memory(bytes) => Ok(bytes.len() as u64),
            Self::Path(path) => Ok(path.metadata().map_err(naming(path))?.len()),
            Self::Pinned(pin) => Ok(pin.1.size),
            Self::Anonymous(_, range) => Ok(range.end - range.start),
        }
    }

    pub fn window(&self) -> IoResult<Window<'_>> {
        let (file, range, pin) = match self {
            Self::Embedded(bytes) => return Ok(Window::over(bytes)),
            Self::Memory(bytes) => return Ok(Window::over(bytes)),
            Self::Path(path) => {
                open(path).map(|(file, stamp)| (Arc::new(file), 0..stamp.size, None))?
            }
            Self::Pinned(pin) => (Arc::new(open(&pin.0)?.0), 0..pin.1.size, Some(&**pin)),
            Self::Anonymous(file, range) => (Arc::clone(file), range.clone(), None),
        };
        let backing = Backing {
            file,
            offset: range.start,
            pin,
        };
        Ok(Window {
            backing: Some(backing),
            len: range.end - range.start,
            start: 0,
            bytes: Vec::new().into(),
        })
    }

    /// Returns what comes after the first `count` bytes.
    pub fn after(&self, count: u64) -> IoResult<Self> {
        Ok(match self {
            Self::Anonymous(file, all) => {
                Self::Anonymous(Arc::clone(file), all.end.min(all.start + count)..all.end)
            }
            _ => self.window()?.slice(count, u64::MAX)?.into(),
        })
    }

    /// Returns the first `most` bytes.
    pub fn head(&self, most: u64) -> IoResult<Vec<u8>> {
        self.window()?.slice(0, most)
    }

    pub fn read(&self) -> IoResult<Vec<u8>> {
        self.head(u64::MAX)
    }

    pub fn each_chunk(&self, mut visit: impl FnMut(&[u8]) -> std::io::Result<()>) -> IoResult<u64> {
        let mut window = self.window()?;
        let mut at = 0;
        while at < window.len {
            let chunk = window.from(at)?;
            at += chunk.len() as u64;
            visit(chunk)?;
        }
        Ok(at)
    }

    pub fn write_to(&self, mut out: impl Write) -> IoResult<u64> {
        self.each_chunk(|chunk| out.write_all(chunk))
    }

    pub fn digest(&self) -> IoResult<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        self.write_to(&mut hasher)?;
        Ok(hasher.finalize())
    }
}

/// Opens a regular file. It never waits, as opening a pipe that stands in a file's place would.
fn open(path: &Path) -> IoResult<(File, Stamp)> {
    let file = File::options()
        .read(true)
        .custom_flags(libc::O_NONBLOCK)
        .open(path)
        .map_err(naming(path))?;
    let found = file.metadata().map_err(naming(path))?;
    if !found.is_file() {
        return Err(IoError(message::cannot_read(
            path,
            message::not_a_regular_file(),
        )));
    }
    Ok((file, Stamp::of(&found)))
}

fn naming(path: &Path) -> impl Fn(std::io::Error) -> IoError {
    move |error| IoError(message::cannot_read(path, error))
}

/// Random access to a blob that holds at most one buffer of it in memory.
pub struct Window<'a> {
    backing: Option<Backing<'a>>,
    len: u64,
    start: u64,
    bytes: std::borrow::Cow<'a, [u8]>,
}

/// The file behind a window, and where in it the blob starts.
struct Backing<'a> {
    file: Arc<File>,
    offset: u64,
    pin: Option<&'a (PathBuf, Stamp)>,
}

impl<'a> Window<'a> {
    fn over(bytes: &'a [u8]) -> Self {
        Self {
            backing: None,
            len: bytes.len() as u64,
            start: 0,
            bytes: bytes.into(),
        }
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// Returns some of the bytes from `at` on, and none only at the end.
    #[inline]
    pub fn from(&mut self, at: u64) -> IoResult<&[u8]> {
        if at >= self.len {
            return Ok(&[]);
        }
        if at.wrapping_sub(self.start) >= self.bytes.len() as u64 {
            self.refill(at)?;
        }
        Ok(&self.bytes[(at - self.start) as usize..])
    }

    #[cold]
    fn refill(&mut self, at: u64) -> IoResult<()> {
        let Some(Backing { file, offset, pin }) = &self.backing else {
            return Ok(());
        };
        // Aligned, so that stepping backwards costs no more than stepping forwards.
        self.start = at - at % WINDOW;
        let bytes = self.bytes.to_mut();
        bytes.resize(WINDOW.min(self.len - self.start) as usize, 0);
        let read = file.read_exact_at(bytes, offset + self.start);
        match pin {
            Some((path, stamp)) if Stamp::of(&file.metadata()?) != *stamp => {
                Err(IoError(message::changed_meanwhile(&**path)))
            }
            _ => Ok(read?),
        }
    }

    #[inline]
    pub fn byte(&mut self, at: u64) -> IoResult<Option<u8>> {
        Ok(self.from(at)?.first().copied())
    }

    /// Returns a copy of at most `most` bytes from `start`.
    pub fn slice(&mut self, start: u64, most: u64) -> IoResult<Vec<u8>> {
        let wanted = most.min(self.len.saturating_sub(start)) as usize;
        let mut bytes = Vec::with_capacity(wanted);
        while bytes.len() < wanted {
            let chunk = self.from(start + bytes.len() as u64)?;
            bytes.extend_from_slice(&chunk[..chunk.len().min(wanted - bytes.len())]);
        }
        Ok(bytes)
    }

    /// Returns where the run of bytes that pass `test` ends, going forward from `at`.
    pub fn skip(&mut self, mut at: u64, test: impl Fn(u8) -> bool) -> IoResult<u64> {
        loop {
            let chunk = self.from(at)?;
            match chunk.iter().position(|&byte| !test(byte)) {
                Some(offset) => return Ok(at + offset as u64),
                None if chunk.is_empty() => return Ok(at),
                None => at += chunk.len() as u64,
            }
        }
    }

    /// Returns where the run of bytes that pass `test` and end at `at` starts, but not before `floor`.
    pub fn skip_back(
        &mut self,
        mut at: u64,
        floor: u64,
        test: impl Fn(u8) -> bool,
    ) -> IoResult<u64> {
        while at > floor && self.byte(at - 1)?.is_some_and(&test) {
            at -= 1;
        }
        Ok(at)
    }

    pub fn count_newlines(&mut self, range: Range<u64>) -> IoResult<u64> {
        let (mut at, mut count) = (range.start, 0);
        while at < range.end.min(self.len) {
            let chunk = self.from(at)?;
            let chunk = &chunk[..chunk.len().min((range.end - at) as usize)];
            count += memchr::memchr_iter(b'\n', chunk).count() as u64;
            at += chunk.len() as u64;
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pinned_file_gives_its_first_content_or_an_error_and_never_another() {
        for size in [10, SMALL as usize + 1, 3 * WINDOW as usize] {
            let folder = tempfile::tempdir().unwrap();
            let (path, other) = (folder.path().join("file"), folder.path().join("other"));
            std::fs::write(&path, vec![b'a'; size]).unwrap();
            let pinned = Blob::from(path.clone()).pinned().unwrap();
            assert_eq!(pinned.read().unwrap(), vec![b'a'; size]);
            std::fs::write(&other, vec![b'b'; size]).unwrap();
            std::fs::rename(other, path).unwrap();
            assert_eq!(pinned.read().ok(), (size == 10).then(|| vec![b'a'; size]));
        }
    }
}
