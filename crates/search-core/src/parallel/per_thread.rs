//! A copy of a problem's closures for each thread.

use std::cell::Cell;
use std::sync::Mutex;

use crossbeam_utils::CachePadded;
use thread_local::ThreadLocal;

use crate::problem::Closures;
use crate::problem::source::{Source, locked, wrapper};

impl<S, T: Source<S>> Closures<S, T> {
    /// This problem with a copy of its closures for each thread, so that all can work at once, as in
    /// [`ParBfs`](crate::ParBfs). The closures must be `Clone` and `Send`. Borrow what is large, since what they own is copied.
    pub fn per_thread(self) -> Closures<S, impl Source<S, Cost = T::Cost, Error = T::Error>>
    where
        T: Source<S, Code: Clone> + Send,
    {
        self.wrapped(PerThread::new)
    }
}

/// Each thread copies the original when it first needs it.
struct PerThread<T: Send> {
    original: Mutex<T>,
    /// Every call writes to a copy and to its cell, so those of two threads must not share a cache line.
    copies: ThreadLocal<CachePadded<Spare<T>>>,
}

/// A thread's copy, while no call is using it.
type Spare<T> = Cell<Option<Box<CachePadded<T>>>>;

impl<T: Send> PerThread<T> {
    fn new(original: T) -> Self {
        Self { original: Mutex::new(original), copies: ThreadLocal::new() }
    }

    /// Runs `call` on this thread's copy, which is taken out of its cell meanwhile.
    ///
    /// A closure that waits for the pool may be given another search of the same problem to run. That search then finds
    /// the cell empty, and makes a further copy. After a panic the copy is not put back.
    fn lend<S, R>(&self, call: impl FnOnce(&T) -> R) -> R
    where
        T: Source<S, Code: Clone>,
    {
        let place = self.copies.get_or_default();
        let copy = place.take().unwrap_or_else(|| Box::new(locked(&self.original, T::copy).into()));
        let result = call(&copy);
        place.set(Some(copy));
        result
    }
}

wrapper!(PerThread<T>, [Source<S, Code: Clone> + Send], PerThread::lend, PerThread::new);
