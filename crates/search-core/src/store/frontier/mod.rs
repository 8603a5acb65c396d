//! The priority queue of a best-first search, for totals that are whole numbers or the bits of real ones.
//!
//! The few entries that come next are kept sorted in a stack, the front. A tiny search needs no more. In a larger one the other
//! entries wait unsorted in the buckets of a [radix heap](radix), at a constant cost each. When the front is empty, the lowest
//! bucket is sorted into it. A bucket that is too long for that is first spread over finer ones: by total, or if all its totals
//! are equal, by cost, in a second radix heap.
//!
//! A total that is not above the buckets' floor goes straight into the front. If it would have to go deep, as under an inconsistent
//! estimate, it goes into a binary heap instead.

mod chunks;
mod radix;

use super::heap::Heap;
use crate::memory::{Budget, List, OutOfMemory};
use crate::problem::Cost;
use crate::run::{Monitor, Reason};
use chunks::{CHUNK, Chunks, Entry, Top};
use radix::Radix;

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
    /// Its best entry is last. Nothing here or in the heap comes after anything in the buckets.
    front: List<Item>,
    heap: Heap<Item>,
    /// The buckets by total. Until they are set up, their floor is the greatest total, so that none is above it.
    totals: Radix,
    /// The buckets by [`tie`](Item::tie), for entries whose total is that floor.
    ties: Radix,
    /// The entries of all buckets.
    chunks: Chunks,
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

#[derive(Clone, Copy)]
struct Item {
    total: u64,
    /// The cost with its bits flipped, so that the least comes first here too.
    tie: u64,
    id: u32,
}

impl Item {
    #[inline(always)]
    fn precedes(&self, other: &Self) -> bool {
        let key = |item: &Self| u128::from(item.total) << 64 | u128::from(item.tie);
        key(self) < key(other)
    }
}

