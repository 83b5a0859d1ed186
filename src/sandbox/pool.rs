//! The pool of keepers, which is the grader's side of the sandbox.

use std::io::Seek;
use std::sync::{Mutex, RwLock};

use super::ceilings::Ceilings;
use super::channel::KeeperSetup;
use super::conversation::Conversation;
use super::handle::Handle;
use super::invocation::{Breach, End, Invocation, Outcome};
use super::level::{Level, Places};
use super::transcript::TranscriptLine;
use super::{conversation, spool, transcript};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::message;
use crate::message::Message;
use crate::threads::interrupt;
use crate::threads::memo::lock;

/// Whether other runs of this grader may go on at the same time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exclusivity {
    Shared,
    Alone,
}

pub struct Sandbox {
    setup: KeeperSetup,
    /// Why each stronger level could not be had, strongest first.
    shortfalls: Vec<(Level, Message)>,
    ceilings: Ceilings,
    idle: Mutex<Vec<Handle>>,
    machine: RwLock<()>,
}

impl Sandbox {
    /// Sets up the level that was asked for, or else the strongest that works.
    pub fn start(asked: Option<Level>, places: &Places) -> Result<Self> {
        let ceilings = Ceilings::lift();
        let levels = asked.map_or(vec![Level::Full, Level::Light, Level::None], |level| {
            vec![level]
        });
        let mut shortfalls = Vec::new();
        for level in levels {
            let setup = KeeperSetup::new(level, places);
            match Handle::start(&setup) {
                Ok(first) => {
                    return Ok(Self {
                        setup,
                        shortfalls,
                        ceilings,
                        idle: vec![first].into(),
                        machine: ().into(),
                    });
                }
                Err(Error::Machine(why)) => shortfalls.push((level, why)),
                Err(other) => return Err(other),
            }
        }
        let (level, why) = shortfalls.pop().expect("at least one level was tried");
        Err(Error::Machine(
            ceilings.explaining(message::no_sandbox(level.name(), why)),
        ))
    }

    pub fn level(&self) -> Level {
        self.setup.level
    }

    pub fn places(&self) -> &Places {
        &self.setup.places
    }

    pub fn shortfalls(&self) -> &[(Level, Message)] {
        &self.shortfalls
    }

    pub fn ceilings(&self) -> &Ceilings {
        &self.ceilings
    }

    /// Returns whether programs can write in one of the system's folders for temporary files.
    pub fn lends(&self, folder: &str) -> bool {
        match self.level() {
            Level::None => true,
            Level::Light => false,
            Level::Full => !self.places().programs.starts_with(folder),
        }
    }

    pub fn run(&self, invocation: &Invocation, exclusivity: Exclusivity) -> Result<Outcome> {
        self.with_keepers(exclusivity, |[keeper]| {
            let mut stdout = spool::empty()?;
            keeper.begin(invocation, &spool::sealed(&invocation.stdin)?, &stdout)?;
            let usage = keeper.finish()?;
            // Opening a file anew empties it and starts at its beginning, which a pipe does not.
            let may_have =
                invocation.may_reopen_output && invocation.keep.is_none() && usage.breach.is_none();
            if may_have && stdout.stream_position()? != stdout.metadata()?.len() {
                return through_a_pipe(keeper, invocation);
            }
            Ok(Outcome {
                usage,
                stdout: Blob::from_file(stdout)?,
            })
        })
    }

    /// Runs two programs in conversation. `accepts` is how the interactor ends when all is well.
    pub fn converse(
        &self,
        solver: &Invocation,
        interactor: &Invocation,
        accepts: End,
        exclusivity: Exclusivity,
    ) -> Result<Conversation> {
        self.with_keepers(exclusivity, |[solving, judging]| {
            let resumed = interrupt::resumptions();
            let mut talk = conversation::hold((solving, solver), (judging, interactor), accepts)?;
            // The grader holds the pipes, so the programs may wait for it while it is stopped.
            talk.solver.stalled |= resumed != interrupt::resumptions();
            Ok(talk)
        })
    }

    /// Runs two programs in conversation, and returns what they say unless both end well.
    pub fn transcribe(
        &self,
        solver: &Invocation,
        interactor: &Invocation,
        accepts: End,
    ) -> Result<Vec<TranscriptLine>> {
        self.with_keepers(Exclusivity::Shared, |[solving, judging]| {
            transcript::transcribe((solving, solver), (judging, interactor), accepts)
        })
    }

    /// Lends keepers to `work`. After an error they are dropped, which ends their programs.
    fn with_keepers<const N: usize, T>(
        &self,
        exclusivity: Exclusivity,
        work: impl FnOnce(&mut [Handle; N]) -> Result<T>,
    ) -> Result<T> {
        let _shared = (exclusivity == Exclusivity::Shared).then(|| self.machine.read());
        let _alone = (exclusivity == Exclusivity::Alone).then(|| self.machine.write());
        interrupt::check()?;
        let take = |_| {
            let idle = lock(&self.idle).pop();
            idle.map_or_else(|| Handle::start(&self.setup), Ok)
        };
        let attempt = || {
            let mut keepers = (0..N).map(take).collect::<Result<Vec<_>>>()?;
            let result = work(keepers.first_chunk_mut().expect("there are N"))?;
            lock(&self.idle).extend(keepers.into_iter().filter(Handle::is_reusable));
            Ok(result)
        };
        attempt().map_err(|error| match error {
            Error::Machine(why) => Error::Machine(self.ceilings.explaining(why)),
            other => other,
        })
    }
}

/// Runs a program with a pipe as its standard output.
fn through_a_pipe(keeper: &mut Handle, invocation: &Invocation) -> Result<Outcome> {
    let ((printed, print), stdout, resumed) =
        (std::io::pipe()?, spool::empty()?, interrupt::resumptions());
    keeper.begin(invocation, &spool::sealed(&invocation.stdin)?, print)?;
    let piped = keeper.drain(printed, &stdout, invocation.limits.output)?;
    let mut usage = keeper.finish()?;
    usage.stalled |= resumed != interrupt::resumptions();
    if usage.written.saturating_add(piped) > invocation.limits.output
        && usage.breach != Some(Breach::Memory)
    {
        usage.breach = Some(Breach::Output);
    }
    Ok(Outcome {
        usage,
        stdout: Blob::from_file(stdout)?,
    })
}
