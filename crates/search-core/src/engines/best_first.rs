//! A*, and Dijkstra's algorithm as A* without an estimate.

use std::hash::Hash;

use crate::problem::{DEAD_END, Problem, Ranking};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{
    Entry, Frontier, NumberedSet, Pending, Queued, ROOT, RankedSet, Visited, hash, is_affordable, path_to,
};

/// Dijkstra's algorithm: least cost, for problems with costs and no estimate.
///
/// It keeps every state that it sees, in an array if the problem has a ranking.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dijkstra;

/// A*: least cost, guided by [`Problem::estimate`].
///
/// It keeps every state that it sees, like [`Dijkstra`], but sees fewer. It reopens a state when it
/// finds a cheaper path there, so any estimate that never overestimates will do.
#[derive(Clone, Copy, Debug, Default)]
pub struct AStar;

super::builtin!(Dijkstra, "dijkstra", LeastCost, uses_estimate: false);
super::builtin!(AStar, "astar", LeastCost, uses_estimate: true);

impl<P: Problem> Pausable<P> for Dijkstra {
    type Work = Work<P::State>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        work.resume(problem, self, monitor)
    }
}

impl<P: Problem> Pausable<P> for AStar {
    type Work = Work<P::State>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        work.resume(problem, self, monitor)
    }
}

/// The order in which a best-first engine expands states.
pub(crate) trait Order {
    /// What is added to a state's cost so far to give its total.
    fn estimate<P: Problem>(&self, problem: &P, state: &P::State) -> u64;

    /// Among equal totals, the greatest of these comes first.
    fn tie(cost: u64) -> u64;
}

impl Order for Dijkstra {
    #[inline(always)]
    fn estimate<P: Problem>(&self, _: &P, _: &P::State) -> u64 {
        0
    }

    /// Equal totals are equal costs, so there is nothing to look up.
    #[inline(always)]
    fn tie(_: u64) -> u64 {
        0
    }
}

impl Order for AStar {
    #[inline(always)]
    fn estimate<P: Problem>(&self, problem: &P, state: &P::State) -> u64 {
        problem.estimate(state)
    }

    #[inline(always)]
    fn tie(cost: u64) -> u64 {
        cost
    }
}

pub struct Work<S: Clone + Eq + Hash>(Option<Tree<S>>);

/// The search, over the visited set that suits its problem.
enum Tree<S: Clone + Eq + Hash> {
    Ranked(BestFirst<RankedSet<S, Node>>),
    Hashed(BestFirst<Visited<S, Node>>),
}

impl<S: Clone + Eq + Hash> Default for Work<S> {
    fn default() -> Self {
        Self(None)
    }
}

impl<S: Clone + Eq + Hash> Work<S> {
    fn resume<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        order: &impl Order,
        monitor: &mut Monitor,
    ) -> Resumed<P> {
        let ranking = problem.ranking();
        let tree = match (&mut self.0, ranking.as_ref().map(Ranking::count)) {
            (Some(tree), _) => tree,
            (none, Some(ranks)) if is_affordable(ranks, u32::BITS, monitor) => {
                none.insert(Tree::Ranked(BestFirst::new(RankedSet::new(ranks, monitor)?, monitor)))
            }
            (none, _) => none.insert(Tree::Hashed(BestFirst::new(Visited::new(), monitor))),
        };
        let found = match (tree, ranking) {
            (Tree::Hashed(search), _) => search.find_goal(&Rules { problem, order, key: hash }, monitor),
            (Tree::Ranked(search), Some(ranking)) => {
                search.find_goal(&Rules { problem, order, key: super::rank_key(ranking) }, monitor)
            }
            (Tree::Ranked(_), None) => Err(Reason::RankOutOfRange.into()),
        };
        let Some(goal) = found? else { return Ok(None) };
        let (states, nodes) = match self.0.take() {
            Some(Tree::Ranked(search)) => search.paths.visited.into_lists(),
            Some(Tree::Hashed(search)) => search.paths.visited.into_lists(),
            None => unreachable!("the search has begun"),
        };
        let path = path_to(goal, |id| nodes[id].parent, |id| &states[id])?;
        drop((states, nodes));
        Ok(Some(Solution::played(problem, path, Promise::LeastCost)?))
    }
}

/// What one best-first search is about.
struct Rules<'a, P, O, K> {
    problem: &'a P,
    order: &'a O,
    /// Gives a state's key in the visited set.
    key: K,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Open,
    Closed,
    /// Seen, but only by paths whose cost overflows.
    OutOfReach,
}

