//! Runs a solver and an interactor with the grader between them, and records what they say.
//!
//! Passing each line on takes time and blurs who ended first, so no verdict rests on such a run.

use std::collections::VecDeque;
use std::io::{PipeReader, PipeWriter, Read, Write, pipe};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use serde::{Deserialize, Serialize};

use super::conversation::Participant;
use super::invocation::End;
use crate::error::Result;
use crate::threads::memo::lock;

/// How many of the first and of the last lines are kept, and how many bytes of each.
const FIRST_LINES: usize = 20;
const LAST_LINES: usize = 40;
const MAX_WIDTH: usize = 200;

/// One line of a conversation.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TranscriptLine {
    /// Its place in the conversation, from 1. The middle of a long one is left out.
    pub number: u64,
    pub by_solution: bool,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Speaker {
    Solver,
    Interactor,
}

/// A line that has not yet been decoded.
struct RawLine {
    number: u64,
    speaker: Speaker,
    /// One byte more than [`MAX_WIDTH`] is kept, to show that the line was cut.
    bytes: Vec<u8>,
}

impl RawLine {
    fn decode(self) -> TranscriptLine {
        let mut text = String::from_utf8_lossy(&self.bytes).into_owned();
        if self.bytes.len() > MAX_WIDTH {
            text.push('…');
        }
        TranscriptLine {
            number: self.number,
            by_solution: self.speaker == Speaker::Solver,
            text,
        }
    }
}

#[derive(Default)]
struct Transcript {
    lines: VecDeque<RawLine>,
    /// Whether the last line has not had its newline yet.
    is_line_open: bool,
}

impl Transcript {
    fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let same_speaker = self
                .lines
                .back()
                .is_some_and(|line| line.speaker == speaker);
            if !self.is_line_open || !same_speaker {
                self.start_line(speaker);
            }
            self.is_line_open = !piece.ends_with(b"\n");

            if let Some(line) = self.lines.back_mut() {
                let text = piece.strip_suffix(b"\n").unwrap_or(piece);
                let room = MAX_WIDTH + 1 - line.bytes.len();
                line.bytes.extend(text.iter().take(room));
            }
        }
    }

    fn start_line(&mut self, speaker: Speaker) {
        let previous_number = self.lines.back().map_or(0, |line| line.number);
        if self.lines.len() == FIRST_LINES + LAST_LINES {
            self.lines.remove(FIRST_LINES);
        }
        self.lines.push_back(RawLine {
            number: previous_number + 1,
            speaker,
            bytes: Vec::new(),
        });
    }
}

/// Works like a pipe, but a thread in the middle records what passes through.
struct Relay {
    writer: PipeWriter,
    reader: PipeReader,
    thread: JoinHandle<()>,
}

impl Relay {
    fn start(speaker: Speaker, transcript: Arc<Mutex<Transcript>>) -> Result<Self> {
        let (mut from_speaker, writer) = pipe()?;
        let (reader, mut to_listener) = pipe()?;
        let thread = std::thread::Builder::new().spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = from_speaker.read(&mut buffer) {
                lock(&transcript).add(speaker, &buffer[..count]);
                // The listener may have exited.
                let _ = to_listener.write_all(&buffer[..count]);
            }
        })?;
        Ok(Self {
            writer,
            reader,
            thread,
        })
    }
}

/// Returns what the two say, or nothing if both end well. `accepts` is how the interactor ends when
/// it accepts.
pub fn transcribe(
    mut solver: Participant,
    mut interactor: Participant,
    accepts: End,
) -> Result<Vec<TranscriptLine>> {
    let transcript = Arc::new(Mutex::new(Transcript::default()));
    let queries = Relay::start(Speaker::Solver, Arc::clone(&transcript))?;
    let replies = Relay::start(Speaker::Interactor, Arc::clone(&transcript))?;
    interactor
        .keeper
        .begin(interactor.invocation, queries.reader, replies.writer)?;
    solver
        .keeper
        .begin(solver.invocation, replies.reader, queries.writer)?;

    if both_end_well(&mut solver, &mut interactor, accepts)? {
        return Ok(Vec::new());
    }

    let _ = queries.thread.join();
    let _ = replies.thread.join();
    let lines = std::mem::take(&mut lock(&transcript).lines);
    Ok(lines.into_iter().map(RawLine::decode).collect())
}

/// Waits for both runs. The later one is stopped if the earlier has made it pointless.
fn both_end_well(
    solver: &mut Participant,
    interactor: &mut Participant,
    accepts: End,
) -> Result<bool> {
    if interactor.keeper.ends_before(solver.keeper)? {
        let has_accepted = interactor.keeper.finish()?.end == accepts;
        if !has_accepted {
            solver.keeper.stop()?;
        }
        let solver_usage = solver.keeper.finish()?;
        Ok(solver_usage.succeeded() && has_accepted)
    } else {
        let solver_usage = solver.keeper.finish()?;
        if solver_usage.breach.is_some() {
            interactor.keeper.stop()?;
        }
        let has_accepted = interactor.keeper.finish()?.end == accepts;
        Ok(solver_usage.succeeded() && has_accepted)
    }
}
