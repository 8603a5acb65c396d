//! The open list of a best-first search: which states wait, in what order, and which paths a limit rules out.
//!
//! It knows states only by their ids, so it is compiled once for each type of cost.

use super::order::Order;
use crate::memory::List;
use crate::problem::{Arithmetic, Cost, Problem, Slack};
use crate::run::{Monitor, Reason};
use crate::store::{Entry, HasParent, Queue, ROOT, closes_cycle};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Open,
    Closed,
    /// Its turn came, but the depth limit forbids its path.
    TooDeep,
    /// Its estimate says that it leads to no goal.
    DeadEnd,
    /// It has been seen, but only by paths whose total overflows or is above the ceiling.
    OutOfReach,
}

/// The best path known to a state. There is one for each state, so it has no padding.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(crate) struct BestPath<C> {
    pub(super) cost: C,
    pub(crate) parent: u32,
    pub(super) status: Status,
}

impl<C: Copy> HasParent for BestPath<C> {
    fn parent(self) -> u32 {
        self.parent
    }
}

impl<C: Cost> BestPath<C> {
    /// The cost of the best path so far, if there is one.
    pub(crate) fn known_cost(self) -> Option<C> {
        matches!(self.status, Status::Open | Status::Closed | Status::TooDeep).then_some(self.cost)
    }

    /// The cost of the best path so far, if the state has not been expanded at that cost.
    pub(crate) fn unexpanded_cost(self) -> Option<C> {
        self.known_cost().filter(|_| self.status != Status::Closed)
    }

    pub(crate) fn closed_cost(self) -> Option<C> {
        (self.status == Status::Closed).then_some(self.cost)
    }

    pub(crate) fn is_open(self) -> bool {
        self.status == Status::Open
    }

    /// Whether a path of this cost, which is `None` if it overflows, is better than the known one.
    pub(crate) fn is_improved_by(self, cost: Option<C>, slack: Slack) -> bool {
        // A state that is out of reach has the greatest cost, so only a path of that same cost needs its status.
        let known = self.cost;
        cost.is_some_and(|cost| {
            slack.is_less(cost, known)
                || !slack.is_less(cost, C::INFINITY) && self.status == Status::OutOfReach
        })
    }
}

/// A step to a state. `cost` is that of the whole path, or `None` if it overflows.
#[derive(Clone, Copy)]
pub(crate) struct Arrival<C> {
    pub(crate) cost: Option<C>,
    pub(crate) parent: u32,
}

impl<C: Cost> Arrival<C> {
    /// The note with which a new state is inserted, before this step has been relaxed.
    pub(crate) fn unreached(self) -> BestPath<C> {
        BestPath { cost: C::INFINITY, parent: self.parent, status: Status::OutOfReach }
    }
}

/// A further step that reached a state at the least cost known then.
pub(crate) struct Tie {
    pub(crate) child: u32,
    pub(crate) parent: u32,
}

#[allow(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(crate) struct OpenList<C> {
    pub(crate) order: Order,
    pub(crate) frontier: Queue<C>,
    /// The greatest total that has been the least in the frontier. A greedy search has infinity here, so no total ever ends it.
    pub(crate) bound: C,
    /// Whether the search ends when that bound would rise.
    pub(crate) is_last_bound: bool,
    ceiling: C,
    /// The steps to each state. They are kept only under a depth limit, or to know how far rounding can have gone.
    pub(crate) depths: Option<List<u32>>,
    met_depth_limit: bool,
    /// Whether a cheaper path has reached a state that was expanded already. It is noted only for states that own nothing.
    pub(super) has_reopened: bool,
    /// The tolerance for rounding, which is wide enough for the longest path so far.
    pub(crate) slack: Slack,
    /// Whether a step has lowered a real estimate by more than its cost and rounding explain.
    pub(super) is_inconsistent: bool,
    /// They are noted only for [`Order::AllOptimal`].
    pub(crate) ties: List<Tie>,
}

impl<C: Cost> OpenList<C> {
    pub(super) fn new(problem: &impl Problem<C>, order: Order, monitor: &Monitor<C>) -> Self {
        Self {
            order,
            frontier: Queue::new(),
            bound: if matches!(order, Order::Greedy) { C::INFINITY } else { C::ZERO },
            is_last_bound: false,
            ceiling: problem.max_cost().unwrap_or(C::INFINITY),
            depths: (monitor.limits().depth.is_some() || !C::IS_EXACT).then(List::new),
            met_depth_limit: false,
            has_reopened: false,
            slack: Slack::of(problem, 0),
            is_inconsistent: false,
            ties: List::new(),
        }
    }

