//! The containers behind the engines. All of them count their memory with the [`Monitor`].

mod best_costs;
mod bucket_queue;
mod footprint;
mod hashed;
mod hashed_tree;
pub(crate) mod hint;
mod inbox;
mod inline_tree;
mod path;
mod ranked;
mod ranked_tree;
mod small_tree;
mod stack;
mod tree;

use std::hash::{BuildHasher, Hash};

pub(crate) use best_costs::BestCosts;
pub(crate) use bucket_queue::BucketQueue;
pub(crate) use footprint::heap_bytes;
pub(crate) use hashed::HashedStore;
pub(crate) use hashed_tree::{Backward, Forward, HashedTree, Moves};
pub(crate) use inbox::Inbox;
pub(crate) use inline_tree::InlineTree;
pub(crate) use path::Path;
pub(crate) use ranked::{RankedStore, affordable_ranking};
pub(crate) use ranked_tree::RankedTree;
pub(crate) use small_tree::SmallTree;
pub(crate) use stack::{Stack, Visit};
pub(crate) use tree::Tree;

use crate::{Monitor, Reason};

/// The parent of a start. No state has this id.
pub(crate) const ROOT: u32 = u32::MAX;

/// How many states are expanded before their successors are looked up, so that the lookups'
/// cache misses overlap.
pub(crate) const BATCH: usize = 16;

/// A set of states, with ids in the order of insertion.
pub(crate) trait Store<S> {
    /// Whether neighbouring states lie far apart, so that lookups are worth prefetching.
    const SCATTERED: bool;

    /// Where to look for `state`.
    fn key(&self, state: &S) -> u64;
    fn prefetch(&self, _key: u64) {}
    /// Finds `state`, or adds a clone of it.
    fn intern(&mut self, key: u64, state: &S, monitor: &mut Monitor) -> Result<Entry, Reason>;
    fn states(&self) -> &[S];
    fn into_states(self) -> Vec<S>;
}

#[derive(Clone, Copy)]
pub(crate) enum Entry {
    New(u32),
    Known(u32),
}

/// The seed is fixed so that timings repeat. No result depends on it.
#[inline(always)]
pub(crate) fn hash(state: &impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(state)
}

/// Appends `item`, which holds `state`, and returns its id.
#[inline(always)]
fn append<S: Clone + Hash, T>(
    items: &mut Vec<T>,
    state: &S,
    item: impl FnOnce(S) -> T,
    monitor: &mut Monitor,
) -> Result<u32, Reason> {
    let id = items.len();
    if id == items.capacity() {
        std::hint::cold_path();
        // Ids are 32 bits. Growth is by a quarter, so this capacity is the last that they cover.
        if id > ROOT as usize / 5 * 4 {
            return Err(Reason::Memory);
        }
        monitor.grow(items, 1)?;
    }
    footprint::reserve(state, monitor)?;
    // A clone has no spare capacity, which the footprint could not see.
    items.push(item(state.clone()));
    Ok(id as u32)
}
