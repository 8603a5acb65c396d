//! Best-first search. `Dijkstra`, `AStar`, `Reach`, `all_optimal` and
//! `best_solutions` all run this loop.

#[cfg(feature = "rayon")]
mod helped;
#[cfg(feature = "rayon")]
mod lookahead;

use std::hash::Hash;
use std::mem::needs_drop;

use super::Alone;
use crate::problem::{Arithmetic, Cost, Problem, Slack, priced_steps, usable};
use crate::run::{Interrupt, List, Monitor, Reason};
use crate::store::{
    Entry, Intake, Needs, Pending, Queue, ROOT, Ranks, UNRANKED, Visited, closes_cycle, hash,
};

#[cfg(feature = "rayon")]
pub(super) use helped::Helped;

/// The order in which a best-first engine expands states.
pub(crate) trait Order<P: Problem<C>, C: Cost> {
    /// Whether to note every [`Tie`].
    const KEEPS_TIES: bool = false;
    /// Whether the first goal to be closed is the cheapest.
    const IS_OPTIMAL: bool = true;
    /// Whether the [precedence](Self::precedence) chooses among totals that hold an estimate.
    const IS_GUIDED: bool = true;
    /// Whether a closed state stays closed if only the rounding of a consistent estimate made that too early.
    const SPARES_REOPENING: bool = false;

    /// The place of a state in the frontier. `cost` is that of the path there, or `None` if it overflows.
    fn total(&self, problem: &P, state: &P::State, cost: Option<C>) -> Total<C>;

    /// Among equal totals, the state for which this is highest goes first. `cost` is that of its path.
    #[inline(always)]
    fn precedence(cost: C) -> u64 {
        cost.key()
    }

    /// What is proved of the optimal cost, once `total` has been the least in the frontier.
    fn bound(&self, total: C) -> Option<C> {
        Some(total)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Total<C> {
    /// `least` is the cost plus the estimate. A* queues the state at just that.
    At {
        total: C,
        least: C,
    },
    Overflow,
    DeadEnd,
}

impl<C: Cost> Total<C> {
    #[inline(always)]
    pub(crate) fn of(cost: Option<C>, estimate: C) -> Self {
        match cost.and_then(|cost| cost.plus(estimate)) {
            _ if estimate == C::INFINITY => Self::DeadEnd,
            Some(total) => Self::At { total, least: total },
            None => Self::Overflow,
        }
    }
}

/// What one best-first search is about.
pub(crate) struct Rules<'a, P, O, R> {
    pub(crate) problem: &'a P,
    pub(crate) order: O,
    pub(crate) ranks: &'a R,
}

/// Who does the work of a search for a goal.
pub(super) trait Expander<P: Problem<C>, O: Order<P, C>, C: Cost> {
    /// Expands the state of `id`, which has just been closed, or gives that id back if it is a goal.
    #[inline(always)]
    fn visit(
        &mut self,
        search: &mut BestFirst<P::State, C>,
        id: usize,
        rules: &Rules<P, O, impl Ranks<P::State>>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason> {
        search.visit(id, rules, monitor)
    }

    fn drop_states(&mut self, _: Visited<P::State, Node<C>>, _: &mut Monitor<C>) {}
}

impl<P: Problem<C>, O: Order<P, C>, C: Cost> Expander<P, O, C> for Alone {}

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
    /// Seen, but only by paths whose total overflows or is above the ceiling.
    OutOfReach,
}

/// The best path known to a state. There is one for each state, so it has no padding.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(crate) struct Node<C> {
    cost: C,
    pub(crate) parent: u32,
    status: Status,
}

impl<C: Cost> Node<C> {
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

    /// Whether a path of this cost, which is `None` if it overflows, may be better than the known one.
    #[inline(always)]
    fn is_improved_by(self, cost: Option<C>, slack: Slack) -> bool {
        // A state that is out of reach has the greatest cost, so one comparison rules out most paths.
        let known = self.cost;
        cost.is_some_and(|cost| {
            !slack.is_less(known, cost) && (slack.is_less(cost, known) || self.status == Status::OutOfReach)
        })
    }
}

/// A step to a state. `cost` is that of the whole path, or `None` if it overflows.
#[derive(Clone, Copy)]
struct Arrival<C> {
    cost: Option<C>,
    parent: u32,
}

impl<C: Cost> Arrival<C> {
    /// The node of a state that is new, until the step has been weighed.
    fn unreached(self) -> Node<C> {
        Node { cost: C::INFINITY, parent: self.parent, status: Status::OutOfReach }
    }
}

