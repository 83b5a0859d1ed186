//! Fills in the placeholders of a language's commands.

use crate::sandbox::{Command, Limits};
use crate::text::units::{KIB, MIB};

const HEAP: &str = "{heap_mib}";
const USABLE_STACK: &str = "{usable_stack_kib}";

/// How large a heap a runtime is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HeapSize {
    /// A full heap and the runtime around it fit the limit, so garbage alone is never too much.
    WithinLimit,
    /// One object may be as large as the limit, so only what is measured decides.
    Ample,
}

/// Returns `words` with each placeholder replaced. One that is a whole word may give several.
pub fn expand(words: &[String], values: &[(&str, Vec<String>)]) -> Vec<String> {
    let expand = |word: &String| match values.iter().find(|(name, _)| name == word) {
        Some((_, whole)) => whole.clone(),
        None => vec![values.iter().fold(word.clone(), |word, (name, value)| {
            word.replace(name, &value.join(" "))
        })],
    };
    words.iter().flat_map(expand).collect()
}

/// Returns the command with what tells a runtime its limits filled in.
pub fn with_limits(command: &Command, limits: &Limits, heap: HeapSize) -> Command {
    let memory = limits.memory / MIB;
    let fitting = memory.saturating_sub(48).max(16);
    let stack = (limits.stack / MIB).clamp(1, 1024);
    let values = [
        ("{memory_mib}", memory.max(16)),
        (
            HEAP,
            if heap == HeapSize::Ample {
                memory.max(16) + fitting / 6
            } else {
                fitting
            },
        ),
        ("{nursery_mib}", fitting / 6),
        ("{semi_space_mib}", (fitting / 12).clamp(1, 16)),
        ("{stack_mib}", stack),
        (USABLE_STACK, usable_stack(stack * MIB) / KIB),
    ];
    let mut command = command.clone();
    let texts = command
        .arguments
        .iter_mut()
        .chain(command.environment.iter_mut().map(|(_, value)| value));
    for text in texts.filter(|text| text.contains('{')) {
        for (name, value) in values {
            *text = text.replace(name, &value.to_string());
        }
    }
    command
}

/// Returns whether it is we who size the heap of what the command runs.
pub fn sizes_heap(command: &Command) -> bool {
    command
        .arguments
        .iter()
        .any(|argument| argument.contains(HEAP))
}

/// Returns whether what the command runs is told how much stack it has.
pub fn tells_stack(command: &Command) -> bool {
    command
        .arguments
        .iter()
        .any(|argument| argument.contains(USABLE_STACK))
}

/// Returns what a runtime may believe that it has, with room to notice an overflow before the system does.
fn usable_stack(wanted: u64) -> u64 {
    let ceiling = rustix::process::getrlimit(rustix::process::Resource::Stack).maximum;
    ceiling.map_or(wanted, |ceiling| ceiling.min(wanted)) / 8 * 7
}
