//! How a problem is judged.
//!
//! Each loader fills one [`Rules`], and the judge knows no other difference between formats. The
//! cache hashes the whole value, so a new field is covered automatically.

use std::time::Duration;

use serde::Serialize;

use super::call::Call;
use super::word_rules::WordRules;
use crate::text::units::MIB;
use crate::verdict::Verdict;

#[derive(Clone, Debug, Serialize)]
pub struct Rules {
    pub budget: Budget,
    /// How to derive the time limit, where none is stated.
    pub time_rule: Option<TimeRule>,
    /// Whether the languages' allowances apply.
    pub language_bonus: bool,
    /// The allowances for languages whose own rows give none.
    pub allowances: &'static [Allowance],
    /// Pairs of a language and its fallback, which hold unless the course says otherwise.
    pub fallbacks: &'static [(&'static str, &'static str)],
    /// The function that is called with each test's arguments, if solutions are functions.
    pub call: Option<Call>,
    /// The only languages that it allows. An empty list allows any.
    pub languages: Vec<String>,
    /// The most bytes of source that a submission may have.
    pub code_limit: Option<u64>,
    pub words: WordRules,
    /// The verdict for an output that has the right tokens and the wrong white space.
    pub wrong_spacing: Verdict,
    /// Whether memory that is allocated but not touched counts, for a run that times out.
    pub counts_reserved_memory: bool,
    pub protocol: Protocol,
    /// Whether an output that a checker rejects is offered again without white space at its ends.
    pub offers_trimmed_output: bool,
    pub answers: Answers,
    pub helper_time: HelperTime,
    pub doubtful_tests: DoubtfulTests,
    /// Whether `verify` only warns of a validator or a solution that cannot be built here.
    pub optional_programs: bool,
    /// Whether an input of our own making can be validated and answered as the tests are.
    pub takes_new_inputs: bool,
}

impl Rules {
    /// Returns the default rules for a problem whose programs follow `protocol`.
    pub fn with(protocol: Protocol) -> Self {
        Self {
            budget: Budget::default(),
            time_rule: None,
            language_bonus: true,
            allowances: &[],
            fallbacks: &[],
            call: None,
            languages: Vec::new(),
            code_limit: None,
            words: WordRules::default(),
            wrong_spacing: Verdict::Pe,
            counts_reserved_memory: false,
            protocol,
            offers_trimmed_output: false,
            answers: Answers::Outputs,
            helper_time: HelperTime {
                factor: 3,
                least: Duration::from_secs(10),
            },
            doubtful_tests: DoubtfulTests::BreakTheProblem,
            optional_programs: false,
            takes_new_inputs: true,
        }
    }

    /// Returns whether a test that is in doubt is left out, and does not break the problem.
    pub fn leaves_out_doubtful_tests(&self) -> bool {
        self.doubtful_tests == DoubtfulTests::AreLeftOut
    }
}

/// The time and memory that one language gets on top of the limits.
#[derive(Debug, Serialize)]
pub struct Allowance {
    pub language: &'static str,
    pub time: Duration,
    pub memory: u64,
}

/// What BOJ gave the languages whose own rows give nothing.
pub const ALLOWANCES: [Allowance; 2] = [
    Allowance {
        language: "go",
        time: Duration::from_secs(2),
        memory: 512 * MIB,
    },
    Allowance {
        language: "rust",
        time: Duration::ZERO,
        memory: 16 * MIB,
    },
];

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Budget {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: 256 * MIB,
            output: 64 * MIB,
        }
    }
}

/// Derives a time limit: the slowest solution's time times `factor`, rounded up to a `step`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TimeRule {
    pub factor: f64,
    pub step: Duration,
}

impl TimeRule {
    /// The limit while the solutions are being timed.
    pub const PROVISIONAL: Duration = Duration::from_secs(30);
}

/// The time that a problem's own programs get: the time limit times `factor`, with a minimum.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct HelperTime {
    pub factor: u32,
    pub least: Duration,
}

/// What a test's answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Answers {
    /// It is a right output, so a checker that rejects it is broken.
    Outputs,
    /// It is whatever the checker or the interactor wants to be told.
    Opaque,
    /// It is what the interactor writes to its output file in conversation with the reference.
    InteractorLogs,
}

/// What follows when a test cannot be made, or the problem's own programs disagree about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum DoubtfulTests {
    /// Nobody is graded until it is fixed.
    BreakTheProblem,
    /// The problem is somebody else's and cannot be fixed here, so the test is left out.
    AreLeftOut,
}

/// How checkers, interactors and validators are called, and what their exit codes mean.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Protocol {
    /// A checker's first arguments. If the output is not among them, it is on standard input.
    pub arguments: [Argument; 3],
    /// The exit code that accepts.
    pub accept: i32,
    /// The exit codes that reject, each with its verdict.
    pub reject: &'static [(i32, Verdict)],
    /// The exit code with which a checker gives partial credit that we do not support.
    pub partial_exit: Option<i32>,
    /// How a line of standard error starts that does the same, whatever the exit code.
    pub partial_mark: Option<&'static str>,
    pub feedback: Option<FeedbackFiles>,
}

/// A path that a checker or an interactor is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Argument {
    Input,
    Output,
    Answer,
    FeedbackFolder,
}

/// The files that a checker may leave in its feedback folder.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct FeedbackFiles {
    /// The first of these that is not empty gives the reason.
    pub messages: [&'static str; 2],
    pub points: &'static str,
    pub share_of_points: &'static str,
    pub next_pass: &'static str,
}
