//! Testing a problem against the promises of the trait.

mod findings;

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;

pub use findings::{Checked, Counterexample, Coverage, Fault};

use crate::distances::{Distances, Incoming};
use crate::graph::Graph;
use crate::{Limits, Monitor, Problem, Ranking, Reason, Reverse};

type Verdict<P> = Result<
    Checked<<P as Problem>::State, <P as Problem>::Label>,
    Counterexample<<P as Problem>::State, <P as Problem>::Label>,
>;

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
pub fn check<P: Problem<Label: PartialEq>>(problem: &P) -> Verdict<P> {
    check_within(problem, &Limits::default().nodes(1_000_000))
}

/// [`check()`] on as many states as a walk under `limits` reaches. The walk gets a third of the
/// memory, and the rest is for examining what it saw.
pub fn check_within<P: Problem<Label: PartialEq>>(problem: &P, limits: &Limits) -> Verdict<P> {
    let mut graph = Graph::new();
    let walk = limits.clone().memory(limits.memory / 3);
    let walked = graph.walk(problem, &mut Monitor::new(&walk, None));

    let unlimited = Limits::default().memory(usize::MAX);
    match Examination::new(problem, &graph, &mut Monitor::new(&unlimited, None)) {
        Ok(examination) => examination.run(walked.map_or_else(Coverage::Partial, |()| Coverage::Whole)),
        Err(reason) => Ok(Checked { states: 0, coverage: Coverage::Partial(reason), inconsistency: None }),
    }
}

struct Examination<'a, P: Problem> {
    problem: &'a P,
    graph: &'a Graph<P::State>,
    incoming: Incoming,
    /// In part of a space these may be too high, but an estimate above one is wrong all the same.
    distances: Distances,
}

type Finding<P> = Result<(), Fault<<P as Problem>::State>>;

impl<'a, P: Problem<Label: PartialEq>> Examination<'a, P> {
    fn new(problem: &'a P, graph: &'a Graph<P::State>, monitor: &mut Monitor) -> Result<Self, Reason> {
        let incoming = Incoming::of(graph, monitor)?;
        let distances = Distances::to_goals(&incoming, |id| problem.is_goal(&graph.states()[id]), monitor)?;
        Ok(Self { problem, graph, incoming, distances })
    }

    fn run(&self, coverage: Coverage) -> Verdict<P> {
        let Self { problem, graph, .. } = *self;
        let (ranking, reverse) = (problem.ranking(), problem.reverse());
        let mut ranks = HashMap::default();
        let mut listed_goals = HashSet::<_, FixedState>::default();
        let mut false_goal = None;
        // A list of goals may be endless, so in part of a space only as much of it is read.
        let most = if coverage == Coverage::Whole { usize::MAX } else { graph.len() + 1 };
        let mut goals_read = 0;
        for goal in reverse.into_iter().flat_map(Reverse::goals).take(most) {
            goals_read += 1;
            listed_goals.extend(graph.find(&goal));
            false_goal = false_goal.or_else(|| (!problem.is_goal(&goal)).then_some(goal));
        }

        let mut inconsistency = None;
        // A walk that ran out of memory may have kept a few last states without the steps to them.
        let states = (0..graph.len())
            .take_while(|id| graph.starts().contains(id) || !self.incoming.sources(*id).is_empty())
            .count();
        for (id, state) in graph.states()[..states].iter().enumerate() {
            let unlisted = reverse.is_some() && goals_read < most && !listed_goals.contains(&id);
            self.successors(id)
                .and_then(|()| ranking.as_ref().map_or(Ok(()), |ranking| self.rank(id, ranking, &mut ranks)))
                .and_then(|()| reverse.map_or(Ok(()), |reverse| self.predecessors(id, reverse)))
                .and_then(|()| if problem.is_goal(state) { self.goal(unlisted) } else { Ok(()) })
                .and_then(|()| self.estimate(id))
                .map_err(|fault| self.counterexample(id, fault))?;
            if inconsistency.is_none() {
                inconsistency = self.consistency(id).err().map(|fault| self.counterexample(id, fault));
            }
        }
        match false_goal {
            Some(state) => Err(Counterexample { labels: Vec::new(), state, fault: Fault::FalseGoal }),
            None => Ok(Checked { states, coverage, inconsistency }),
        }
    }

