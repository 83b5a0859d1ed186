//! What a gradebook says of a problem: its title, statement, limits and samples.

use super::summary::{shown_sources, shown_text};
use crate::course::{Input, Problem, Test, Visibility};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::gradebook::{Excerpt, HardReach, ProblemInfo, ShownSample};
use crate::text::units::{KIB, millis};

const MAX_SAMPLES: usize = 5;

pub fn problem_info(problem: &Problem, is_quick: bool) -> ProblemInfo {
    let rules = &problem.rules;
    let skips_hard_tests = is_quick && problem.wants_hard_tests();
    let states_time_limit = rules.time_rule.is_none();
    let starters = problem
        .starters
        .iter()
        .filter_map(|(name, content)| Some((name.clone(), shown_text(content)?)));
    ProblemInfo {
        id: problem.id.clone(),
        titles: problem.title.clone(),
        has_generator: !problem.generators.is_empty(),
        hard_tests: skips_hard_tests.then_some(HardReach::Skipped),
        statements: problem.statement.filter_map(shown_text),
        time_limit_ms: states_time_limit.then(|| millis(rules.budget.time)),
        memory_limit_kib: Some(rules.budget.memory / KIB),
        samples: shown_samples(problem),
        starters: shown_sources(starters),
        is_borrowed: problem.is_borrowed(),
    }
}

/// Returns the samples that go with the statement. An interactive problem's are not conversations,
/// so they would mislead.
fn shown_samples(problem: &Problem) -> Vec<ShownSample> {
    if problem.statement.is_empty() || problem.interactor.is_some() {
        return Vec::new();
    }
    let samples = problem
        .tests
        .iter()
        .filter(|test| test.visibility == Visibility::Sample);
    samples.filter_map(shown_sample).take(MAX_SAMPLES).collect()
}

fn shown_sample(test: &Test) -> Option<ShownSample> {
    let Input::File(input) = &test.input else {
        return None;
    };
    Some(ShownSample {
        input: excerpt(input)?,
        answer: excerpt(test.answer.as_ref()?)?,
    })
}

fn excerpt(content: &Blob) -> Option<Excerpt> {
    let text = text_file::tidy(content, false).ok()?;
    Excerpt::of(&text, None).ok()
}
