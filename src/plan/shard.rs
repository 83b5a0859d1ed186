//! Splits a grading into shards, in the same way on every machine.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::str::FromStr;

use crate::cache::Key;
use crate::course::Course;
use crate::course::layout::COURSE_SETTINGS;
use crate::discovery::Discovery;
use crate::files::text_file;
use crate::judge::GradeOptions;

const MAX_SHARDS: usize = 10_000;
/// Each shard has to make a problem's tests again. So a problem with no more submissions than this
/// is split only in order to give every shard some work.
const WORTH_SPLITTING: usize = 20;

/// One part of a grading, as `--shard I/N` names it.
#[derive(Clone, Copy)]
pub struct Share {
    /// It counts from 1.
    pub index: usize,
    pub count: usize,
}

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some((index, count)) = text.split_once('/')
            && let Ok(index) = index.trim().parse()
            && let Ok(count) = count.trim().parse()
            && (1..=count).contains(&index)
            && count <= MAX_SHARDS
        {
            return Ok(Self { index, count });
        }
        Err(format!(
            "write I/N with I from 1 to N, such as 2/4; N is at most {MAX_SHARDS}"
        ))
    }
}

/// Keeps one share of the submissions. What belongs to no submission is the first shard's.
pub fn keep_share(found: &mut Discovery, listed_problems: &mut Vec<String>, share: Share) {
    let problems: Vec<&str> = found
        .submissions
        .iter()
        .map(|submission| submission.problem.as_str())
        .collect();
    let kept = indices_in_share(&problems, share);
    if share.index == 1 {
        let submitted: HashSet<&str> = problems.into_iter().collect();
        listed_problems.retain(|id| !submitted.contains(id.as_str()));
    } else {
        listed_problems.clear();
        found.skipped.clear();
    }

    for (index, submission) in std::mem::take(&mut found.submissions)
        .into_iter()
        .enumerate()
    {
        if kept.contains(&index) {
            found.submissions.push(submission);
        }
    }
}

/// Returns which submissions a shard grades, given the problem of each.
fn indices_in_share(problems: &[&str], share: Share) -> HashSet<usize> {
    let mut by_problem: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, problem) in problems.iter().enumerate() {
        by_problem.entry(problem).or_default().push(index);
    }

    let fair_size = problems.len().div_ceil(share.count).max(1);
    let has_idle_shards = by_problem.len() < share.count;
    let mut pieces: Vec<&[usize]> = Vec::new();
    for submissions in by_problem.values() {
        if has_idle_shards || submissions.len() > WORTH_SPLITTING.max(2 * fair_size) {
            pieces.extend(submissions.chunks(fair_size));
        } else {
            pieces.push(submissions);
        }
    }

    // Each piece, from the largest, goes to the shard that has the least so far.
    pieces.sort_by_key(|piece| Reverse(piece.len()));
    let mut loads = vec![0; share.count];
    let mut kept = HashSet::new();
    for piece in pieces {
        let lightest = (0..share.count)
            .min_by_key(|&shard| loads[shard])
            .unwrap_or(0);
        loads[lightest] += piece.len();
        if lightest + 1 == share.index {
            kept.extend(piece);
        }
    }
    kept
}

/// Returns the id that all shards of one grading share, by which `merge` refuses those of another.
/// It goes by content alone, since each machine has its checkout in a different place.
pub fn job_id(
    found: &Discovery,
    options: GradeOptions,
    assignment: &str,
    course: &Course,
) -> String {
    let mut submissions = Vec::new();
    let mut problems = BTreeMap::new();
    for submission in &found.submissions {
        let source = &submission.source;
        let program = (
            &source.name,
            &source.language,
            submission.may_fall_back,
            source.folder.key().ok(),
        );
        submissions.push((&submission.member, &submission.problem, program));
        problems
            .entry(&submission.problem)
            .or_insert_with(|| course.library.fingerprint(&submission.problem));
    }
    let settings = text_file::read(&course.root.join(COURSE_SETTINGS).into()).ok();
    let version = env!("CARGO_PKG_VERSION");
    Key::of(&(
        version,
        options,
        assignment,
        settings,
        submissions,
        problems,
    ))
    .name()
}

#[test]
fn the_shares_hold_each_submission_once_and_keep_small_problems_whole() {
    let problems = ["a", "b", "a", "c", "b", "a"];
    for count in 1..=8 {
        let mut all: Vec<usize> = (1..=count)
            .flat_map(|index| indices_in_share(&problems, Share { index, count }))
            .collect();
        all.sort();
        assert_eq!(all, [0, 1, 2, 3, 4, 5], "{count} shards");
    }
    let first_of_two = indices_in_share(&problems, Share { index: 1, count: 2 });
    assert_eq!(first_of_two, HashSet::from([0, 2, 5]));
}