/// The cheapest known path to each state, and the queue of those that are open.
struct Paths<S, C> {
    visited: Visited<S, Node<C>>,
    frontier: Queue<C>,
    /// The greatest total that has been the least in the frontier.
    bound: C,
    /// The steps to each state, kept only under a depth limit, or to know how far rounding can have gone.
    depths: Option<List<u32>>,
    /// It covers the longest path so far.
    slack: Slack,
    /// Whether a step has lowered a real estimate by more than its cost and rounding explain.
    is_inconsistent: bool,
    ties: List<Tie>,
}

/// The [work](crate::run::Pausable::Work) of `Dijkstra`, `AStar` and `WeightedAStar`.
pub struct BestFirst<S, C> {
    paths: Paths<S, C>,
    pending: Pending<S, Arrival<C>>,
    met_depth_limit: bool,
    /// Whether the search ends when the bound would rise.
    is_last_bound: bool,
}

opaque_debug!([S, C] BestFirst<S, C>);

impl<S: Clone + Eq + Hash, C: Cost> BestFirst<S, C> {
    pub(crate) fn new(needs: Needs, problem: &impl Problem<C>, monitor: &Monitor<C>) -> Self {
        let depths = (monitor.limits().depth.is_some() || !C::IS_EXACT).then(List::new);
        let slack = Slack::of(problem, 0);
        let paths = Paths {
            visited: Visited::with(needs),
            frontier: Queue::new(),
            bound: C::ZERO,
            depths,
            slack,
            is_inconsistent: false,
            ties: List::new(),
        };
        Self { paths, pending: Pending::new(), met_depth_limit: false, is_last_bound: false }
    }

    pub(crate) fn visited(&self) -> &Visited<S, Node<C>> {
        &self.paths.visited
    }

    /// The greatest total that has been the least in the frontier.
    pub(crate) fn bound(&self) -> C {
        self.paths.bound
    }

    pub(crate) fn slack(&self) -> Slack {
        self.paths.slack
    }

    /// This search, which has not begun, [keeping only keys](Visited::use_keys_of) where it can.
    #[inline]
    pub(crate) fn with_keys_of(mut self, problem: &impl Problem<C, State = S>) -> Self {
        self.paths.visited.use_keys_of(problem);
        self
    }

    #[inline]
    pub(crate) fn take_visited(&mut self) -> Visited<S, Node<C>> {
        std::mem::take(&mut self.paths.visited).without_index()
    }

    pub(crate) fn finish_index(
        &mut self,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        self.paths.visited.finish_index(ranks, monitor)
    }

    /// Closes no state whose total is above the present bound.
    #[cfg(feature = "explore")]
    pub(crate) fn end_at_bound(&mut self) {
        self.is_last_bound = true;
    }

    #[cfg(feature = "explore")]
    pub(crate) fn take_ties(&mut self) -> List<Tie> {
        std::mem::take(&mut self.paths.ties)
    }

