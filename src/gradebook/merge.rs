//! Joins the JSON reports of a job's shards into the report of the whole, or those of several
//! assignments into a term.

use std::path::PathBuf;

use super::book::Gradebook;
use super::join_assignments::join_assignments;
use super::saved;
use crate::class::roster::Roster;
use crate::course::Assignment;
use crate::error::{Error, Result};
use crate::message;

/// An error names at most this many missing shards.
const MAX_LISTED_SHARDS: usize = 20;

/// Joins the reports at `paths`, of which there must be at least one. A single report that is not a
/// shard's comes back as it is, so that it can be written in another format.
pub fn merge(
    paths: &[PathBuf],
    settings: &[Assignment],
    roster: Option<&Roster>,
) -> Result<Gradebook> {
    let mut parts = Vec::new();
    for path in paths {
        let book = saved::read(path).map_err(|diagnostic| Error::Files(vec![diagnostic]))?;
        parts.push((path, book));
    }
    let is_whole_assignment =
        |(_, book): &(_, Gradebook)| book.assignment.is_some() && book.shard.is_none();
    if parts.len() > 1 && parts.iter().any(is_whole_assignment) {
        return join_assignments(&parts, settings, roster);
    }
    join_shards(parts)
}

fn join_shards(mut parts: Vec<(&PathBuf, Gradebook)>) -> Result<Gradebook> {
    parts.sort_by_key(|(_, book)| book.shard.as_ref().map(|shard| shard.index));

    let (first_path, mut whole) = parts.remove(0);
    let first_shard = whole.shard.take();
    let mut seen = Vec::new();
    if let Some(shard) = &first_shard {
        seen.push(shard.index);
    }

    for (path, part) in parts {
        let shard = match (&first_shard, &part.shard) {
            (Some(first), Some(shard)) if first.job == shard.job && first.count == shard.count => {
                shard
            }
            _ => {
                return Err(Error::file(
                    path,
                    message::another_job(first_path.as_path()),
                ));
            }
        };
        if seen.contains(&shard.index) {
            let name = format!("{}/{}", shard.index, shard.count);
            return Err(Error::file(path, message::repeated_shard(name)));
        }
        seen.push(shard.index);
        whole.absorb(part);
    }

    if let Some(shard) = first_shard {
        check_none_missing(&seen, shard.count)?;
    }
    whole.put_in_order();
    Ok(whole)
}

fn check_none_missing(seen: &[usize], count: usize) -> Result<()> {
    let missing: Vec<_> = (1..=count)
        .filter(|index| !seen.contains(index))
        .take(MAX_LISTED_SHARDS)
        .map(|index| format!("{index}/{count}"))
        .collect();
    if !missing.is_empty() {
        return Err(Error::Usage(message::missing_shards(missing.join(", "))));
    }
    Ok(())
}
