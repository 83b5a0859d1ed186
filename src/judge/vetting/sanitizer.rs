//! Runs a solution that is built with sanitizers, and reads what they found.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::course::Source;
use crate::error::Result;
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::run::execute::run;
use crate::message::Message;
use crate::text::names;
use crate::{message, text};

/// What went wrong in a run: what it is, and the line of the source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Defect {
    pub why: Message,
    pub line: Option<u32>,
    pub kind: DefectKind,
    /// Where it is, which may be in a library's header.
    pub place: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DefectKind {
    Overflow,
    /// It is any other undefined behaviour.
    Undefined,
    /// The stack overflowed, which the sanitizers' own use of it may have caused.
    Stack,
    /// The program ended itself, as it does on an exception, and only the line is news.
    Abort,
}

impl Defect {
    pub fn located(&self) -> Message {
        self.line.map_or_else(
            || self.why.clone(),
            |line| message::at_line(&self.why, line),
        )
    }
}

/// Returns the defects of a solution on a test in order, or `None` if it cannot be checked here.
pub fn defects(helpers: &Helpers, source: &Source, case: &Case) -> Result<Option<Vec<Defect>>> {
    let Some(suspect) = helpers.sanitized(source)? else {
        return Ok(None);
    };
    let check = || {
        let run = run(helpers, &suspect, case, helpers.limits(&suspect))?;
        Ok(in_messages(
            &suspect.messages(&run.outcome.usage),
            names::file_name(&suspect.name),
        ))
    };
    helpers
        .session
        .cache
        .get_or_make(
            &("defects", suspect.key, case.key(), &helpers.problem.rules),
            check,
        )
        .map(Some)
}

/// Returns the defects that the sanitizers' messages tell of, for the source file called `name`.
fn in_messages(messages: &str, name: &str) -> Vec<Defect> {
    static REPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?m)^\S.*: runtime error: (.*)|^\S+:\d+: .*: Assertion '(.*)' failed|ERROR: AddressSanitizer:? ([\w-]+)",
        )
        .expect("valid")
    });
    let line_in = |text: &str| {
        let rests = text
            .match_indices(name)
            .filter_map(|(at, _)| text[at + name.len()..].strip_prefix(':'));
        rests
            .filter_map(|rest| {
                rest.split(|c: char| !c.is_ascii_digit())
                    .next()?
                    .parse()
                    .ok()
            })
            .next()
    };
    let mut defects: Vec<Defect> = Vec::new();
    for report in REPORT.captures_iter(messages) {
        let whole = report.get(0).expect("a match");
        let (text, rest) = (
            |group| report.get(group).map(|part| part.as_str()),
            &messages[whole.start()..],
        );
        let (why, line) = match (text(1), text(2), text(3).unwrap_or_default()) {
            (Some(said), ..) => (
                message::printed(text::clip(said, 1, 200)),
                line_in(whole.as_str()),
            ),
            (_, Some(rule), _) => (message::broke_library_rule(rule), line_in(rest)),
            (.., "stack-overflow") => (message::stack_overflowed(), line_in(rest)),
            (.., kind) if kind.ends_with("flow") => (message::out_of_bounds(kind), line_in(rest)),
            (.., kind) if kind.contains("after") || kind.contains("attempting") => {
                (message::used_after_free(kind), line_in(rest))
            }
            (.., "ABRT") if line_in(rest).is_some() => (message::aborted(), line_in(rest)),
            // The sanitizer crashes by itself on some systems, and then no line of the source is near.
            (.., "SEGV") if line_in(rest).is_some() => {
                (message::out_of_bounds("SEGV"), line_in(rest))
            }
            _ => continue,
        };
        // One bad index is reported by two sanitizers.
        if line.is_none() || defects.iter().all(|known| known.line != line) {
            let kind = match text(3) {
                Some("stack-overflow") => DefectKind::Stack,
                Some("ABRT") => DefectKind::Abort,
                _ if text(1).is_some_and(|said| said.starts_with("signed integer overflow")) => {
                    DefectKind::Overflow
                }
                _ => DefectKind::Undefined,
            };
            let place = line.map_or_else(
                || {
                    whole
                        .as_str()
                        .split(": ")
                        .next()
                        .unwrap_or_default()
                        .to_owned()
                },
                |line| line.to_string(),
            );
            defects.push(Defect {
                why,
                line,
                kind,
                place,
            });
        }
    }
    defects
}

#[test]
fn each_report_gives_its_cause_and_the_first_line_of_the_source_in_it() {
    let messages = "a.cpp:7:12: runtime error: signed integer overflow: 2 * 2147483647 cannot be represented in type 'int'\n\
        a.cpp:9:3: runtime error: index 5 out of bounds for type 'int [5]'\n\
        ==1==ERROR: AddressSanitizer: global-buffer-overflow on address 0x1\n  #0 0x2 in main a.cpp:9\n\
        /usr/include/c++/12/bits/stl_deque.h:1445: T& front(): Assertion '!this->empty()' failed.\n\
        ==1==ERROR: AddressSanitizer: ABRT on unknown address\n  #0 in abort abort.c:79\n  #1 in f a.cpp:21\n  #2 in main a.cpp:30\n\
        ==1==ERROR: AddressSanitizer: SEGV on unknown address\n  #0 0x7f in ld.so";
    let said: Vec<_> = in_messages(messages, "a.cpp")
        .iter()
        .map(|it| it.located().cause_in(message::Locale::En))
        .collect();
    assert_eq!(said.len(), 3, "{said:?}");
    for (said, parts) in said.iter().zip([
        ["overflow: 2 *", "7"],
        ["index 5 out", "9"],
        ["!this->empty()", "21"],
    ]) {
        assert!(parts.iter().all(|part| said.contains(part)), "{said}");
    }
}
