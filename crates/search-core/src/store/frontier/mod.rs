//! The priority queue of a best-first search, for totals that are whole numbers or the bits of real ones.
//!
//! The entries that come next are kept sorted in a stack, the front. A tiny search needs no more. In a larger one the others wait
//! unsorted in a [`Ring`] of buckets, at a constant cost each, and whenever the front is empty the lowest bucket is sorted into it.
//!
//! A total that is not above the ring's floor goes straight into the front. If it would have to go deep, as under an inconsistent
//! estimate, it goes into a binary heap instead.

mod order;
mod ring;

use std::cmp::Reverse;

use super::heap::Heap;
use crate::memory::{Budget, List, OutOfMemory};
use crate::problem::Cost;
use crate::run::{Monitor, Reason};
use order::{Item, place_last, sort_by_counting};
use ring::{Entry, Ring};

/// Moving so many entries of the front is still quicker than a bucket or the heap.
const FEW: usize = 16;

/// The open list of the built-in engines, for engines of your own: a priority queue of the ids of a
/// [`Visited`](crate::Visited) set.
///
/// The least total comes out first. Among equal totals it is the highest cost so far, which is the
/// state that A* believes nearest to a goal. Totals may rise or fall. Pushing and popping take logarithmic
/// time on average at worst, and constant time where totals rise by small steps. Its memory counts against
/// [`Limits::memory`](crate::Limits::memory) until the search ends.
///
/// To lower a state's total, push its id again. The older entry is dropped once the state is closed.
#[derive(Default)]
pub struct Frontier {
    /// Its best entry is last. Nothing here or in the heap comes after anything in the ring.
    front: List<Item>,
    heap: Heap<Item>,
    /// Until it is set up, no total is above its floor.
    ring: Ring,
    /// It is 0 if every cost so far has been, so that equal totals need no order.
    costs_seen: u64,
}

opaque_debug!([] Frontier);

/// An id that has come out of a [`Frontier`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Queued {
    /// The total that it was pushed with.
    pub total: u64,
    /// The id.
    pub id: usize,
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
        self.costs_seen |= cost;
        Ok(if total > self.ring.floor {
            self.ring.push(Entry { total, id }, memory)
        } else if self.front.len() < FEW {
            self.insert(Item { total, tie: !cost, id }, memory)
        } else {
            self.push_crowded(Item { total, tie: !cost, id }, memory)
        }?)
    }

    /// Takes out the best id that is still open. `open_cost` gives the cost so far of an open id, and
    /// `None` for a closed one. Costs are asked for and not kept, so that entries are small.
    #[inline(always)]
    pub fn pop(
        &mut self,
        open_cost: impl Fn(usize) -> Option<u64>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<Queued>, Reason> {
        loop {
            let best = if self.heap.items.is_empty() {
                self.front.pop().map(Item::queued)
            } else {
                self.pop_beside_heap()
            };
            let Some(best) = best else {
                let Some(bucket) = self.ring.lowest() else { return Ok(None) };
                self.refill(bucket, &open_cost, &mut monitor.memory)?;
                continue;
            };
            if open_cost(best.id).is_some() {
                return Ok(Some(best));
            }
            monitor.tick()?;
        }
    }

    /// The ids in about the order in which they would come out. A heap lists its items level by level, which is near enough.
    pub(super) fn upcoming(&self) -> impl Iterator<Item = u32> {
        let first = self.front.iter().rev().chain(self.heap.items.iter());
        first.map(|item| item.id).chain(self.ring.ids())
    }

    /// Up to the `most` of the front's next ids that have this `total`, with the very next one last.
    #[inline]
    pub(super) fn next_ties(&self, total: u64, most: usize) -> impl Iterator<Item = usize> + Clone {
        let count = self.front.iter().rev().take(most).take_while(|item| item.total == total).count();
        self.front[self.front.len() - count..].iter().map(|item| item.id as usize)
    }

    /// Puts `item` into the front, beneath all that precede it.
    #[inline(always)]
    fn insert(&mut self, item: Item, memory: &mut Budget) -> Result<(), OutOfMemory> {
        memory.push(&mut self.front, item).map(|()| place_last(item, &mut self.front))
    }

    /// Adds an entry whose total is not above the floor, where the front is long.
    #[inline(never)]
    fn push_crowded(&mut self, item: Item, memory: &mut Budget) -> Result<(), OutOfMemory> {
        if self.front.iter().nth_back(FEW).is_some_and(|deep| deep.precedes(&item)) {
            return self.heap.push(item, Item::precedes, memory);
        }
        self.insert(item, memory)?;
        let Self { front, ring, .. } = self;
        if !ring.is_set_up() {
            // The search is no longer tiny. From now on only the entries of the least total stay in the front.
            ring.set_up(front[front.len() - 1].total..front[0].total, memory)?;
            let later = front.partition_point(|item| item.total > ring.floor);
            for Item { total, id, .. } in front.drain(..later) {
                ring.push(Entry { total, id }, memory)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn pop_beside_heap(&mut self) -> Option<Queued> {
        let is_in_heap = self.front.last().is_none_or(|item| self.heap.items[0].precedes(item));
        if is_in_heap { self.heap.pop(Item::precedes) } else { self.front.pop() }.map(Item::queued)
    }

    /// Sorts the open entries of `bucket` into the empty front.
    #[inline(always)]
    fn refill(
        &mut self,
        bucket: usize,
        open_cost: impl Fn(usize) -> Option<u64>,
        memory: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        // Where the entries of a bucket are all alike, any chunk of them may go first, and the front stays short.
        let (is_alike, mut floor) = (self.costs_seen == 0 && self.ring.is_exact(), self.ring.floor);
        while let Some(entries) = self.ring.take_chunk(bucket) {
            for &Entry { total, id } in entries {
                floor = floor.max(total);
                if let Some(cost) = open_cost(id as usize) {
                    memory.push(&mut self.front, Item { total, tie: !cost, id })?;
                }
            }
            if is_alike {
                break;
            }
        }
        self.ring.floor = floor;
        if is_alike || self.front.len() < 2 { Ok(()) } else { self.sort_front(memory) }
    }

    #[inline(never)]
    fn sort_front(&mut self, memory: &mut Budget) -> Result<(), OutOfMemory> {
        if self.front.len() <= FEW {
            (1..self.front.len()).for_each(|last| place_last(self.front[last], &mut self.front[..=last]));
            return Ok(());
        }
        if !sort_by_counting(&mut self.front) {
            // The id settles what still ties. That order would otherwise be up to the standard library, and change with it.
            self.front.sort_unstable_by_key(|item| (Reverse(item.key()), item.id));
        }
        self.ring.narrow(memory)
    }
}
