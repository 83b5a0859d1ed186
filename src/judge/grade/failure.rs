//! Chooses the failures that a result shows, and gathers what shows each one.

use super::summary::MAX_SHOWN_SIZE;
use super::test_runner::Tested;
use crate::course::{LetterCase, Problem, Spacing};
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::gradebook::{Excerpt, Failure, Leniency, TestFile};
use crate::judge::case::Case;
use crate::judge::run::test_result::TestResult;
use crate::message;
use crate::text::localized::Localized;
use crate::verdict::Verdict;

/// How many of a test's files a failure shows.
const MAX_FILES: usize = 5;

/// The failures to show, as indices into a submission's tests.
pub struct ShownFailures {
    /// The one with the smallest input. A judge error comes first, since somebody has to fix it.
    pub smallest: Option<usize>,
    /// The smallest failing sample, if members may not see the other one.
    pub sample: Option<usize>,
}

impl ShownFailures {
    pub fn among(tests: &[Tested]) -> Self {
        let is_judge_error = |index: usize| tests[index].result.verdict == Verdict::Je;
        let is_public = |index: usize| tests[index].case.is_sample() && !is_judge_error(index);
        let failures = (0..tests.len()).filter(|&index| tests[index].result.verdict.is_failure());

        let smallest = failures
            .clone()
            .min_by_key(|&index| (!is_judge_error(index), tests[index].case.size));
        if smallest.is_none_or(is_public) {
            return Self {
                smallest,
                sample: None,
            };
        }
        let sample = failures
            .filter(|&index| is_public(index))
            .min_by_key(|&index| tests[index].case.size);
        Self { smallest, sample }
    }

    pub fn contains(&self, index: usize) -> bool {
        self.smallest == Some(index) || self.sample == Some(index)
    }
}

/// Returns what shows a failure on a test. It runs nothing.
pub fn failure_of(problem: &Problem, case: &Case, result: &TestResult) -> IoResult<Failure> {
    let evidence = result.evidence.as_deref();
    // The cause of a judge error may be just that the test's files cannot be read.
    let excerpt = |content: &Blob, offset| match Excerpt::of(content, offset) {
        Err(_) if result.verdict == Verdict::Je => Ok(Excerpt::default()),
        excerpt => excerpt,
    };

    let input = excerpt(&case.input, None)?;
    let mut whole_input = None;
    if !input.complete && (1..=MAX_SHOWN_SIZE).contains(&input.size) {
        whole_input = String::from_utf8(case.input.read()?).ok();
    }
    let mut files = Vec::new();
    for (name, content) in case.setup.files.iter().take(MAX_FILES) {
        files.push(TestFile {
            name: name.clone(),
            content: excerpt(content, None)?,
        });
    }
    Ok(Failure {
        line: result.line(),
        voted: case.vote.is_some(),
        leniency: leniency_of(problem, case),
        whole_input,
        conversation: None,
        test: case.name.clone(),
        sample: case.is_sample(),
        verdict: result.verdict,
        why: evidence.map_or_else(message::checker_rejects, |evidence| evidence.why.clone()),
        input_why: case.description.clone(),
        arguments: case.setup.arguments.clone(),
        files,
        input,
        expected: excerpt(
            &case.answer,
            evidence.and_then(|evidence| evidence.expected_at),
        )?,
        actual: evidence
            .map(|evidence| evidence.actual.clone())
            .unwrap_or_default(),
        stderr: evidence
            .map(|evidence| evidence.stderr.clone())
            .unwrap_or_default(),
        explanations: Localized::default(),
    })
}

/// Returns which differences the test forgives, so that a report's diff does not mark those.
fn leniency_of(problem: &Problem, case: &Case) -> Leniency {
    let comparison = case.setup.comparison;
    Leniency {
        tolerance: comparison
            .tolerance
            .map(|tolerance| (tolerance.absolute, tolerance.relative)),
        ignores_case: comparison.case != LetterCase::Matters,
        ignores_lines: !matches!(comparison.spacing, Spacing::Lines | Spacing::Exact),
        as_value: comparison.as_value,
        has_checker: !problem.checkers.is_empty(),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::course::{Input, Test, Visibility};

    /// Returns a test with an input of this size. It is a sample if its name starts with `s`.
    fn case(name: &str, size: usize) -> Case {
        let mut test = Test::new(
            name.to_owned(),
            Input::File(Blob::default()),
            name.into(),
            &Arc::default(),
        );
        if name.starts_with('s') {
            test.visibility = Visibility::Sample;
        }
        Case::unanswered(&test, vec![0; size].into()).unwrap()
    }

    #[test]
    fn the_smallest_failure_is_shown_with_a_sample_beside_it_where_it_is_not_public() {
        use Verdict::{Ac, Je, Skip, Wa};
        let cases = [case("s9", 9), case("s5", 5), case("t1", 1), case("t7", 7)];
        let name_of = |index: usize| cases[index].name.as_str();
        for (verdicts, smallest, sample) in [
            ([Ac, Ac, Ac, Skip], None, None),
            ([Wa, Wa, Ac, Wa], Some("s5"), None),
            ([Wa, Wa, Wa, Wa], Some("t1"), Some("s5")),
            ([Ac, Ac, Wa, Je], Some("t7"), None),
            ([Wa, Je, Wa, Ac], Some("s5"), Some("s9")),
        ] {
            let results = verdicts.map(TestResult::unmeasured);
            let tests: Vec<_> = cases
                .iter()
                .zip(results)
                .map(|(case, result)| Tested { case, result })
                .collect();
            let shown = ShownFailures::among(&tests);
            assert_eq!(shown.smallest.map(name_of), smallest, "{verdicts:?}");
            assert_eq!(shown.sample.map(name_of), sample, "{verdicts:?}");
        }
    }
}