    pub(crate) fn add_starts<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        rules: &Rules<P, O, R>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        for start in rules.problem.starts() {
            self.pending.push(hash(&start), start, Arrival { cost: Some(C::ZERO), parent: ROOT }, monitor);
            self.relax_pending(rules, monitor)?;
            monitor.tick()?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn find_goal<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        rules: &Rules<P, O, R>,
        expander: &mut impl Expander<P, O, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Interrupt> {
        if self.paths.visited.len() == 0 {
            self.add_starts(rules, monitor)?;
        }
        loop {
            monitor.pause_point()?;
            let Some(id) = self.close_next(rules, monitor)? else { return Ok(None) };
            if let Some(goal) = expander.visit(self, id, rules, monitor)? {
                return Ok(Some(goal));
            }
        }
    }

    #[inline(always)]
    fn visit<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        id: usize,
        rules: &Rules<P, O, R>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason> {
        if rules.problem.is_goal(self.paths.visited.state(id)) {
            return Ok(Some(id));
        }
        self.expand(id, rules, monitor).map(|()| None)
    }

    /// Takes the best open state from the frontier, or proves that none is left.
    #[inline(always)]
    pub(crate) fn close_next<P: Problem<C>, O: Order<P, C>, R>(
        &mut self,
        rules: &Rules<P, O, R>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason> {
        let Paths { visited, frontier, bound, depths, slack, .. } = &mut self.paths;
        let nodes = visited.notes_mut();
        let precedence = |node: Node<C>| (node.status == Status::Open).then_some(O::precedence(node.cost));
        while let Some((id, total)) = frontier.pop(|id| precedence(nodes[id]), *slack, monitor)? {
            if slack.is_less(*bound, total) {
                // Past the depth limit there may be a solution of the old bound's cost. A goal within
                // that bound was still optimal, but a dearer one may not be.
                if !(self.met_depth_limit | self.is_last_bound) {
                    *bound = total;
                    rules.order.bound(total).into_iter().for_each(|bound| monitor.proved(bound));
                } else if slack.surely_exceeds(total, *bound)
                    || !self.is_last_bound && slack.exceeds(total, *bound)
                {
                    break;
                }
            }
            nodes[id].status = Status::Closed;
            let Some(depths) = depths else { return Ok(Some(id)) };
            *slack = slack.covering(depths[id] as usize + 1);
            if monitor.descend(depths[id] as usize).is_ok() {
                return Ok(Some(id));
            }
            nodes[id].status = Status::TooDeep;
            self.met_depth_limit = true;
            monitor.tick()?;
        }
        if self.met_depth_limit {
            return Err(Reason::Depth);
        }
        let has_ceiling = rules.problem.max_cost().is_some_and(|ceiling| ceiling < C::INFINITY);
        if !self.is_last_bound && !has_ceiling && nodes.iter().any(|node| node.status == Status::OutOfReach) {
            Err(Reason::Overflow)
        } else {
            Ok(None)
        }
    }

    #[inline(always)]
    pub(crate) fn expand<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        id: usize,
        rules: &Rules<P, O, R>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        monitor.expand()?;
        if R::MAY_EXIST && self.paths.visited.intake() == Intake::ByRank {
            self.expand_directly(id, rules, monitor)
        } else {
            self.expand_by_pending(id, rules, monitor)
        }
    }

    #[inline(always)]
    fn expand_directly<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        id: usize,
        rules: &Rules<P, O, R>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let (paths, mut generated, mut status) = (&mut self.paths, 0, Ok(()));
        let (from, cost) = (paths.visited.states()[id].clone(), paths.visited.notes()[id].cost);
        let parent = paths.parent_to_skip::<P, O>(id).filter(|_| !needs_drop::<S>()).cloned();
        let priced = priced_steps(
            rules.problem,
            &from,
            #[inline(always)]
            |_, state, step| {
                generated += 1;
                if status.is_err() || parent.as_ref() == Some(&state) {
                    return;
                }
                let arrival = Arrival { cost: step.plus(cost), parent: id as u32 };
                let relaxed =
                    match paths.visited.insert_by_rank(state, arrival.unreached(), rules.ranks, monitor) {
                        Ok(entry) => paths.relax(entry, arrival, None, rules, monitor),
                        Err(reason) => Err(reason),
                    };
                if let Err(reason) = relaxed.and_then(|()| monitor.within_step(generated)) {
                    std::hint::cold_path();
                    status = Err(reason);
                }
            },
        );
        monitor.generated(generated);
        priced?;
        status
    }

