//! Best-first search, over any visited set that has ids. `Dijkstra`, `AStar`, `Reach` and `all_optimal` all
//! run it.

use crate::problem::{DEAD_END, Problem};
use crate::run::{Interrupt, Monitor, Reason};
use crate::store::{Entry, Frontier, NumberedSet, Pending, Queued, ROOT};

/// The order in which a best-first engine expands states.
pub(crate) trait Order<P: Problem> {
    /// Whether to note every [`Tie`].
    const KEEPS_TIES: bool = false;
    /// Whether small sets get a loop of their own, which is quicker there, and several times as much code.
    const TUNES_SMALL_SETS: bool = true;
    /// Whether the first goal to be closed is the cheapest.
    const IS_OPTIMAL: bool = true;

    /// The key of a state in the frontier. `cost` is that of the path there, or `None` if it overflows.
    fn total(&self, problem: &P, state: &P::State, cost: Option<u64>) -> Total;

    /// Among equal totals, the state for which this is highest goes first. `cost` is that of its path.
    #[inline(always)]
    fn precedence(cost: u64) -> u64 {
        cost
    }

    /// What is proved of the optimal cost, once `total` has been the least in the frontier.
    fn bound(&self, total: u64) -> Option<u64> {
        Some(total)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Total {
    At(u64),
    Overflow,
    DeadEnd,
}

impl Total {
    #[inline(always)]
    pub(crate) fn of(cost: Option<u64>, estimate: u64) -> Self {
        match cost.and_then(|cost| cost.checked_add(estimate)) {
            _ if estimate == DEAD_END => Self::DeadEnd,
            Some(total) => Self::At(total),
            None => Self::Overflow,
        }
    }
}

/// What one best-first search is about.
pub(crate) struct Rules<'a, P, O, K> {
    pub(crate) problem: &'a P,
    pub(crate) order: O,
    /// Gives a state's key in the visited set.
    pub(crate) key: K,
}

/// A further step that reached a state at the least cost known then.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tie {
    pub(crate) child: u32,
    pub(crate) parent: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Open,
    Closed,
    /// Its turn came, but the depth limit forbids its path.
    TooDeep,
    /// Its estimate says that it leads to no goal.
    DeadEnd,
    /// Seen, but only by paths whose cost overflows.
    OutOfReach,
}

/// The best path known to a state. There is one for each state, so it has no padding.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(crate) struct Node {
    cost: u64,
    pub(crate) parent: u32,
    status: Status,
}

impl Node {
    /// The cost of the best path so far, if there is one.
    #[inline(always)]
    pub(crate) fn known_cost(self) -> Option<u64> {
        matches!(self.status, Status::Open | Status::Closed | Status::TooDeep).then_some(self.cost)
    }

    /// The cost of the best path so far, if the state has not been expanded at that cost.
    pub(crate) fn unexpanded_cost(self) -> Option<u64> {
        self.known_cost().filter(|_| self.status != Status::Closed)
    }

    #[inline(always)]
    pub(crate) fn closed_cost(self) -> Option<u64> {
        (self.status == Status::Closed).then_some(self.cost)
    }

    /// Whether a path of this cost, which is `None` if it overflows, may be better than the known one.
    #[inline(always)]
    fn is_improved_by(self, cost: Option<u64>) -> bool {
        // A state that is out of reach has the greatest cost, so one comparison rules out most paths.
        let known = self.cost;
        cost.is_some_and(|cost| cost <= known && (cost < known || self.status == Status::OutOfReach))
    }
}

/// A step to a state. `cost` is that of the whole path, or `None` if it overflows.
#[derive(Clone, Copy)]
struct Arrival {
    cost: Option<u64>,
    parent: u32,
}

/// The cheapest known path to each state, and the queue of those that are open.
struct Paths<V> {
    visited: V,
    frontier: Frontier,
    /// The steps to each state, kept only under a depth limit.
    depths: Option<Vec<u32>>,
    ties: Vec<Tie>,
}

