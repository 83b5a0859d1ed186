//! Runs a solution that is built with sanitizers, and reads what they found.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde::{Deserialize, Serialize};

use super::crash::leading_number;
use crate::course::Source;
use crate::error::Result;
use crate::judge::case::Case;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::run::execute::execute;
use crate::message::{self, Message};
use crate::text::{self, names};

/// Matches the first line of a report by UBSan, by an assertion of the C++ library, or by ASan.
static REPORT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = concat!(
        r"(?m)^\S.*: runtime error: (?<undefined>.*)",
        r"|^\S+:\d+: .*: Assertion '(?<assertion>.*)' failed",
        r"|ERROR: AddressSanitizer:? (?<address>[\w-]+)",
    );
    Regex::new(pattern).expect("the pattern is valid")
});

/// One bug that a sanitizer reported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Defect {
    pub why: Message,
    /// The line of the solution's own source.
    pub line: Option<u32>,
    pub kind: DefectKind,
    /// That line, or else a place in a library's header. It tells one defect from another.
    pub place: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DefectKind {
    /// A signed integer overflowed.
    Overflow,
    /// It is any other undefined behaviour.
    Undefined,
    /// The stack overflowed, which the sanitizers' own use of it may have caused.
    Stack,
    /// The program aborted, as it does on an exception. The report adds only the line.
    Abort,
}

impl Defect {
    /// Returns whether it is the program's own undefined behaviour, so that its output proves nothing.
    pub fn may_change_output(&self) -> bool {
        matches!(self.kind, DefectKind::Overflow | DefectKind::Undefined)
    }

    /// Returns what it is, with its line.
    pub fn described(&self) -> Message {
        match self.line {
            Some(line) => message::at_line(&self.why, line),
            None => self.why.clone(),
        }
    }
}

/// Returns the defects of a solution on a test, in order. There are none if it cannot be built with
/// sanitizers here.
pub fn defects(programs: &ProblemPrograms, source: &Source, case: &Case) -> Result<Vec<Defect>> {
    let Some(sanitized) = programs.sanitized(source)? else {
        return Ok(Vec::new());
    };
    let key = (
        "defects",
        sanitized.key,
        case.key(),
        &programs.problem.rules,
    );
    programs.session.cache.get_or_make(&key, || {
        let run = execute(programs, &sanitized, case, programs.limits(&sanitized))?;
        let stderr = sanitized.stderr_of(&run.outcome.usage);
        Ok(parse_reports(&stderr, names::file_name(&sanitized.name)))
    })
}

/// Returns the defects in a run's standard error, for the source file of this name.
fn parse_reports(stderr: &str, file_name: &str) -> Vec<Defect> {
    let mut defects: Vec<Defect> = Vec::new();
    for report in REPORT.captures_iter(stderr) {
        let Some(defect) = parse_report(&report, stderr, file_name) else {
            continue;
        };
        // One bad index is reported by two sanitizers.
        let is_known =
            defect.line.is_some() && defects.iter().any(|known| known.line == defect.line);
        if !is_known {
            defects.push(defect);
        }
    }
    defects
}

fn parse_report(report: &Captures, stderr: &str, file_name: &str) -> Option<Defect> {
    let heading = report.get(0)?;
    // UBSan gives the line in its heading, and the others in the stack trace after it.
    let line = match report.name("undefined") {
        Some(_) => first_line_number(heading.as_str(), file_name),
        None => first_line_number(&stderr[heading.start()..], file_name),
    };
    let (kind, why) = if let Some(what) = report.name("undefined") {
        describe_undefined_behaviour(what.as_str())
    } else if let Some(assertion) = report.name("assertion") {
        (
            DefectKind::Undefined,
            message::broke_library_rule(assertion.as_str()),
        )
    } else {
        describe_address_error(&report["address"], line)?
    };
    let place = match line {
        Some(line) => line.to_string(),
        None => heading.as_str().split(": ").next()?.to_owned(),
    };
    Some(Defect {
        why,
        line,
        kind,
        place,
    })
}

fn describe_undefined_behaviour(what: &str) -> (DefectKind, Message) {
    let kind = if what.starts_with("signed integer overflow") {
        DefectKind::Overflow
    } else {
        DefectKind::Undefined
    };
    (kind, message::printed(text::clip(what, 1, 200)))
}

/// Describes an error that ASan calls by this name, such as `heap-use-after-free`.
fn describe_address_error(name: &str, line: Option<u32>) -> Option<(DefectKind, Message)> {
    // ASan crashes by itself on some systems, and then its trace has no line of the source.
    let is_in_source = line.is_some();
    if name == "stack-overflow" {
        Some((DefectKind::Stack, message::stack_overflowed()))
    } else if name.ends_with("flow") || (name == "SEGV" && is_in_source) {
        Some((DefectKind::Undefined, message::out_of_bounds(name)))
    } else if name.contains("after") || name.contains("attempting") {
        Some((DefectKind::Undefined, message::used_after_free(name)))
    } else if name == "ABRT" && is_in_source {
        Some((DefectKind::Abort, message::aborted()))
    } else {
        None
    }
}

fn first_line_number(text: &str, file_name: &str) -> Option<u32> {
    text.match_indices(file_name).find_map(|(start, _)| {
        let rest = &text[start + file_name.len()..];
        leading_number(rest.strip_prefix(':')?)
    })
}

#[test]
fn each_report_gives_its_cause_and_the_first_line_of_the_source_in_it() {
    let messages = "a.cpp:7:12: runtime error: signed integer overflow: 2 * 2147483647 cannot be represented in type 'int'\n\
        a.cpp:9:3: runtime error: index 5 out of bounds for type 'int [5]'\n\
        ==1==ERROR: AddressSanitizer: global-buffer-overflow on address 0x1\n  #0 0x2 in main a.cpp:9\n\
        /usr/include/c++/12/bits/stl_deque.h:1445: T& front(): Assertion '!this->empty()' failed.\n\
        ==1==ERROR: AddressSanitizer: ABRT on unknown address\n  #0 in abort abort.c:79\n  #1 in f a.cpp:21\n  #2 in main a.cpp:30\n\
        ==1==ERROR: AddressSanitizer: SEGV on unknown address\n  #0 0x7f in ld.so";
    let said: Vec<_> = parse_reports(messages, "a.cpp")
        .iter()
        .map(|defect| defect.described().cause_in(message::Locale::En))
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