    #[inline]
    fn expand_by_pending<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        id: usize,
        rules: &Rules<P, O, R>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let (Self { paths, pending, .. }, mut generated) = (&mut *self, 0);
        let (cost, parent) = (paths.visited.notes()[id].cost, paths.parent_to_skip::<P, O>(id));
        let priced = priced_steps(
            rules.problem,
            paths.visited.state(id),
            #[inline(always)]
            |_, state, step| {
                generated += 1;
                if pending.is_open() && parent != Some(&state) {
                    let key = hash(&state);
                    paths.visited.prefetch(key);
                    pending.push(key, state, Arrival { cost: step.plus(cost), parent: id as u32 }, monitor);
                }
            },
        );
        let relaxed = self.relax_pending(rules, monitor);
        self.paths.visited.shed(id, monitor);
        monitor.generated(generated);
        priced?;
        relaxed
    }

    #[inline(never)]
    fn relax_pending<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        rules: &Rules<P, O, R>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        self.pending.flush(monitor, |key, state, arrival, monitor| {
            let entry = if self.paths.visited.has_keys() {
                self.paths.enter_by_key(key, state, arrival, monitor)?
            } else {
                self.paths.visited.insert_by_hash(key, state, arrival.unreached(), rules.ranks, monitor)?
            };
            self.paths.relax(entry, arrival, None, rules, monitor)
        })
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Paths<S, C> {
    /// In most puzzles a step can be undone, and going back is never cheaper.
    fn parent_to_skip<P: Problem<C>, O: Order<P, C>>(&self, id: usize) -> Option<&S> {
        self.visited.plain(self.visited.notes()[id].parent as usize).filter(|_| !O::KEEPS_TIES)
    }

    /// Adds `state` to a set that sheds. If it is known and `arrival` may open it again, the set needs it back.
    #[inline(never)]
    fn enter_by_key(
        &mut self,
        hash: u64,
        state: S,
        arrival: Arrival<C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Entry, Reason> {
        let Some(id) = self.visited.find_by_hash(hash, &state) else {
            return self.visited.insert_by_hash(hash, state, arrival.unreached(), &UNRANKED, monitor);
        };
        if self.is_improved(id, arrival) {
            self.visited.restore(id, state, monitor)?;
        }
        Ok(Entry::Known(id))
    }

    /// Opens the state of `entry` if `arrival` is the cheapest way there so far. Its `total` may be known.
    #[inline(always)]
    fn relax<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        entry: Entry,
        arrival @ Arrival { cost, parent }: Arrival<C>,
        total: Option<Total<C>>,
        rules: &Rules<P, O, R>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let slack = self.slack;
        let id = match entry {
            Entry::New(id) => {
                if let Some(depths) = &mut self.depths {
                    monitor.memory.push(depths, 0)?;
                }
                id
            }
            Entry::Known(id) => {
                let is_improved = self.is_improved(id, arrival);
                if O::KEEPS_TIES {
                    self.note_tie(id, arrival, is_improved, monitor)?;
                }
                if !is_improved {
                    return Ok(());
                }
                id
            }
        };
        let total = match total {
            Some(total) => total,
            None => rules.order.total(rules.problem, self.visited.state(id), cost),
        };
        let is_within = |cost, least| {
            !slack.exceeds_ceiling(rules.problem, cost) && !slack.rules_out(least, rules.problem.max_cost())
        };
        let (cost, mut total) = match (cost, total) {
            (Some(cost), Total::At { total, least }) if is_within(cost, least) => (cost, total),
            (_, Total::DeadEnd) => {
                // No path is cheaper than this, so the state is never opened.
                self.visited.notes_mut()[id] = Node { cost: C::ZERO, parent, status: Status::DeadEnd };
                return Ok(());
            }
            _ => return Ok(()),
        };
        let mut status = Status::Open;
        if C::IS_REAL
            && O::SPARES_REOPENING
            && total < self.bound
            && self.is_only_rounding(id, cost, parent, total, rules, monitor)
        {
            status = Status::Closed;
        }
        // Rounding must not part the totals that the precedence is there to choose among.
        if C::IS_REAL && O::IS_GUIDED && slack.of_choices::<C>().ties(total, self.bound) {
            total = self.bound;
        }
        self.visited.notes_mut()[id] = Node { cost, parent, status };
        if let Some(depths) = &mut self.depths {
            depths[id] = if parent == ROOT { 0 } else { depths[parent as usize] + 1 };
        }
        if status == Status::Closed {
            Ok(())
        } else {
            self.frontier.push(id, total, O::precedence(cost), slack, monitor)
        }
    }

    /// Whether a step to `id`, whose `total` is below the bound, makes a closed state cheaper by mere rounding. Such
    /// gains could add up once the estimate has proved inconsistent, and a ceiling or a depth limit needs each one.
    #[inline(never)]
    fn is_only_rounding<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        id: usize,
        cost: C,
        parent: u32,
        total: C,
        rules: &Rules<P, O, R>,
        monitor: &Monitor<C>,
    ) -> bool {
        if self.is_inconsistent
            || parent == ROOT
            || rules.problem.max_cost().is_some()
            || monitor.limits().depth.is_some()
        {
            return false;
        }
        let (nodes, [cost, total]) = (self.visited.notes(), [cost, total].map(C::to_real));
        let before = usable(rules.problem.estimate(self.visited.state(parent as usize))).to_real();
        let step = cost - { nodes[parent as usize].cost }.to_real();
        self.is_inconsistent = !self.slack.is_consistent(before, step, total - cost, total);
        let ties = |known: C| self.slack.may_tie(total, total + (known.to_real() - cost));
        !self.is_inconsistent && nodes[id].closed_cost().is_some_and(ties)
    }

    #[inline(always)]
    fn is_improved(&self, id: usize, Arrival { cost, parent }: Arrival<C>) -> bool {
        let nodes = self.visited.notes();
        nodes[id].is_improved_by(cost, self.slack)
            && !cost
                .is_some_and(|cost| closes_cycle(id, parent, cost, |id| (nodes[id].cost, nodes[id].parent)))
    }

    /// If `arrival` ties with the known way to `id`, notes whichever of them is not to be its parent.
    #[inline(always)]
    fn note_tie(
        &mut self,
        id: usize,
        arrival: Arrival<C>,
        is_improved: bool,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let known = self.visited.notes()[id];
        // Rounding is judged by whole solutions, which cost at least the bound.
        let whole = |cost: C| if C::IS_EXACT { cost } else { cost.saturating_plus(self.bound) };
        let ties = |(a, b)| self.slack.may_tie(whole(a), whole(b));
        if !known.known_cost().zip(arrival.cost).is_some_and(ties) {
            return Ok(());
        }
        let parent = if is_improved { known.parent } else { arrival.parent };
        monitor.memory.push(&mut self.ties, Tie { child: id as u32, parent })
    }
}
