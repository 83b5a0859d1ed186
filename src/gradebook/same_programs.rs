//! Finds different members' programs that are the same apart from comments, spacing and names.

use std::collections::BTreeMap;

use serde::Serialize;

use super::submission::SubmissionResult;

/// Programs that are the same apart from comments, spacing and names.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SamePrograms<'a> {
    pub problem: &'a str,
    pub members: Vec<&'a str>,
    pub paths: Vec<&'a str>,
}

pub fn same_programs(results: &[SubmissionResult]) -> Vec<SamePrograms<'_>> {
    let mut groups = BTreeMap::new();
    for graded in results {
        let Some((likeness, member)) = graded.likeness.as_ref().zip(graded.member.as_ref()) else {
            continue;
        };
        let empty = || SamePrograms {
            problem: &graded.problem,
            members: Vec::new(),
            paths: Vec::new(),
        };
        let group = groups
            .entry((&graded.problem, likeness))
            .or_insert_with(empty);
        group.members.push(member);
        group.paths.push(&graded.path);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    for group in &mut groups {
        group.members.sort_unstable();
        group.members.dedup();
    }
    groups.retain(|group| group.members.len() > 1);
    groups.sort_by_key(|group| (group.problem, group.paths[0]));
    groups
}
