//! Bytes of any size, wherever they are kept, read through a bounded window.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io::Write;
use std::ops::Range;
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{IoError, IoResult};
use crate::message;

const WINDOW_SIZE: u64 = 128 * 1024;
/// A file of up to this many bytes is pinned by keeping a copy in memory.
const MAX_COPIED_SIZE: u64 = 4096;

/// Content that is cheap to clone.
#[derive(Clone, Debug)]
pub enum Blob {
    Embedded(&'static [u8]),
    Memory(Arc<[u8]>),
    /// Whatever the file holds when it is read.
    Path(Arc<Path>),
    /// A file that must not change. Reading it is an error once it has.
    Pinned(Arc<PinnedFile>),
    /// A part of a file with no name, such as a program's output.
    Anonymous(Arc<File>, Range<u64>),
}

#[derive(Debug)]
pub struct PinnedFile {
    path: PathBuf,
    stamp: Stamp,
}

/// The part of a file's metadata that differs after any change to the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Stamp {
    size: u64,
    inode: u64,
    /// The `ctime`, in seconds and nanoseconds.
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
        if len > WINDOW_SIZE {
            return Ok(Self::Anonymous(Arc::new(file), 0..len));
        }
        let mut bytes = vec![0; len as usize];
        file.read_exact_at(&mut bytes, 0)?;
        Ok(bytes.into())
    }

    /// Fixes the content as it is now: a small file is copied, and a large one may no longer change.
    ///
    /// Whatever is hashed for the cache and read again later must be pinned first. Otherwise a
    /// result could be stored under the key of content that was not used.
    pub fn pinned(&self) -> IoResult<Self> {
        let Self::Path(path) = self else {
            return Ok(self.clone());
        };
        let (file, stamp) = open(path)?;
        if stamp.size > MAX_COPIED_SIZE {
            let path = path.to_path_buf();
            return Ok(Self::Pinned(Arc::new(PinnedFile { path, stamp })));
        }
        let mut bytes = vec![0; stamp.size as usize];
        file.read_exact_at(&mut bytes, 0)
            .map_err(cannot_read(path))?;
        Ok(bytes.into())
    }

    pub fn len(&self) -> IoResult<u64> {
        match self {
            Self::Embedded(bytes) => Ok(bytes.len() as u64),
            Self::Memory(bytes) => Ok(bytes.len() as u64),
            Self::Path(path) => Ok(path.metadata().map_err(cannot_read(path))?.len()),
            Self::Pinned(pin) => Ok(pin.stamp.size),
            Self::Anonymous(_, range) => Ok(range.end - range.start),
        }
    }

    pub fn window(&self) -> IoResult<Window<'_>> {
        match self {
            Self::Embedded(bytes) => Ok(Window::over_bytes(bytes)),
            Self::Memory(bytes) => Ok(Window::over_bytes(bytes)),
            Self::Path(path) => {
                let (file, stamp) = open(path)?;
                Ok(Window::over_file(Arc::new(file), 0..stamp.size, None))
            }
            Self::Pinned(pin) => {
                let (file, _) = open(&pin.path)?;
                let range = 0..pin.stamp.size;
                Ok(Window::over_file(Arc::new(file), range, Some(pin)))
            }
            Self::Anonymous(file, range) => {
                Ok(Window::over_file(Arc::clone(file), range.clone(), None))
            }
        }
    }

    /// Returns what comes after the first `count` bytes.
    pub fn after(&self, count: u64) -> IoResult<Self> {
        if let Self::Anonymous(file, range) = self {
            let start = range.end.min(range.start + count);
            return Ok(Self::Anonymous(Arc::clone(file), start..range.end));
        }
        Ok(self.window()?.slice(count, u64::MAX)?.into())
    }

    /// Returns the first `max_len` bytes.
    pub fn head(&self, max_len: u64) -> IoResult<Vec<u8>> {
        self.window()?.slice(0, max_len)
    }

    pub fn read(&self) -> IoResult<Vec<u8>> {
        self.head(u64::MAX)
    }

    /// Calls `visit` with all of the content, piece by piece, and returns its length.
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

