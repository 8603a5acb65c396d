//! Examining each state of a problem's graph in turn. Each method tests one promise of the trait at one state.

use super::findings::{Checked, Counterexample, Coverage, Fault};
use super::{Example, dominance, shortcuts};
use crate::analysis::distances::{Distances, Incoming};
use crate::analysis::graph::Graph;
use crate::memory::List;
use crate::problem::{
    Arithmetic, Cost, Indirect, Problem, Ranking, Reverse, Slack, passable_steps, priced_steps, usable,
};
use crate::run::{Monitor, Reason};
use crate::store::{Entry, Visited};

pub(super) struct Examination<'a, 'm, P: Problem<C>, C: Cost> {
    problem: &'a P,
    graph: &'a Graph<P::State, C>,
    incoming: Incoming<C>,
    /// In part of a space these may be too high, but an estimate above one is wrong all the same.
    distances: Distances<C>,
    slack: Slack,
    /// The rank of each state that has been examined, under that state's id.
    ranks: Visited<usize>,
    /// For each state of the graph, whether [`Reverse::goals`] lists it. `None` if there is no list, or not all was read.
    listed: Option<List<bool>>,
    /// Whether any estimate has been above zero.
    pub(super) has_estimate: bool,
    monitor: &'a mut Monitor<'m>,
}

