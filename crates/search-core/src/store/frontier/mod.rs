//! The priority queue of a best-first search.
//!
//! A small search keeps a short sorted list, and so has nothing to set up. A larger one has three parts:
//!
//! - Totals above a rising floor wait in buckets, at a constant cost each. That is a [`Dial`] for as
//!   long as they lie close together, and then a [`Calendar`].
//! - When the least of them has its turn, its ids are sorted once into a stack of [`Ties`]. Successors
//!   with that same total go on top.
//! - Anything else goes into a binary heap. That is chiefly the totals that an inconsistent estimate puts below the floor.

mod calendar;
mod dial;
mod ties;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use crate::problem::Cost;
use crate::run::{Budget, Monitor, Reason};
use calendar::Calendar;
use dial::Dial;
use ties::Ties;

/// The buckets are set up once the queue has held this many.
const MOST_WITHOUT_BUCKETS: usize = 24;

/// The open list of the built-in engines, for engines of your own: a priority queue of the ids of a
/// [`Visited`](crate::Visited) set.
///
/// The least total comes out first. Among equal totals it is the highest cost so far, which is the
/// state that A* believes nearest to a goal. Totals may rise or fall; pushing and popping take constant
/// time while they rise, and logarithmic time otherwise. Its memory counts against
/// [`Limits::memory`](crate::Limits::memory) until the search ends.
///
/// To lower a state's total, push its id again. The older entry is dropped once the state is closed.
pub struct Frontier {
    heap: BinaryHeap<Ordered>,
    ties: Ties,
    /// The total of the ties, and a cost that none of them exceeds.
    tie_total: u64,
    dearest_tie: u64,
    /// The buckets take the totals above this.
    floor: u64,
    buckets: Buckets,
}

enum Buckets {
    /// A small search has none, and keeps all its entries in this list, with the best last.
    None(Vec<Ordered>),
    Dial(Box<Dial>),
    Calendar(Box<Calendar>),
}

/// An id that has come out of a [`Frontier`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Queued {
    /// The total that it was pushed with.
    pub total: u64,
    /// The id.
    pub id: usize,
}

/// The greatest comes out first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ordered {
    total: Reverse<u64>,
    cost: u64,
    id: u32,
}

impl Default for Frontier {
    fn default() -> Self {
        let (heap, ties) = (BinaryHeap::new(), Ties::default());
        Self { heap, ties, tie_total: 0, dearest_tie: 0, floor: 0, buckets: Buckets::None(Vec::new()) }
    }
}

impl Frontier {
    /// An empty queue, which has not allocated yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `id`, whose `cost` so far settles ties of `total`. The error is for the engine to pass on.
    #[inline(always)]
    pub fn push(
        &mut self,
        id: usize,
        total: u64,
        cost: u64,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        let (id, memory) = (u32::try_from(id).map_err(|_| Reason::Memory)?, &mut monitor.memory);
        if let Buckets::None(few) = &mut self.buckets {
            let item = Ordered { total: Reverse(total), cost, id };
            memory.push(few, item)?;
            let mut place = few.len() - 1;
            while place > 0 && few[place - 1] > item {
                few[place] = few[place - 1];
                place -= 1;
            }
            few[place] = item;
            return if few.len() < MOST_WITHOUT_BUCKETS { Ok(()) } else { self.set_up_buckets(memory) };
        }
        if total > self.floor {
            return match &mut self.buckets {
                Buckets::Dial(dial) if dial.reaches(total) => dial.push(total, id, memory),
                Buckets::Calendar(calendar) => calendar.push(total, id, memory),
                _ => self.push_far(total, id, memory),
            };
        }
        if total == self.tie_total && cost >= self.dearest_tie {
            self.dearest_tie = cost;
            return memory.push(&mut self.ties.ids, id);
        }
        self.push_to_heap(Ordered { total: Reverse(total), cost, id }, memory)
    }

