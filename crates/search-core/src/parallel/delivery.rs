//! Results that are finished in any order, and handed over in the order of their cases.

use std::collections::BTreeMap;

/// The results of consecutive cases, and the memory that they hold.
pub(super) struct Chunk<T> {
    pub(super) results: Vec<T>,
    pub(super) bytes: usize,
}

pub(super) struct Delivery<T, D, E> {
    deliver: D,
    /// The first case that has not been handed over.
    next: usize,
    /// Chunks that wait for an earlier one, by their first case.
    waiting: BTreeMap<usize, Chunk<T>>,
    waiting_bytes: usize,
    status: Result<(), E>,
}

impl<T, D: FnMut(usize, &[T]) -> Result<(), E>, E> Delivery<T, D, E> {
    pub(super) fn new(first: usize, deliver: D) -> Self {
        Self { deliver, next: first, waiting: BTreeMap::new(), waiting_bytes: 0, status: Ok(()) }
    }

    /// Hands over `chunk` if its turn has come, and then whatever waited for it. Gives the bytes freed.
    pub(super) fn post(&mut self, first: usize, chunk: Chunk<T>) -> usize {
        self.waiting_bytes += chunk.bytes;
        self.waiting.insert(first, chunk);
        let mut freed = 0;
        while self.status.is_ok()
            && let Some(Chunk { results, bytes }) = self.waiting.remove(&self.next)
            && !results.is_empty()
        {
            self.status = (self.deliver)(self.next, &results);
            self.next += results.len();
            freed += bytes;
        }
        self.waiting_bytes -= freed;
        freed
    }

    pub(super) fn waiting_bytes(&self) -> usize {
        self.waiting_bytes
    }

    pub(super) fn has_failed(&self) -> bool {
        self.status.is_err()
    }

    /// The first case that was not handed over, or the receiver's error. Waiting results are dropped.
    pub(super) fn finish(self) -> Result<usize, E> {
        self.status.map(|()| self.next)
    }
}
