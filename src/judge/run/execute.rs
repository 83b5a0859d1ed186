//! Runs a solution on a test, and gives the facts without judging them.

use std::time::Duration;

use super::limits::{OVERTIME, RunLimits};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::compare::checker_call::CheckerCall;
use crate::judge::diagnosis::crash;
use crate::judge::programs::prepare::Prepared;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::message;
use crate::program::HeapSize;
use crate::sandbox::{
    Breach, End, Exclusivity, Invocation, Outcome, TranscriptLine, kills_for_memory,
};

/// After a slow interactor has used up a solution's wall time, the rerun gets this many times that.
const SLOW_INTERACTOR_FACTOR: u32 = 4;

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

/// What may differ between a run and its rerun.
#[derive(Clone, Copy)]
struct Conditions {
    exclusivity: Exclusivity,
    heap: HeapSize,
    /// The multiple of its wall limit that the solution gets.
    wall_factor: u32,
    /// Whether the input is also put where the source opens a file, such as `input.txt`.
    copies_input: bool,
}

impl Conditions {
    const FIRST_RUN: Self = Self {
        exclusivity: Exclusivity::Shared,
        heap: HeapSize::WithinLimit,
        wall_factor: 1,
        copies_input: true,
    };
}

/// Runs a submission or a reference on a test. Only an interactor sees the test's answer.
///
/// If the grader or the machine may be why the run failed, it is repeated. Of three runs that are
/// just over the time limit, the quickest counts.
pub fn execute<'a>(
    programs: &ProblemPrograms,
    solution: &'a Prepared,
    case: &Case,
    limits: RunLimits,
) -> Result<Run<'a>> {
    let run_under = |conditions| run_once(programs, solution, case, limits, conditions);
    let mut conditions = Conditions::FIRST_RUN;
    let mut run = run_under(conditions)?;

    if run.may_have_answered_in_a_file()? {
        let without_copy = Conditions {
            copies_input: false,
            ..conditions
        };
        let rerun = run_under(without_copy)?;
        if rerun.outcome.stdout.len()? > 0 {
            run = rerun;
            conditions = without_copy;
        }
    }

    if run.needs_larger_heap() {
        conditions.heap = HeapSize::Ample;
        run = run_under(conditions)?;
    }

    let was_kept_waiting = run
        .interaction
        .as_ref()
        .is_some_and(|interaction| interaction.was_slow);
    if !run.was_cut_short() && (was_kept_waiting || run.may_have_been_slowed()) {
        conditions.exclusivity = Exclusivity::Alone;
        if was_kept_waiting {
            conditions.wall_factor = SLOW_INTERACTOR_FACTOR;
        }
        let kills_before = kills_for_memory();
        let first_run = std::mem::replace(&mut run, run_under(conditions)?);
        // A program may kill itself. So a second `SIGKILL` is blamed on the machine only if the
        // kernel has counted a kill for want of memory meanwhile.
        if run.outcome.usage.is_disturbed()
            && !run.was_cut_short()
            && kills_before != kills_for_memory()
        {
            return Err(Error::Machine(message::killed_from_outside()));
        }

        if run.exceeds_time() && (first_run.is_close_timeout() || run.is_close_timeout()) {
            let last_run = run_under(conditions)?;
            if !last_run.outcome.usage.is_disturbed() {
                run = run.or_quicker(last_run);
            }
        }
        if first_run.is_close_timeout() && run.exceeds_time() {
            run = run.or_quicker(first_run);
        }
    }
    Ok(run)
}

/// Runs a solution once as an online judge would, with its input on standard input alone.
pub fn execute_without_input_file<'a>(
    programs: &ProblemPrograms,
    solution: &'a Prepared,
    case: &Case,
    limits: RunLimits,
) -> Result<Run<'a>> {
    let conditions = Conditions {
        heap: HeapSize::Ample,
        copies_input: false,
        ..Conditions::FIRST_RUN
    };
    run_once(programs, solution, case, limits, conditions)
}

/// Runs a solution with the problem's interactor, and returns what the two say to each other. That
/// is empty if the solution passes, or if there is no interactor.
pub fn transcribe(
    programs: &ProblemPrograms,
    solution: &Prepared,
    case: &Case,
    limits: RunLimits,
) -> Result<Vec<TranscriptLine>> {
    let Some(interactor) = &programs.problem.interactor else {
        return Ok(Vec::new());
    };
    let session = programs.session;
    let rules = &programs.problem.rules;
    let invocation = invocation(solution, case, limits, HeapSize::Ample);
    let mut call = CheckerCall::new(programs, interactor, case, None)?;
    call.invocation.limits.wall = invocation.limits.wall * 2;

    let key = (
        "conversation",
        rules,
        solution.key,
        programs.helper(interactor)?.key,
        case.key(),
    );
    session.cache.get_or_make(&key, || {
        let acceptance = End::Exit(rules.protocol.accept);
        session
            .sandbox
            .transcribe(&invocation, &call.invocation, acceptance)
    })
}

