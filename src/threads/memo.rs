//! Work that is done once for each key, however many threads ask for it.

use std::collections::HashMap;
use std::convert::Infallible;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub struct Memo<K, V>(Mutex<HashMap<K, Slot<V>>>);

/// The value of one key. It has its own lock, which is held while the value is computed.
type Slot<V> = Arc<Mutex<Option<V>>>;

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// Returns the value of `key`, which `work` computes the first time. An error is not stored.
    ///
    /// Other threads that ask for the same key wait, so `work` must not wait for the thread pool.
    pub fn try_get<E>(&self, key: K, work: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let slot = Arc::clone(lock(&self.0).entry(key).or_default());
        let mut slot = lock(&slot);
        if let Some(value) = &*slot {
            return Ok(value.clone());
        }

        let value = work()?;
        *slot = Some(value.clone());
        Ok(value)
    }

    /// Returns the value of `key` if it has been computed. Waits if that is under way.
    pub fn peek(&self, key: &K) -> Option<V> {
        let slot = Arc::clone(lock(&self.0).get(key)?);
        lock(&slot).clone()
    }

    /// Like [`Self::try_get`], for work that cannot fail.
    pub fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        let Ok(value) = self.try_get::<Infallible>(key, || Ok(work()));
        value
    }
}

/// Locks a mutex, even a poisoned one. A panic in one thread ends the command anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
