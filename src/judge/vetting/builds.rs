//! Builds the programs that check a test, which a member waits for after their first failure.

use crate::course::{AnswerSource, Source};
use crate::judge::answers::answerer::Answerer;
use crate::judge::case::Case;
use crate::message;
use crate::threads::parallel;

enum VettingBuild<'a> {
    Validator(&'a Source),
    Sanitized(&'a Source),
    Reference(&'a Source),
}

/// Builds what checking `case` will need, all at once. A build that fails is reported by whoever
/// asks for it next.
pub fn build_in_parallel(answerer: &Answerer, case: &Case) {
    let programs = answerer.programs;
    let problem = programs.problem;
    let progress = programs.session.progress;
    progress.stage(&message::stage_vetting(&problem.id));

    let mut queue: Vec<_> = problem
        .validators
        .iter()
        .map(VettingBuild::Validator)
        .collect();
    if answerer.source != AnswerSource::Vote {
        let first = problem.references.first().filter(|_| !case.is_sample());
        queue.extend(first.map(VettingBuild::Sanitized));
        queue.extend(problem.references.iter().map(VettingBuild::Reference));
    }
    parallel::map_apart(&queue, rayon::current_num_threads(), |build| match build {
        VettingBuild::Validator(source) => drop(programs.helper(source)),
        VettingBuild::Sanitized(source) => drop(programs.sanitized(source)),
        VettingBuild::Reference(source) => drop(programs.reference(source)),
    });
}