    /// Closes the open state of least total and gives its id, or proves that none is left.
    #[inline(always)]
    pub(crate) fn close_next(
        &mut self,
        paths: &mut [BestPath<C>],
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason> {
        let Self { order, frontier, bound, depths, slack, .. } = self;
        let precedence = |path: BestPath<C>| path.is_open().then(|| order.precedence(path.cost));
        while let Some((id, total)) = frontier.pop(|id| precedence(paths[id]), *slack, monitor)? {
            if slack.is_less(*bound, total) {
                // Past the depth limit there may be a solution of the old bound's cost. A goal within
                // that bound was still optimal, but a dearer one may not be.
                if !(self.met_depth_limit | self.is_last_bound) {
                    *bound = total;
                    order.bound(total).into_iter().for_each(|bound| monitor.proved(bound));
                } else if slack.surely_exceeds(total, *bound)
                    || !self.is_last_bound && slack.exceeds(total, *bound)
                {
                    break;
                }
            }
            paths[id].status = Status::Closed;
            let Some(depths) = depths else { return Ok(Some(id)) };
            *slack = slack.covering(depths[id] as usize + 1);
            if monitor.descend(depths[id] as usize).is_ok() {
                return Ok(Some(id));
            }
            std::hint::cold_path();
            paths[id].status = Status::TooDeep;
            self.met_depth_limit = true;
            monitor.tick()?;
        }
        std::hint::cold_path();
        if self.met_depth_limit {
            return Err(Reason::Depth);
        }
        // Without a ceiling, only an overflow can have put a state out of reach, and a goal may lie behind it.
        let is_overflow = |path: &BestPath<C>| path.status == Status::OutOfReach;
        let is_whole = self.is_last_bound || self.ceiling < C::INFINITY || !paths.iter().any(is_overflow);
        if is_whole { Ok(None) } else { Err(Reason::Overflow) }
    }

    /// The steps of the best path to `id`, or 0 if they are not kept.
    pub(crate) fn depth(&self, id: usize) -> usize {
        self.depths.as_ref().map_or(0, |depths| depths[id] as usize)
    }

    /// Whether a step back to a state's parent can be dropped. In most puzzles a step can be undone, and that is never cheaper.
    pub(super) fn skips_parents(&self) -> bool {
        !matches!(self.order, Order::AllOptimal)
    }

    /// The id of the state of `entry`, if `arrival` is the first path there or the best so far.
    #[inline(always)]
    pub(crate) fn improved(
        &mut self,
        paths: &[BestPath<C>],
        entry: Entry,
        arrival: Arrival<C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason> {
        match entry {
            Entry::New(id) => {
                if let Some(depths) = &mut self.depths {
                    monitor.memory.push(depths, 0)?;
                }
                Ok(Some(id))
            }
            Entry::Known(id) => {
                if matches!(self.order, Order::AllOptimal) {
                    self.note_tie(paths, id, arrival, monitor)?;
                }
                Ok(self.is_improved(paths, id, arrival).then_some(id))
            }
        }
    }

    #[inline(always)]
    pub(crate) fn is_improved(&self, paths: &[BestPath<C>], id: usize, arrival: Arrival<C>) -> bool {
        let is_cycle = |cost| closes_cycle(id, arrival.parent, cost, |id| (paths[id].cost, paths[id].parent));
        paths[id].is_improved_by(arrival.cost, self.slack)
            && (paths[id].status != Status::Closed || self.order.reopens())
            && !arrival.cost.is_some_and(is_cycle)
    }

    /// Makes `path` the best one to `id`, and queues that state at `total` if the path leaves it open.
    #[inline(always)]
    pub(super) fn set_path(
        &mut self,
        paths: &mut [BestPath<C>],
        id: usize,
        path @ BestPath { cost, parent, status }: BestPath<C>,
        total: C,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        paths[id] = path;
        if let Some(depths) = &mut self.depths {
            depths[id] = if parent == ROOT { 0 } else { depths[parent as usize] + 1 };
        }
        if status == Status::Open {
            self.frontier.push(
                id,
                self.snapped(total, id),
                self.order.precedence(cost),
                self.slack,
                monitor,
            )?;
        }
        Ok(())
    }

    /// If `arrival` ties with the known path to `id`, notes whichever of them is not to be its best path.
    #[inline]
    fn note_tie(
        &mut self,
        paths: &[BestPath<C>],
        id: usize,
        arrival: Arrival<C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        // Rounding is judged by whole solutions, which cost at least the bound.
        let whole = |cost: C| if C::IS_EXACT { cost } else { cost.saturating_plus(self.bound) };
        let ties = |(a, b)| self.slack.may_tie(whole(a), whole(b));
        if !paths[id].known_cost().zip(arrival.cost).is_some_and(ties) {
            return Ok(());
        }
        let parent = if self.is_improved(paths, id, arrival) { paths[id].parent } else { arrival.parent };
        monitor.push(&mut self.ties, Tie { child: id as u32, parent })
    }
}
