//! Testing a problem against the promises of the trait.

mod findings;
mod keys;
mod shortcuts;

use std::cell::Cell;

pub use findings::{Checked, Counterexample, Coverage, Fault};

use super::distances::{Distances, Incoming};
use super::graph::Graph;
use crate::engines::AStar;
use crate::memory::List;
use crate::problem::{
    Arithmetic, Cost, Problem, Ranking, Reverse, Slack, passable_steps, priced_steps, usable,
};
use crate::run::{Engine, Limits, Monitor, Overestimate, Reason};
use crate::store::{Entry, Visited};

type CheckResult<P, C> =
    Result<Checked<<P as Problem<C>>::State, <P as Problem<C>>::Label, C>, Example<P, C>>;
type Example<P, C> = Counterexample<<P as Problem<C>>::State, <P as Problem<C>>::Label, C>;

/// Looks for mistakes in a problem, among the million states nearest its starts.
///
/// It returns the [`Fault`] that the fewest steps lead to. Comparing engines' answers is no
/// substitute: an estimate can be wrong on many states and right on every case tried.
///
/// ```
/// use search_core::{Coverage, check, from_fn};
///
/// let clock = from_fn(0, |&hour| [("wait", (hour + 1) % 12)], |&hour| hour == 6);
/// assert_eq!(check(&clock).unwrap().coverage, Coverage::Whole);
/// ```
pub fn check<P: Problem<C, Label: PartialEq>, C: Cost>(problem: &P) -> CheckResult<P, C> {
    check_within(problem, &Limits::default().nodes(1_000_000))
}

/// [`check()`] on as many states as a walk under `limits` reaches. The walk gets a third of the
/// memory and of the time, and the rest is for examining what it saw. If that was not the whole space, it then
/// holds the estimate to the path that A* finds under the same limits. A [key](Problem::merged_by) is tested first, by
/// a walk of the real states.
pub fn check_within<P: Problem<C, Label: PartialEq>, C: Cost>(
    problem: &P,
    limits: &Limits,
) -> CheckResult<P, C> {
    let walk_limits =
        Limits { memory: limits.memory / 3, time: limits.time.map(|time| time / 3), ..limits.clone() };
    let mut walk = Monitor::<u64>::new::<P::State>(&walk_limits);
    let (mut graph, walked) = Graph::of(problem, None, &mut walk);

    let spent = walk.stats();
    let time = limits.time.map(|time| time.saturating_sub(spent.elapsed));
    let rest = Limits { memory: limits.memory - spent.peak_bytes, time, progress: None, ..limits.clone() };
    let mut monitor = Monitor::<u64>::new::<P::State>(&rest);
    let coverage = walked.map_or_else(Coverage::Partial, |()| Coverage::Whole);
    let mut checked = Checked { states: 0, coverage, inconsistency: None };
    let has_estimate = Cell::new(false);
    let examined = walked
        .or_else(|reason| if matches!(reason, Reason::Failed(_)) { Err(reason) } else { Ok(()) })
        .and_then(|()| graph.finish_index(&mut monitor))
        .and_then(|()| {
            let limits = Limits { time: time.map(|time| time / 2), ..rest.clone() };
            let stop = match keys::misjudged(problem, &graph, &limits) {
                Ok(Some(counterexample)) => return Ok(Some(counterexample)),
                other => other.err().filter(|_| coverage == Coverage::Whole),
            };
            let found = Examination::new(problem, &graph, &has_estimate, &mut monitor)?
                .run(&mut checked, &mut monitor)?;
            checked.coverage = stop.map_or(coverage, Coverage::Partial);
            Ok(found)
        });

    drop(graph);
    let examined = examined.map(|found| {
        let time = time.map(|time| time.saturating_sub(monitor.stats().elapsed));
        let is_worth_trying = coverage != Coverage::Whole && has_estimate.get();
        found.or_else(|| {
            is_worth_trying.then(|| overestimate_on_path(problem, &Limits { time, ..rest.clone() }))?
        })
    });

    // A cancelled problem may leave out steps, which would look like a fault.
    match monitor.confirm_at_end(problem).and(examined) {
        Ok(Some(counterexample)) => Err(counterexample),
        Ok(None) => Ok(checked),
        Err(Reason::Failed(failure)) if let Some(state) = problem.starts().into_iter().next() => {
            Err(Counterexample { labels: Vec::new(), state, fault: Fault::Failed(failure) })
        }
        Err(reason) => Ok(Checked { coverage: Coverage::Partial(reason), ..checked }),
    }
}