/// What ends the examination at a state.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
enum Ending<S, C> {
    Fault(#[from] Fault<S, C>),
    Stopped(#[from] Reason),
}

type Found<P, C> = Result<Option<Example<P, C>>, Reason>;
type Examined<P, C> = Result<(), Ending<<P as Problem<C>>::State, C>>;

impl<'a, 'm, P: Problem<C, Label: PartialEq>, C: Cost> Examination<'a, 'm, P, C> {
    pub(super) fn new(
        problem: &'a P,
        graph: &'a Graph<P::State, C>,
        monitor: &'a mut Monitor<'m>,
    ) -> Result<Self, Reason> {
        monitor.confirm(problem)?;
        let (distances, incoming) = Distances::of(problem, graph, monitor)?;
        let (slack, ranks, listed) = (distances.slack(), Visited::new(), None);
        Ok(Self { problem, graph, incoming, distances, slack, ranks, listed, has_estimate: false, monitor })
    }

    /// Examines the states in order, up to the first fault, and keeps count in `checked`.
    pub(super) fn run(&mut self, checked: &mut Checked<P::State, P::Label, C>) -> Found<P, C> {
        let Self { problem, graph, .. } = *self;
        let (false_goal, ranking) = (self.read_goals(checked.coverage)?, problem.ranking());
        for id in 0..graph.len() {
            // A stopped walk may have kept a few last states without the steps to them.
            if !graph.starts().contains(&id) && self.incoming.sources(id).is_empty() {
                break;
            }
            self.monitor.tick()?;
            if let Err(ending) = self.examine(id, ranking.as_ref()) {
                return self.counterexample(id, ending);
            }
            checked.states += 1;
            if checked.inconsistency.is_none()
                && let Err(ending) = self.consistency(id, |state| problem.estimate(state))
            {
                checked.inconsistency = self.counterexample(id, ending)?;
            }
        }
        if let Some(state) = false_goal {
            return Ok(Some(Counterexample { labels: Vec::new(), state, fault: Fault::FalseGoal }));
        }
        if let Some(found) = self.move_rule(checked.coverage)? {
            return Ok(Some(found));
        }
        let dropped =
            dominance::wrongly_dropped(problem, problem.dominance(), graph, &self.incoming, self.monitor)?;
        dropped.map_or(Ok(None), |dropped| self.counterexample(dropped.id, dropped.fault.into()))
    }

    fn examine(&mut self, id: usize, ranking: Option<&impl Ranking<P::State>>) -> Examined<P, C> {
        let reverse = self.problem.reverse();
        self.successors(id)?;
        ranking.map_or(Ok(()), |ranking| self.rank(id, ranking))?;
        reverse.map_or(Ok(()), |reverse| self.predecessors(id, reverse))?;
        self.goal(id)?;
        self.estimate(id)?;
        self.shortcuts(id)?;
        reverse.map_or(Ok(()), |reverse| self.backward_costs(id, reverse))
    }

    /// Perimeter search also follows the rule from the goals of an undoable problem. In part of a space, the first paths
    /// from those are not known.
    fn move_rule(&mut self, coverage: Coverage) -> Found<P, C> {
        let Self { problem, graph, .. } = *self;
        let mut lost =
            self.monitor.scoped(|monitor| shortcuts::lost_path(problem, graph, graph.starts(), monitor))?;
        if let Some(reverse) = problem.reverse().filter(|reverse| reverse.is_undoable())
            && lost.is_none()
            && coverage == Coverage::Whole
        {
            let goals = reverse.goals().into_iter().filter_map(|goal| graph.find(&goal));
            lost = shortcuts::lost_path(problem, graph, goals, self.monitor)?;
        }
        lost.map_or(Ok(None), |(from, fault)| self.counterexample(from, fault.into()))
    }

    fn shortcuts(&self, id: usize) -> Examined<P, C> {
        let Self { problem, graph, .. } = *self;
        if id >= graph.expanded() {
            return Ok(());
        }
        if problem.has_unit_costs()
            && let Some(cost) =
                graph.edges(id).map(|edge| graph.cost(edge)).find(|&cost| cost != C::of_steps(1))
        {
            return Err(Fault::NotUnitCost { cost }.into());
        }
        Ok(shortcuts::symmetry(problem, &graph.states()[id])?)
    }

    /// Notes which states [`Reverse::goals`] lists, and gives the first of those that is not a goal.
    fn read_goals(&mut self, coverage: Coverage) -> Result<Option<P::State>, Reason> {
        let Self { problem, graph, .. } = *self;
        let Some(reverse) = problem.reverse() else { return Ok(None) };
        let (mut listed, mut false_goal) = (self.monitor.memory.zeroed(graph.len())?, None);
        for (read, goal) in reverse.goals().into_iter().enumerate() {
            self.monitor.tick()?;
            // A list of goals may be endless, so in part of a space only as much of it is read.
            if coverage != Coverage::Whole && read > graph.len() {
                return Ok(false_goal);
            }
            if let Some(id) = graph.find(&goal) {
                listed[id] = true;
            }
            false_goal = false_goal.or_else(|| (!problem.is_goal(&goal)).then_some(goal));
        }
        self.listed = Some(listed);
        Ok(false_goal)
    }

    /// Two more calls must agree with the walk's on states and costs, and with each other on labels.
    fn successors(&mut self, id: usize) -> Examined<P, C> {
        let Self { problem, graph, .. } = *self;
        if id >= graph.expanded() {
            return Ok(());
        }
        let state = &graph.states()[id];
        let mut earlier = graph.edges(id).zip(graph.labels(problem, id));
        let (mut same, mut count, mut status) = (true, 0, self.monitor.tick());
        let priced = priced_steps(&Indirect(problem), state, |label, next, cost| {
            (count, status) = (count + 1, status.and_then(|()| self.monitor.tick()));
            same &= status.is_ok()
                && earlier.next().is_some_and(|(edge, other)| {
                    graph.states()[graph.target(edge)] == next && graph.cost(edge) == cost && other == label
                });
        });
        status?;
        let is_stable = priced.is_ok() && same && count == graph.edges(id).len();
        if is_stable { Ok(()) } else { Err(Fault::UnstableSuccessors.into()) }
    }

    fn rank(&mut self, id: usize, ranking: &impl Ranking<P::State>) -> Examined<P, C> {
        let (rank, count) = (ranking.rank(&self.graph.states()[id]), ranking.count());
        if rank >= count {
            return Err(Fault::RankOutOfRange { rank, count }.into());
        }
        let Entry::Known(other) = self.ranks.insert(rank, (), self.monitor)? else { return Ok(()) };
        Err(Fault::SharedRank { rank, other: self.graph.states()[other].clone() }.into())
    }

    /// A step from a state to itself matters to no search, so it need not be mirrored.
    fn predecessors(&mut self, id: usize, reverse: &impl Reverse<P::State, C>) -> Examined<P, C> {
        let Self { problem, graph, .. } = *self;
        let (state, sources) = (&graph.states()[id], self.incoming.sources(id));
        // Parallel edges repeat a source, and only the first of them is marked.
        let place = |source: usize| {
            let place = sources.partition_point(|&other| (other as usize) < source);
            (sources.get(place) == Some(&(source as u32))).then_some(place)
        };
        let mut is_listed = vec![false; sources.len()];
        let mut examine = |previous: P::State| -> Examined<P, C> {
            self.monitor.tick()?;
            let mut leads_here = previous == *state;
            match graph.find(&previous).filter(|&other| other < graph.expanded()).map(place) {
                Some(Some(place)) => (is_listed[place], leads_here) = (true, true),
                Some(None) => {}
                None => passable_steps(&Indirect(problem), &previous, |_, next| leads_here |= next == *state),
            }
            if leads_here { Ok(()) } else { Err(Fault::FalsePredecessor { predecessor: previous }.into()) }
        };
        let mut finding = Ok(());
        reverse.predecessors(state, |previous| {
            if finding.is_ok() {
                finding = examine(previous);
            }
        });
        finding?;
        let is_missing =
            |&source: &usize| source != id && place(source).is_some_and(|place| !is_listed[place]);
        let Some(source) = sources.iter().map(|&source| source as usize).find(is_missing) else {
            return Ok(());
        };
        Err(Fault::MissingPredecessor { predecessor: graph.states()[source].clone() }.into())
    }

    fn goal(&self, id: usize) -> Examined<P, C> {
        let Self { problem, graph, .. } = *self;
        if !problem.is_goal(&graph.states()[id]) {
            return Ok(());
        }
        let is_ruled_out = |start| problem.reverse().is_some_and(|reverse| reverse.rules_out(start));
        if problem.known_unsolvable() || graph.states()[graph.starts()].iter().all(is_ruled_out) {
            return Err(Fault::SolvableAfterAll.into());
        }
        let is_unlisted = self.listed.as_ref().is_some_and(|listed| !listed[id]);
        if is_unlisted { Err(Fault::UnlistedGoal.into()) } else { Ok(()) }
    }

    fn estimate(&mut self, id: usize) -> Examined<P, C> {
        let state = &self.graph.states()[id];
        let estimate = self.problem.estimate(state).to_estimate().map_err(Fault::Failed)?;
        self.has_estimate |= estimate > C::ZERO;
        match self.distances.get(id) {
            _ if estimate > C::ZERO && self.problem.is_goal(state) => {
                Err(Fault::EstimateAtGoal { estimate }.into())
            }
            Some(cost) if self.slack.surely_exceeds(estimate, cost) || estimate == C::INFINITY => {
                Err(Fault::Overestimate { estimate, cost }.into())
            }
            _ => Ok(()),
        }
    }

    /// What a backward search by cost relies on.
    fn backward_costs(&mut self, id: usize, reverse: &impl Reverse<P::State, C>) -> Examined<P, C> {
        let Self { problem, graph, slack, .. } = *self;
        let (state, is_consistent) = (&graph.states()[id], reverse.has_consistent_estimates());
        let estimate = if is_consistent { reverse.estimate_from_start(state) } else { C::ZERO };
        if graph.starts().contains(&id) && estimate > C::ZERO {
            return Err(Fault::InconsistentFromStart { estimate, most: C::ZERO }.into());
        }
        let edges = graph.edges(id);
        for edge in edges.clone() {
            self.monitor.tick()?;
            let (target, cost) = (graph.target(edge), graph.cost(edge));
            let successor = &graph.states()[target];
            // Of several steps to one state, the reverse tells the cost of the cheapest.
            let mut parallel = edges.clone().filter(|&other| graph.target(other) == target);
            if let Some(told) = reverse.step_cost(state, successor)
                && (slack.surely_exceeds(told, cost)
                    || slack.surely_exceeds(cost, told)
                        && !parallel.any(|other| slack.may_tie(graph.cost(other), told)))
            {
                return Err(Fault::WrongStepCost { successor: successor.clone(), told, cost }.into());
            }
            let most = estimate.saturating_plus(cost);
            let estimate = if is_consistent { reverse.estimate_from_start(successor) } else { C::ZERO };
            if is_consistent && slack.surely_exceeds(estimate, most) {
                return Err(Fault::InconsistentFromStart { estimate, most }.into());
            }
        }
        let to_goal =
            |state: &P::State| reverse.estimate_to_goal(state).unwrap_or_else(|| problem.estimate(state));
        if is_consistent { self.consistency(id, to_goal) } else { Ok(()) }
    }

    /// A dead end is never expanded, so the steps from it do not matter.
    fn consistency(&mut self, id: usize, to_goal: impl Fn(&P::State) -> C) -> Examined<P, C> {
        let graph = self.graph;
        let estimate = to_goal(&graph.states()[id]);
        let edges = if C::ZERO < estimate && estimate < C::INFINITY { graph.edges(id) } else { 0..0 };
        for edge in edges {
            self.monitor.tick()?;
            let (successor, cost) = (&graph.states()[graph.target(edge)], graph.cost(edge));
            let next = usable(to_goal(successor));
            if self.slack.surely_exceeds(estimate, next.saturating_plus(cost)) {
                let drop = estimate.saturating_minus(next);
                return Err(Fault::InconsistentEstimate { successor: successor.clone(), drop, cost }.into());
            }
        }
        Ok(())
    }

    /// The counterexample at `id`, if a fault was the `ending` there.
    fn counterexample(&self, id: usize, ending: Ending<P::State, C>) -> Found<P, C> {
        let fault = match ending {
            Ending::Fault(fault) => fault,
            Ending::Stopped(reason) => return Err(reason),
        };
        let (graph, mut labels, mut child) = (self.graph, Vec::new(), id);
        // A state's lowest-numbered source is the one that the walk found it from.
        while !graph.starts().contains(&child)
            && let Some(&parent) = self.incoming.sources(child).first()
        {
            let mut steps = graph.edges(parent as usize).zip(graph.labels(self.problem, parent as usize));
            labels.extend(steps.find(|&(edge, _)| graph.target(edge) == child).map(|(_, label)| label));
            child = parent as usize;
        }
        labels.reverse();
        Ok(Some(Counterexample { labels, state: graph.states()[id].clone(), fault }))
    }
}
