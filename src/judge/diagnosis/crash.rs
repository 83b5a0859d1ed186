//! Reads from the output of a runtime or a compiler why a program failed, and at which line.

use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use crate::course::Languages;
use crate::course::language::{Family, Language};
use crate::message::{self, Message};
use crate::program::Program;
use crate::sandbox::End;
use crate::text::{self, names};
use crate::threads::memo::Memo;

/// The signs of too little memory from a program in no known language.
const OUT_OF_MEMORY: [&str; 3] = ["std::bad_alloc", "memory allocation of", "MemoryError"];
/// How a shell says that it cannot parse its script, or cannot run a line of it.
const SHELL_ERROR: &str = concat!(
    r"/\S+: (?:line )?\d+: (?:[Ss]yntax error|arithmetic |Illegal number|Bad substitution|cannot open |",
    r".*: (?:unbound variable|parameter not set|bad substitution|(?:command )?not found|syntax error))",
);
/// How a shell says that a condition is malformed. It takes the condition for false, and goes on.
const SHELL_BAD_CONDITION: &str = r"/\S+: (?:line )?\d+: (?:\[|test): ";
/// What stands between a file's name and a line number, in C#, most languages, Python and MSVC.
const LINE_SEPARATORS: [&str; 4] = [":line ", ":", "\", line ", "("];

/// Returns a pattern as a regular expression, which is compiled once in a command.
pub fn regex(pattern: &str) -> Option<Arc<Regex>> {
    static COMPILED: LazyLock<Memo<String, Option<Arc<Regex>>>> = LazyLock::new(Memo::default);
    COMPILED.get(pattern.to_owned(), || {
        Regex::new(pattern).ok().map(Arc::new)
    })
}

fn matches(pattern: &str, stderr: &str) -> bool {
    !stderr.is_empty() && regex(pattern).is_some_and(|regex| regex.is_match(stderr))
}

/// Returns the exception or the message with which the runtime ended a program, if it printed one.
pub fn exception(stderr: &str, language: Option<&Language>) -> Option<String> {
    for pattern in language?.crash.iter().filter_map(|pattern| regex(pattern)) {
        let Some(found) = pattern.captures_iter(stderr).last() else {
            continue;
        };
        let groups: Vec<_> = found
            .iter()
            .skip(1)
            .flatten()
            .map(|group| group.as_str().trim())
            .collect();
        let exception = if groups.is_empty() {
            found[0].to_owned()
        } else {
            groups.join(": ")
        };
        return Some(text::clip(&exception, 1, 200));
    }
    None
}

/// Returns whether the runtime reported an uncaught exception.
pub fn threw(program: &Program, stderr: &str, languages: &Languages) -> bool {
    let threw_in = |language: &Arc<Language>| {
        language
            .uncaught
            .iter()
            .any(|pattern| matches(pattern, stderr))
    };
    match &program.language {
        Some(language) => threw_in(language),
        // A `#!` script may be in any language.
        None => matches(SHELL_ERROR, stderr) || languages.all().iter().any(threw_in),
    }
}

/// Returns whether a shell script went on past a condition that it could not evaluate.
pub fn had_bad_condition(stderr: &str) -> bool {
    matches(SHELL_BAD_CONDITION, stderr)
}

/// Returns whether the runtime said that it was out of memory.
pub fn ran_out_of_memory(program: &Program, stderr: &str) -> bool {
    let is_reported = |sign: &str| runtime_says(stderr, sign, &program.text);
    match &program.language {
        Some(language) => language.out_of_memory.iter().any(|sign| is_reported(sign)),
        None => OUT_OF_MEMORY.into_iter().any(is_reported),
    }
}