/// A large space has no goal near its starts. But A* may reach one, the sooner for an estimate that is too high.
fn overestimate_on_path<P: Problem<C>, C: Cost>(problem: &P, limits: &Limits) -> Option<Example<P, C>> {
    let solution = AStar.solve_within(problem, limits).into_solution().ok()?;
    let Overestimate { steps, estimate, rest } = solution.overestimate(problem)?;
    let is_goal = steps == solution.length();
    let fault = if is_goal {
        Fault::EstimateAtGoal { estimate }
    } else {
        Fault::Overestimate { estimate, cost: rest }
    };
    Some(Counterexample {
        labels: solution.labels()[..steps].to_vec(),
        state: solution.states()[steps].clone(),
        fault,
    })
}

struct Examination<'a, P: Problem<C>, C: Cost> {
    problem: &'a P,
    graph: &'a Graph<P::State, C>,
    incoming: Incoming<C>,
    /// In part of a space these may be too high, but an estimate above one is wrong all the same.
    distances: Distances<C>,
    slack: Slack,
    /// It is set once an estimate is above zero.
    has_estimate: &'a Cell<bool>,
}

/// What ends the examination at a state.
enum Ending<S, C> {
    Fault(Fault<S, C>),
    Stopped(Reason),
}

impl<S, C> From<Fault<S, C>> for Ending<S, C> {
    fn from(fault: Fault<S, C>) -> Self {
        Self::Fault(fault)
    }
}

impl<S, C> From<Reason> for Ending<S, C> {
    fn from(reason: Reason) -> Self {
        Self::Stopped(reason)
    }
}

type Examined<P, C> = Result<(), Ending<<P as Problem<C>>::State, C>>;

/// What [`Reverse::goals`] lists.
struct GoalList<S> {
    /// For each state of the graph, whether it is listed. `None` if there is no list, or not all was read.
    listed: Option<List<bool>>,
    /// The first that is not a goal.
    false_goal: Option<S>,
}

impl<'a, P: Problem<C, Label: PartialEq>, C: Cost> Examination<'a, P, C> {
    fn new(
        problem: &'a P,
        graph: &'a Graph<P::State, C>,
        has_estimate: &'a Cell<bool>,
        monitor: &mut Monitor,
    ) -> Result<Self, Reason> {
        monitor.confirm(problem)?;
        let incoming = Incoming::of(graph, monitor)?;
        let distances = Distances::of(problem, graph, &incoming, monitor)?;
        Ok(Self { problem, graph, incoming, slack: distances.slack(), distances, has_estimate })
    }

    /// Examines the states in order, up to the first fault, and keeps count in `checked`.
    fn run(
        &self,
        checked: &mut Checked<P::State, P::Label, C>,
        monitor: &mut Monitor,
    ) -> Result<Option<Example<P, C>>, Reason> {
        let Self { problem, graph, .. } = *self;
        let goals = self.read_goals(checked.coverage, monitor)?;
        let ranking = problem.ranking();
        let mut ranks = Visited::new();
        // A stopped walk may have kept a few last states without the steps to them.
        let is_connected = |id: &usize| graph.starts().contains(id) || !self.incoming.sources(*id).is_empty();
        for id in (0..graph.len()).take_while(is_connected) {
            monitor.tick()?;
            let is_unlisted = goals.listed.as_ref().is_some_and(|listed| !listed[id]);
            let finding = self
                .successors(id, monitor)
                .and_then(|()| {
                    ranking.as_ref().map_or(Ok(()), |ranking| self.rank(id, ranking, &mut ranks, monitor))
                })
                .and_then(|()| {
                    problem.reverse().map_or(Ok(()), |reverse| self.predecessors(id, reverse, monitor))
                })
                .and_then(|()| self.goal(id, is_unlisted))
                .and_then(|()| self.estimate(id))
                .and_then(|()| self.shortcuts(id))
                .and_then(|()| {
                    problem.reverse().map_or(Ok(()), |reverse| self.backward_costs(id, reverse, monitor))
                });
            match finding {
                Ok(()) => checked.states += 1,
                Err(Ending::Fault(fault)) => return Ok(Some(self.counterexample(id, fault))),
                Err(Ending::Stopped(reason)) => return Err(reason),
            }
            if checked.inconsistency.is_none() {
                checked.inconsistency = self
                    .inconsistency(id, |state| self.problem.estimate(state), monitor)?
                    .map(|fault| self.counterexample(id, fault));
            }
        }
        if let Some(state) = goals.false_goal {
            return Ok(Some(Counterexample { labels: Vec::new(), state, fault: Fault::FalseGoal }));
        }
        self.move_rule(checked.coverage, monitor)
    }