impl Default for Frontier {
    #[inline]
    fn default() -> Self {
        let (front, mut totals, ties): (_, Radix, _) = Default::default();
        totals.floor = u64::MAX;
        Self { front, heap: Heap::new(), totals, ties, chunks: Chunks::new(), costs_seen: 0 }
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
        self.costs_seen |= cost;
        if total > self.totals.floor {
            return Ok(self.totals.push(Entry { key: total, id }, &mut self.chunks, memory)?);
        }
        if self.front.len() < CHUNK && self.ties.is_empty() {
            return Ok(insert(&mut self.front, Item { total, tie: !cost, id }, memory)?);
        }
        Ok(self.push_crowded(total, !cost, id, memory)?)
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
            let best = if !self.heap.items.is_empty() {
                self.pop_beside_heap()
            } else if let Some(Item { total, id, .. }) = self.front.pop() {
                Queued { total, id: id as usize }
            } else if self.totals.is_empty() && self.ties.is_empty() {
                return Ok(None);
            } else {
                self.refill(&open_cost, &mut monitor.memory)?;
                continue;
            };
            if open_cost(best.id).is_some() {
                return Ok(Some(best));
            }
            monitor.tick()?;
        }
    }

    /// The ids in about the order in which they would come out.
    pub(super) fn upcoming(&self) -> impl Iterator<Item = u32> {
        let first = self.heap.in_order(|item| (item.total, item.tie)).chain(self.front.iter().rev().copied());
        first.map(|item| item.id).chain(self.ties.ids(&self.chunks)).chain(self.totals.ids(&self.chunks))
    }

    /// Up to the `most` of the front's next ids that have this `total`, with the very next one last.
    #[inline]
    pub(super) fn next_ties(&self, total: u64, most: usize) -> impl Iterator<Item = usize> + Clone {
        let count = self.front.iter().rev().take(most).take_while(|item| item.total == total).count();
        self.front[self.front.len() - count..].iter().map(|item| item.id as usize)
    }

    /// Adds an entry whose total is not above the floor, where the front may not be the place for it.
    #[inline(never)]
    fn push_crowded(
        &mut self,
        total: u64,
        tie: u64,
        id: u32,
        memory: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let (item, Self { front, heap, totals, ties, chunks, .. }) = (Item { total, tie, id }, self);
        if !ties.is_empty() && total == totals.floor && tie > ties.floor {
            return ties.push(Entry { key: tie, id }, chunks, memory);
        }
        if front.iter().nth_back(CHUNK).is_some_and(|deep| deep.precedes(&item)) {
            return heap.push(item, Item::precedes, memory);
        }
        insert(front, item, memory)?;
        if !totals.is_set_up() {
            // The search is no longer tiny. From now on only the entries of the least total stay in the front.
            totals.set_up(memory)?;
            totals.floor = front[front.len() - 1].total;
            let later = front.partition_point(|item| item.total > totals.floor);
            for Item { total, id, .. } in front.drain(..later) {
                totals.push(Entry { key: total, id }, chunks, memory)?;
            }
        }
        Ok(())
    }

    /// Takes the better of the front's best entry and the heap's. The heap must not be empty.
    #[inline(never)]
    fn pop_beside_heap(&mut self) -> Queued {
        let is_in_heap = self.front.last().is_none_or(|item| self.heap.items[0].precedes(item));
        let best = if is_in_heap { self.heap.pop(Item::precedes) } else { self.front.pop() };
        best.map(|item| Queued { total: item.total, id: item.id as usize }).expect("the heap is not empty")
    }

    /// Sorts the open entries of the lowest bucket into the empty front, or else spreads that bucket over finer ones.
    #[inline(always)]
    fn refill(
        &mut self,
        open_cost: impl Fn(usize) -> Option<u64>,
        memory: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let Self { front, totals, ties, chunks, costs_seen, .. } = self;
        let tie_total = (!ties.is_empty()).then_some(totals.floor);
        let buckets = if tie_total.is_some() { &mut *ties } else { &mut *totals };
        let Some((bucket, top)) = buckets.lowest() else { return Ok(()) };
        let Some((entries, rest)) = chunks.split(top) else { return Ok(()) };
        // Where the entries of a bucket are all alike, any chunk of them may go first.
        let is_alike = bucket.level == 0 && (tie_total.is_some() || *costs_seen == 0);
        if is_alike || rest == Top::EMPTY {
            let mut greatest = 0;
            for &mut Entry { key, id } in entries {
                greatest = greatest.max(key);
                if let Some(cost) = open_cost(id as usize) {
                    let item = Item { total: tie_total.unwrap_or(key), tie: !cost, id };
                    if is_alike { front.push_reserved(item) } else { insert(front, item, memory)? }
                }
            }
            buckets.floor = greatest;
            buckets.cut(bucket, rest);
            chunks.free(top);
            return Ok(());
        }
        buckets.cut(bucket, Top::EMPTY);
        if bucket.level > 0 {
            return buckets.spread(top, chunks, memory);
        }
        // These entries have one total, so they can take their costs as keys.
        totals.floor = entries[0].key;
        let mut rest = top;
        while let Some((entries, beneath)) = chunks.split(rest) {
            entries.iter_mut().for_each(|entry| entry.key = !open_cost(entry.id as usize).unwrap_or(0));
            rest = beneath;
        }
        ties.set_up(memory)?;
        ties.spread(top, chunks, memory)
    }
}

/// One step of an insertion sort: puts `item` beneath all that precede it.
#[inline(always)]
fn insert(front: &mut List<Item>, item: Item, memory: &mut Budget) -> Result<(), OutOfMemory> {
    let mut gap = front.len();
    memory.push(front, item)?;
    let items = &mut front[..];
    while gap > 0 && items[gap - 1].precedes(&item) {
        (items[gap], gap) = (items[gap - 1], gap - 1);
    }
    items[gap] = item;
    Ok(())
}
