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

/// The states of one key are compared in pairs, and may be very many. So many pairs count as one node of the limit.
const PAIRS_PER_NODE: u64 = 1024;

/// A state that is dominated and must not be, by its id.
pub(super) type Wronged<S, C> = Option<(usize, Fault<S, C>)>;

/// The state nearest to a goal that the `dominance` of `problem` may wrongly drop.
pub(super) fn wronged<P: Problem<C>, C: Cost, D: Dominance<P::State>>(
    problem: &P,
    dominance: Option<D>,
    graph: &Graph<P::State, C>,
    incoming: &Incoming<C>,
    monitor: &mut Monitor,
) -> Result<Wronged<P::State, C>, Reason> {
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
    let mut hoped = Rounds::<C>::from(goals().chain(graph.expanded()..graph.len()), graph.len(), monitor)?;
    let mut pairs_left = monitor.limits().nodes.saturating_mul(PAIRS_PER_NODE);
    for steps in 0.. {
        for &(b, rest) in known.lowered.iter() {
            for &a in rivals.with_key_of(b) {
                pairs_left = pairs_left.checked_sub(1).ok_or(Reason::Nodes)?;
                monitor.tick()?;
                let (a, own_rest) = (a as usize, hoped.costs[a as usize]);
                let loses = |(before_a, before_b): (C, C)| {
                    let total = rest.saturating_plus(before_b);
                    before_a <= before_b
                        && before_b < C::INFINITY
                        && own_rest
                            .is_none_or(|own| slack.surely_exceeds(own.saturating_plus(before_a), total))
                };
                let mut pairs = arrivals[a].into_iter().flat_map(|of_a| arrivals[b].map(|of_b| (of_a, of_b)));
                if own_rest.is_none_or(|own| own > rest)
                    && pairs.any(loses)
                    && dominance.is_as_good(&states[a], &states[b])
                {
                    return Ok(Some((
                        b,
                        Fault::FalseDominance { other: states[a].clone(), steps, cost: rest },
                    )));
                }
            }
        }
        if known.lowered.is_empty() {
            break;
        }
        known.advance(incoming, slack, monitor)?;
        hoped.advance(incoming, slack, monitor)?;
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
        Ok(Self { keys, ids }.sorted())
    }

    fn sorted(mut self) -> Self {
        self.ids.sort_unstable_by_key(|&id| (self.keys[id as usize], id));
        self
    }

    fn with_key_of(&self, id: usize) -> &[u32] {
        let place = |key: u32| self.ids.partition_point(|&other| self.keys[other as usize] < key);
        &self.ids[place(self.keys[id])..place(self.keys[id] + 1)]
    }
}

/// For each state, two costs at which a search may reach it: the least, and that of the first path with the fewest steps.
fn arrivals<C: Cost>(
    graph: &Edges<C>,
    incoming: &Incoming<C>,
    slack: Slack,
    monitor: &mut Monitor,
) -> Result<List<[C; 2]>, Reason> {
    let mut arrivals = monitor.memory.filled(graph.len(), [C::INFINITY; 2])?;
    arrivals[graph.starts()].fill([C::ZERO; 2]);
    // With the edges reversed, the distance to a start is that from one.
    let reversed = Incoming::new(graph.len(), graph.has_costs(), |id| incoming.steps(id), monitor)?;
    let least = Distances::to_goals(&reversed, &|id| graph.starts().contains(&id), slack, monitor)?;
    for id in 0..graph.len() {
        arrivals[id][0] = least.get(id).unwrap_or(C::INFINITY);
        for edge in graph.edges(id) {
            monitor.tick()?;
            // States are numbered breadth-first, so the first edge to each is on that path.
            if arrivals[graph.target(edge)][1] == C::INFINITY {
                arrivals[graph.target(edge)][1] = graph.cost(edge).saturating_plus(arrivals[id][1]);
            }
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
