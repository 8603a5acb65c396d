//! Testing a [`Dominance`]: no state may finish sooner or for less than one that dominates it.
//!
//! Round `k` works out, for each state, the least cost of finishing in at most `k` steps, as the algorithm of Bellman and Ford does.
//! Whenever that falls for a state, each state that dominates it must match it in the same round.

use super::Fault;
use crate::analysis::distances::{Distances, Incoming};
use crate::analysis::graph::{Edges, Graph};
use crate::memory::List;
use crate::problem::{Arithmetic, Cost, Dominance, Problem, Slack, may_exist};
use crate::run::{Monitor, Reason};
use crate::store::{Entry, Visited};

/// The states of one key are compared in pairs, and may be very many. This many pairs count as one node of the limit.
const PAIRS_PER_NODE: u64 = 256;

/// A state that is dominated and must not be.
pub(super) struct Dropped<S, C> {
    pub(super) id: usize,
    pub(super) fault: Fault<S, C>,
}

/// The state nearest to a goal that the `dominance` of `problem` may wrongly drop.
pub(super) fn wrongly_dropped<P: Problem<C>, C: Cost, D: Dominance<P::State>>(
    problem: &P,
    dominance: Option<D>,
    graph: &Graph<P::State, C>,
    incoming: &Incoming<C>,
    monitor: &mut Monitor,
) -> Result<Option<Dropped<P::State, C>>, Reason> {
    let dominance = match dominance {
        Some(dominance) if const { may_exist::<D>() } => dominance,
        _ => return Ok(None),
    };
    let (states, slack) = (graph.states(), Slack::of(problem, 0).covering(graph.len()));
    let (rivals, arrivals) =
        (Rivals::of(states, &dominance, monitor)?, arrivals(graph, incoming, slack, monitor)?);
    let goals = || (0..graph.len()).filter(|&id| problem.is_goal(&states[id]));
    let mut known = Rounds::<C>::from(goals(), graph.len(), monitor)?;
    // Beyond the examined states a goal may be very near. Only a state that would lose even so has surely lost.
    let mut optimistic =
        Rounds::<C>::from(goals().chain(graph.expanded()..graph.len()), graph.len(), monitor)?;
    let mut pairs_left = monitor.limits().nodes.saturating_mul(PAIRS_PER_NODE);
    for steps in 0.. {
        for &(b, rest) in known.lowered.iter() {
            for &a in rivals.with_key_of(b) {
                pairs_left = pairs_left.checked_sub(1).ok_or(Reason::Nodes)?;
                monitor.tick()?;
                let (a, own_rest) = (a as usize, optimistic.costs[a as usize]);
                let loses = |(before_a, before_b): (C, C)| {
                    let total = rest.saturating_plus(before_b);
                    before_a <= before_b
                        && before_b < C::INFINITY
                        && own_rest
                            .is_none_or(|own| slack.surely_exceeds(own.saturating_plus(before_a), total))
                };
                let mut pairs =
                    arrivals[a].all().into_iter().flat_map(|of_a| arrivals[b].all().map(|of_b| (of_a, of_b)));
                if own_rest.is_none_or(|own| own > rest)
                    && pairs.any(loses)
                    && dominance.is_as_good(&states[a], &states[b])
                {
                    let fault = Fault::FalseDominance { other: states[a].clone(), steps, cost: rest };
                    return Ok(Some(Dropped { id: b, fault }));
                }
            }
        }
        if known.lowered.is_empty() {
            break;
        }
        known.advance(incoming, slack, monitor)?;
        optimistic.advance(incoming, slack, monitor)?;
    }
    Ok(None)
}

/// The ids of the states, grouped by key.
struct Rivals {
    /// The number of each state's key, and the ids in the order of those numbers.
    keys: List<u32>,
    ids: List<u32>,
}

