//! The tables that hold a pattern database's distances.

use std::hash::Hash;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering};

use bytemuck::Zeroable;

use crate::run::{Monitor, Reason};
use crate::store::{Entry, StateSet, Visited, prefetch};

/// A distance for each state. Several threads `offer` distances, and then one thread `commit`s those that were
/// accepted.
pub(super) trait Entries<S> {
    /// Whether the key of a state is its rank, and not its hash.
    const IS_RANKED: bool;

    fn prefetch(&self, key: u64);

    fn get(&self, key: u64, state: &S) -> Option<u64>;

    /// Whether `distance` may be the least so far. `Overflow` means that the table cannot hold it.
    fn offer(&self, key: u64, distance: u64) -> Result<bool, Reason>;

    /// Whether it is.
    fn commit(&mut self, state: &S, distance: u64, monitor: &mut Monitor) -> Result<bool, Reason>;
}

/// An entry holds its greatest value minus the distance, so that zeroed memory is an empty table.
pub(super) trait Cell: Zeroable {
    const GREATEST: u64;

    fn load(&self) -> u64;

    /// Raises it to at least `value`, and gives what it was.
    fn raise(&self, value: u64) -> u64;
}

macro_rules! cells {
    ($($cell:ty: $integer:ty),*) => {$(
        #[allow(clippy::cast_lossless, clippy::unnecessary_cast, reason = "one body serves both sizes")]
        impl Cell for $cell {
            const GREATEST: u64 = <$integer>::MAX as u64;

            #[inline(always)]
            fn load(&self) -> u64 {
                self.load(Ordering::Acquire) as u64
            }

            #[inline(always)]
            fn raise(&self, value: u64) -> u64 {
                self.fetch_max(value as $integer, Ordering::AcqRel) as u64
            }
        }
    )*};
}

cells!(AtomicU8: u8, AtomicU64: u64);

pub(super) struct Ranked<C>(Vec<C>);

impl<C: Cell> Ranked<C> {
    pub(super) fn new(ranks: usize, monitor: &mut Monitor) -> Result<Self, Reason> {
        monitor.memory.table(ranks).map(Self)
    }
}

impl<S, C: Cell> Entries<S> for Ranked<C> {
    const IS_RANKED: bool = true;

    #[inline(always)]
    fn prefetch(&self, rank: u64) {
        prefetch(&self.0, rank as usize);
    }

    #[inline(always)]
    fn get(&self, rank: u64, _: &S) -> Option<u64> {
        let value = self.0.get(rank as usize)?.load();
        (value > 0).then(|| C::GREATEST - value)
    }

    #[inline(always)]
    fn offer(&self, rank: u64, distance: u64) -> Result<bool, Reason> {
        let value = C::GREATEST.checked_sub(distance).filter(|&value| value > 0).ok_or(Reason::Overflow)?;
        Ok(self.0.get(rank as usize).ok_or(Reason::RankOutOfRange)?.raise(value) < value)
    }

    #[inline(always)]
    fn commit(&mut self, _: &S, _: u64, _: &mut Monitor) -> Result<bool, Reason> {
        Ok(true)
    }
}

pub(super) struct Hashed<S>(Visited<S, u64>);

impl<S> Default for Hashed<S> {
    fn default() -> Self {
        Self(Visited::default())
    }
}

impl<S: Clone + Eq + Hash> Entries<S> for Hashed<S> {
    const IS_RANKED: bool = false;

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        self.0.prefetch(key);
    }

    #[inline(always)]
    fn get(&self, key: u64, state: &S) -> Option<u64> {
        self.0.find_by_key(key, state).map(|id| self.0.notes()[id])
    }

    fn offer(&self, _: u64, _: u64) -> Result<bool, Reason> {
        Ok(true)
    }

    fn commit(&mut self, state: &S, distance: u64, monitor: &mut Monitor) -> Result<bool, Reason> {
        Ok(match self.0.insert(state.clone(), distance, monitor)? {
            Entry::New(_) => true,
            Entry::Known(id) => {
                let known = &mut self.0.notes_mut()[id];
                distance < std::mem::replace(known, distance.min(*known))
            }
        })
    }
}