    /// Perimeter search also follows the rule from the goals of an undoable problem. In part of a space, the first paths
    /// from those are not known.
    fn move_rule(&self, coverage: Coverage, monitor: &mut Monitor) -> Result<Option<Example<P, C>>, Reason> {
        let Self { problem, graph, .. } = *self;
        let mut lost =
            monitor.scoped(|monitor| shortcuts::lost_path(problem, graph, graph.starts(), monitor))?;
        if let Some(reverse) = problem.reverse().filter(|reverse| reverse.is_undoable())
            && lost.is_none()
            && coverage == Coverage::Whole
        {
            let goals = reverse.goals().into_iter().filter_map(|goal| graph.find(&goal));
            lost = shortcuts::lost_path(problem, graph, goals, monitor)?;
        }
        Ok(lost.map(|lost| {
            self.counterexample(lost.from, Fault::LostPath { successor: graph.states()[lost.to].clone() })
        }))
    }

    fn shortcuts(&self, id: usize) -> Examined<P, C> {
        let Self { problem, graph, .. } = *self;
        if id >= graph.expanded() {
            return Ok(());
        }
        let mut costs = graph.edges(id).map(|edge| graph.cost(edge));
        let cost = problem.has_unit_costs().then(|| costs.find(|&cost| cost != C::of_steps(1))).flatten();
        let fault = cost.map(|cost| Fault::NotUnitCost { cost });
        fault
            .or_else(|| shortcuts::false_symmetry(problem, &graph.states()[id]))
            .map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn read_goals(&self, coverage: Coverage, monitor: &mut Monitor) -> Result<GoalList<P::State>, Reason> {
        let Self { problem, graph, .. } = *self;
        let Some(reverse) = problem.reverse() else { return Ok(GoalList { listed: None, false_goal: None }) };
        let (mut listed, mut false_goal) = (monitor.memory.zeroed(graph.len())?, None);
        for (read, goal) in reverse.goals().into_iter().enumerate() {
            monitor.tick()?;
            // A list of goals may be endless, so in part of a space only as much of it is read.
            if coverage != Coverage::Whole && read > graph.len() {
                return Ok(GoalList { listed: None, false_goal });
            }
            if let Some(id) = graph.find(&goal) {
                listed[id] = true;
            }
            false_goal = false_goal.or_else(|| (!problem.is_goal(&goal)).then_some(goal));
        }
        Ok(GoalList { listed: Some(listed), false_goal })
    }

    /// Two more calls must agree with the walk's on states and costs, and with each other on labels.
    fn successors(&self, id: usize, monitor: &mut Monitor) -> Examined<P, C> {
        let Self { problem, graph, .. } = *self;
        if id >= graph.expanded() {
            return Ok(());
        }
        let state = &graph.states()[id];
        let mut earlier = graph.edges(id).zip(graph.labels(problem, id));
        let (mut same, mut count, mut status) = (true, 0, monitor.tick());
        let priced = priced_steps(problem, state, |label, next, cost| {
            (count, status) = (count + 1, status.and_then(|()| monitor.tick()));
            same &= status.is_ok()
                && earlier.next().is_some_and(|(edge, other)| {
                    graph.states()[graph.target(edge)] == next && graph.cost(edge) == cost && other == label
                });
        });
        status?;
        let is_stable = priced.is_ok() && same && count == graph.edges(id).len();
        if is_stable { Ok(()) } else { Err(Fault::UnstableSuccessors.into()) }
    }

    /// `ranks` holds the rank of each earlier state, under that state's id.
    fn rank(
        &self,
        id: usize,
        ranking: &impl Ranking<P::State>,
        ranks: &mut Visited<usize>,
        monitor: &mut Monitor,
    ) -> Examined<P, C> {
        let (rank, count) = (ranking.rank(&self.graph.states()[id]), ranking.count());
        if rank >= count {
            return Err(Fault::RankOutOfRange { rank, count }.into());
        }
        match ranks.insert(rank, (), monitor)? {
            Entry::Known(other) => {
                Err(Fault::SharedRank { rank, other: self.graph.states()[other].clone() }.into())
            }
            Entry::New(_) => Ok(()),
        }
    }

    /// A step from a state to itself matters to no search, so it need not be mirrored.
    fn predecessors(
        &self,
        id: usize,
        reverse: &impl Reverse<P::State, C>,
        monitor: &mut Monitor,
    ) -> Examined<P, C> {
        let Self { problem, graph, .. } = *self;
        let (state, sources) = (&graph.states()[id], self.incoming.sources(id));
        // Parallel edges repeat a source, and only the first of them is marked.
        let place = |source: usize| {
            let place = sources.partition_point(|&other| (other as usize) < source);
            (sources.get(place) == Some(&(source as u32))).then_some(place)
        };
        let mut is_listed = vec![false; sources.len()];
        let mut examine = |previous: P::State| -> Examined<P, C> {
            monitor.tick()?;
            let mut leads_here = previous == *state;
            match graph.find(&previous).filter(|&other| other < graph.expanded()).map(place) {
                Some(Some(place)) => (is_listed[place], leads_here) = (true, true),
                Some(None) => {}
                None => passable_steps(problem, &previous, |_, next| leads_here |= next == *state),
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
        match sources.iter().map(|&source| source as usize).find(is_missing) {
            Some(source) => {
                Err(Fault::MissingPredecessor { predecessor: graph.states()[source].clone() }.into())
            }
            None => Ok(()),
        }
    }

    fn goal(&self, id: usize, is_unlisted: bool) -> Examined<P, C> {
        if !self.problem.is_goal(&self.graph.states()[id]) {
            return Ok(());
        }
        let is_ruled_out = |start| self.problem.reverse().is_some_and(|reverse| reverse.rules_out(start));
        if self.problem.known_unsolvable()
            || self.graph.states()[self.graph.starts()].iter().all(is_ruled_out)
        {
            return Err(Fault::SolvableAfterAll.into());
        }
        if is_unlisted { Err(Fault::UnlistedGoal.into()) } else { Ok(()) }
    }

    fn estimate(&self, id: usize) -> Examined<P, C> {
        let state = &self.graph.states()[id];
        let estimate = match self.problem.estimate(state).to_estimate() {
            Ok(estimate) => estimate,
            Err(failure) => return Err(Fault::Failed(failure).into()),
        };
        self.has_estimate.set(self.has_estimate.get() || estimate > C::ZERO);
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
    fn backward_costs(
        &self,
        id: usize,
        reverse: &impl Reverse<P::State, C>,
        monitor: &mut Monitor,
    ) -> Examined<P, C> {
        let (graph, state) = (self.graph, &self.graph.states()[id]);
        let is_consistent = reverse.has_consistent_estimates();
        let estimate = if is_consistent { reverse.estimate_from_start(state) } else { C::ZERO };
        if graph.starts().contains(&id) && estimate > C::ZERO {
            return Err(Fault::InconsistentFromStart { estimate, most: C::ZERO }.into());
        }
        let edges = graph.edges(id);
        for edge in edges.clone() {
            monitor.tick()?;
            let (target, cost) = (graph.target(edge), graph.cost(edge));
            let successor = &graph.states()[target];
            let is_parallel_step = |told| {
                edges
                    .clone()
                    .any(|other| graph.target(other) == target && self.slack.may_tie(graph.cost(other), told))
            };
            if let Some(told) = reverse.step_cost(state, successor).filter(|&told| {
                self.slack.surely_exceeds(told, cost)
                    || (self.slack.surely_exceeds(cost, told) && !is_parallel_step(told))
            }) {
                return Err(Fault::WrongStepCost { successor: successor.clone(), told, cost }.into());
            }
            let most = estimate.saturating_plus(cost);
            if let Some(estimate) = is_consistent
                .then(|| reverse.estimate_from_start(successor))
                .filter(|&next| self.slack.surely_exceeds(next, most))
            {
                return Err(Fault::InconsistentFromStart { estimate, most }.into());
            }
        }
        let to_goal = |state: &P::State| {
            reverse.estimate_to_goal(state).unwrap_or_else(|| self.problem.estimate(state))
        };
        let inconsistency = if is_consistent { self.inconsistency(id, to_goal, monitor)? } else { None };
        inconsistency.map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// A dead end is never expanded, so the steps from it do not matter.
    fn inconsistency(
        &self,
        id: usize,
        to_goal: impl Fn(&P::State) -> C,
        monitor: &mut Monitor,
    ) -> Result<Option<Fault<P::State, C>>, Reason> {
        let graph = self.graph;
        let estimate = to_goal(&graph.states()[id]);
        let edges = if C::ZERO < estimate && estimate < C::INFINITY { graph.edges(id) } else { 0..0 };
        for edge in edges {
            monitor.tick()?;
            let (successor, cost) = (&graph.states()[graph.target(edge)], graph.cost(edge));
            let next = usable(to_goal(successor));
            if self.slack.surely_exceeds(estimate, next.saturating_plus(cost)) {
                let drop = estimate.saturating_minus(next);
                return Ok(Some(Fault::InconsistentEstimate { successor: successor.clone(), drop, cost }));
            }
        }
        Ok(None)
    }

    /// A state's lowest-numbered source is the one that the walk found it from.
    fn counterexample(&self, id: usize, fault: Fault<P::State, C>) -> Counterexample<P::State, P::Label, C> {
        let graph = self.graph;
        let mut labels = Vec::new();
        let mut child = id;
        while let Some(&parent) =
            self.incoming.sources(child).first().filter(|_| !graph.starts().contains(&child))
        {
            let mut steps = graph.edges(parent as usize).zip(graph.labels(self.problem, parent as usize));
            labels.extend(steps.find(|&(edge, _)| graph.target(edge) == child).map(|(_, label)| label));
            child = parent as usize;
        }
        labels.reverse();
        Counterexample { labels, state: graph.states()[id].clone(), fault }
    }
}