impl Rivals {
    fn of<S>(states: &[S], dominance: &impl Dominance<S>, monitor: &mut Monitor) -> Result<Self, Reason> {
        let (mut numbers, mut keys, mut ids) = (Visited::new(), List::new(), List::new());
        for (id, state) in (0..).zip(states) {
            let (Entry::New(number) | Entry::Known(number)) =
                numbers.insert(dominance.key(state), (), monitor)?;
            monitor.push(&mut keys, number as u32)?;
            monitor.push(&mut ids, id)?;
        }
        numbers.free(monitor);
        ids.sort_unstable_by_key(|&id| (keys[id as usize], id));
        Ok(Self { keys, ids })
    }

    fn with_key_of(&self, id: usize) -> &[u32] {
        let place = |key: u32| self.ids.partition_point(|&other| self.keys[other as usize] < key);
        &self.ids[place(self.keys[id])..place(self.keys[id] + 1)]
    }
}

/// Some of the costs at which a search may reach a state. Whether one state dominates another depends on them.
#[derive(Clone, Copy)]
struct Arrivals<C> {
    least: C,
    /// The cost of the first path with the fewest steps.
    first: C,
    /// The greatest cost of any path on which the ids rise. That rules out the cycles, which could raise it without end.
    dearest: C,
}

impl<C: Cost> Arrivals<C> {
    const AT_START: Self = Self { least: C::ZERO, first: C::ZERO, dearest: C::ZERO };
    const UNREACHED: Self = Self { least: C::INFINITY, first: C::INFINITY, dearest: C::INFINITY };

    fn all(self) -> [C; 3] {
        [self.least, self.first, self.dearest]
    }
}

fn arrivals<C: Cost>(
    graph: &Edges<C>,
    incoming: &Incoming<C>,
    slack: Slack,
    monitor: &mut Monitor,
) -> Result<List<Arrivals<C>>, Reason> {
    let mut arrivals = monitor.memory.filled(graph.len(), Arrivals::UNREACHED)?;
    arrivals[graph.starts()].fill(Arrivals::AT_START);
    // With the edges reversed, the distance to a start is that from one.
    let reversed = incoming.reversed(monitor)?;
    let least = Distances::to_goals(&reversed, &|id| graph.starts().contains(&id), slack, monitor)?;
    for id in 0..graph.len() {
        arrivals[id].least = least.get(id).unwrap_or(C::INFINITY);
        for edge in graph.edges(id).filter(|&edge| graph.target(edge) > id) {
            monitor.tick()?;
            let [first, dearest] =
                [arrivals[id].first, arrivals[id].dearest].map(|cost| graph.cost(edge).saturating_plus(cost));
            let next = &mut arrivals[graph.target(edge)];
            // States are numbered breadth-first, so the first edge to each is on its first path.
            if next.first == C::INFINITY {
                (next.first, next.dearest) = (first, dearest);
            }
            next.dearest = next.dearest.greater(dearest);
        }
    }
    Ok(arrivals)
}

/// The least cost from each state to some ends, in at most as many steps as there have been rounds.
struct Rounds<C> {
    costs: List<Option<C>>,
    /// The states whose cost the last round has lowered, each with that cost.
    lowered: List<(usize, C)>,
}

impl<C: Cost> Rounds<C> {
    fn from(ends: impl Iterator<Item = usize>, len: usize, monitor: &mut Monitor) -> Result<Self, Reason> {
        let mut rounds = Self { costs: monitor.memory.filled(len, None)?, lowered: List::new() };
        for id in ends {
            rounds.costs[id] = Some(C::ZERO);
            monitor.push(&mut rounds.lowered, (id, C::ZERO))?;
        }
        Ok(rounds)
    }

    fn advance(&mut self, incoming: &Incoming<C>, slack: Slack, monitor: &mut Monitor) -> Result<(), Reason> {
        let mut last = std::mem::take(&mut self.lowered);
        for &(id, rest) in last.iter() {
            for (source, step) in incoming.steps(id) {
                monitor.tick()?;
                let cost = step.saturating_plus(rest);
                if self.costs[source].is_none_or(|known| slack.is_less(cost, known)) {
                    self.costs[source] = Some(cost);
                    monitor.push(&mut self.lowered, (source, cost))?;
                }
            }
        }
        monitor.memory.free(&mut last);
        // A state may have been lowered several times in this round.
        self.lowered.retain(|&(id, cost)| self.costs[id] == Some(cost));
        Ok(())
    }
}
