//! Splits a job the same way on every machine.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::str::FromStr;

use super::scope::Job;
use crate::cache::Key;
use crate::course::Course;
use crate::course::layout::COURSE_SETTINGS;
use crate::files::text_file;
use crate::gradebook::Shard;

const MOST_SHARDS: usize = 10_000;
/// A problem with no more submissions than this is split only to give every shard some work.
const WORTH_SPLITTING: usize = 20;

/// One part of a job, as `--shard I/N` names it.
#[derive(Clone, Copy)]
pub struct Share {
    index: usize,
    count: usize,
}

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text
            .split_once('/')
            .map(|(index, count)| (index.trim().parse(), count.trim().parse()))
        {
            Some((Ok(index), Ok(count)))
                if (1..=count).contains(&index) && count <= MOST_SHARDS =>
            {
                Ok(Self { index, count })
            }
            _ => Err(format!(
                "write I/N with I from 1 to N, such as 2/4; N is at most {MOST_SHARDS}"
            )),
        }
    }
}

/// Keeps one share of the work. `flags` is whatever else must be equal in all shards.
pub fn keep_share(job: &mut Job, share: Share, flags: &str, course: &Course) -> Shard {
    let identity = identity(job, flags, course);
    let mut by_problem: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, submission) in job.found.submissions.iter().enumerate() {
        by_problem
            .entry(submission.problem.clone())
            .or_default()
            .push(index);
    }
    let fair = job.found.submissions.len().div_ceil(share.count).max(1);
    let must_split =
        |size: usize| by_problem.len() < share.count || size > WORTH_SPLITTING.max(2 * fair);
    let pieces = by_problem.values().flat_map(|all| {
        all.chunks(if must_split(all.len()) {
            fair
        } else {
            all.len()
        })
    });
    let mut pieces: Vec<&[usize]> = pieces.collect();
    pieces.sort_by_key(|piece| Reverse(piece.len()));

    let mut loads = vec![0; share.count];
    let mut ours = HashSet::<usize>::new();
    for piece in pieces {
        let lightest = (0..share.count)
            .min_by_key(|&shard| loads[shard])
            .unwrap_or(0);
        loads[lightest] += piece.len();
        ours.extend(piece.iter().filter(|_| lightest + 1 == share.index));
    }
    let mut indices = 0..;
    job.found
        .submissions
        .retain(|_| indices.next().is_some_and(|index| ours.contains(&index)));
    // What belongs to no submission is the first shard's.
    job.assigned
        .retain(|id| share.index == 1 && !by_problem.contains_key(id));
    job.found.skipped.retain(|_| share.index == 1);
    Shard {
        index: share.index,
        count: share.count,
        job: identity,
    }
}

/// Returns the name of a job. It goes by content alone, since each machine has its checkout in a place of its own.
fn identity(job: &Job, flags: &str, course: &Course) -> String {
    let mut submissions = Vec::new();
    let mut problems = BTreeMap::new();
    for submission in &job.found.submissions {
        let source = &submission.source;
        let content = source.folder.key().ok();
        submissions.push((
            &submission.member,
            &submission.problem,
            &source.name,
            (&source.language, submission.may_fall_back),
            content,
        ));
        problems
            .entry(&submission.problem)
            .or_insert_with(|| course.library.fingerprint(&submission.problem));
    }
    let settings = text_file::read(&course.root.join(COURSE_SETTINGS).into()).ok();
    Key::of(&(
        env!("CARGO_PKG_VERSION"),
        flags,
        settings,
        submissions,
        problems,
    ))
    .name()
}
