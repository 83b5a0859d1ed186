//! How a grading went as a whole.

use std::collections::BTreeMap;

use crate::commands::exit::Exit;
use crate::gradebook::{Gradebook, SubmissionResult};
use crate::message::Message;

pub fn exit_of(book: &Gradebook) -> Exit {
    let failures: Vec<_> = book
        .results
        .iter()
        .filter(|result| result.fails_check())
        .collect();
    if !book.errors.is_empty() || failures.iter().any(|result| result.has_judge_error()) {
        return Exit::Error;
    }
    Exit::failed_if(!failures.is_empty())
}

/// Returns whether a run says too little to replace an earlier report: the machine failed, or an
/// error left no result or no grade of anybody's work.
pub fn has_failed(book: &Gradebook) -> bool {
    let has_no_result = book.results.iter().all(SubmissionResult::has_judge_error);
    let grades = book.grades();
    let has_no_grade = grades.iter().any(|grade| grade.score.is_none())
        && grades
            .iter()
            .all(|grade| grade.score.is_none_or(|score| score == 0.0));
    !machine_faults(book).is_empty()
        || (exit_of(book) == Exit::Error && (has_no_result || has_no_grade))
}

/// Returns each fault of the machine, with the number of submissions that met it.
pub fn machine_faults(book: &Gradebook) -> BTreeMap<&Message, usize> {
    let mut counts = BTreeMap::new();
    for why in book
        .results
        .iter()
        .filter_map(SubmissionResult::machine_fault)
    {
        *counts.entry(why).or_default() += 1;
    }
    counts
}
