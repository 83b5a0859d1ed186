//! The hard `ulimit`s that the grader was started under and cannot raise.
//!
//! Programs inherit them, so a correct program can fail under a low one. That is the machine's
//! fault, and the rules here say which failures a `ulimit` may have caused.

use rustix::process::{Resource, Rlimit, geteuid, getrlimit, setrlimit};
use serde::Serialize;

use super::invocation::{End, Limits, MAX_OPEN_FILES, MAX_TASKS, Usage};
use crate::message;
use crate::message::Message;
use crate::text::units::{GIB, KIB};

/// The hard limits that are finite and low enough to matter.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ulimits(Vec<Ulimit>);

#[derive(Clone, Copy, Debug, Serialize)]
struct Ulimit {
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

const RESOURCES: [(Kind, Resource); 7] = [
    (Kind::Stack, Resource::Stack),
    (Kind::AddressSpace, Resource::As),
    (Kind::Data, Resource::Data),
    (Kind::Processes, Resource::Nproc),
    (Kind::FileSize, Resource::Fsize),
    (Kind::CpuTime, Resource::Cpu),
    (Kind::OpenFiles, Resource::Nofile),
];

/// What a language's runtime showed of its failure, besides its exit code or signal.
#[derive(Clone, Copy, Default)]
pub struct Symptoms {
    pub out_of_memory: bool,
    /// Whether it checks its own depth against the stack's size, and so overflows without a signal.
    pub guards_stack: bool,
}

impl Ulimits {
    /// Raises each soft limit to its hard one, and returns the limits that can still matter.
    pub fn raise() -> Self {
        let mut ulimits = Vec::new();
        for (kind, resource) in RESOURCES {
            let old = getrlimit(resource);
            let current = raised_soft_limit(kind, old);
            let _ = setrlimit(resource, Rlimit { current, ..old });

            if let Some(value) = old.maximum {
                ulimits.push(Ulimit { kind, value });
            }
        }
        ulimits.retain(Ulimit::matters);
        Self(ulimits)
    }

    /// Lists the shell commands that would set these limits, if there are any.
    pub fn commands(&self) -> Option<String> {
        list_commands(self.0.iter())
    }

    /// Adds the limits, if there are any, to a message about a failure of the machine.
    pub fn explaining(&self, why: Message) -> Message {
        match self.commands() {
            Some(commands) => message::under_ceilings(why, commands),
            None => why,
        }
    }

    /// Lists the limits that may be why a run under `limits` failed, if there are any.
    pub fn behind(&self, usage: &Usage, limits: &Limits, symptoms: Symptoms) -> Option<String> {
        let suspects = self
            .0
            .iter()
            .filter(|ulimit| ulimit.may_explain(usage, limits, symptoms));
        list_commands(suspects)
    }
}

fn raised_soft_limit(kind: Kind, old: Rlimit) -> Option<u64> {
    /// macOS refuses an unlimited number of open files.
    const OPEN_FILES_IF_UNLIMITED: u64 = 10_240;
    const ENOUGH_OPEN_FILES: u64 = 1 << 20;

    match kind {
        // Each run gets a stack of its own size.
        Kind::Stack => old.current,
        // Large tests and outputs are held as open files.
        Kind::OpenFiles => {
            let hard_limit = old.maximum.unwrap_or(OPEN_FILES_IF_UNLIMITED);
            Some(hard_limit.min(ENOUGH_OPEN_FILES))
        }
        _ => old.maximum,
    }
}

impl Ulimit {
    fn matters(&self) -> bool {
        match self.kind {
            // On macOS the system fixes it, and C and C++ get their stack from the linker.
            Kind::Stack => cfg!(target_os = "linux"),
            Kind::Processes => self.value < MAX_TASKS as u64 && !geteuid().is_root(),
            Kind::OpenFiles => self.value < MAX_OPEN_FILES,
            _ => true,
        }
    }

    fn may_explain(&self, usage: &Usage, limits: &Limits, symptoms: Symptoms) -> bool {
        match self.kind {
            Kind::Stack => {
                let crashed = matches!(
                    usage.end,
                    End::Signal(libc::SIGSEGV | libc::SIGBUS | libc::SIGABRT)
                );
                self.value < limits.stack && (symptoms.guards_stack || crashed)
            }
            // Runtimes reserve far more than they touch.
            Kind::AddressSpace | Kind::Data => {
                symptoms.out_of_memory || self.value < limits.memory + limits.stack + GIB
            }
            Kind::Processes | Kind::OpenFiles => true,
            Kind::FileSize => self.value <= limits.output,
            Kind::CpuTime => {
                let was_killed = matches!(usage.end, End::Signal(libc::SIGKILL | libc::SIGXCPU));
                was_killed && usage.cpu.as_secs() + 1 >= self.value
            }
        }
    }

    fn command(&self) -> String {
        let value = self.value;
        match self.kind {
            Kind::Stack => format!("`ulimit -s {}`", value / KIB),
            Kind::AddressSpace => format!("`ulimit -v {}`", value / KIB),
            Kind::Data => format!("`ulimit -d {}`", value / KIB),
            Kind::Processes => format!("`ulimit -u {value}`"),
            Kind::FileSize => format!("`ulimit -f {}`", value / KIB),
            Kind::CpuTime => format!("`ulimit -t {value}`"),
            Kind::OpenFiles => format!("`ulimit -n {value}`"),
        }
    }
}

fn list_commands<'a>(ulimits: impl Iterator<Item = &'a Ulimit>) -> Option<String> {
    let commands: Vec<_> = ulimits.map(Ulimit::command).collect();
    (!commands.is_empty()).then(|| commands.join(", "))
}

/// Returns how many processes the kernel's out-of-memory killer has killed, if the system tells.
pub fn kills_for_memory() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    let count = counters
        .lines()
        .find_map(|line| line.strip_prefix("oom_kill "))?;
    count.parse().ok()
}
