//! The second step: runs a solution on a test, and gives the facts without judging them.

use std::time::Duration;

use super::checker_call::CheckerCall;
use super::crash;
use super::limits::RunLimits;
use super::prepare::Prepared;
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::message;
use crate::program::HeapSize;
use crate::sandbox::{
    Breach, End, Exclusivity, Invocation, Outcome, TranscriptLine, kills_for_memory,
};

/// How much longer a second attempt may wait for a slow interactor.
const PATIENCE: u32 = 4;

/// How a solution did on one input.
pub struct Run<'a> {
    pub solution: &'a Prepared,
    pub limits: RunLimits,
    pub outcome: Outcome,
    pub interaction: Option<Interaction>,
}

/// The interactor's side of a run.
pub struct Interaction {
    pub call: CheckerCall,
    pub outcome: Outcome,
    /// Whether it ended without accepting before the solution failed in any way of its own.
    pub ended_first: bool,
    /// Whether the solution's time ran out mostly while the interactor was at work.
    pub was_slow: bool,
}

/// How one attempt at a run is made.
#[derive(Clone, Copy)]
struct Attempt {
    exclusivity: Exclusivity,
    heap: HeapSize,
    /// The multiple of its wall limit that the solution gets.
    patience: u32,
    /// Whether the input is also put where the source looks for a local copy of it.
    copies_input: bool,
}

/// Runs a submission or a reference on a test. Only an interactor sees the test's answer.
///
/// The run is repeated where we or the machine may be why it failed, and the last attempt stands.
pub fn run<'a>(
    helpers: &Helpers,
    solution: &'a Prepared,
    case: &Case,
    limits: RunLimits,
) -> Result<Run<'a>> {
    let mut how = Attempt {
        exclusivity: Exclusivity::Shared,
        heap: HeapSize::WithinLimit,
        patience: 1,
        copies_input: true,
    };
    let mut run = attempt(helpers, solution, case, limits, how)?;
    if run.may_have_answered_in_a_file()? {
        let as_on_a_judge = Attempt {
            copies_input: false,
            ..how
        };
        let again = attempt(helpers, solution, case, limits, as_on_a_judge)?;
        if again.outcome.stdout.len()? > 0 {
            (run, how) = (again, as_on_a_judge);
        }
    }
    if run.outgrew_our_heap() {
        how.heap = HeapSize::Ample;
        run = attempt(helpers, solution, case, limits, how)?;
    }
    let was_kept_waiting = run.interaction.as_ref().is_some_and(|other| other.was_slow);
    if !run.was_cut_short() && (was_kept_waiting || run.may_have_been_slowed()) {
        how = Attempt {
            exclusivity: Exclusivity::Alone,
            patience: if was_kept_waiting { PATIENCE } else { 1 },
            ..how
        };
        let kills = kills_for_memory();
        run = attempt(helpers, solution, case, limits, how)?;
        // A program may kill itself, so a second `SIGKILL` is the machine's only where the kernel owns to it.
        if run.outcome.usage.is_disturbed() && !run.was_cut_short() && kills != kills_for_memory() {
            return Err(Error::Machine(message::killed_from_outside()));
        }
    }
    Ok(run)
}

/// Runs a solution once, with its input on standard input alone.
pub fn run_as_on_a_judge<'a>(
    helpers: &Helpers,
    solution: &'a Prepared,
    case: &Case,
    limits: RunLimits,
) -> Result<Run<'a>> {
    let how = Attempt {
        exclusivity: Exclusivity::Shared,
        heap: HeapSize::Ample,
        patience: 1,
        copies_input: false,
    };
    attempt(helpers, solution, case, limits, how)
}

