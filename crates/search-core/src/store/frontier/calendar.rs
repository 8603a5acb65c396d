//! A calendar queue (Brown, 1988), for totals that lie far apart, such as lengths in millimetres.
//!
//! It is a ring of buckets, each for a range of totals. The ranges are just wide enough for the ring
//! to span all that is queued, so an entry is placed once, and sorted among a few when its bucket's
//! turn comes. The buckets are linked lists in one vector, so there is little to set up.

use std::cmp::Reverse;

use crate::memory::{Budget, List, OutOfMemory};

const BUCKETS: usize = 1024;
const WORDS: usize = BUCKETS / 64;
/// The end of a list.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    total: u64,
    id: u32,
    next: u32,
}

pub(super) struct Calendar {
    /// Every total in the ring is above this.
    floor: u64,
    /// A bucket is for the totals that are equal without this many low bits.
    shift: u32,
    links: List<Link>,
    /// The list of the links that are not in use.
    unused: u32,
    in_ring: usize,
    /// One bit for each bucket in use.
    filled: [u64; WORDS],
    heads: [u32; BUCKETS],
    /// What is left of the bucket whose turn it is, with the least total last.
    current: List<Link>,
}

impl Calendar {
    pub(super) fn above(floor: u64) -> Self {
        Self {
            floor,
            shift: 0,
            links: List::new(),
            unused: NONE,
            in_ring: 0,
            filled: [0; WORDS],
            heads: [NONE; BUCKETS],
            current: List::new(),
        }
    }

    #[inline(always)]
    pub(super) fn floor(&self) -> u64 {
        self.floor
    }

    /// `total` must be above the floor.
    #[inline(always)]
    pub(super) fn push(&mut self, total: u64, id: u32, memory: &mut Budget) -> Result<(), OutOfMemory> {
        if !self.reaches(total, self.shift) {
            self.widen(total);
        }
        let (mut place, link) = (self.unused, Link { total, id, next: NONE });
        if let Some(unused) = self.links.get_mut(place as usize) {
            self.unused = unused.next;
            *unused = link;
        } else {
            place = u32::try_from(self.links.len() + 1).map_err(|_| OutOfMemory)? - 1;
            memory.push(&mut self.links, link)?;
        }
        self.in_ring += 1;
        self.link(place);
        Ok(())
    }

    #[inline(always)]
    fn reaches(&self, total: u64, shift: u32) -> bool {
        (total >> shift) - (self.floor >> shift) < BUCKETS as u64
    }

    #[inline(always)]
    fn link(&mut self, place: u32) {
        let link = &mut self.links[place as usize];
        let bucket = (link.total >> self.shift) as usize % BUCKETS;
        link.next = std::mem::replace(&mut self.heads[bucket], place);
        self.filled[bucket / 64] |= 1 << (bucket % 64);
    }

    /// Widens the buckets until the ring reaches `total`. That can happen once for each bit of a total.
    #[cold]
    fn widen(&mut self, total: u64) {
        while !self.reaches(total, self.shift) {
            self.shift += 1;
        }
        self.filled = [0; WORDS];
        for mut place in std::mem::replace(&mut self.heads, [NONE; BUCKETS]) {
            while let Some(&Link { next, .. }) = self.links.get(place as usize) {
                self.link(place);
                place = next;
            }
        }
    }

    /// Whether the bucket whose turn it is has more. Its totals are no longer above the floor.
    #[inline(always)]
    pub(super) fn is_amid_bucket(&self) -> bool {
        !self.current.is_empty()
    }

    /// Moves the ids of the least total into the empty `ids`, and gives that total.
    #[inline(always)]
    pub(super) fn take_least(
        &mut self,
        ids: &mut List<u32>,
        memory: &mut Budget,
    ) -> Result<Option<u64>, OutOfMemory> {
        if self.current.is_empty() && self.in_ring > 0 {
            self.open_next_bucket(memory)?;
        }
        let Some(&Link { total, .. }) = self.current.last() else { return Ok(None) };
        while let Some(link) = self.current.last().filter(|link| link.total == total) {
            memory.push(ids, link.id)?;
            self.current.pop();
        }
        Ok(Some(total))
    }

    /// The ids, bucket by bucket.
    pub(super) fn upcoming(&self) -> impl Iterator<Item = u32> {
        let link = |place: u32| self.links.get(place as usize);
        let first = (self.floor >> self.shift) as usize % BUCKETS;
        let heads = (first..first + BUCKETS).map(|bucket| self.heads[bucket % BUCKETS]);
        let ring = heads.flat_map(move |head| std::iter::successors(link(head), move |last| link(last.next)));
        self.current.iter().rev().chain(ring).map(|link| link.id)
    }

    /// Moves the lowest bucket to `current`, and raises the floor to its greatest total.
    #[inline(always)]
    fn open_next_bucket(&mut self, memory: &mut Budget) -> Result<(), OutOfMemory> {
        let first = (self.floor >> self.shift) as usize % BUCKETS;
        let (mut word, mut bits) = (first / 64, self.filled[first / 64] & u64::MAX << (first % 64));
        while bits == 0 {
            word = (word + 1) % WORDS;
            bits = self.filled[word];
        }
        let bit = bits.trailing_zeros() as usize;
        self.filled[word] &= !(1 << bit);

        let mut place = std::mem::replace(&mut self.heads[(word * 64 + bit) % BUCKETS], NONE);
        let mut least = u64::MAX;
        while let Some(link) = self.links.get_mut(place as usize) {
            memory.push(&mut self.current, *link)?;
            (least, self.floor) = (least.min(link.total), self.floor.max(link.total));
            (place, link.next, self.unused) = (link.next, self.unused, place);
        }
        self.in_ring -= self.current.len();
        if least != self.floor {
            self.current
                .sort_unstable_by_key(|link| Reverse((u128::from(link.total) << 32) | u128::from(link.id)));
        }
        Ok(())
    }
}
