//! Reads from what a runtime or a compiler printed why a program failed, and where.

use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use crate::course::Languages;
use crate::course::language::{Family, Language};
use crate::message::Message;
use crate::program::Program;
use crate::sandbox::End;
use crate::text::names;
use crate::threads::memo::Memo;
use crate::{message, text};

/// The signs of too little memory from a program in no known language.
const OUT_OF_MEMORY: [&str; 3] = ["std::bad_alloc", "memory allocation of", "MemoryError"];
/// How a shell says that it cannot read its script, or cannot do what a line of it asks.
const SHELL_GAVE_UP: &str = concat!(
    r"/\S+: (?:line )?\d+: (?:[Ss]yntax error|arithmetic |Illegal number|Bad substitution|cannot open |",
    r".*: (?:unbound variable|parameter not set|bad substitution|(?:command )?not found|syntax error))",
);
/// How a shell says that a condition made no sense. It takes the condition for false, and goes on.
const SHELL_MISREAD: &str = r"/\S+: (?:line )?\d+: (?:\[|test): ";

pub fn compiled(pattern: &str) -> Option<Arc<Regex>> {
    static PATTERNS: LazyLock<Memo<String, Option<Arc<Regex>>>> = LazyLock::new(Memo::default);
    PATTERNS.get(pattern.to_owned(), || {
        Regex::new(pattern).ok().map(Arc::new)
    })
}

/// Returns the exception or the message with which the runtime ended a program, if it printed one.
pub fn exception(stderr: &str, language: Option<&Language>) -> Option<String> {
    language?
        .crash
        .iter()
        .filter_map(|pattern| compiled(pattern))
        .find_map(|pattern| {
            let groups = pattern.captures_iter(stderr).last()?;
            let parts: Vec<_> = groups
                .iter()
                .skip(1)
                .flatten()
                .map(|part| part.as_str().trim())
                .collect();
            Some(text::clip(
                &if parts.is_empty() {
                    groups[0].to_owned()
                } else {
                    parts.join(": ")
                },
                1,
                200,
            ))
        })
}

/// Returns whether the runtime reported an exception that nothing caught. A script may be in any language.
pub fn threw(program: &Program, stderr: &str, languages: &Languages) -> bool {
    let matches = |pattern: &str| {
        !stderr.is_empty() && compiled(pattern).is_some_and(|pattern| pattern.is_match(stderr))
    };
    let in_language =
        |language: &Arc<Language>| language.uncaught.iter().any(|pattern| matches(pattern));
    match &program.language {
        Some(language) => in_language(language),
        None => matches(SHELL_GAVE_UP) || languages.all().iter().any(in_language),
    }
}

/// Returns whether a shell script went on past a condition that it could not evaluate.
pub fn misread_a_condition(stderr: &str) -> bool {
    !stderr.is_empty() && compiled(SHELL_MISREAD).is_some_and(|pattern| pattern.is_match(stderr))
}

/// Returns whether the runtime said that it was out of memory.
pub fn ran_out_of_memory(program: &Program, stderr: &str) -> bool {
    match &program.language {
        Some(language) => language
            .out_of_memory
            .iter()
            .any(|sign| says(stderr, sign, &program.text)),
        None => OUT_OF_MEMORY
            .iter()
            .any(|sign| says(stderr, sign, &program.text)),
    }
}

/// Returns whether `sign` is in the messages, other than where they quote the `source`: in one of its
/// lines, or as part of one of its strings.
fn says(messages: &str, sign: &str, source: &str) -> bool {
    let is_in_a_string = || {
        let mut lines = source
            .lines()
            .flat_map(|line| line.match_indices(sign).map(move |(at, _)| &line[..at]));
        lines.any(|before| {
            ['"', '\'']
                .iter()
                .any(|quote| before.matches(*quote).count() % 2 == 1)
        })
    };
    let mut lines = messages
        .lines()
        .map(str::trim)
        .filter(|line| line.contains(sign));
    lines.any(|line| {
        line == sign || (!source.contains(line) && (line.starts_with(sign) || !is_in_a_string()))
    })
}

/// Returns what an exit code or a signal means.
pub fn meaning(end: End) -> Message {
    match end {
        End::NotStarted(errno) => message::cannot_execute(std::io::Error::from_raw_os_error(errno)),
        End::Exit(code) => message::exit_code(code),
        End::Signal(libc::SIGSEGV) => message::segmentation_fault(),
        End::Signal(libc::SIGBUS) => message::bus_error(),
        End::Signal(libc::SIGFPE) => message::arithmetic_error(),
        End::Signal(libc::SIGABRT) => message::aborted(),
        End::Signal(libc::SIGILL | libc::SIGTRAP) => message::illegal_instruction(),
        End::Signal(signal) => message::ended_by_signal(
            signal,
            signal_hook::low_level::signal_name(signal).unwrap_or("?"),
        ),
    }
}

/// Returns the line of a compiler's messages that best stands for them all.
pub fn first_error(messages: &str) -> String {
    let mut lines = messages
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let error = lines
        .clone()
        .find(|line| line.contains("error") || line.contains("Error"));
    text::clip(error.or_else(|| lines.next()).unwrap_or(""), 1, 200)
}

/// Returns the line of the file called `name` that a compiler's or a runtime's messages point at.
pub fn line(messages: &str, name: &str, language: Option<&Language>) -> Option<u32> {
    let name = names::file_name(name);
    let numbers_in = |text: &str| {
        let places = text
            .match_indices(name)
            .filter(|(at, _)| !text[..*at].ends_with(char::is_alphanumeric));
        let rests = places.map(|(at, _)| &text[at + name.len()..]);
        let rests = rests.filter_map(|rest| {
            [":line ", ":", "\", line ", "("]
                .iter()
                .find_map(|mark| rest.strip_prefix(mark))
        });
        rests
            .filter_map(|rest| {
                rest.split(|c: char| !c.is_ascii_digit())
                    .next()?
                    .parse()
                    .ok()
            })
            .collect::<Vec<u32>>()
    };
    // Python prints the innermost call last.
    if language.is_some_and(|language| language.family == Family::Python) {
        return numbers_in(messages).pop();
    }
    let errors = messages.lines().filter(|line| line.contains("error:"));
    errors
        .chain([messages])
        .find_map(|text| numbers_in(text).first().copied())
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
        assert_eq!(says(messages, "MemoryError", source), expected, "{source}");
    }
}
