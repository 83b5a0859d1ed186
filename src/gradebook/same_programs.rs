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
    for result in results {
        if let Some(likeness) = &result.likeness
            && let Some(member) = &result.member
        {
            let group = groups
                .entry((&result.problem, likeness))
                .or_insert_with(|| SamePrograms {
                    problem: &result.problem,
                    members: Vec::new(),
                    paths: Vec::new(),
                });
            group.members.push(member);
            group.paths.push(&result.path);
        }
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
