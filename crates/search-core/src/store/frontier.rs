//! The priority queue of a best-first search.
//!
//! It has three parts, split by a total called the horizon:
//!
//! - Totals above the horizon wait in [`RadixBuckets`], at a constant cost each.
//! - When the lowest bucket's turn comes, its total is the new horizon, and its ids are sorted once
//!   into a stack of ties. Successors with that same total go on top.
//! - Anything else goes into a binary heap. That is all of a small search, which so has nothing to set
//!   up, and the totals that an inconsistent estimate puts below the horizon.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::radix_buckets::RadixBuckets;
use crate::run::{Budget, Monitor, Reason};

/// The buckets are set up once the heap has held this many.
const LARGEST_LONE_HEAP: usize = 32;
/// Ties are sorted by counting if they are at least this many, and their costs span fewer values.
const COUNTING_SORT: usize = 128;

/// The open list of the built-in engines, for engines of your own: a priority queue of the ids of a
/// [`Visited`](crate::Visited) set.
///
/// The least total comes out first. Among equal totals it is the highest cost so far, which is the
/// state that A* believes nearest to a goal. Totals may rise or fall; pushing and popping take constant
/// time while they rise, and logarithmic time otherwise. Its memory counts against
/// [`Limits::memory`](crate::Limits::memory) until the search ends.
///
/// To lower a state's total, push its id again, and skip the older entry when that comes out.
pub struct Frontier {
    heap: BinaryHeap<Ordered>,
    /// Ids whose total is the horizon, in rising order of cost.
    ties: Vec<u32>,
    /// No tie costs more than this.
    dearest_tie: u64,
    horizon: u64,
    later: Option<Box<RadixBuckets>>,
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
        Self {
            heap: BinaryHeap::new(),
            ties: Vec::new(),
            dearest_tie: u64::MAX,
            horizon: u64::MAX,
            later: None,
        }
    }
}

impl Frontier {
    /// An empty queue, which has not allocated yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `id`, whose `cost` so far settles ties of `total`. The error is for the engine to pass on.
    #[inline(always)]
    pub fn push(&mut self, id: usize, total: u64, cost: u64, monitor: &mut Monitor) -> Result<(), Reason> {
        let (id, memory) = (u32::try_from(id).map_err(|_| Reason::Memory)?, &mut monitor.memory);
        if let Some(later) = &mut self.later {
            if total > self.horizon {
                return later.push(total, id, memory);
            }
            if total == self.horizon && cost >= self.dearest_tie {
                self.dearest_tie = cost;
                return memory.push(&mut self.ties, id);
            }
        }
        push_heap(&mut self.heap, Ordered { total: Reverse(total), cost, id }, memory)?;
        if self.later.is_none() && self.heap.len() >= LARGEST_LONE_HEAP {
            self.set_up_buckets(memory)?;
        }
        Ok(())
    }

    /// Takes out the best id. `cost` gives the cost so far of any id; most are not kept here, so that
    /// an entry takes four bytes.
    #[inline(always)]
    pub fn pop(
        &mut self,
        cost: impl Fn(usize) -> u64,
        monitor: &mut Monitor,
    ) -> Result<Option<Queued>, Reason> {
        if self.heap.is_empty() && self.ties.is_empty() {
            self.raise_horizon(&cost, &mut monitor.memory)?;
        }
        if let Some(&id) = self.ties.last() {
            self.dearest_tie = cost(id as usize);
            if self.heap.peek().is_none_or(|top| top.total.0 == self.horizon && top.cost <= self.dearest_tie)
            {
                self.ties.pop();
                return Ok(Some(Queued { total: self.horizon, id: id as usize }));
            }
        }
        Ok(self.heap.pop().map(|top| Queued { total: top.total.0, id: top.id as usize }))
    }

    #[inline(always)]
    fn raise_horizon(&mut self, cost: impl Fn(usize) -> u64, memory: &mut Budget) -> Result<(), Reason> {
        let Some(later) = &mut self.later else { return Ok(()) };
        let horizon = later.take_lowest(&mut self.ties, memory, |Queued { total, id }, memory| {
            push_heap(
                &mut self.heap,
                Ordered { total: Reverse(total), cost: cost(id), id: id as u32 },
                memory,
            )
        })?;
        self.horizon = horizon.unwrap_or(self.horizon);
        self.dearest_tie = 0;
        if self.ties.is_sorted_by_key(|&id| cost(id as usize)) {
            Ok(())
        } else {
            sort(&mut self.ties, cost, memory)
        }
    }

    #[cold]
    fn set_up_buckets(&mut self, memory: &mut Budget) -> Result<(), Reason> {
        memory.reserve(size_of::<RadixBuckets>())?;
        self.horizon = self.heap.peek().map_or(0, |top| top.total.0);
        let later = self.later.insert(Box::new(RadixBuckets::above(self.horizon)));
        let mut status = Ok(());
        self.heap.retain(|&Ordered { total: Reverse(total), id, .. }| {
            if total > self.horizon {
                status = status.and(later.push(total, id, memory));
            }
            total <= self.horizon
        });
        status
    }
}

#[inline(always)]
fn push_heap(heap: &mut BinaryHeap<Ordered>, item: Ordered, memory: &mut Budget) -> Result<(), Reason> {
    if heap.len() == heap.capacity() {
        std::hint::cold_path();
        let mut items = mem::take(heap).into_vec();
        let grown = memory.grow(&mut items, LARGEST_LONE_HEAP);
        *heap = items.into();
        grown?;
    }
    heap.push(item);
    Ok(())
}

/// Sorts by cost, and keeps ids of equal cost in the order of their age.
#[inline(never)]
fn sort(ids: &mut Vec<u32>, cost: impl Fn(usize) -> u64, memory: &mut Budget) -> Result<(), Reason> {
    let costs = || ids.iter().map(|&id| cost(id as usize));
    let (least, greatest) = costs().fold((u64::MAX, 0), |(low, high), cost| (low.min(cost), high.max(cost)));
    if ids.len() < COUNTING_SORT || greatest - least >= COUNTING_SORT as u64 {
        ids.sort_unstable_by_key(|&id| (cost(id as usize), id));
        return Ok(());
    }
    let mut places = [0; COUNTING_SORT + 1];
    costs().for_each(|cost| places[(cost - least) as usize + 1] += 1);
    for value in 1..places.len() {
        places[value] += places[value - 1];
    }
    let mut sorted = memory.zeroed(ids.len())?;
    for (&id, cost) in ids.iter().zip(costs()) {
        let place = &mut places[(cost - least) as usize];
        sorted[*place] = id;
        *place += 1;
    }
    memory.free(mem::replace(ids, sorted));
    Ok(())
}
