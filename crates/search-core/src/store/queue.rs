//! The priority queue of the built-in engines, for totals of any cost.

use super::Frontier;
use super::heap::Heap;
use crate::memory::List;
use crate::problem::{Arithmetic, Cost, Slack};
use crate::run::{Monitor, Reason};

/// Ids by least total, and among equal totals by highest precedence. Single numbers wait in the buckets of a
/// [`Frontier`]. All else goes through a binary heap.
pub(crate) struct Queue<C> {
    buckets: Frontier,
    heap: Heap<Item<C>>,
    /// The [share](Slack::share) of the slack when the heap was last put in order.
    ordered_for: f64,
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
        slack.order(self.total, other.total).then(other.precedence.cmp(&self.precedence)).is_lt()
    }
}

impl<C: Cost> Queue<C> {
    pub(crate) fn new() -> Self {
        Self { buckets: Frontier::new(), heap: Heap { items: List::new() }, ordered_for: 0.0 }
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
        if C::IS_NUMBER {
            return self.buckets.push(id, total.key(), precedence, monitor);
        }
        let item = Item { total, precedence, id: u32::try_from(id).map_err(|_| Reason::Memory)? };
        Ok(self.heap.push(item, |a, b| a.precedes(b, slack), &mut monitor.memory)?)
    }

    /// The next ids, up to `most`, in about the order in which they would come out. Some of them may be closed.
    pub(crate) fn upcoming(&self, most: usize) -> Vec<u32> {
        self.buckets.upcoming().chain(self.heap.items.iter().map(|item| item.id)).take(most).collect()
    }

    /// Up to the `most` of the next ids that have this `total`, with the very next one last. Some of them may be closed.
    pub(crate) fn next_ties(&self, total: C, most: usize) -> impl Iterator<Item = usize> + Clone {
        self.buckets.next_ties(total.key(), most)
    }

    /// Takes out the best id that is still open, with its total. `precedence` is `None` for a closed id.
    #[inline(always)]
    pub(crate) fn pop(
        &mut self,
        precedence: impl Fn(usize) -> Option<u64>,
        slack: Slack,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<(usize, C)>, Reason> {
        if C::IS_NUMBER {
            let best = self.buckets.pop(precedence, monitor)?;
            return Ok(best.map(|best| (best.id, C::from_key(best.total))));
        }
        // Under a loose order, what ties depends on the slack, which widens as paths grow longer.
        if C::HAS_LOOSE_ORDER && slack.share::<C>() > 1.5 * self.ordered_for {
            self.ordered_for = slack.share::<C>();
            self.heap.put_in_order(|a, b| a.precedes(b, slack));
        }
        while let Some(Item { id, total, .. }) = self.heap.pop(|a, b| a.precedes(b, slack)) {
            if precedence(id as usize).is_some() {
                return Ok(Some((id as usize, total)));
            }
            monitor.tick()?;
        }
        Ok(None)
    }
}
