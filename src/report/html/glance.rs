//! The data about the class as a whole: the tests that most fail, and the similar programs.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::gradebook::Gradebook;
use crate::report::grid::Grid;
use crate::text::one_line;

const MAX_FAILED_TESTS: usize = 6;
/// One hard problem does not crowd the others out.
const MAX_FOR_ONE_PROBLEM: usize = 3;

/// Returns the tests on which the most members' counted attempts fail. One failure alone is no pattern.
pub fn most_failed_tests(grid: &Grid) -> Vec<Value> {
    let mut worst = Vec::new();
    for column in 0..grid.problems.len() {
        let mut failures: BTreeMap<&str, usize> = BTreeMap::new();
        let mut program_count = 0;
        for result in grid
            .rows
            .iter()
            .filter_map(|row| row.cells[column].result())
        {
            if result.has_judge_error() || result.tests.is_empty() {
                continue;
            }
            program_count += 1;
            for test in result.tests.iter().filter(|test| test.verdict.is_failure()) {
                *failures.entry(&test.name).or_default() += 1;
            }
        }

        let mut tests = Vec::from_iter(failures.into_iter().filter(|(_, count)| *count > 1));
        tests.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        for (name, count) in tests.into_iter().take(MAX_FOR_ONE_PROBLEM) {
            let test = json!({ "problem": column, "test": one_line(name), "failed": count, "of": program_count });
            worst.push((count, test));
        }
    }
    worst.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    worst
        .into_iter()
        .take(MAX_FAILED_TESTS)
        .map(|(_, test)| test)
        .collect()
}

/// `indexes` has the place of each path among the page's results.
pub fn similar_pairs(book: &Gradebook, indexes: &HashMap<&str, usize>) -> Vec<Value> {
    let mut pairs = Vec::new();
    for pair in &book.similar {
        if let [Some(one), Some(other)] =
            pair.paths.each_ref().map(|path| indexes.get(path.as_str()))
        {
            pairs.push(json!({
                "results": [one, other],
                "similarity": pair.similarity,
                "lines": pair.shared_lines.each_ref().map(runs_of),
            }));
        }
    }
    pairs
}

/// Returns the first and the last of each run of consecutive numbers.
fn runs_of(numbers: &BTreeSet<u32>) -> Vec<[u32; 2]> {
    let numbers = Vec::from_iter(numbers.iter().copied());
    let runs = numbers.chunk_by(|a, b| a + 1 == *b);
    runs.map(|run| [run[0], run[run.len() - 1]]).collect()
}
