//! The tables that hold a pattern database's distances.

use std::hash::Hash;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering};

use bytemuck::Zeroable;

use crate::memory::List;
use crate::problem::{Arithmetic, Cost, Slack};
use crate::run::{Monitor, Reason};
use crate::store::{Entry, Visited, prefetch};

/// A distance for each state. Several threads `offer` distances, and then one thread `commit`s those that were
/// accepted.
pub(super) trait Entries<S, C> {
    /// Whether the key of a state is its rank, and not its hash.
    const IS_RANKED: bool;

    fn prefetch(&self, key: u64);

    fn get(&self, key: u64, state: &S) -> Option<C>;

    /// Whether `distance` may be the least so far. `Overflow` means that the table cannot hold it.
    fn offer(&self, key: u64, distance: C) -> Result<bool, Reason>;

    /// Stores a distance that was accepted, and says whether it is the least so far. A table that has stored it in
    /// `offer` has nothing left to do.
    fn commit(&mut self, _: &S, _distance: C, _: Slack, _: &mut Monitor<C>) -> Result<bool, Reason> {
        Ok(true)
    }
}

/// An entry holds its greatest value minus the distance, so that zeroed memory is an empty table.
pub(super) trait Storage: Zeroable {
    const GREATEST: u64;

    fn load(&self) -> u64;

    /// Raises it to at least `value`, and gives what it was.
    fn raise(&self, value: u64) -> u64;
}

macro_rules! cells {
    ($($cell:ty: $integer:ty),*) => {$(
        #[allow(clippy::cast_lossless, clippy::unnecessary_cast, reason = "one body serves both sizes")]
        impl Storage for $cell {
            const GREATEST: u64 = <$integer>::MAX as u64;

            fn load(&self) -> u64 {
                self.load(Ordering::Acquire) as u64
            }

            fn raise(&self, value: u64) -> u64 {
                self.fetch_max(value as $integer, Ordering::AcqRel) as u64
            }
        }
    )*};
}

cells!(AtomicU8: u8, AtomicU64: u64);

/// An array by rank, for costs that are single numbers. It holds their [keys](Arithmetic::key).
pub(super) struct Ranked<T>(pub(super) List<T>);

impl<S, C: Cost, T: Storage> Entries<S, C> for Ranked<T> {
    const IS_RANKED: bool = true;

    fn prefetch(&self, rank: u64) {
        prefetch(&self.0, rank as usize);
    }

    fn get(&self, rank: u64, _: &S) -> Option<C> {
        let value = self.0.get(rank as usize)?.load();
        (value > 0).then(|| C::from_key(T::GREATEST - value))
    }

    fn offer(&self, rank: u64, distance: C) -> Result<bool, Reason> {
        let value =
            T::GREATEST.checked_sub(distance.key()).filter(|&value| value > 0).ok_or(Reason::Overflow)?;
        Ok(self.0.get(rank as usize).ok_or(Reason::RankOutOfRange)?.raise(value) < value)
    }
}

/// A hash table, for any problem. It is only read while threads offer distances.
pub(super) struct Hashed<S, C>(pub(super) Visited<S, C>);

impl<S: Clone + Eq + Hash, C: Cost> Entries<S, C> for Hashed<S, C> {
    const IS_RANKED: bool = false;

    fn prefetch(&self, key: u64) {
        self.0.prefetch(key);
    }

    fn get(&self, key: u64, state: &S) -> Option<C> {
        self.0.find_by_hash(key, state).map(|id| self.0.notes()[id])
    }

    fn offer(&self, _: u64, _: C) -> Result<bool, Reason> {
        Ok(true)
    }

    fn commit(&mut self, state: &S, cost: C, slack: Slack, monitor: &mut Monitor<C>) -> Result<bool, Reason> {
        let Entry::Known(id) = self.0.insert(state.clone(), cost, monitor)? else { return Ok(true) };
        let known = &mut self.0.notes_mut()[id];
        let is_less = slack.is_less(cost, *known);
        *known = slack.least(Some(*known), cost);
        Ok(is_less)
    }
}