/// Opens a regular file. It does not block, even if a named pipe stands in the file's place.
fn open(path: &Path) -> IoResult<(File, Stamp)> {
    let file = File::options()
        .read(true)
        .custom_flags(libc::O_NONBLOCK)
        .open(path)
        .map_err(cannot_read(path))?;
    let metadata = file.metadata().map_err(cannot_read(path))?;
    if !metadata.is_file() {
        return Err(IoError(message::cannot_read(
            path,
            message::not_a_regular_file(),
        )));
    }
    Ok((file, Stamp::of(&metadata)))
}

fn cannot_read(path: &Path) -> impl Fn(std::io::Error) -> IoError {
    move |error| IoError(message::cannot_read(path, error))
}

/// Random access to a blob that holds at most one buffer of it in memory.
pub struct Window<'a> {
    backing: Option<BackingFile<'a>>,
    len: u64,
    /// Where in the blob the buffer starts.
    start: u64,
    buffer: Cow<'a, [u8]>,
}

/// The file behind a window, and where in it the blob starts.
struct BackingFile<'a> {
    file: Arc<File>,
    offset: u64,
    pin: Option<&'a PinnedFile>,
}

impl<'a> Window<'a> {
    fn over_bytes(bytes: &'a [u8]) -> Self {
        Self {
            backing: None,
            len: bytes.len() as u64,
            start: 0,
            buffer: bytes.into(),
        }
    }

    fn over_file(file: Arc<File>, range: Range<u64>, pin: Option<&'a PinnedFile>) -> Self {
        let offset = range.start;
        Self {
            backing: Some(BackingFile { file, offset, pin }),
            len: range.end - range.start,
            start: 0,
            buffer: Vec::new().into(),
        }
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// Returns some of the bytes from `at` on. The slice is empty only at the end of the blob.
    #[inline]
    pub fn from(&mut self, at: u64) -> IoResult<&[u8]> {
        if at >= self.len {
            return Ok(&[]);
        }
        // A position before the buffer wraps around, so one comparison covers both sides.
        if at.wrapping_sub(self.start) >= self.buffer.len() as u64 {
            self.refill(at)?;
        }
        Ok(&self.buffer[(at - self.start) as usize..])
    }

    #[cold]
    fn refill(&mut self, at: u64) -> IoResult<()> {
        let Some(BackingFile { file, offset, pin }) = &self.backing else {
            return Ok(());
        };

        // The buffer is aligned, so that stepping backwards costs no more than stepping forwards.
        self.start = at - at % WINDOW_SIZE;
        let buffer = self.buffer.to_mut();
        buffer.resize(WINDOW_SIZE.min(self.len - self.start) as usize, 0);
        let read = file.read_exact_at(buffer, offset + self.start);

        // This comes first, because a change may be why the read failed.
        if let Some(pin) = pin
            && Stamp::of(&file.metadata()?) != pin.stamp
        {
            return Err(IoError(message::changed_meanwhile(&*pin.path)));
        }
        Ok(read?)
    }

    #[inline]
    pub fn byte(&mut self, at: u64) -> IoResult<Option<u8>> {
        Ok(self.from(at)?.first().copied())
    }

    /// Returns a copy of at most `max_len` bytes from `start`.
    pub fn slice(&mut self, start: u64, max_len: u64) -> IoResult<Vec<u8>> {
        let wanted = max_len.min(self.len.saturating_sub(start)) as usize;
        let mut bytes = Vec::with_capacity(wanted);
        while bytes.len() < wanted {
            let chunk = self.from(start + bytes.len() as u64)?;
            bytes.extend_from_slice(&chunk[..chunk.len().min(wanted - bytes.len())]);
        }
        Ok(bytes)
    }

    /// Moves forward from `at` while the bytes pass `test`, and returns where that stops.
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

    /// Moves back from `at` while the bytes pass `test`, but not past `floor`, and returns where
    /// that stops.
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
        let mut at = range.start;
        let mut count = 0;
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
        for size in [10, MAX_COPIED_SIZE as usize + 1, 3 * WINDOW_SIZE as usize] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("file");
            let other = folder.path().join("other");
            std::fs::write(&path, vec![b'a'; size]).unwrap();
            let pinned = Blob::from(path.clone()).pinned().unwrap();
            assert_eq!(pinned.read().unwrap(), vec![b'a'; size]);

            std::fs::write(&other, vec![b'b'; size]).unwrap();
            std::fs::rename(other, path).unwrap();
            assert_eq!(pinned.read().ok(), (size == 10).then(|| vec![b'a'; size]));
        }
    }
}
