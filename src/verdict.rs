//! The verdicts that a test or a submission can get.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Pe,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    /// No verdict could be given, because the problem or the machine is at fault.
    Je,
    /// A test that does not count, because earlier ones ended the grading.
    Skip,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Ac | Self::Skip)
    }

    /// Returns a submission's verdict, which is that of its first failing test.
    pub fn of_all(tests: impl IntoIterator<Item = Self>) -> Self {
        tests
            .into_iter()
            .find(|verdict| verdict.is_failure())
            .unwrap_or(Self::Ac)
    }

    /// Returns the abbreviation that reports show.
    pub fn code(self) -> &'static str {
        match self {
            Self::Ac => "AC",
            Self::Pe => "PE",
            Self::Wa => "WA",
            Self::Tle => "TLE",
            Self::Mle => "MLE",
            Self::Ole => "OLE",
            Self::Re => "RE",
            Self::Ce => "CE",
            Self::Je => "JE",
            Self::Skip => "SKIP",
        }
    }
}