fn invocation(solution: &Prepared, case: &Case, limits: RunLimits, heap: HeapSize) -> Invocation {
    let mut invocation =
        solution
            .program
            .invocation(&case.setup.arguments, &case.input, limits.enforced, heap);
    invocation.files = [&solution.data[..], &case.setup.files].concat();
    invocation
}

fn run_once<'a>(
    programs: &ProblemPrograms,
    solution: &'a Prepared,
    case: &Case,
    limits: RunLimits,
    conditions: Conditions,
) -> Result<Run<'a>> {
    let problem = programs.problem;
    let sandbox = programs.session.sandbox;
    let mut invocation = invocation(solution, case, limits, conditions.heap);
    if let Some(binding) = &solution.binding {
        invocation.stdin = binding.input_for(&case.input)?;
        invocation.command.environment.push(binding.environment());
    }
    let Some(interactor) = &problem.interactor else {
        if conditions.copies_input && invocation.files.is_empty() {
            solution.program.local_files.provide(&mut invocation);
        }
        let outcome = sandbox.run(&invocation, conditions.exclusivity)?;
        return Ok(Run {
            solution,
            limits,
            outcome,
            interaction: None,
        });
    };

    let mut call = CheckerCall::new(programs, interactor, case, None)?;
    invocation.limits.wall *= conditions.wall_factor;
    // The interactor must outlast the solution, even on a busy machine.
    call.invocation.limits.wall = invocation.limits.wall * 40 + Duration::from_secs(10);
    let acceptance = End::Exit(problem.rules.protocol.accept);
    let conversation = sandbox.converse(
        &invocation,
        &call.invocation,
        acceptance,
        conditions.exclusivity,
    )?;

    // The solution's clock stops while it waits for a core, but not while the interactor does.
    let interactor_time = conversation.interactor.cpu + conversation.interactor.delayed;
    let was_slow = conversation.solver.breach == Some(Breach::Wall)
        && interactor_time > conversation.solver.wall / 2;
    let without_output = |usage| Outcome {
        usage,
        stdout: Blob::default(),
    };
    let interaction = Interaction {
        call,
        outcome: without_output(conversation.interactor),
        ended_first: conversation.interactor_first,
        was_slow,
    };
    Ok(Run {
        solution,
        limits,
        outcome: without_output(conversation.solver),
        interaction: Some(interaction),
    })
}

impl Run<'_> {
    /// Returns whether the grader stopped the solution because the interactor had ended.
    pub fn was_cut_short(&self) -> bool {
        self.interaction
            .as_ref()
            .is_some_and(|interaction| interaction.ended_first)
    }

    /// Returns whether it printed nothing, perhaps because it writes to a file whenever it finds
    /// its input in one.
    fn may_have_answered_in_a_file(&self) -> Result<bool> {
        let uses_files =
            self.interaction.is_none() && self.solution.program.local_files.reads_and_writes();
        Ok(uses_files && self.outcome.usage.succeeded() && self.outcome.stdout.len()? == 0)
    }

    /// Returns whether it ran out of the heap that its runtime was given, within its memory limit.
    fn needs_larger_heap(&self) -> bool {
        let usage = &self.outcome.usage;
        let program = &self.solution.program;
        usage.breach.is_none()
            && !usage.stderr.is_empty()
            && program.has_sized_heap()
            && crash::ran_out_of_memory(program, &usage.stderr_text())
    }

    /// Returns whether the machine disturbed it, or it ended just over its time limit. Other runs
    /// can cause that, since they share the processor's caches.
    fn may_have_been_slowed(&self) -> bool {
        self.outcome.usage.is_disturbed()
            || (self.outcome.usage.breach.is_none() && self.exceeds_time())
    }

    fn exceeds_time(&self) -> bool {
        self.outcome.usage.cpu > self.limits.judged.time
    }

    /// Returns whether it ended by itself, and only just over its time limit.
    fn is_close_timeout(&self) -> bool {
        let usage = &self.outcome.usage;
        let is_close = usage.cpu < self.limits.judged.time.mul_f64(OVERTIME);
        usage.breach.is_none() && self.exceeds_time() && is_close
    }

    fn or_quicker(self, other: Self) -> Self {
        if other.outcome.usage.cpu < self.outcome.usage.cpu {
            other
        } else {
            self
        }
    }
}
