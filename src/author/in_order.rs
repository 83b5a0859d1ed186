//! A parallel search whose result does not depend on how many threads do it.

use std::sync::Mutex;

use rayon::prelude::*;

use super::stop::Result;
use crate::base::memo::lock;

/// Returns the first item for which `probe` finds something or fails, with its place in the order.
/// Later items may be probed meanwhile, but what comes of them is dropped.
pub fn first<T: Send, R: Send>(
    items: impl Iterator<Item = T> + Send,
    probe: impl Fn(T) -> Result<Option<R>> + Sync,
) -> Result<Option<(usize, R)>> {
    let items = Mutex::new(items.enumerate().fuse());
    let found: Mutex<Vec<(usize, Result<R>)>> = Mutex::default();
    (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).for_each(|_| {
        while lock(&found).is_empty() {
            let Some((index, item)) = lock(&items).next() else { return };
            if let Some(result) = probe(item).transpose() {
                lock(&found).push((index, result));
            }
        }
    });
    let earliest = std::mem::take(&mut *lock(&found)).into_iter().min_by_key(|(index, _)| *index);
    earliest.map(|(index, result)| Ok((index, result?))).transpose()
}
