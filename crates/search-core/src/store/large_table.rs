//! Memory for a table of one's own.

use std::ops::{Deref, DerefMut};

use crate::memory::{Budget, Footprint, List};
use crate::run::Reason;

/// A slice for a large table that is read all over, such as a pattern database of your own. On Linux it asks for huge
/// pages, which spare most misses of the TLB, as a [`PatternDatabase`](crate::PatternDatabase) does.
pub struct LargeTable<T>(List<T>);

opaque_debug!([T] LargeTable<T>);

impl<T: Clone> LargeTable<T> {
    /// `len` copies of `blank`, unless the system refuses the memory.
    pub fn new(len: usize, blank: T) -> Result<Self, Reason> {
        Ok(Self(Budget::new(usize::MAX, Footprint::Inline, None).filled(len, blank)?))
    }
}

impl<T> Default for LargeTable<T> {
    fn default() -> Self {
        Self(List::new())
    }
}

impl<T> Deref for LargeTable<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for LargeTable<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
