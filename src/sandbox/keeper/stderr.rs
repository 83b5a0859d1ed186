//! Keeps the start and the end of standard error, however much is written.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};

/// How much is kept of each end. Compilers and Java say what matters first; Python and C++ say it
/// last.
const KEPT_SIZE: usize = 8 * 1024;
const MAX_READS_AT_ONCE: usize = 64;

pub struct Stderr {
    pipe: Option<PipeReader>,
    head: Vec<u8>,
    tail: Vec<u8>,
    is_cut: bool,
}

impl Stderr {
    pub fn new(pipe: PipeReader) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Self {
            pipe: Some(pipe),
            head: Vec::new(),
            tail: Vec::new(),
            is_cut: false,
        })
    }

    /// Returns the pipe, or `None` once every writer has closed it.
    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    /// Reads what is waiting, up to a bound, and returns how many bytes that was.
    pub fn drain(&mut self) -> usize {
        let mut buffer = [0; 2 * KEPT_SIZE];
        let mut total = 0;
        for _ in 0..MAX_READS_AT_ONCE {
            let Some(pipe) = &mut self.pipe else { break };
            match pipe.read(&mut buffer) {
                Ok(0) => self.pipe = None,
                Ok(count) => {
                    self.keep(&buffer[..count]);
                    total += count;
                }
                Err(_) => break,
            }
        }
        total
    }

    fn keep(&mut self, bytes: &[u8]) {
        let (head, tail) = bytes.split_at(bytes.len().min(KEPT_SIZE - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(tail);
        if self.tail.len() > KEPT_SIZE {
            self.tail.drain(..self.tail.len() - KEPT_SIZE);
            self.is_cut = true;
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.drain();
        let gap: &[u8] = if self.is_cut {
            "\n…\n".as_bytes()
        } else {
            b""
        };
        [&self.head, gap, &self.tail].concat()
    }
}
