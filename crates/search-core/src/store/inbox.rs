//! Successors that wait while their place in a store is fetched into the cache.

use super::Store;
use crate::{Monitor, Reason};

pub(crate) struct Inbox<S, T> {
    waiting: Vec<Waiting<S, T>>,
    /// A successor callback cannot fail, so its failure waits here too.
    status: Result<(), Reason>,
}

struct Waiting<S, T> {
    key: u64,
    state: S,
    note: T,
}

impl<S, T> Inbox<S, T> {
    pub(crate) fn new() -> Self {
        Self { waiting: Vec::new(), status: Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, store: &impl Store<S>, state: S, note: T, monitor: &mut Monitor) {
        let key = store.key(&state);
        store.prefetch(key);
        if let Err(reason) = monitor.push(&mut self.waiting, Waiting { key, state, note }) {
            self.status = Err(reason);
        }
    }

    /// Counts the successors as generated, and hands each to `receive` with its key and note.
    #[inline(always)]
    pub(crate) fn deliver<E: From<Reason>>(
        &mut self,
        monitor: &mut Monitor,
        mut receive: impl FnMut(u64, &S, &T, &mut Monitor) -> Result<(), E>,
    ) -> Result<(), E> {
        monitor.generated(self.waiting.len() as u64);
        for Waiting { key, state, note } in &self.waiting {
            receive(*key, state, note, monitor)?;
        }
        self.waiting.clear();
        Ok(self.status?)
    }
}
