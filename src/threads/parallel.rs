//! Parallel work that ends at its first failure in order, whatever the number of threads.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::memo::lock;

/// Returns what `work` gives for each item in order, up to and including the first result that `is_fatal`.
/// Later items are not started once that is known, since a program that hangs would cost its limit on each.
pub fn map_until<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    is_fatal: impl Fn(&T, &R) -> bool + Sync,
) -> Vec<R> {
    let fatal = AtomicUsize::new(usize::MAX);
    let attempt = |(index, item)| {
        let result = (index < fatal.load(Relaxed)).then(|| work(item))?;
        if is_fatal(item, &result) {
            fatal.fetch_min(index, Relaxed);
        }
        Some(result)
    };
    let results: Vec<_> = items.par_iter().enumerate().map(attempt).collect();
    results
        .into_iter()
        .take(fatal.into_inner().saturating_add(1))
        .flatten()
        .collect()
}

/// Returns what `work` gives for each item, or else the error of the first item that fails.
pub fn try_map<T: Sync, R: Send, E: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    map_until(items, work, |_, result| result.is_err())
        .into_iter()
        .collect()
}

/// Returns the first item for which `probe` finds something or fails, with its place in the order.
/// Later items may be probed meanwhile, but what comes of them is dropped.
pub fn find_first<T: Send, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    probe: impl Fn(T) -> Result<Option<R>, E> + Sync,
) -> Result<Option<(usize, R)>, E> {
    let items = Mutex::new(items.enumerate().fuse());
    let found: Mutex<Vec<(usize, Result<R, E>)>> = Mutex::default();
    (0..rayon::current_num_threads())
        .into_par_iter()
        .with_max_len(1)
        .for_each(|_| {
            while lock(&found).is_empty() {
                let Some((index, item)) = lock(&items).next() else {
                    return;
                };
                if let Some(result) = probe(item).transpose() {
                    lock(&found).push((index, result));
                }
            }
        });
    let earliest = std::mem::take(&mut *lock(&found))
        .into_iter()
        .min_by_key(|(index, _)| *index);
    earliest
        .map(|(index, result)| Ok((index, result?)))
        .transpose()
}

#[test]
fn the_error_is_that_of_the_first_item_that_fails() {
    let items = Vec::from_iter(0..10_000);
    assert_eq!(
        try_map(&items, |&item| if item >= 4_000 {
            Err(item)
        } else {
            Ok(item)
        }),
        Err(4_000)
    );
    assert_eq!(try_map(&items, |&item| Ok::<_, ()>(item)), Ok(items));
}