    /// Two more calls must agree with the walk's on states and costs, and with each other on labels.
    fn successors(&self, id: usize) -> Finding<P> {
        let Self { problem, graph, .. } = *self;
        if id >= graph.expanded() {
            return Ok(());
        }
        let state = &graph.states()[id];
        let mut earlier = graph.edges(id).zip(graph.labels(problem, id));
        let (mut same, mut count) = (true, 0);
        problem.successors(state, |label, next| {
            count += 1;
            same &= earlier.next().is_some_and(|(edge, other)| {
                graph.states()[graph.target(edge)] == next
                    && graph.cost(edge) == problem.cost(state, &label)
                    && other == label
            });
        });
        if same && count == graph.edges(id).len() { Ok(()) } else { Err(Fault::UnstableSuccessors) }
    }

    fn rank(
        &self,
        id: usize,
        ranking: &impl Ranking<P::State>,
        ranks: &mut HashMap<usize, u32, FixedState>,
    ) -> Finding<P> {
        let (rank, count) = (ranking.rank(&self.graph.states()[id]), ranking.count());
        if rank >= count {
            return Err(Fault::RankOutOfRange { rank, count });
        }
        match ranks.insert(rank, id as u32) {
            Some(other) => {
                Err(Fault::SharedRank { rank, other: self.graph.states()[other as usize].clone() })
            }
            None => Ok(()),
        }
    }

    /// A step from a state to itself matters to no search, so it need not be mirrored.
    fn predecessors(&self, id: usize, reverse: &impl Reverse<P::State>) -> Finding<P> {
        let Self { problem, graph, .. } = *self;
        let state = &graph.states()[id];
        let sources = self.incoming.sources(id);
        let mut listed = vec![id];
        let mut stranger = None;
        reverse.predecessors(state, |previous| {
            let known = graph.find(&previous);
            let mut leads_here = previous == *state;
            match known.filter(|&other| other < graph.expanded()) {
                Some(other) => leads_here |= sources.binary_search(&(other as u32)).is_ok(),
                None => problem.successors(&previous, |_, next| leads_here |= next == *state),
            }
            listed.extend(known);
            if !leads_here {
                stranger.get_or_insert(previous);
            }
        });
        if let Some(predecessor) = stranger {
            return Err(Fault::FalsePredecessor { predecessor });
        }
        listed.sort_unstable();
        match sources.iter().find(|&&source| listed.binary_search(&(source as usize)).is_err()) {
            Some(&source) => {
                Err(Fault::MissingPredecessor { predecessor: graph.states()[source as usize].clone() })
            }
            None => Ok(()),
        }
    }

    fn goal(&self, unlisted: bool) -> Finding<P> {
        if self.problem.known_unsolvable() {
            return Err(Fault::SolvableAfterAll);
        }
        if unlisted { Err(Fault::UnlistedGoal) } else { Ok(()) }
    }

    fn estimate(&self, id: usize) -> Finding<P> {
        let state = &self.graph.states()[id];
        let estimate = self.problem.estimate(state);
        match self.distances.get(id) {
            _ if estimate > 0 && self.problem.is_goal(state) => Err(Fault::EstimateAtGoal { estimate }),
            Some(cost) if estimate > cost => Err(Fault::Overestimate { estimate, cost }),
            _ => Ok(()),
        }
    }

    fn consistency(&self, id: usize) -> Finding<P> {
        let Self { problem, graph, .. } = *self;
        let estimate = problem.estimate(&graph.states()[id]);
        let edges = if id < graph.expanded() && estimate > 0 { graph.edges(id) } else { 0..0 };
        for edge in edges {
            let (successor, cost) = (&graph.states()[graph.target(edge)], graph.cost(edge));
            let drop = estimate.saturating_sub(problem.estimate(successor));
            if drop > cost {
                return Err(Fault::InconsistentEstimate { successor: successor.clone(), drop, cost });
            }
        }
        Ok(())
    }

    /// A state's lowest-numbered source is the one that the walk found it from.
    fn counterexample(&self, id: usize, fault: Fault<P::State>) -> Counterexample<P::State, P::Label> {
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