    /// Takes out the best id that is still open. `open_cost` gives the cost so far of an open id, and
    /// `None` for a closed one. Costs are asked for and not kept, so that most entries take four bytes.
    #[inline(always)]
    pub fn pop(
        &mut self,
        open_cost: impl Fn(usize) -> Option<u64>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<Queued>, Reason> {
        if let Buckets::None(few) = &mut self.buckets {
            let best = std::iter::from_fn(|| few.pop()).find(|item| open_cost(item.id as usize).is_some());
            return Ok(best.map(|item| Queued { total: item.total.0, id: item.id as usize }));
        }
        loop {
            if let Some(&id) = self.ties.ids.last() {
                let Some(cost) = open_cost(id as usize) else {
                    self.ties.ids.pop();
                    continue;
                };
                self.dearest_tie = cost;
                if self.heap.peek().is_none_or(|top| (top.total, top.cost) <= (Reverse(self.tie_total), cost))
                {
                    self.ties.ids.pop();
                    return Ok(Some(Queued { total: self.tie_total, id: id as usize }));
                }
            } else if self.refill_ties(&open_cost, &mut monitor.memory)? {
                continue;
            }
            let Some(Ordered { total: Reverse(total), id, .. }) = self.heap.pop() else { return Ok(None) };
            if open_cost(id as usize).is_some() {
                return Ok(Some(Queued { total, id: id as usize }));
            }
            monitor.tick()?;
        }
    }

    /// Takes the next ties from the buckets, unless the heap's totals are sure to be less than theirs.
    #[inline(always)]
    fn refill_ties(
        &mut self,
        open_cost: impl Fn(usize) -> Option<u64>,
        memory: &mut Budget,
    ) -> Result<bool, Reason> {
        let total = match &mut self.buckets {
            Buckets::Dial(dial) if self.heap.is_empty() => {
                dial.take_least(&mut self.ties.ids, memory).inspect(|&total| self.floor = total)
            }
            Buckets::Calendar(calendar) if self.heap.is_empty() || calendar.is_amid_bucket() => {
                calendar.take_least(&mut self.ties.ids, memory)?.inspect(|_| self.floor = calendar.floor())
            }
            _ => None,
        };
        let Some(total) = total else { return Ok(false) };
        (self.tie_total, self.dearest_tie) = (total, 0);
        if self.ties.ids.len() > 1 {
            self.ties.sort(open_cost, memory)?;
        }
        Ok(true)
    }

    #[inline(never)]
    fn push_to_heap(&mut self, item: Ordered, memory: &mut Budget) -> Result<(), Reason> {
        if self.heap.len() == self.heap.capacity() {
            let mut items = mem::take(&mut self.heap).into_vec();
            let grown = memory.grow(&mut items, 1);
            self.heap = items.into();
            grown?;
        }
        self.heap.push(item);
        Ok(())
    }

    /// Sets the floor at the least total, and moves each entry to where it then belongs.
    #[cold]
    fn set_up_buckets(&mut self, memory: &mut Budget) -> Result<(), Reason> {
        memory.reserve(size_of::<Dial>())?;
        let Buckets::None(few) = &mut self.buckets else { return Ok(()) };
        let few = mem::take(few);
        self.floor = few.last().map_or(0, |best| best.total.0);
        self.buckets = Buckets::Dial(Box::new(Dial::above(self.floor)));
        for &item in &few {
            if item.total.0 > self.floor {
                self.push_far(item.total.0, item.id, memory)?;
            } else {
                self.push_to_heap(item, memory)?;
            }
        }
        memory.free(few);
        Ok(())
    }

    /// Puts a total into the buckets, and first exchanges a dial that cannot reach it for a calendar.
    #[cold]
    fn push_far(&mut self, total: u64, id: u32, memory: &mut Budget) -> Result<(), Reason> {
        match &mut self.buckets {
            Buckets::Dial(dial) if dial.reaches(total) => dial.push(total, id, memory),
            Buckets::Dial(dial) => {
                memory.reserve(size_of::<Calendar>() - size_of::<Dial>())?;
                let mut calendar = Box::new(Calendar::above(self.floor));
                calendar.push(total, id, memory)?;
                dial.drain(memory, |Queued { total, id }, memory| calendar.push(total, id as u32, memory))?;
                self.buckets = Buckets::Calendar(calendar);
                Ok(())
            }
            Buckets::Calendar(calendar) => calendar.push(total, id, memory),
            Buckets::None(_) => unreachable!("the buckets have been set up"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::Frontier;
    use crate::{Limits, Monitor};

    proptest! {
        #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() })]

        /// Each turn pops once or pushes, at a total that is near the last one popped, and may be below it.
        #[test]
        fn pops_the_least_total_and_then_the_highest_cost(
            turns in prop::collection::vec((0..4, any::<u64>(), any::<u64>()), 0..1500),
            rise in prop::sample::select(&[1, 3, 64, 66, 1000, 1 << 20, 1 << 54][..]),
            fall in prop::sample::select(&[0, 0, 2, 5000][..]),
            costs in prop::sample::select(&[1, 5, 1 << 20, u64::MAX][..]),
        ) {
            let limits = Limits::default();
            let (mut monitor, mut frontier) = (Monitor::<u64>::new::<()>(&limits), Frontier::new());
            let (mut pushed, mut waiting, mut last) = (Vec::new(), Vec::new(), 0_u64);
            let draining = std::iter::repeat_n((0, 0, 0), turns.len());
            for (kind, total, cost) in turns.into_iter().chain(draining) {
                if kind > 0 {
                    let (total, cost) = (last.saturating_add(total % rise).saturating_sub(fall), cost % costs);
                    frontier.push(pushed.len(), total, cost, &mut monitor)?;
                    waiting.push(pushed.len());
                    pushed.push((total, Reverse(cost)));
                    continue;
                }
                let popped = frontier.pop(|id| Some(pushed[id].1.0), &mut monitor)?;
                let best = waiting.iter().map(|&id| pushed[id]).min();
                prop_assert_eq!(popped.map(|popped| (popped.total, pushed[popped.id].1)), best);
                waiting.retain(|&id| popped.is_none_or(|popped| popped.id != id));
                last = popped.map_or(last, |popped| popped.total);
            }
            prop_assert!(waiting.is_empty());
        }
    }
}
