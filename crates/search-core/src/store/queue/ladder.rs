//! One rung of a ladder queue (Tang, Goh and Thng, 2005): buckets in front of a heap, which keep that small.
//!
//! The buckets divide a range of keys evenly, and what lies beyond waits unsorted. When they are used up, the next
//! range is fitted to the nearer half of what waits. So keys may be of any size, and a few huge ones do no harm.

use std::mem;

use crate::run::{Budget, List, Reason};

/// The end of a list.
const NONE: u32 = u32::MAX;

pub(super) struct Ladder<T> {
    /// Where the first bucket begins. Each is for the keys that are equal without `shift` low bits.
    base: u64,
    shift: u32,
    /// The buckets before this one have been emptied.
    next: usize,
    is_in_use: bool,
    /// The buckets are linked lists in one vector.
    heads: List<u32>,
    links: List<(T, u32)>,
    beyond: List<T>,
}

pub(super) trait HasKey: Copy {
    fn key(&self) -> u64;
}

impl<T: HasKey> Ladder<T> {
    /// It is not in use until it is [fitted](Self::fit).
    pub(super) fn new() -> Self {
        Self {
            base: 0,
            shift: 0,
            next: 0,
            is_in_use: false,
            heads: List::new(),
            links: List::new(),
            beyond: List::new(),
        }
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    /// Keeps `item`, or gives it back if its bucket's turn has come.
    #[inline(always)]
    pub(super) fn offer(&mut self, item: T, memory: &mut Budget) -> Result<Option<T>, Reason> {
        let bucket = (item.key().saturating_sub(self.base) >> self.shift).min(NONE.into()) as usize;
        if !self.is_in_use || bucket < self.next {
            return Ok(Some(item));
        }
        match self.heads.get_mut(bucket) {
            Some(head) => {
                let place = u32::try_from(self.links.len() + 1).map_err(|_| Reason::Memory)? - 1;
                memory.push(&mut self.links, (item, mem::replace(head, place)))?;
            }
            None => memory.push(&mut self.beyond, item)?,
        }
        Ok(None)
    }

    /// Moves the nearest items into the empty `near`, if any are left. If they are fewer than `enough`, it gives
    /// them all, and goes out of use.
    #[inline(always)]
    pub(super) fn take_nearest(
        &mut self,
        near: &mut List<T>,
        enough: usize,
        memory: &mut Budget,
    ) -> Result<(), Reason> {
        loop {
            while let Some(&head) = self.heads.get(self.next) {
                self.next += 1;
                let mut place = head;
                while let Some(&(item, next)) = self.links.get(place as usize) {
                    memory.push(near, item)?;
                    place = next;
                }
                if head != NONE {
                    return Ok(());
                }
            }
            mem::swap(near, &mut self.beyond);
            if near.len() < enough {
                self.is_in_use = false;
                return Ok(());
            }
            self.fit(near, memory)?;
        }
    }

    /// Takes over `items`, which must be all that wait, and sets the range to twice that of their nearer half.
    #[inline(never)]
    pub(super) fn fit(&mut self, items: &mut List<T>, memory: &mut Budget) -> Result<(), Reason> {
        let (middle, buckets) = (items.len() / 2, items.len().next_power_of_two());
        let median = items.select_nth_unstable_by_key(middle, T::key).1.key();
        self.base = items[..=middle].iter().map(T::key).min().unwrap_or(median);
        self.shift = (u64::BITS + 1 - (median - self.base).leading_zeros()).saturating_sub(buckets.ilog2());
        (self.next, self.is_in_use) = (0, true);
        self.links.clear();
        self.heads.clear();
        memory.grow(&mut self.heads, buckets)?;
        self.heads.resize(buckets, NONE);
        items.drain(..).try_for_each(|item| self.offer(item, memory).map(drop))
    }
}