/// The best path known to a state. There is one for each state, so it has no padding.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Node {
    cost: u64,
    parent: u32,
    status: Status,
}

impl Node {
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
}

struct BestFirst<V: NumberedSet> {
    paths: Paths<V>,
    pending: Pending<V::State, Arrival>,
    /// The greatest total that has been the least in the frontier. No solution costs less.
    bound: u64,
    met_depth_limit: bool,
}

impl<V: NumberedSet<Note = Node>> BestFirst<V> {
    fn new(visited: V, monitor: &Monitor) -> Self {
        let paths =
            Paths { visited, frontier: Frontier::new(), depths: monitor.limits().depth.map(|_| Vec::new()) };
        Self { paths, pending: Pending::new(), bound: 0, met_depth_limit: false }
    }

    #[inline(never)]
    fn find_goal<P, O, K>(
        &mut self,
        rules: &Rules<P, O, K>,
        monitor: &mut Monitor,
    ) -> Result<Option<usize>, Interrupt>
    where
        P: Problem<State = V::State>,
        O: Order,
        K: Fn(&V::State) -> u64,
    {
        if self.paths.visited.len() == 0 {
            for start in rules.problem.starts() {
                self.paths.relax(
                    (rules.key)(&start),
                    start,
                    Arrival { cost: Some(0), parent: ROOT },
                    rules,
                    monitor,
                )?;
                monitor.tick()?;
            }
        }
        loop {
            monitor.pause_point()?;
            let Some(id) = self.close_next::<O>(monitor)? else { return Ok(None) };
            if rules.problem.is_goal(self.paths.visited.state(id)) {
                return Ok(Some(id));
            }
            self.expand(id, rules, monitor)?;
        }
    }

    /// Takes the best open state from the frontier, or proves that none is left.
    #[inline(always)]
    fn close_next<O: Order>(&mut self, monitor: &mut Monitor) -> Result<Option<usize>, Reason> {
        let nodes = self.paths.visited.notes_mut();
        let open_cost = |node: Node| (node.status == Status::Open).then_some(O::tie(node.cost));
        while let Some(Queued { total, id }) = self.paths.frontier.pop(|id| open_cost(nodes[id]), monitor)? {
            if total > self.bound {
                // Past the depth limit there may be a solution of the old bound's cost. A goal within
                // that bound was still optimal, but a dearer one may not be.
                if self.met_depth_limit {
                    break;
                }
                self.bound = total;
                monitor.proved(total);
            }
            nodes[id].status = Status::Closed;
            if self.paths.depths.as_ref().is_none_or(|depths| monitor.descend(depths[id] as usize).is_ok()) {
                return Ok(Some(id));
            }
            self.met_depth_limit = true;
            monitor.tick()?;
        }
        if self.met_depth_limit {
            return Err(Reason::Depth);
        }
        if nodes.iter().any(|node| node.status == Status::OutOfReach) {
            Err(Reason::Overflow)
        } else {
            Ok(None)
        }
    }

    #[inline(always)]
    fn expand<P, O, K>(
        &mut self,
        id: usize,
        rules: &Rules<P, O, K>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason>
    where
        P: Problem<State = V::State>,
        O: Order,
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
        if paths.visited.prefers_pending() {
            let from = paths.visited.state(id);
            // In most puzzles a step can be undone, and going back is never cheaper.
            let parent = if parent == ROOT { from } else { paths.visited.state(parent as usize) };
            problem.successors(
                from,
                #[inline(always)]
                |label, state| {
                    generated += 1;
                    if pending.is_open() && state != *parent {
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
            problem.successors(
                &from,
                #[inline(always)]
                |label, state| {
                    generated += 1;
                    if status.is_err() {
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
        O: Order,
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
            Entry::Known(_) => return Ok(()),
        };
        let estimate = rules.order.estimate(rules.problem, self.visited.state(id));
        let node = &mut self.visited.notes_mut()[id];
        if estimate == DEAD_END {
            // No path is cheaper than this, so the state is never opened.
            *node = Node { cost: 0, parent, status: Status::Closed };
            return Ok(());
        }
        let Some((cost, total)) = cost.and_then(|cost| Some((cost, cost.checked_add(estimate)?))) else {
            return Ok(());
        };
        *node = Node { cost, parent, status: Status::Open };
        if let Some(depths) = &mut self.depths {
            depths[id] = if parent == ROOT { 0 } else { depths[parent as usize] + 1 };
        }
        self.frontier.push(id, total, O::tie(cost), monitor)
    }
}
