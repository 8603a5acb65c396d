//! The priority queue of the built-in engines, for totals of any cost.

use super::Frontier;
use super::heap::Heap;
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
        Self { buckets: Frontier::new(), heap: Heap::default(), ordered_for: 0.0 }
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

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::Queue;
    use crate::problem::Slack;
    use crate::{Limits, Monitor};

    proptest! {
        #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() })]

        /// Each turn pops once or pushes, at a total that may be just below the last one popped, or far above it.
        #[test]
        fn pops_the_least_real_total_and_then_the_highest_precedence(
            turns in prop::collection::vec((0..3, -1..40, 0..30, 0..3_u64), 0..1500),
            powers in prop::sample::select(&[1, 3, 30][..]),
        ) {
            let (limits, slack) = (Limits::default(), Slack::default());
            let (mut monitor, mut queue) = (Monitor::<f64>::new::<()>(&limits), Queue::<f64>::new());
            let (mut waiting, mut last) = (Vec::new(), 0_f64);
            let precedences: Vec<_> = turns.iter().map(|turn| turn.3).collect();
            let draining = std::iter::repeat_n((0, 0, 0, 0), turns.len());
            for (id, (kind, rise, power, precedence)) in turns.into_iter().chain(draining).enumerate() {
                if kind > 0 {
                    let total = (last + f64::from(rise) * 10_f64.powi(power % powers - 1)).max(0.0);
                    queue.push(id, total, precedence, slack, &mut monitor)?;
                    waiting.push(((total.to_bits(), Reverse(precedence)), id));
                    continue;
                }
                let (best, popped) = (waiting.iter().map(|&(key, _)| key).min(), queue.pop(|id| Some(precedences[id]), slack, &mut monitor)?);
                let taken = waiting.extract_if(.., |(_, id)| popped.is_some_and(|popped| popped.0 == *id)).next();
                prop_assert_eq!(taken.map(|(key, _)| key), best);
                last = popped.map_or(last, |(_, total)| total);
            }
            prop_assert!(waiting.is_empty());
        }
    }
}
