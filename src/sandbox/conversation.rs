//! Runs two programs with each one's output as the other's input, and tells who failed first.
//!
//! The grader holds a copy of every pipe end. So neither program gets an end of file or a broken
//! pipe until the other is known to have ended, and a failure that one causes in the other always
//! comes second.

use std::io::{self, PipeReader, PipeWriter};
use std::thread::{self, Scope};

use rustix::io::ioctl_fionread;

use super::handle::KeeperHandle;
use super::invocation::{End, Invocation, Usage};
use crate::error::Result;

/// A solver that has this many bytes of queries unread, while replies wait for it, is not reading
/// the replies.
const FLOOD_SIZE: u64 = 4096;

/// One of the two programs, with the keeper that runs it.
pub struct Participant<'a> {
    pub keeper: &'a mut KeeperHandle,
    pub invocation: &'a Invocation,
}

pub struct Conversation {
    pub solver: Usage,
    pub interactor: Usage,
    /// Whether the interactor ended without accepting, because of what the solver wrote before any
    /// failure of its own.
    pub interactor_first: bool,
}

/// The grader's copies of the two ends of a pipe.
struct Pipe {
    reader: PipeReader,
    writer: PipeWriter,
}

impl Pipe {
    fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        Ok(Self { reader, writer })
    }
}

/// Runs both programs. `accepts` is how the interactor ends when it accepts.
pub fn run(solver: Participant, interactor: Participant, accepts: End) -> Result<Conversation> {
    thread::scope(|scope| {
        // The pipes are made inside the scope, so that an error drops them and the thread that
        // discards input ends.
        let queries = Pipe::new()?;
        let replies = Pipe::new()?;
        interactor
            .keeper
            .begin(interactor.invocation, &queries.reader, &replies.writer)?;
        solver
            .keeper
            .begin(solver.invocation, &replies.reader, &queries.writer)?;

        let has_accepted = |usage: &Usage| usage.breach.is_none() && usage.end == accepts;

        if interactor.keeper.ends_before(solver.keeper)? {
            let interactor_usage = interactor.keeper.finish()?;
            let has_rejected = !has_accepted(&interactor_usage);
            if has_rejected {
                solver.keeper.stop()?;
            }

            drop(replies.writer);
            discard_input(scope, queries.reader)?;
            return Ok(Conversation {
                solver: solver.keeper.finish()?,
                interactor: interactor_usage,
                interactor_first: has_rejected,
            });
        }

        let solver_usage = solver.keeper.finish()?;
        // A slow interactor could spend minutes on what a solver wrote without listening.
        let is_flood = solver_usage.breach.is_some()
            && ioctl_fionread(&queries.reader)? >= FLOOD_SIZE
            && ioctl_fionread(&replies.reader)? > 0;
        discard_input(scope, replies.reader)?;
        if is_flood {
            interactor.keeper.stop()?;
        } else if !solver_usage.succeeded() {
            // What a failed solver wrote came before its failure, so that is judged first.
            interactor.keeper.hang_up_when_idle(&queries.writer)?;
        }

        drop(queries.writer);
        let interactor_usage = interactor.keeper.finish()?;
        let interactor_first = !solver_usage.succeeded()
            && !is_flood
            && !interactor_usage.hung_up
            && !has_accepted(&interactor_usage);
        Ok(Conversation {
            solver: solver_usage,
            interactor: interactor_usage,
            interactor_first,
        })
    })
}

/// Reads a pipe to its end on another thread, so that the program that writes to it never blocks.
fn discard_input<'scope>(scope: &'scope Scope<'scope, '_>, mut pipe: PipeReader) -> io::Result<()> {
    thread::Builder::new().spawn_scoped(scope, move || io::copy(&mut pipe, &mut io::sink()))?;
    Ok(())
}
