//! Guessing what a phase will cost before its table is built. The guesses steer only the choice of phases.

use search_core::{Bfs, Limits};

use super::colouring::Coloured;
use super::phase::TEST_WORK;
use super::subgroup::Link;
use crate::position::Bytes;

/// A probe looks at so many positions around the goal.
const PROBED: usize = 4000;
/// A phase takes about so many more moves than its size alone would need.
const EXTRA_MOVES: f64 = 1.0;
/// This much work is taken to be as bad as one more move in every solution.
const WORK_FOR_A_MOVE: f64 = 1e6;
/// A phase that is expected to take more work for one solution is not tried.
const MOST_WORK: f64 = 4e8;
/// Slower growth than this is counted as this.
const LEAST_GROWTH: f64 = 1.1;

/// The shape of the space that a phase searches.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// How many positions its colours tell apart.
    positions: f64,
    /// How many times more positions each further move reaches, near the goal.
    growth: f64,
}

impl Shape {
    /// The best that `link` may turn out to be: each sequence of moves leads to other colours, as far as there are any.
    pub(super) fn at_best(link: Link) -> Self {
        let arrangements = (link.group.log_lookalikes - link.next.log_lookalikes).exp();
        Self { positions: link.index().min(arrangements), growth: link.group.branching }
    }

    /// This shape, corrected by a short walk out from the goal of `coloured`.
    pub(super) fn probed<B: Bytes>(self, coloured: &Coloured<B>) -> Self {
        let mut reach = Bfs.reach(coloured, &Limits::default());
        let seen = reach.by_ref().take(PROBED).count();
        if seen < PROBED {
            return Self { positions: seen as f64, ..self };
        }
        Self { growth: self.growth.min(seen as f64 / reach.stats().expanded as f64), ..self }
    }

    /// The moves that the phase of `link` is expected to take, with its work counted as further moves. Its `table` has about so
    /// many positions. The cost is infinite if the work is too much.
    pub(super) fn cost(self, link: Link, table: f64) -> f64 {
        let (Self { positions, growth }, branching) = (self, link.group.branching);
        // Where growth falls short of the branching, many moves miss the pieces that matter, and it goes on falling further out. So
        // the shortfall is counted twice. That fits the depths that were measured on the megaminx to about a move.
        let [near, far] = [growth, growth * growth / branching].map(|factor| factor.max(LEAST_GROWTH).ln());
        let depth_to_table = if positions > table { positions.ln() / far - table.ln() / near } else { 0.0 };
        let nodes = (branching * growth).sqrt().powf(depth_to_table);
        // Of the sequences that solve the colours, only one in so many leads into the next subgroup.
        let tries = link.index() / positions;
        let work = tries * (nodes + TEST_WORK as f64);
        if work > MOST_WORK {
            f64::INFINITY
        } else {
            EXTRA_MOVES + link.index().ln() / far + work / WORK_FOR_A_MOVE
        }
    }
}
