//! A*, and Dijkstra's algorithm as A* without an estimate.

use crate::store::{BucketQueue, Entry, HashedStore, Inbox, ROOT, RankedStore, Store, affordable_ranking};
use crate::{Engine, Monitor, Problem, Reason, Solution, Verdict};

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

super::strategy!(Dijkstra, "dijkstra", LeastCost, uses_estimate: false);
super::strategy!(AStar, "astar", LeastCost, uses_estimate: true);

impl<P: Problem> Engine<P> for Dijkstra {
    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
        best_first(problem, |_| 0, monitor)
    }
}

impl<P: Problem> Engine<P> for AStar {
    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
        best_first(problem, |state| problem.estimate(state), monitor)
    }
}

fn best_first<P: Problem>(
    problem: &P,
    estimate: impl Fn(&P::State) -> u64,
    monitor: &mut Monitor,
) -> Verdict<P> {
    let path = match affordable_ranking(problem, u32::BITS, monitor) {
        Some(ranking) => {
            Search::new(RankedStore::new(ranking, monitor)?, estimate, monitor).run(problem, monitor)
        }
        None => Search::new(HashedStore::new(), estimate, monitor).run(problem, monitor),
    };
    path?.map(|states| Solution::through(problem, states)).transpose()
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

/// A step to a state. `cost` is that of the whole path, or `None` if it overflows.
struct Arrival {
    cost: Option<u64>,
    parent: u32,
}

struct Search<T, E> {
    store: T,
    estimate: E,
    nodes: Vec<Node>,
    /// The steps to each state, kept only under a depth limit.
    depths: Option<Vec<u32>>,
    frontier: BucketQueue,
}

impl<T, E> Search<T, E> {
    fn new(store: T, estimate: E, monitor: &Monitor) -> Self {
        let depths = monitor.limits().depth.map(|_| Vec::new());
        Self { store, estimate, nodes: Vec::new(), depths, frontier: BucketQueue::new() }
    }

    fn run<P>(mut self, problem: &P, monitor: &mut Monitor) -> Result<Option<Vec<P::State>>, Reason>
    where
        P: Problem,
        T: Store<P::State>,
        E: Fn(&P::State) -> u64,
    {
        for start in problem.starts() {
            self.relax(self.store.key(&start), &start, &Arrival { cost: Some(0), parent: ROOT }, monitor)?;
        }
        let mut inbox = Inbox::new();
        let mut within_depth = Ok(());
        while let Some(bound) = self.frontier.advance(monitor)? {
            monitor.proved(bound);
            while let Some(id) = self.frontier.pop() {
                let Node { cost, status: Status::Open, .. } = self.nodes[id as usize] else { continue };
                self.nodes[id as usize].status = Status::Closed;
                if self.depths.as_ref().is_some_and(|d| monitor.descend(d[id as usize] as usize).is_err()) {
                    // A goal at this same bound is still optimal, so the bound is seen through.
                    within_depth = Err(Reason::Depth);
                    continue;
                }
                let state = &self.store.states()[id as usize];
                if problem.is_goal(state) {
                    return Ok(Some(self.into_path(id)));
                }
                self.expand(problem, id, cost, &mut inbox, monitor)?;
            }
            within_depth?;
        }
        if self.nodes.iter().any(|node| node.status == Status::OutOfReach) {
            return Err(Reason::Overflow);
        }
        Ok(None)
    }

    #[inline(always)]
    fn expand<P>(
        &mut self,
        problem: &P,
        id: u32,
        cost: u64,
        inbox: &mut Inbox<P::State, Arrival>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason>
    where
        P: Problem,
        T: Store<P::State>,
        E: Fn(&P::State) -> u64,
    {
        monitor.expand()?;
        let state = self.store.states()[id as usize].clone();
        let (mut relaxed, mut room) = (0, Ok(()));
        problem.successors(
            &state,
            #[inline(always)]
            |label, next| {
                let arrival = Arrival { cost: cost.checked_add(problem.cost(&state, &label)), parent: id };
                if T::SCATTERED {
                    return inbox.add(&self.store, next, arrival, monitor);
                }
                relaxed += 1;
                // A state kept without its node would put later ids out of step.
                if room.is_ok() {
                    room = self.relax(self.store.key(&next), &next, &arrival, monitor);
                }
            },
        );
        monitor.generated(relaxed);
        room?;
        inbox.deliver(monitor, |key, next, arrival, monitor| self.relax(key, next, arrival, monitor))
    }

    fn into_path<S: Clone>(self, goal: u32) -> Vec<S>
    where
        T: Store<S>,
    {
        let states = self.store.into_states();
        let ids = std::iter::successors(Some(goal), |&id| {
            Some(self.nodes[id as usize].parent).filter(|&id| id != ROOT)
        });
        let mut path: Vec<S> = ids.map(|id| states[id as usize].clone()).collect();
        path.reverse();
        path
    }

    /// Opens `state` if `arrival` is the cheapest way there so far.
    #[inline(always)]
    fn relax<S>(
        &mut self,
        key: u64,
        state: &S,
        arrival: &Arrival,
        monitor: &mut Monitor,
    ) -> Result<(), Reason>
    where
        T: Store<S>,
        E: Fn(&S) -> u64,
    {
        let &Arrival { cost, parent } = arrival;
        let id = match self.store.intern(key, state, monitor)? {
            Entry::New(id) => {
                monitor.push(&mut self.nodes, Node { cost: u64::MAX, parent, status: Status::OutOfReach })?;
                if let Some(depths) = &mut self.depths {
                    monitor.push(depths, 0)?;
                }
                id
            }
            Entry::Known(id) => {
                let known = self.nodes[id as usize];
                if cost.is_none_or(|cost| cost >= known.cost) && known.status != Status::OutOfReach {
                    return Ok(());
                }
                id
            }
        };
        let Some(cost) = cost else { return Ok(()) };
        let Some(total) = cost.checked_add((self.estimate)(state)) else { return Ok(()) };
        self.nodes[id as usize] = Node { cost, parent, status: Status::Open };
        if let Some(depths) = &mut self.depths {
            depths[id as usize] = if parent == ROOT { 0 } else { depths[parent as usize] + 1 };
        }
        self.frontier.push(total, id, monitor)
    }
}
