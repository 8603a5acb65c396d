//! The priority queue of the built-in engines, for totals of any cost.

use super::Frontier;
use crate::problem::{Arithmetic, Cost, Slack};
use crate::run::{Monitor, Reason};

/// Ids by least total, and among equal totals by highest precedence. Whole numbers wait in the buckets of a
/// [`Frontier`], and all else in a binary heap. That is our own, since the order of real tuples depends on a [`Slack`].
pub(crate) struct Queue<C> {
    buckets: Frontier,
    heap: Vec<Item<C>>,
}

#[derive(Clone, Copy)]
struct Item<C> {
    total: C,
    precedence: u64,
    id: u32,
}

impl<C: Cost> Item<C> {
    #[inline(always)]
    fn precedes(&self, other: &Self, slack: Slack) -> bool {
        if C::IS_REAL {
            let key = |item: &Self| u128::from(item.total.key()) << 64 | u128::from(!item.precedence);
            return key(self) < key(other);
        }
        slack.order(self.total, other.total).then(other.precedence.cmp(&self.precedence)).is_lt()
    }
}

impl<C: Cost> Queue<C> {
    pub(crate) fn new() -> Self {
        Self { buckets: Frontier::new(), heap: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        id: usize,
        total: C,
        precedence: u64,
        slack: Slack,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        if C::IS_WHOLE {
            return self.buckets.push(id, total.key(), precedence, monitor);
        }
        let item = Item { total, precedence, id: u32::try_from(id).map_err(|_| Reason::Memory)? };
        monitor.memory.push(&mut self.heap, item)?;
        self.raise(self.heap.len() - 1, item, slack);
        Ok(())
    }

    /// Takes out the best id that is still open, with its total. `precedence` is `None` for a closed id.
    #[inline(always)]
    pub(crate) fn pop(
        &mut self,
        precedence: impl Fn(usize) -> Option<u64>,
        slack: Slack,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<(usize, C)>, Reason> {
        if C::IS_WHOLE {
            let best = self.buckets.pop(precedence, monitor)?;
            return Ok(best.map(|best| (best.id, C::from_key(best.total))));
        }
        while let Some(Item { id, total, .. }) = self.take_first(slack) {
            if precedence(id as usize).is_some() {
                return Ok(Some((id as usize, total)));
            }
            monitor.tick()?;
        }
        Ok(None)
    }

    /// The gap sinks to the bottom first, which takes one comparison a level and no branch on it.
    #[inline(always)]
    fn take_first(&mut self, slack: Slack) -> Option<Item<C>> {
        let last = self.heap.pop()?;
        let Some(&first) = self.heap.first() else { return Some(last) };
        let (heap, mut gap) = (&mut self.heap[..], 0);
        while 2 * gap + 2 < heap.len() {
            let child = 2 * gap + 1 + usize::from(heap[2 * gap + 2].precedes(&heap[2 * gap + 1], slack));
            (heap[gap], gap) = (heap[child], child);
        }
        if let Some(&only_child) = heap.get(2 * gap + 1) {
            (heap[gap], gap) = (only_child, 2 * gap + 1);
        }
        self.raise(gap, last, slack);
        Some(first)
    }

    /// Puts `item` into the gap, or as far above it as it belongs.
    #[inline(always)]
    fn raise(&mut self, mut gap: usize, item: Item<C>, slack: Slack) {
        let heap = &mut self.heap[..];
        while gap > 0 && item.precedes(&heap[(gap - 1) / 2], slack) {
            (heap[gap], gap) = (heap[(gap - 1) / 2], (gap - 1) / 2);
        }
        heap[gap] = item;
    }
}