pub(crate) struct BestFirst<V: NumberedSet> {
    paths: Paths<V>,
    pending: Pending<V::State, Arrival>,
    /// The greatest total that has been the least in the frontier.
    bound: u64,
    met_depth_limit: bool,
    /// Whether the search ends when the bound would rise.
    is_last_bound: bool,
}

impl<V: NumberedSet<Note = Node>> BestFirst<V> {
    pub(crate) fn new(visited: V, monitor: &Monitor) -> Self {
        let depths = monitor.limits().depth.map(|_| Vec::new());
        let paths = Paths { visited, frontier: Frontier::new(), depths, ties: Vec::new() };
        Self { paths, pending: Pending::new(), bound: 0, met_depth_limit: false, is_last_bound: false }
    }

    #[inline(always)]
    pub(crate) fn visited(&self) -> &V {
        &self.paths.visited
    }

    /// The greatest total that has been the least in the frontier.
    #[inline(always)]
    pub(crate) fn bound(&self) -> u64 {
        self.bound
    }

    pub(crate) fn into_lists(self) -> (Vec<V::State>, Vec<Node>) {
        self.paths.visited.into_lists()
    }

    pub(crate) fn finish_index(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
        self.paths.visited.finish_index(monitor)
    }

    /// Closes no state whose total is above the present bound.
    #[cfg(feature = "explore")]
    pub(crate) fn end_at_bound(&mut self) {
        self.is_last_bound = true;
    }

    #[cfg(feature = "explore")]
    pub(crate) fn take_ties(&mut self) -> Vec<Tie> {
        std::mem::take(&mut self.paths.ties)
    }

