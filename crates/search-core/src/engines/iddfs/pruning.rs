//! What keeps a depth-first search from walking in circles, and from searching beneath one state twice.
//!
//! The [`Path`] finds cycles. The transposition table finds a state that was entered before at no greater cost. Neither
//! changes the solution. But without them each iteration would cut some path off, so that a search of a space without a
//! solution would never end.

use std::hash::Hash;

use super::bounds::Iteration;
use super::probing::Probing;
use super::stack::{Stack, Visit};
use crate::problem::{Arithmetic, Cost, Slack};
use crate::run::{Monitor, Reason};
use crate::store::{Path, Transpositions};

pub(crate) struct Pruning<S, B> {
    pub(crate) path: Path<S>,
    table: Transpositions<S, B>,
    has_table: bool,
    pub(crate) probing: Probing,
    /// A total that is cut off matters only if it is at most this: the least so far, or for whole numbers one less.
    /// That makes the test a single comparison.
    cut_threshold: B,
    /// The most steps of any path so far. It is kept only for costs that are rounded.
    pub(super) deepest: usize,
}

impl<S: Clone + Eq + Hash, B: Cost> Pruning<S, B> {
    pub(super) fn new(monitor: &mut Monitor<impl Cost>) -> Self {
        let (path, table, probing) = (Path::new(), Transpositions::new(monitor), Probing::new());
        Self { path, has_table: !table.is_absent(), table, probing, cut_threshold: B::INFINITY, deepest: 0 }
    }

    pub(super) fn next_iteration(&mut self) {
        self.table.next_iteration();
        self.cut_threshold = B::INFINITY;
    }

    /// Makes `visit` the end of the path, and says whether it is worth going on from. If the path turns out to repeat a
    /// state, all that is `waiting` beneath the repeat is dropped too.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        visit: &Visit<S, B>,
        slack: Slack,
        waiting: &mut Stack<S, B>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<bool, Reason> {
        let expanded = monitor.counts.expanded;
        if self.has_table && !self.probing.skips(visit.depth, expanded) {
            let is_duplicate = !self.table.enter(&visit.state, visit.cost, slack, monitor)?;
            self.probing.record(visit.depth, is_duplicate, expanded);
            if is_duplicate {
                return Ok(false);
            }
        }
        self.path.enter(visit.depth, &visit.state, monitor)?;
        if self.path.cycle_check_is_due()
            && let Some(repeat) = self.path.first_repeat(monitor)?
        {
            waiting.abandon(repeat, monitor);
            return Ok(false);
        }
        if !B::IS_EXACT {
            self.deepest = self.deepest.max(visit.depth);
        }
        Ok(true)
    }

    /// Whether `total` may be the least that this iteration has cut off. Few are, so this is asked before `cut_off`.
    pub(super) fn may_be_least_cut(&self, total: B) -> bool {
        B::HAS_LOOSE_ORDER || total <= self.cut_threshold
    }

    /// Lets the `total` of a path that is beyond the bound set the next bound, unless that path is a detour to `state`.
    #[cold]
    #[inline(never)]
    #[allow(clippy::needless_pass_by_value, reason = "a reference would force the state into memory")]
    pub(super) fn cut_off(
        &mut self,
        state: S,
        cost: B,
        total: B,
        iteration: &mut Iteration<B>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        if iteration.least_cut.is_none_or(|least| iteration.raised_to(total) < least)
            && !self.table.knows_cheaper(&state, cost, iteration.slack)
            && self.path.stays_simple(&state, monitor)?
        {
            iteration.cut_at(total);
            self.cut_threshold = if B::IS_WHOLE { B::from_units(total.to_units() - 1) } else { total };
        }
        Ok(())
    }
}
