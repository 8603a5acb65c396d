//! Results that are finished in any order, and handed over in the order of their cases.

use std::collections::VecDeque;

/// The results of consecutive cases from the `first` on, and the memory that they hold.
pub(super) struct Chunk<T> {
    pub(super) first: usize,
    pub(super) results: Vec<T>,
    pub(super) bytes: usize,
}

pub(super) struct Delivery<T, D, E> {
    deliver: D,
    /// The first case that has not been handed over.
    pub(super) next: usize,
    /// The chunks that wait for an earlier one, in order. A new one belongs near the front or the back, where inserting is quick.
    waiting: VecDeque<Chunk<T>>,
    pub(super) waiting_bytes: usize,
    /// After the receiver's first error, nothing more is handed over.
    pub(super) status: Result<(), E>,
}

impl<T, D: FnMut(usize, &[T]) -> Result<(), E>, E> Delivery<T, D, E> {
    pub(super) fn new(first: usize, deliver: D) -> Self {
        Self { deliver, next: first, waiting: VecDeque::new(), waiting_bytes: 0, status: Ok(()) }
    }

    /// Hands over `chunk` if its turn has come, and then whatever waited for it. Gives the bytes freed.
    pub(super) fn post(&mut self, chunk: Chunk<T>) -> usize {
        self.waiting_bytes += chunk.bytes;
        if !chunk.results.is_empty() {
            self.waiting.insert(self.waiting.partition_point(|other| other.first < chunk.first), chunk);
        }
        let mut freed = 0;
        while self.status.is_ok()
            && let Some(chunk) = self.waiting.pop_front_if(|chunk| chunk.first == self.next)
        {
            self.status = (self.deliver)(self.next, &chunk.results);
            self.next += chunk.results.len();
            freed += chunk.bytes;
        }
        self.waiting_bytes -= freed;
        freed
    }
}
