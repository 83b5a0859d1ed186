//! Fills in the placeholders of a language's commands.

use crate::sandbox::{Command, Limits};
use crate::text::units::{KIB, MIB};

const HEAP: &str = "{heap_mib}";
const USABLE_STACK: &str = "{usable_stack_kib}";

/// Room for a runtime itself, besides its heap.
const RUNTIME_OVERHEAD_MIB: u64 = 48;
const MIN_HEAP_MIB: u64 = 16;
const MAX_SEMI_SPACE_MIB: u64 = 16;
const MAX_STACK_MIB: u64 = 1024;

/// How large a heap a runtime is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HeapSize {
    /// A full heap and the runtime around it fit the limit, so garbage alone never exceeds it.
    WithinLimit,
    /// One object may be as large as the limit, so only the measured memory decides.
    Ample,
}

/// Replaces each placeholder in `words`. One that is a whole word may become several words.
pub fn expand(words: &[String], values: &[(&str, Vec<String>)]) -> Vec<String> {
    let mut expanded = Vec::new();
    for word in words {
        if let Some((_, value)) = values.iter().find(|(placeholder, _)| placeholder == word) {
            expanded.extend_from_slice(value);
            continue;
        }

        let mut word = word.clone();
        for (placeholder, value) in values {
            word = word.replace(placeholder, &value.join(" "));
        }
        expanded.push(word);
    }
    expanded
}

/// Fills in the placeholders that tell a runtime its limits.
pub fn with_limits(command: &Command, limits: &Limits, heap: HeapSize) -> Command {
    let values = limit_values(limits, heap);
    let fill = |text: &mut String| {
        if text.contains('{') {
            for (placeholder, value) in values {
                *text = text.replace(placeholder, &value.to_string());
            }
        }
    };

    let mut command = command.clone();
    for argument in &mut command.arguments {
        fill(argument);
    }
    for (_, value) in &mut command.environment {
        fill(value);
    }
    command
}

fn limit_values(limits: &Limits, heap: HeapSize) -> [(&'static str, u64); 6] {
    let memory = (limits.memory / MIB).max(MIN_HEAP_MIB);
    let heap_within_limit = memory
        .saturating_sub(RUNTIME_OVERHEAD_MIB)
        .max(MIN_HEAP_MIB);
    let nursery = heap_within_limit / 6;
    let heap = match heap {
        HeapSize::WithinLimit => heap_within_limit,
        HeapSize::Ample => memory + nursery,
    };
    let stack = (limits.stack / MIB).clamp(1, MAX_STACK_MIB);

    [
        ("{memory_mib}", memory),
        (HEAP, heap),
        ("{nursery_mib}", nursery),
        (
            "{semi_space_mib}",
            (nursery / 2).clamp(1, MAX_SEMI_SPACE_MIB),
        ),
        ("{stack_mib}", stack),
        (USABLE_STACK, usable_stack(stack * MIB) / KIB),
    ]
}

/// Returns whether the command sets the size of its runtime's heap.
pub fn sizes_heap(command: &Command) -> bool {
    command
        .arguments
        .iter()
        .any(|argument| argument.contains(HEAP))
}

/// Returns whether the command tells its runtime how much stack it has.
pub fn tells_stack(command: &Command) -> bool {
    command
        .arguments
        .iter()
        .any(|argument| argument.contains(USABLE_STACK))
}

/// Returns the stack size to tell a runtime. It is a little less than the real one, so that the
/// runtime notices an overflow before the system does.
fn usable_stack(wanted: u64) -> u64 {
    let hard_limit = rustix::process::getrlimit(rustix::process::Resource::Stack).maximum;
    let real_size = wanted.min(hard_limit.unwrap_or(u64::MAX));
    real_size / 8 * 7
}
