//! Runs two programs with each one's output as the other's input, and tells who failed first.
//!
//! The grader holds a copy of every pipe end. So neither program gets an end of file or a broken
//! pipe until the other is known to have ended, and a failure that one causes in the other always
//! comes second.

use std::io::{PipeReader, pipe};

use rustix::io::ioctl_fionread;

use super::handle::Handle;
use super::invocation::{End, Invocation, Usage};
use crate::error::Result;

/// This many unread bytes from a solver that has replies waiting mean that it is not reading them.
const FLOOD: u64 = 4096;

pub struct Conversation {
    pub solver: Usage,
    pub interactor: Usage,
    /// Whether the interactor ended without accepting, on what the solver wrote before any
    /// failure of its own.
    pub interactor_first: bool,
}

/// Runs each program in its keeper. `accepts` is how the interactor ends when all is well.
pub fn hold(
    (solving, solver): (&mut Handle, &Invocation),
    (judging, interactor): (&mut Handle, &Invocation),
    accepts: End,
) -> Result<Conversation> {
    std::thread::scope(|scope| {
        // Made inside the scope, so that an error drops them and the draining thread ends.
        let ((queries, ask), (replies, reply)) = (pipe()?, pipe()?);
        judging.begin(interactor, &queries, &reply)?;
        solving.begin(solver, &replies, &ask)?;
        let drain = |mut unread: PipeReader| {
            std::thread::Builder::new().spawn_scoped(scope, move || {
                std::io::copy(&mut unread, &mut std::io::sink())
            })
        };
        let is_content = |usage: &Usage| usage.breach.is_none() && usage.end == accepts;

        let (solver, interactor, interactor_first);
        if Handle::first_ready(&[judging, solving])? == 0 {
            interactor = judging.finish()?;
            interactor_first = !is_content(&interactor);
            if interactor_first {
                solving.stop()?;
            }
            drop(reply);
            drain(queries)?;
            solver = solving.finish()?;
        } else {
            solver = solving.finish()?;
            // A slow interactor could spend minutes on what a solver wrote without listening.
            let is_flood = solver.breach.is_some()
                && ioctl_fionread(&queries)? >= FLOOD
                && ioctl_fionread(&replies)? > 0;
            drain(replies)?;
            if is_flood {
                judging.stop()?;
            } else if !solver.succeeded() {
                // What a failed solver wrote came before its failure, so that is judged first.
                judging.hang_up_when_idle(&ask)?;
            }
            drop(ask);
            interactor = judging.finish()?;
            interactor_first =
                !solver.succeeded() && !is_flood && !interactor.hung_up && !is_content(&interactor);
        }
        Ok(Conversation {
            solver,
            interactor,
            interactor_first,
        })
    })
}
