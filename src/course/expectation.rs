//! The verdicts that an author expects a solution to get.

use globset::GlobMatcher;

use super::source::Source;
use crate::text::names;
use crate::verdict::Verdict;

/// A program that the author keeps with the verdict that it should get.
#[derive(Clone, Debug)]
pub struct Solution {
    pub source: Source,
    /// The source before the problem's constants were filled in, if that changed it.
    pub as_written: Option<Source>,
    /// What its first failure should be.
    pub expected: Option<Expected>,
    /// A demand that may be met in place of `expected`.
    pub alternative: Option<Demand>,
    /// The demands that must all be met besides.
    pub demands: Vec<Demand>,
    /// Whether a derived time limit must leave room for it.
    pub bounds_time: bool,
}

impl Solution {
    pub fn expecting(source: Source, expected: Expected) -> Self {
        Self {
            source,
            as_written: None,
            expected: Some(expected),
            alternative: None,
            demands: Vec::new(),
            bounds_time: expected == Expected::Accepted,
        }
    }
}

/// The outcome that a solution is labelled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Accepted,
    /// It gets some of the points, but not all.
    PartiallyAccepted,
    /// It fails in this way.
    Failure(VerdictClass),
    AnyFailure,
}

impl Expected {
    pub const FOLDERS: [(&str, Self); 6] = [
        ("accepted", Self::Accepted),
        ("partially_accepted", Self::PartiallyAccepted),
        ("wrong_answer", Self::Failure(VerdictClass::Wa)),
        ("time_limit_exceeded", Self::Failure(VerdictClass::Tle)),
        ("run_time_error", Self::Failure(VerdictClass::Rte)),
        ("rejected", Self::AnyFailure),
    ];

    pub fn of_folder(name: &str) -> Option<Self> {
        Self::FOLDERS
            .into_iter()
            .find(|(folder, _)| *folder == name)
            .map(|(_, expected)| expected)
    }
}

/// One or more verdicts that an author names with one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerdictClass {
    /// Any wrong output.
    Wa,
    Tle,
    /// Any crash, or a limit other than time.
    Rte,
    Only(Verdict),
}

impl VerdictClass {
    pub const AC: Self = Self::Only(Verdict::Ac);

    pub fn covers(self, verdict: Verdict) -> bool {
        match self {
            Self::Wa => matches!(verdict, Verdict::Wa | Verdict::Pe),
            Self::Tle => verdict == Verdict::Tle,
            Self::Rte => matches!(verdict, Verdict::Re | Verdict::Mle | Verdict::Ole),
            Self::Only(only) => verdict == only,
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Wa => "WA",
            Self::Tle => "TLE",
            Self::Rte => "RTE",
            Self::Only(verdict) => verdict.code(),
        }
    }
}

/// A demand on some or all of the tests.
#[derive(Clone, Debug, Default)]
pub struct Demand {
    /// A pattern that matches the tests, or a group that they lie in. `None` means all tests.
    pub tests: Option<GlobMatcher>,
    /// Every test gets one of these.
    pub permitted: Option<Vec<VerdictClass>>,
    /// Some test gets one of these.
    pub required: Option<Vec<VerdictClass>>,
    /// The minimum and the maximum points.
    pub points: Option<(f64, f64)>,
}

/// Returns the `/`-separated name, or the outermost folder above it, that `pattern` matches.
pub fn covering<'a>(pattern: &GlobMatcher, name: &'a str) -> Option<&'a str> {
    names::folders_of(name)
        .chain([name])
        .find(|part| pattern.is_match(part))
}

/// Compiles a pattern whose `*` stays within one name.
pub fn pattern(text: &str) -> Result<GlobMatcher, globset::Error> {
    let glob = globset::GlobBuilder::new(text.trim_end_matches('/'))
        .literal_separator(true)
        .build()?;
    Ok(glob.compile_matcher())
}
