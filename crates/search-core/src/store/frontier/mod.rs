//! The priority queue of a best-first search.
//!
//! A small search keeps all in a binary heap, and so has nothing to set up. A larger one has three parts:
//!
//! - Totals above a rising floor wait in buckets, at a constant cost each. That is a [`Dial`] for as
//!   long as they lie close together, and then a [`Calendar`].
//! - When the least of them has its turn, its ids are sorted once into a stack of [`Ties`]. Successors
//!   with that same total go on top.
//! - Anything else goes into the heap. That is chiefly the totals that an inconsistent estimate puts below the floor.

mod calendar;
mod dial;
mod ties;

use std::cmp::Reverse;
use std::mem;

use super::heap::Heap;
use crate::memory::{Budget, OutOfMemory};
use crate::problem::Cost;
use crate::run::{Monitor, Reason};
use calendar::Calendar;
use dial::Dial;
use ties::Ties;

/// The buckets are set up once the heap holds this many.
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
    heap: Heap<HeapEntry>,
    ties: Ties,
    /// The total of the ties, and a cost that none of them exceeds.
    tie_total: u64,
    dearest_tie: u64,
    /// The buckets take the totals above this.
    floor: u64,
    buckets: Buckets,
}

opaque_debug!([] Frontier);

enum Buckets {
    None,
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
struct HeapEntry {
    total: Reverse<u64>,
    cost: u64,
    id: u32,
}

impl Default for Frontier {
    fn default() -> Self {
        let (heap, ties) = (Heap::new(), Ties::default());
        Self { heap, ties, tie_total: 0, dearest_tie: 0, floor: u64::MAX, buckets: Buckets::None }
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
        if total > self.floor {
            return Ok(match &mut self.buckets {
                Buckets::Dial(dial) if dial.reaches(total) => dial.push(total, id, memory),
                Buckets::Calendar(calendar) => calendar.push(total, id, memory),
                _ => self.push_far(total, id, memory),
            }?);
        }
        if total == self.tie_total && cost >= self.dearest_tie {
            self.dearest_tie = cost;
            return Ok(memory.push(&mut self.ties.ids, id)?);
        }
        Ok(self.push_to_heap(HeapEntry { total: Reverse(total), cost, id }, memory)?)
    }

    /// Takes out the best id that is still open. `open_cost` gives the cost so far of an open id, and
    /// `None` for a closed one. Costs are asked for and not kept, so that most entries take four bytes.
    #[inline(always)]
    pub fn pop(
        &mut self,
        open_cost: impl Fn(usize) -> Option<u64>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<Queued>, Reason> {
        loop {
            if let Some(&id) = self.ties.ids.last() {
                let Some(cost) = open_cost(id as usize) else {
                    self.ties.ids.pop();
                    continue;
                };
                self.dearest_tie = cost;
                if self
                    .heap
                    .items
                    .first()
                    .is_none_or(|top| (top.total, top.cost) <= (Reverse(self.tie_total), cost))
                {
                    self.ties.ids.pop();
                    return Ok(Some(Queued { total: self.tie_total, id: id as usize }));
                }
            } else if self.refill_ties(&mut monitor.memory)? {
                if self.ties.ids.len() > 1 {
                    self.ties.sort(&open_cost, &mut monitor.memory)?;
                }
                continue;
            }
            let Some(HeapEntry { total: Reverse(total), id, .. }) = self.pop_from_heap() else {
                return Ok(None);
            };
            if open_cost(id as usize).is_some() {
                return Ok(Some(Queued { total, id: id as usize }));
            }
            monitor.tick()?;
        }
    }

    /// The ids in about the order in which they would come out.
    pub(super) fn upcoming(&self) -> impl Iterator<Item = u32> {
        let later: Box<dyn Iterator<Item = u32>> = match &self.buckets {
            Buckets::None => Box::new(std::iter::empty()),
            Buckets::Dial(dial) => Box::new(dial.upcoming()),
            Buckets::Calendar(calendar) => Box::new(calendar.upcoming()),
        };
        let first = self.heap.in_order(|&item| Reverse(item)).map(|item| item.id);
        first.chain(self.ties.ids.iter().rev().copied()).chain(later)
    }

    /// Takes the next ties from the buckets, unless the heap's totals are sure to be less than theirs.
    #[inline]
    fn refill_ties(&mut self, memory: &mut Budget) -> Result<bool, OutOfMemory> {
        let total = match &mut self.buckets {
            Buckets::Dial(dial) if self.heap.items.is_empty() => {
                dial.take_least(&mut self.ties.ids, memory).inspect(|&total| self.floor = total)
            }
            Buckets::Calendar(calendar) if self.heap.items.is_empty() || calendar.is_amid_bucket() => {
                calendar.take_least(&mut self.ties.ids, memory)?.inspect(|_| self.floor = calendar.floor())
            }
            _ => None,
        };
        let Some(total) = total else { return Ok(false) };
        (self.tie_total, self.dearest_tie) = (total, 0);
        Ok(true)
    }

    #[inline(never)]
    fn push_to_heap(&mut self, item: HeapEntry, memory: &mut Budget) -> Result<(), OutOfMemory> {
        self.heap.push(item, HeapEntry::gt, memory)?;
        let is_small = self.heap.items.len() < MOST_WITHOUT_BUCKETS;
        if is_small || !matches!(self.buckets, Buckets::None) { Ok(()) } else { self.set_up_buckets(memory) }
    }

    fn pop_from_heap(&mut self) -> Option<HeapEntry> {
        self.heap.pop(HeapEntry::gt)
    }

    /// Sets the floor at the least total, and moves each entry to where it then belongs.
    #[cold]
    fn set_up_buckets(&mut self, memory: &mut Budget) -> Result<(), OutOfMemory> {
        memory.reserve(size_of::<Dial>())?;
        let mut few = mem::take(&mut self.heap.items);
        self.floor = few[0].total.0;
        self.buckets = Buckets::Dial(Box::new(Dial::above(self.floor)));
        for &item in few.iter() {
            if item.total.0 > self.floor {
                self.push_far(item.total.0, item.id, memory)?;
            } else {
                self.heap.push(item, HeapEntry::gt, memory)?;
            }
        }
        memory.free(&mut few);
        Ok(())
    }

    /// Puts a total into the buckets, and first exchanges a dial that cannot reach it for a calendar.
    #[cold]
    fn push_far(&mut self, total: u64, id: u32, memory: &mut Budget) -> Result<(), OutOfMemory> {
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
            Buckets::None => unreachable!("the buckets have been set up"),
        }
    }
}
