//! Joins the JSON reports of a job's shards into the report of the whole.

use std::path::PathBuf;

use super::book::Gradebook;
use super::saved;
use crate::error::{Error, Result};
use crate::message;

/// Returns the whole that the reports at `paths`, of which there is at least one, are parts of.
/// One report that is no shard's comes back as it is, to be given another format.
pub fn merge(paths: &[PathBuf]) -> Result<Gradebook> {
    let read = |path: &PathBuf| saved::read(path).map_err(|fault| Error::Files(vec![fault]));
    let mut parts = paths
        .iter()
        .map(|path| Ok((path, read(path)?)))
        .collect::<Result<Vec<_>>>()?;
    parts.sort_by_key(|(_, book)| book.shard.as_ref().map(|shard| shard.index));
    let (first_path, mut whole) = parts.remove(0);
    let first = whole.shard.take();
    let mut seen: Vec<usize> = first.iter().map(|shard| shard.index).collect();
    for (path, part) in parts {
        let pair = first.as_ref().zip(part.shard.as_ref());
        let Some((_, shard)) =
            pair.filter(|(first, shard)| (&first.job, first.count) == (&shard.job, shard.count))
        else {
            return Err(Error::file(path, message::another_job(&**first_path)));
        };
        if seen.contains(&shard.index) {
            return Err(Error::file(
                path,
                message::repeated_shard(format!("{}/{}", shard.index, shard.count)),
            ));
        }
        seen.push(shard.index);
        whole.absorb(part);
    }
    let count = first.map_or(0, |shard| shard.count);
    let missing = (1..=count).filter(|index| !seen.contains(index)).take(20);
    let missing: Vec<_> = missing.map(|index| format!("{index}/{count}")).collect();
    if !missing.is_empty() {
        return Err(Error::Usage(message::missing_shards(missing.join(", "))));
    }
    whole.put_in_order();
    Ok(whole)
}
