//! The least cost from every state of a graph to a goal: Dijkstra's algorithm on the reversed edges.
//!
//! This is not the loop of `Dijkstra`. The states already have dense numbers, so two plain arrays serve, at 12 bytes a state
//! where a visited set would add 21, and no expansion is counted.

use std::ops::Range;

use super::graph::{Edges, Graph};
use crate::memory::List;
use crate::problem::{Arithmetic, Cost, Problem, Slack};
use crate::run::{Monitor, Reason};
use crate::store::{Queue, ROOT, prefetch};

/// A graph's edges, grouped by target.
pub(crate) struct Incoming<C> {
    starts: List<u32>,
    sources: List<u32>,
    /// Empty if every edge costs 1.
    costs: List<C>,
}

impl<C: Cost> Incoming<C> {
    pub(crate) fn of(graph: &Edges<C>, monitor: &mut Monitor<impl Cost>) -> Result<Self, Reason> {
        let edges = |id| graph.edges(id).map(|edge| (graph.target(edge), graph.cost(edge)));
        Self::new(graph.len(), graph.has_costs(), edges, monitor)
    }

    /// `edges` gives the target and the cost of each edge from one of the `len` states.
    pub(crate) fn new<I: Iterator<Item = (usize, C)>>(
        len: usize,
        has_costs: bool,
        edges: impl Fn(usize) -> I,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Self, Reason> {
        // This is a counting sort. Each start begins at the end of its group, and moves down as the group is filled.
        let mut starts = monitor.memory.zeroed::<u32>(len + 1)?;
        for (target, _) in (0..len).flat_map(&edges) {
            monitor.tick()?;
            starts[target] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        let mut sources = monitor.memory.zeroed(total as usize)?;
        let mut costs = monitor.memory.filled(if has_costs { total as usize } else { 0 }, C::ZERO)?;
        for id in (0..len).rev() {
            for (target, cost) in edges(id) {
                monitor.tick()?;
                let place = &mut starts[target];
                *place -= 1;
                sources[*place as usize] = id as u32;
                if let Some(own) = costs.get_mut(*place as usize) {
                    *own = cost;
                }
            }
        }
        Ok(Self { starts, sources, costs })
    }

    /// The edges of the reversed graph, in which each edge leads from its target to its source.
    pub(crate) fn reversed(&self, monitor: &mut Monitor<impl Cost>) -> Result<Self, Reason> {
        Self::new(self.len(), !self.costs.is_empty(), |id| self.steps(id), monitor)
    }

    /// The number of states.
    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    fn edges(&self, id: usize) -> Range<usize> {
        self.starts[id] as usize..self.starts[id + 1] as usize
    }

    /// The source and the cost of each edge to `id`.
    pub(crate) fn steps(&self, id: usize) -> impl Iterator<Item = (usize, C)> {
        self.edges(id).map(|edge| (self.sources[edge] as usize, self.cost(edge)))
    }

    fn cost(&self, edge: usize) -> C {
        self.costs.get(edge).copied().unwrap_or(C::of_steps(1))
    }

    /// Starts loading the edges to `id` into the cache.
    #[inline]
    pub(crate) fn prefetch(&self, id: usize) {
        let first = self.starts[id] as usize;
        prefetch(&self.sources, first);
        prefetch(&self.costs, first);
    }

    /// The least cost of an edge from `source` to `id`, if there is one.
    #[inline]
    pub(crate) fn least_cost(&self, source: u32, id: usize) -> Option<C> {
        let first = self.edges(id).start + self.sources(id).partition_point(|&other| other < source);
        let parallel = (first..self.edges(id).end).take_while(|&edge| self.sources[edge] == source);
        parallel.map(|edge| self.cost(edge)).reduce(C::lesser)
    }

    /// The states with an edge to `id`, in ascending order.
    pub(crate) fn sources(&self, id: usize) -> &[u32] {
        &self.sources[self.edges(id)]
    }
}

pub(crate) struct Distances<C> {
    costs: List<C>,
    /// The next state on a cheapest path to a goal. A goal has itself, and a state with no such path
    /// has `ROOT`. Following these never loops, even where steps are free.
    next: List<u32>,
    /// The steps of that path, kept only for costs that are rounded.
    steps: List<u32>,
    /// The problem's slack for a path without steps.
    least_slack: Slack,
    /// That slack, widened to cover the longest of these paths.
    slack: Slack,
    /// Whether some state reaches a goal, but only at a cost that overflows.
    pub(crate) overflowed: bool,
}

impl<C: Cost> Distances<C> {
    /// The distances in the `graph` of `problem`, and the reversed edges from which they were worked out.
    pub(crate) fn of<P: Problem<C>>(
        problem: &P,
        graph: &Graph<P::State, C>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(Self, Incoming<C>), Reason> {
        let (incoming, is_goal) = (Incoming::of(graph, monitor)?, |id| problem.is_goal(&graph.states()[id]));
        Ok((Self::to_goals(&incoming, &is_goal, Slack::of(problem, 0), monitor)?, incoming))
    }

    pub(crate) fn to_goals(
        incoming: &Incoming<C>,
        is_goal: &dyn Fn(usize) -> bool,
        least_slack: Slack,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Self, Reason> {
        let len = incoming.len();
        let (mut costs, mut next) = (monitor.memory.filled(len, C::ZERO)?, monitor.memory.filled(len, ROOT)?);
        let mut steps = monitor.memory.zeroed::<u32>(if C::IS_EXACT { 0 } else { len })?;
        let mut is_closed = monitor.memory.zeroed::<bool>(steps.len())?;
        let (mut queue, mut slack) = (Queue::new(), least_slack);
        for (id, next) in next.iter_mut().enumerate() {
            monitor.tick()?;
            if is_goal(id) {
                *next = id as u32;
                queue.push(id, C::ZERO, 0, slack, monitor)?;
            }
        }
        let mut out_of_reach = List::new();
        while let Some((id, cost)) = queue.pop(|_| Some(0), slack, monitor)? {
            if costs[id] != cost {
                continue;
            }
            if !C::IS_EXACT {
                (is_closed[id], steps[id]) =
                    (true, steps[next[id] as usize] + u32::from(next[id] as usize != id));
                slack = slack.covering(steps[id] as usize + 1);
            }
            for (source, step) in incoming.steps(id) {
                monitor.tick()?;
                match step.plus(cost) {
                    _ if !C::IS_EXACT && is_closed[source] => {}
                    Some(total) if next[source] == ROOT || slack.is_less(total, costs[source]) => {
                        (costs[source], next[source]) = (total, id as u32);
                        queue.push(source, total, 0, slack, monitor)?;
                    }
                    Some(_) => {}
                    None => monitor.push(&mut out_of_reach, source)?,
                }
            }
        }
        let overflowed = out_of_reach.iter().any(|&id| next[id] == ROOT)
            || costs.iter().any(|&cost| C::is_saturated(cost));
        Ok(Self { costs, next, steps, least_slack, slack, overflowed })
    }

    pub(crate) fn get(&self, id: usize) -> Option<C> {
        (self.next[id] != ROOT).then(|| self.costs[id])
    }

    /// The slack for any of these paths.
    pub(crate) fn slack(&self) -> Slack {
        self.slack
    }

    pub(crate) fn is_goal(&self, id: usize) -> bool {
        self.next(id) == id
    }

    pub(crate) fn next(&self, id: usize) -> usize {
        self.next[id] as usize
    }

    /// Whether a `step` to the state `via`, and the best way on from there, tie with the best way from `id`.
    pub(crate) fn ties(&self, id: usize, step: C, via: usize) -> bool {
        let Some((best, other)) = self.get(id).zip(self.get(via).and_then(|rest| step.plus(rest))) else {
            return false;
        };
        if C::IS_EXACT || best == other {
            return best == other;
        }
        let slack = self.least_slack.covering(self.steps[id].max(self.steps[via] + 1) as usize);
        if !C::IS_REAL || slack.ties(best, other) == slack.of_choices::<C>().ties(best, other) {
            return slack.ties(best, other);
        }
        // The answer depends on the rounding of the steps. Once the two ways have joined, their steps are rounded alike, so
        // only the part before that is allowed for.
        let (mut a, mut b) = (id, via);
        while a != b && self.steps[a].max(self.steps[b]) > 0 {
            if self.steps[a] >= self.steps[b] { a = self.next(a) } else { b = self.next(b) }
        }
        slack.within_share(1.0 - self.costs[a].to_real() / other.to_real()).ties(best, other)
    }
}
