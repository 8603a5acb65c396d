//! The distances of the positions near the goal of a phase.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use search_core::{Bfs, DistanceMap, Limits, Reason};

use super::colouring::Coloured;
use crate::position::{Bytes, Position};

/// A table has at most so many positions, whatever the memory.
const MOST_POSITIONS: usize = 2_000_000;
/// What the walk and the map keep for a position, beside the position itself.
const BYTES_BESIDE: usize = 64;
/// A word of the filter serves at most so many positions.
const POSITIONS_IN_A_WORD: usize = 6;

pub(super) struct Table<B> {
    distances: DistanceMap<Position<B>>,
    /// Nearly every position that a search asks for is missing. This shows that without leaving the processor's cache,
    /// which makes a search two or three times as fast.
    filter: Filter,
    /// Every position that takes fewer moves is in the table. If that has all there are, it is `usize::MAX`.
    pub(super) horizon: usize,
    pub(super) bytes: usize,
}

impl<B: Bytes> Table<B> {
    /// How many positions of so many `pieces` a table may have in so much `memory`.
    ///
    /// Each counts twice, since the list that holds them grows by doubling.
    pub(super) fn room(pieces: usize, memory: usize) -> usize {
        let owned = if std::mem::needs_drop::<B>() { pieces + BYTES_BESIDE } else { 0 };
        (memory / (2 * size_of::<Position<B>>() + owned + BYTES_BESIDE)).min(MOST_POSITIONS)
    }

    /// Adds whole layers, while it has fewer positions than are `wanted` and the next layer is likely to fit in `memory`.
    pub(super) fn new(coloured: &Coloured<B>, wanted: usize, memory: usize) -> Result<Self, Reason> {
        let room = Self::room(coloured.puzzle.definition.pieces(), memory);
        let mut reach = Bfs.reach(coloured, &Limits::default().memory(memory));
        // Each layer begins at so many positions. The walk has seen all of one when it gives the first of the next.
        let (mut firsts, mut count) = (Vec::new(), 0);
        let horizon = loop {
            let Some(reached) = reach.next() else { break usize::MAX };
            let distance = reached?.distance as usize;
            let mut is_done = count >= room;
            if distance == firsts.len() {
                firsts.push(count);
                if let [.., before, last, _] = firsts[..] {
                    // The next layer is expected to grow by the factor by which the last one did.
                    is_done |= count >= wanted || count + (count - last).pow(2) / (last - before) > room;
                }
            }
            if is_done {
                break distance;
            }
            count += 1;
        };
        let mut filter = Filter(vec![0; (count / POSITIONS_IN_A_WORD).next_power_of_two()]);
        for (position, _) in reach.distances() {
            let (word, bits) = filter.place(position);
            filter.0[word] |= bits;
        }
        let bytes = reach.stats().peak_bytes + count * BYTES_BESIDE / 2;
        Ok(Self { distances: reach.into_map()?, filter, horizon, bytes })
    }

    /// No sequence of fewer moves solves `position`.
    #[inline(always)]
    pub(super) fn fewest_moves(&self, position: &Position<B>) -> usize {
        let (word, bits) = self.filter.place(position);
        if self.filter.0[word] & bits != bits {
            return self.horizon;
        }
        self.distances.distance(position).map_or(self.horizon, |distance| distance as usize)
    }
}

/// A Bloom filter, in which each position sets four bits of one word. The number of words is a power of two.
struct Filter(Vec<u64>);

impl Filter {
    /// The word of `position`, and its bits there.
    #[inline(always)]
    fn place(&self, position: &impl Hash) -> (usize, u64) {
        let hash = FixedState::default().hash_one(position);
        let bits = [40, 46, 52, 58].into_iter().fold(0, |bits, shift| bits | 1 << (hash >> shift & 63));
        (hash as usize & (self.0.len() - 1), bits)
    }
}