    pub(crate) fn add_starts<P, O, K>(
        &mut self,
        rules: &Rules<P, O, K>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason>
    where
        P: Problem<State = V::State>,
        O: Order<P>,
        K: Fn(&V::State) -> u64,
    {
        rules.problem.starts().into_iter().try_for_each(|start| {
            self.paths.relax(
                (rules.key)(&start),
                start,
                Arrival { cost: Some(0), parent: ROOT },
                rules,
                monitor,
            )?;
            monitor.tick()
        })
    }

    #[inline(never)]
    pub(crate) fn find_goal<P, O, K>(
        &mut self,
        rules: &Rules<P, O, K>,
        monitor: &mut Monitor,
    ) -> Result<Option<usize>, Interrupt>
    where
        P: Problem<State = V::State>,
        O: Order<P>,
        K: Fn(&V::State) -> u64,
    {
        if self.paths.visited.len() == 0 {
            self.add_starts(rules, monitor)?;
        }
        loop {
            monitor.pause_point()?;
            let Some(id) = self.close_next(rules, monitor)? else { return Ok(None) };
            if rules.problem.is_goal(self.paths.visited.state(id)) {
                return Ok(Some(id));
            }
            self.expand(id, rules, monitor)?;
        }
    }

    /// Takes the best open state from the frontier, or proves that none is left.
    #[inline(always)]
    pub(crate) fn close_next<P: Problem, O: Order<P>, K>(
        &mut self,
        rules: &Rules<P, O, K>,
        monitor: &mut Monitor,
    ) -> Result<Option<usize>, Reason> {
        let nodes = self.paths.visited.notes_mut();
        let open_cost = |node: Node| (node.status == Status::Open).then_some(O::precedence(node.cost));
        while let Some(Queued { total, id }) = self.paths.frontier.pop(|id| open_cost(nodes[id]), monitor)? {
            if total > self.bound {
                // Past the depth limit there may be a solution of the old bound's cost. A goal within
                // that bound was still optimal, but a dearer one may not be.
                if self.met_depth_limit | self.is_last_bound {
                    break;
                }
                self.bound = total;
                if let Some(bound) = rules.order.bound(total) {
                    monitor.proved(bound);
                }
            }
            nodes[id].status = Status::Closed;
            if self.paths.depths.as_ref().is_none_or(|depths| monitor.descend(depths[id] as usize).is_ok()) {
                return Ok(Some(id));
            }
            nodes[id].status = Status::TooDeep;
            self.met_depth_limit = true;
            monitor.tick()?;
        }
        if self.met_depth_limit {
            return Err(Reason::Depth);
        }
        if !self.is_last_bound && nodes.iter().any(|node| node.status == Status::OutOfReach) {
            Err(Reason::Overflow)
        } else {
            Ok(None)
        }
    }

    #[inline(always)]
    pub(crate) fn expand<P, O, K>(
        &mut self,
        id: usize,
        rules: &Rules<P, O, K>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason>
    where
        P: Problem<State = V::State>,
        O: Order<P>,
        K: Fn(&V::State) -> u64,
    {
        monitor.expand()?;
        let Self { paths, pending, .. } = self;
        let (problem, Node { cost, parent, .. }) = (rules.problem, paths.visited.notes()[id]);
        let arrival = |from: &P::State, label: P::Label| Arrival {
            cost: cost.checked_add(problem.cost(from, &label)),
            parent: id as u32,
        };
        let (mut generated, mut status) = (0, Ok(()));
        if !O::TUNES_SMALL_SETS || paths.visited.prefers_pending() {
            let from = paths.visited.state(id);
            // In most puzzles a step can be undone, and going back is never cheaper.
            let parent = if parent == ROOT { from } else { paths.visited.state(parent as usize) };
            problem.successors(
                from,
                #[inline(always)]
                |label, state| {
                    generated += 1;
                    if pending.is_open() && (O::KEEPS_TIES || state != *parent) {
                        let key = (rules.key)(&state);
                        paths.visited.prefetch(key);
                        pending.push(key, state, arrival(from, label), monitor);
                    }
                },
            );
            status = pending.flush(monitor, |key, state, arrival, monitor| {
                paths.relax(key, state, arrival, rules, monitor)
            });
        } else {
            let from = paths.visited.state(id).clone();
            let parent = paths.visited.state(if parent == ROOT { id } else { parent as usize }).clone();
            problem.successors(
                &from,
                #[inline(always)]
                |label, state| {
                    generated += 1;
                    if status.is_err() || (!O::KEEPS_TIES && state == parent) {
                        return;
                    }
                    let relaxed =
                        paths.relax((rules.key)(&state), state, arrival(&from, label), rules, monitor);
                    if let Err(reason) = relaxed.and_then(|()| monitor.within_step(generated)) {
                        std::hint::cold_path();
                        status = Err(reason);
                    }
                },
            );
        }
        monitor.generated(generated);
        status
    }
}

impl<V: NumberedSet<Note = Node>> Paths<V> {
    /// Opens `state` if `arrival` is the cheapest way there so far.
    #[inline(always)]
    fn relax<P, O, K>(
        &mut self,
        key: u64,
        state: V::State,
        Arrival { cost, parent }: Arrival,
        rules: &Rules<P, O, K>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason>
    where
        P: Problem<State = V::State>,
        O: Order<P>,
    {
        let unreached = Node { cost: u64::MAX, parent, status: Status::OutOfReach };
        let id = match self.visited.intern(key, state, unreached, monitor)? {
            Entry::New(id) => {
                if let Some(depths) = &mut self.depths {
                    monitor.memory.push(depths, 0)?;
                }
                id
            }
            Entry::Known(id) if self.visited.notes()[id].is_improved_by(cost) => id,
            Entry::Known(id) if O::KEEPS_TIES && cost == Some(self.visited.notes()[id].cost) => {
                return monitor.memory.push(&mut self.ties, Tie { child: id as u32, parent });
            }
            Entry::Known(_) => return Ok(()),
        };
        let total = rules.order.total(rules.problem, self.visited.state(id), cost);
        let node = &mut self.visited.notes_mut()[id];
        let (cost, total) = match (cost, total) {
            (Some(cost), Total::At(total)) => (cost, total),
            (_, Total::DeadEnd) => {
                // No path is cheaper than this, so the state is never opened.
                *node = Node { cost: 0, parent, status: Status::DeadEnd };
                return Ok(());
            }
            _ => return Ok(()),
        };
        *node = Node { cost, parent, status: Status::Open };
        if let Some(depths) = &mut self.depths {
            depths[id] = if parent == ROOT { 0 } else { depths[parent as usize] + 1 };
        }
        self.frontier.push(id, total, O::precedence(cost), monitor)
    }
}
