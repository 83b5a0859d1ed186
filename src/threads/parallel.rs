//! Parallel loops whose results do not depend on the number of threads.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::memo::lock;

/// Starting a thread takes about as long as reading this many small files.
const MIN_ITEMS_PER_THREAD: usize = 16;

/// Maps the items in order, up to and including the first result that `is_fatal`.
///
/// Later items are not started once such a result is known, because a program that hangs would
/// cost its time limit on each.
pub fn map_until<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    is_fatal: impl Fn(&T, &R) -> bool + Sync,
) -> Vec<R> {
    let first_fatal = AtomicUsize::new(usize::MAX);
    let attempt = |(index, item)| {
        if index >= first_fatal.load(Relaxed) {
            return None;
        }
        let result = work(item);
        if is_fatal(item, &result) {
            first_fatal.fetch_min(index, Relaxed);
        }
        Some(result)
    };
    let mut results: Vec<_> = items.par_iter().enumerate().map(attempt).collect();

    results.truncate(first_fatal.into_inner().saturating_add(1));
    results.into_iter().flatten().collect()
}

/// Maps every item, or else returns the error of the first item that fails.
pub fn try_map<T: Sync, R: Send, E: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    map_until(items, work, |_, result| result.is_err())
        .into_iter()
        .collect()
}

/// Returns the index and the result of the first item for which `probe` finds something or fails.
/// Later items may be probed meanwhile, but their results are dropped.
pub fn find_first<T: Send, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    probe: impl Fn(T) -> Result<Option<R>, E> + Sync,
) -> Result<Option<(usize, R)>, E> {
    let queue = Mutex::new(items.enumerate().fuse());
    let found: Mutex<Vec<(usize, Result<R, E>)>> = Mutex::default();
    let work_through_queue = || {
        while lock(&found).is_empty() {
            let Some((index, item)) = lock(&queue).next() else {
                return;
            };
            match probe(item) {
                Ok(None) => {}
                Ok(Some(value)) => lock(&found).push((index, Ok(value))),
                Err(error) => lock(&found).push((index, Err(error))),
            }
        }
    };
    (0..rayon::current_num_threads())
        .into_par_iter()
        .with_max_len(1)
        .for_each(|_| work_through_queue());

    let found = std::mem::take(&mut *lock(&found));
    match found.into_iter().min_by_key(|(index, _)| *index) {
        Some((index, result)) => Ok(Some((index, result?))),
        None => Ok(None),
    }
}

/// Maps the items on threads of their own, each of which takes the next item in order.
///
/// Unlike the thread pool, this may be used while a `Memo` is being filled, since the caller takes on
/// no other work meanwhile. Put the slowest items first.
pub fn map_apart<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let results = Mutex::new(Vec::new());
    let work_through_queue = || {
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { return };
            let result = work(item);
            lock(&results).push((index, result));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads.min(items.len()) {
            // If no thread can be started, the caller does all of the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work_through_queue);
        }
        work_through_queue();
    });

    let mut results = std::mem::take(&mut *lock(&results));
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Maps many small items as [`map_apart`] does, on all cores. It needs no thread pool.
pub fn map_on_all_cores<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let mut threads = items.len() / MIN_ITEMS_PER_THREAD;
    if threads > 1 {
        threads = threads.min(std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    }
    map_apart(items, threads, work)
}

#[test]
fn results_from_separate_threads_come_in_the_order_of_their_items() {
    let items: Vec<usize> = (0..1000).collect();
    for threads in [0, 1, 7] {
        assert_eq!(map_apart(&items, threads, |&item| item), items);
    }
}

#[test]
fn the_error_is_that_of_the_first_item_that_fails() {
    let items: Vec<i32> = (0..10_000).collect();
    let fail_from_4000 = |&item: &i32| if item >= 4_000 { Err(item) } else { Ok(item) };

    assert_eq!(try_map(&items, fail_from_4000), Err(4_000));
    assert_eq!(try_map(&items, |&item| Ok::<_, ()>(item)), Ok(items));
}