/// Runs a solution with the problem's interactor, if it has one, and returns what they say unless it passes.
pub fn transcribe(
    helpers: &Helpers,
    solution: &Prepared,
    case: &Case,
    limits: RunLimits,
) -> Result<Option<Vec<TranscriptLine>>> {
    let Some(interactor) = &helpers.problem.interactor else {
        return Ok(None);
    };
    let invocation = invocation(solution, case, limits, HeapSize::Ample);
    let mut call = CheckerCall::new(helpers, interactor, case, None)?;
    call.invocation.limits.wall = invocation.limits.wall * 2;
    let (session, rules) = (helpers.session, &helpers.problem.rules);
    let listen = || {
        session.sandbox.transcribe(
            &invocation,
            &call.invocation,
            End::Exit(rules.protocol.accept),
        )
    };
    session
        .cache
        .get_or_make(
            &(
                "conversation",
                rules,
                solution.key,
                helpers.get(interactor)?.key,
                case.key(),
            ),
            listen,
        )
        .map(Some)
}

fn invocation(solution: &Prepared, case: &Case, limits: RunLimits, heap: HeapSize) -> Invocation {
    let invocation =
        solution
            .program
            .invocation(&case.setup.arguments, &case.input, limits.enforced, heap);
    Invocation {
        files: [&solution.data[..], &case.setup.files].concat(),
        ..invocation
    }
}

fn attempt<'a>(
    helpers: &Helpers,
    solution: &'a Prepared,
    case: &Case,
    limits: RunLimits,
    how: Attempt,
) -> Result<Run<'a>> {
    let (problem, sandbox) = (helpers.problem, helpers.session.sandbox);
    let mut invocation = invocation(solution, case, limits, how.heap);
    let Some(interactor) = &problem.interactor else {
        if how.copies_input && invocation.files.is_empty() {
            solution.program.local_files.provide(&mut invocation);
        }
        return Ok(Run {
            solution,
            limits,
            outcome: sandbox.run(&invocation, how.exclusivity)?,
            interaction: None,
        });
    };

    let mut call = CheckerCall::new(helpers, interactor, case, None)?;
    invocation.limits.wall *= how.patience;
    call.invocation.limits.wall = invocation.limits.wall * 40 + Duration::from_secs(10);
    let accepts = End::Exit(problem.rules.protocol.accept);
    let talk = sandbox.converse(&invocation, &call.invocation, accepts, how.exclusivity)?;
    // The solver's own clock stops while it waits for a core, but not while the interactor does.
    let was_slow = talk.solver.breach == Some(Breach::Wall)
        && talk.interactor.cpu + talk.interactor.delayed > talk.solver.wall / 2;
    let outcome = |usage| Outcome {
        usage,
        stdout: Blob::default(),
    };
    let interaction = Interaction {
        call,
        outcome: outcome(talk.interactor),
        ended_first: talk.interactor_first,
        was_slow,
    };
    Ok(Run {
        solution,
        limits,
        outcome: outcome(talk.solver),
        interaction: Some(interaction),
    })
}

impl Run<'_> {
    /// Returns whether it was we who stopped the solution, because the interactor had ended.
    pub fn was_cut_short(&self) -> bool {
        self.interaction
            .as_ref()
            .is_some_and(|other| other.ended_first)
    }

    /// Returns whether it printed nothing, and may have written to a file because it found our copy of the input.
    fn may_have_answered_in_a_file(&self) -> Result<bool> {
        let switches =
            self.interaction.is_none() && self.solution.program.local_files.reads_and_writes();
        Ok(switches && self.outcome.usage.succeeded() && self.outcome.stdout.len()? == 0)
    }

    /// Returns whether its runtime ran out of the heap that we gave it while it was within its limit.
    fn outgrew_our_heap(&self) -> bool {
        let (usage, program) = (&self.outcome.usage, &self.solution.program);
        usage.breach.is_none()
            && !usage.stderr.is_empty()
            && program.has_sized_heap()
            && crash::ran_out_of_memory(program, &usage.stderr_text())
    }

    /// Returns whether the machine disturbed it, or it ended just over its time limit, as it may
    /// when other runs slow a core's caches down.
    fn may_have_been_slowed(&self) -> bool {
        let usage = &self.outcome.usage;
        usage.is_disturbed() || (usage.breach.is_none() && usage.cpu > self.limits.judged.time)
    }
}
