//! Runs two programs in conversation with the grader between them, and notes what they say.
//!
//! Passing each line on takes time and blurs who ended first, so no verdict rests on such a run.

use std::collections::VecDeque;
use std::io::{PipeReader, PipeWriter, Read, Write, pipe};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::handle::Handle;
use super::invocation::{End, Invocation};
use crate::error::Result;
use crate::threads::memo::lock;

/// How many of the first and of the last lines are kept, and how many bytes of each.
const FIRST_LINES: usize = 20;
const LAST_LINES: usize = 40;
const WIDTH: usize = 200;

/// One line of a conversation.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TranscriptLine {
    /// Its place in the conversation, from 1. The middle of a long one is left out.
    pub number: u64,
    pub by_solution: bool,
    pub text: String,
}

#[derive(Default)]
struct Transcript {
    lines: VecDeque<(u64, bool, Vec<u8>)>,
    is_line_open: bool,
}

impl Transcript {
    fn add(&mut self, by_solution: bool, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let (number, speaker) = self
                .lines
                .back()
                .map_or((0, by_solution), |line| (line.0, line.1));
            if !self.is_line_open || speaker != by_solution {
                if self.lines.len() == FIRST_LINES + LAST_LINES {
                    self.lines.remove(FIRST_LINES);
                }
                self.lines.push_back((number + 1, by_solution, Vec::new()));
            }
            self.is_line_open = !piece.ends_with(b"\n");
            if let Some((_, _, line)) = self.lines.back_mut() {
                line.extend(
                    piece
                        .iter()
                        .filter(|&&byte| byte != b'\n')
                        .take(WIDTH + 1 - line.len()),
                );
            }
        }
    }
}

/// Returns what the two say, which is nothing if both end well. `accepts` is how the interactor does that.
pub fn transcribe(
    (solving, solver): (&mut Handle, &Invocation),
    (judging, interactor): (&mut Handle, &Invocation),
    accepts: End,
) -> Result<Vec<TranscriptLine>> {
    let transcript = Arc::new(Mutex::new(Transcript::default()));
    let mut relays = Vec::new();
    let mut relayed_pipe = |by_solution| -> Result<(PipeReader, PipeWriter)> {
        let ((mut heard, speak), (listen, mut pass_on), transcript) =
            (pipe()?, pipe()?, Arc::clone(&transcript));
        relays.push(std::thread::Builder::new().spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = heard.read(&mut buffer) {
                lock(&transcript).add(by_solution, &buffer[..count]);
                let _may_have_left = pass_on.write_all(&buffer[..count]);
            }
        })?);
        Ok((listen, speak))
    };
    let ((queries, ask), (replies, reply)) = (relayed_pipe(true)?, relayed_pipe(false)?);
    judging.begin(interactor, queries, reply)?;
    solving.begin(solver, replies, ask)?;
    // After a solver that passed a limit, the interactor is not waited for.
    let early = (Handle::first_ready(&[judging, solving])? == 1)
        .then(|| solving.finish())
        .transpose()?;
    if early.as_ref().is_some_and(|usage| usage.breach.is_some()) {
        judging.stop()?;
    }
    let is_content = judging.finish()?.end == accepts;
    if !is_content && early.is_none() {
        solving.stop()?;
    }
    if early.map_or_else(|| solving.finish(), Ok)?.succeeded() && is_content {
        return Ok(Vec::new());
    }
    relays.into_iter().for_each(|relay| _ = relay.join());
    let said = |(number, by_solution, line): (u64, bool, Vec<u8>)| {
        let ellipsis = if line.len() > WIDTH { "…" } else { "" };
        TranscriptLine {
            number,
            by_solution,
            text: String::from_utf8_lossy(&line).into_owned() + ellipsis,
        }
    };
    Ok(lock(&transcript).lines.drain(..).map(said).collect())
}
