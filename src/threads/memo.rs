//! Work that is done once for each key, however many threads ask for it.

use std::collections::HashMap;
use std::convert::Infallible;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub struct Memo<K, V>(Mutex<HashMap<K, Arc<Mutex<Option<V>>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// Others who ask for the same key wait, so `work` must not itself wait for the thread pool.
    /// A failure is not kept.
    pub fn try_get<E>(&self, key: K, work: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let slot = Arc::clone(lock(&self.0).entry(key).or_default());
        let mut slot = lock(&slot);
        match &*slot {
            Some(value) => Ok(value.clone()),
            None => Ok(slot.insert(work()?).clone()),
        }
    }

    pub fn peek(&self, key: &K) -> Option<V> {
        let slot = Arc::clone(lock(&self.0).get(key)?);
        lock(&slot).clone()
    }

    pub fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        let Ok(value) = self.try_get::<Infallible>(key, || Ok(work()));
        value
    }
}

/// Locks a mutex, even a poisoned one. A panic in one thread ends the command anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