/// Returns whether the runtime itself printed `sign`. It does not count where a traceback quotes a
/// line of the `source`, or where it comes from a string in the source.
fn runtime_says(stderr: &str, sign: &str, source: &str) -> bool {
    for line in stderr.lines().map(str::trim) {
        if line == sign {
            return true;
        }
        if !line.contains(sign) || source.contains(line) {
            continue;
        }
        if line.starts_with(sign) || !is_in_a_string(sign, source) {
            return true;
        }
    }
    false
}

/// Returns whether `text` stands after an odd number of quotes on some line of the source.
fn is_in_a_string(text: &str, source: &str) -> bool {
    let opens_string = |before: &str| {
        ['"', '\'']
            .into_iter()
            .any(|quote| before.matches(quote).count() % 2 == 1)
    };
    source.lines().any(|line| {
        line.match_indices(text)
            .any(|(start, _)| opens_string(&line[..start]))
    })
}

/// Returns what an exit code or a signal means.
pub fn describe_end(end: End) -> Message {
    match end {
        End::NotStarted(errno) => message::cannot_execute(std::io::Error::from_raw_os_error(errno)),
        End::Exit(code) => message::exit_code(code),
        End::Signal(libc::SIGSEGV) => message::segmentation_fault(),
        End::Signal(libc::SIGBUS) => message::bus_error(),
        End::Signal(libc::SIGFPE) => message::arithmetic_error(),
        End::Signal(libc::SIGABRT) => message::aborted(),
        End::Signal(libc::SIGILL | libc::SIGTRAP) => message::illegal_instruction(),
        End::Signal(signal) => {
            let name = signal_hook::low_level::signal_name(signal).unwrap_or("?");
            message::ended_by_signal(signal, name)
        }
    }
}

/// Returns the first error in a compiler's output, or else its first line.
pub fn first_error(output: &str) -> String {
    let mut lines = output
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let error = lines
        .clone()
        .find(|line| line.contains("error") || line.contains("Error"));
    text::clip(error.or_else(|| lines.next()).unwrap_or(""), 1, 200)
}

/// Returns the line of the file at `path` that a compiler's or a runtime's output points at.
pub fn source_line(output: &str, path: &str, language: Option<&Language>) -> Option<u32> {
    let name = names::file_name(path);
    // Python prints the innermost call last.
    if language.is_some_and(|language| language.family == Family::Python) {
        return line_numbers(output, name).pop();
    }
    // An error's line is preferred to that of a warning before it.
    let errors = output.lines().filter(|line| line.contains("error:"));
    errors
        .chain([output])
        .find_map(|text| line_numbers(text, name).first().copied())
}

/// Returns each line number that follows the file's name in the text.
fn line_numbers(text: &str, file_name: &str) -> Vec<u32> {
    let mut numbers = Vec::new();
    for (start, _) in text.match_indices(file_name) {
        let is_end_of_longer_name = text[..start].ends_with(char::is_alphanumeric);
        let rest = &text[start + file_name.len()..];
        if !is_end_of_longer_name
            && let Some(rest) = LINE_SEPARATORS
                .iter()
                .find_map(|separator| rest.strip_prefix(separator))
            && let Some(number) = leading_number(rest)
        {
            numbers.push(number);
        }
    }
    numbers
}

pub fn leading_number(text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

#[test]
fn a_sign_counts_only_where_the_runtime_itself_gives_it() {
    for (source, messages, expected) in [
        ("a = [0] * n", "    a = [0] * n\nMemoryError", true),
        (
            "try: f()\nexcept MemoryError: raise",
            "    f()\nMemoryError",
            true,
        ),
        (
            "a = ones(n)",
            "numpy._ArrayMemoryError: Unable to allocate",
            true,
        ),
        (
            "a = 1 // 0  # MemoryError",
            "    a = 1 // 0  # MemoryError\nZeroDivisionError: by zero",
            false,
        ),
        (
            "raise ValueError('no MemoryError')",
            "ValueError: no MemoryError",
            false,
        ),
    ] {
        assert_eq!(
            runtime_says(messages, "MemoryError", source),
            expected,
            "{source}"
        );
    }
}
