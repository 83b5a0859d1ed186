//! The pool of keepers, which is the grader's side of the sandbox.

use std::sync::{Mutex, RwLock};

use super::channel::KeeperSetup;
use super::conversation::{Conversation, Participant};
use super::handle::KeeperHandle;
use super::invocation::{Breach, End, Invocation, Outcome};
use super::level::{Level, Places};
use super::transcript::TranscriptLine;
use super::ulimits::Ulimits;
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
    /// Why each stronger level could not be set up, strongest first.
    unavailable: Vec<(Level, Message)>,
    ulimits: Ulimits,
    idle: Mutex<Vec<KeeperHandle>>,
    /// Every run holds this lock: shared, or exclusively if it must run alone.
    machine: RwLock<()>,
}

impl Sandbox {
    /// Sets up the level that was asked for, or else the strongest that works.
    pub fn start(asked: Option<Level>, places: &Places) -> Result<Self> {
        let ulimits = Ulimits::raise();
        let levels = match asked {
            Some(level) => vec![level],
            None => vec![Level::Full, Level::Light, Level::None],
        };

        let mut unavailable = Vec::new();
        for level in levels {
            let setup = KeeperSetup::new(level, places);
            match KeeperHandle::start(&setup) {
                Ok(keeper) => {
                    return Ok(Self {
                        setup,
                        unavailable,
                        ulimits,
                        idle: Mutex::new(vec![keeper]),
                        machine: RwLock::new(()),
                    });
                }
                Err(Error::Machine(why)) => unavailable.push((level, why)),
                Err(other) => return Err(other),
            }
        }

        let (level, why) = unavailable.pop().expect("at least one level was tried");
        let why = message::no_sandbox(level.name(), why);
        Err(Error::Machine(ulimits.explaining(why)))
    }

    pub fn level(&self) -> Level {
        self.setup.level
    }

    pub fn places(&self) -> &Places {
        &self.setup.places
    }

    pub fn shortfalls(&self) -> &[(Level, Message)] {
        &self.unavailable
    }

    pub fn ulimits(&self) -> &Ulimits {
        &self.ulimits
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
            let may_reopen = invocation.may_reopen_output && invocation.keep.is_none();
            let stdout = if may_reopen {
                spool::marked()?
            } else {
                spool::empty()?
            };
            keeper.begin(invocation, &spool::sealed(&invocation.stdin)?, &stdout)?;
            let usage = keeper.finish()?;

            let mut stdout = Blob::from_file(stdout)?;
            if may_reopen {
                match spool::after_mark(&stdout)? {
                    Some(output) => stdout = output,
                    // Opening a pipe anew neither empties it nor starts at its beginning.
                    None if usage.breach.is_none() => return run_with_pipe(keeper, invocation),
                    None => {}
                }
            }
            Ok(Outcome { usage, stdout })
        })
    }

    /// Runs a solver with an interactor. `accepts` is how the interactor ends when it accepts.
    pub fn converse(
        &self,
        solver: &Invocation,
        interactor: &Invocation,
        accepts: End,
        exclusivity: Exclusivity,
    ) -> Result<Conversation> {
        self.with_participants(solver, interactor, exclusivity, |solver, interactor| {
            let resumes_before = interrupt::resume_count();
            let mut conversation = conversation::run(solver, interactor, accepts)?;
            // The grader holds the pipes, so the programs may wait for it while it is suspended.
            conversation.solver.stalled |= resumes_before != interrupt::resume_count();
            Ok(conversation)
        })
    }

    /// Runs a solver with an interactor, and returns what they say unless both end well.
    pub fn transcribe(
        &self,
        solver: &Invocation,
        interactor: &Invocation,
        accepts: End,
    ) -> Result<Vec<TranscriptLine>> {
        self.with_participants(
            solver,
            interactor,
            Exclusivity::Shared,
            |solver, interactor| transcript::transcribe(solver, interactor, accepts),
        )
    }

    /// Gives the solver and the interactor a keeper each, and passes them to `work` in that order.
    fn with_participants<T>(
        &self,
        solver: &Invocation,
        interactor: &Invocation,
        exclusivity: Exclusivity,
        work: impl FnOnce(Participant, Participant) -> Result<T>,
    ) -> Result<T> {
        self.with_keepers(exclusivity, |[solver_keeper, interactor_keeper]| {
            let solver = Participant {
                keeper: solver_keeper,
                invocation: solver,
            };
            let interactor = Participant {
                keeper: interactor_keeper,
                invocation: interactor,
            };
            work(solver, interactor)
        })
    }

    /// Lends `N` keepers to `work`, once the machine is as free as `exclusivity` asks.
    fn with_keepers<const N: usize, T>(
        &self,
        exclusivity: Exclusivity,
        work: impl FnOnce(&mut [KeeperHandle; N]) -> Result<T>,
    ) -> Result<T> {
        let _shared_guard = (exclusivity == Exclusivity::Shared).then(|| self.machine.read());
        let _exclusive_guard = (exclusivity == Exclusivity::Alone).then(|| self.machine.write());
        interrupt::check()?;

        match self.lend_keepers(work) {
            Err(Error::Machine(why)) => Err(Error::Machine(self.ulimits.explaining(why))),
            other => other,
        }
    }

    /// After an error the keepers are dropped, which ends their programs.
    fn lend_keepers<const N: usize, T>(
        &self,
        work: impl FnOnce(&mut [KeeperHandle; N]) -> Result<T>,
    ) -> Result<T> {
        let mut keepers = Vec::new();
        for _ in 0..N {
            let idle = lock(&self.idle).pop();
            keepers.push(match idle {
                Some(keeper) => keeper,
                None => KeeperHandle::start(&self.setup)?,
            });
        }

        let result = work(keepers.first_chunk_mut().expect("there are N"))?;
        lock(&self.idle).extend(keepers.into_iter().filter(KeeperHandle::is_reusable));
        Ok(result)
    }
}

/// Runs a program with a pipe as its standard output.
fn run_with_pipe(keeper: &mut KeeperHandle, invocation: &Invocation) -> Result<Outcome> {
    let (reader, writer) = std::io::pipe()?;
    let stdout = spool::empty()?;
    let output_limit = invocation.limits.output;
    let resumes_before = interrupt::resume_count();

    keeper.begin(invocation, &spool::sealed(&invocation.stdin)?, writer)?;
    let printed = keeper.copy_output(reader, &stdout, output_limit)?;
    let mut usage = keeper.finish()?;

    usage.stalled |= resumes_before != interrupt::resume_count();
    let written = usage.written.saturating_add(printed);
    if written > output_limit && usage.breach != Some(Breach::Memory) {
        usage.breach = Some(Breach::Output);
    }
    Ok(Outcome {
        usage,
        stdout: Blob::from_file(stdout)?,
    })
}
