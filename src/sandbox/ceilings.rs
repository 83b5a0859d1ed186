//! The `ulimit`s that the grader was started under and cannot lift.
//!
//! Programs inherit them, so under a low one a right program can fail. Such a failure is the
//! machine's, and these rules say which failures may be such.

use rustix::process::{Resource, Rlimit, geteuid, getrlimit, setrlimit};
use serde::Serialize;

use super::invocation::{End, Limits, MOST_TASKS, OPEN_FILES, Usage};
use crate::message;
use crate::message::Message;
use crate::text::units::{GIB, KIB};

/// The hard limits that are finite and low enough to matter.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ceilings(Vec<Ceiling>);

#[derive(Clone, Copy, Debug, Serialize)]
struct Ceiling {
    kind: Kind,
    value: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum Kind {
    Stack,
    AddressSpace,
    Data,
    Processes,
    FileSize,
    CpuTime,
    OpenFiles,
}

/// What a runtime showed of its failure, beyond the way that it ended.
#[derive(Clone, Copy, Default)]
pub struct Symptoms {
    pub out_of_memory: bool,
    /// Whether it checks its own depth against the stack's size, and so overflows without a signal.
    pub guards_stack: bool,
}

impl Ceilings {
    /// Raises each soft limit to its hard one, and returns what still binds.
    pub fn lift() -> Self {
        let kinds = [
            (Kind::Stack, Resource::Stack),
            (Kind::AddressSpace, Resource::As),
            (Kind::Data, Resource::Data),
            (Kind::Processes, Resource::Nproc),
            (Kind::FileSize, Resource::Fsize),
            (Kind::CpuTime, Resource::Cpu),
            (Kind::OpenFiles, Resource::Nofile),
        ];
        let lift = |(kind, resource)| {
            let maximum = getrlimit(resource).maximum;
            let current = match kind {
                // Each run gets a stack of its own size.
                Kind::Stack => getrlimit(resource).current,
                // Large tests and outputs are held as open files, but macOS refuses to be unlimited.
                Kind::OpenFiles => Some(maximum.unwrap_or(10_240).min(1 << 20)),
                _ => maximum,
            };
            let _ = setrlimit(resource, Rlimit { current, maximum });
            let matters = match kind {
                // The system fixes it on macOS, so there it is the limit that we promise.
                Kind::Stack => cfg!(target_os = "linux"),
                Kind::Processes => maximum? < MOST_TASKS as u64 && !geteuid().is_root(),
                Kind::OpenFiles => maximum? < OPEN_FILES,
                _ => true,
            };
            matters.then_some(Ceiling {
                kind,
                value: maximum?,
            })
        };
        Self(kinds.into_iter().filter_map(lift).collect())
    }

    /// Returns all of them as the commands that would set them, if there are any.
    pub fn commands(&self) -> Option<String> {
        join(self.0.iter())
    }

    /// Returns a failure of the machine with the ceilings named beside it, if there are any.
    pub fn explaining(&self, why: Message) -> Message {
        match self.commands() {
            Some(ceilings) => message::under_ceilings(why, ceilings),
            None => why,
        }
    }

    /// Returns those that may be why a run under `limits` failed, if any may.
    pub fn behind(&self, usage: &Usage, limits: &Limits, symptoms: Symptoms) -> Option<String> {
        let got =
            |signals: &[i32]| matches!(usage.end, End::Signal(signal) if signals.contains(&signal));
        join(
            self.0
                .iter()
                .filter(|&&Ceiling { kind, value }| match kind {
                    Kind::Stack => {
                        value < limits.stack
                            && (symptoms.guards_stack
                                || got(&[libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT]))
                    }
                    // Runtimes reserve far more than they touch.
                    Kind::AddressSpace | Kind::Data => {
                        symptoms.out_of_memory || value < limits.memory + limits.stack + GIB
                    }
                    Kind::Processes | Kind::OpenFiles => true,
                    Kind::FileSize => value <= limits.output,
                    Kind::CpuTime => {
                        got(&[libc::SIGKILL, libc::SIGXCPU]) && usage.cpu.as_secs() + 1 >= value
                    }
                }),
        )
    }
}

fn join<'a>(ceilings: impl Iterator<Item = &'a Ceiling>) -> Option<String> {
    let command = |&Ceiling { kind, value }: &Ceiling| match kind {
        Kind::Stack => format!("`ulimit -s {}`", value / KIB),
        Kind::AddressSpace => format!("`ulimit -v {}`", value / KIB),
        Kind::Data => format!("`ulimit -d {}`", value / KIB),
        Kind::Processes => format!("`ulimit -u {value}`"),
        Kind::FileSize => format!("`ulimit -f {}`", value / KIB),
        Kind::CpuTime => format!("`ulimit -t {value}`"),
        Kind::OpenFiles => format!("`ulimit -n {value}`"),
    };
    let commands: Vec<_> = ceilings.map(command).collect();
    (!commands.is_empty()).then(|| commands.join(", "))
}

/// Returns how many processes the kernel has killed for want of memory, where it tells.
pub fn kills_for_memory() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    counters
        .lines()
        .find_map(|line| line.strip_prefix("oom_kill "))?
        .parse()
        .ok()
}
