//! The reachable states as an explicit graph, for `explore`, `all_optimal` and `check`.

use std::cell::Cell;
use std::hash::Hash;
use std::ops::{Deref, Range};

use crate::engines::bfs::{BreadthFirst, Halt};
use crate::memory::List;
use crate::problem::{Arithmetic, Cost, Failure, Indirect, Problem, Slack, priced_steps};
use crate::run::{Monitor, Reason};
use crate::store::{Entry, Needs, Parent, UNRANKED, Visited};

/// States are numbered breadth-first, and a state's edges follow the order of its successors.
/// Labels are not kept, since the problem can give them again. It dereferences to its [`Edges`].
pub(crate) struct Graph<S, C> {
    visited: Visited<S, Parent>,
    edges: Edges<C>,
}

/// A graph, with the reason why the walk that made it stopped early, if it did.
pub(crate) type Walked<S, C> = (Graph<S, C>, Result<(), Reason>);

/// All of a graph but its states. Code that needs no more is compiled once for all problems.
pub(crate) struct Edges<C> {
    /// The number of states.
    len: usize,
    /// The sizes of the complete layers. The first holds the starts.
    pub(crate) layers: List<u64>,
    /// For each expanded state, where its edges end.
    ends: List<u32>,
    targets: List<u32>,
    /// The edges past the end of this list cost 1.
    costs: List<C>,
}

/// Some of a problem's states and steps.
pub(crate) struct Part<'a, S, C> {
    pub(crate) has_state: &'a dyn Fn(&S) -> bool,
    /// The cost of a path to a state, from which its steps must keep within the ceiling. A state
    /// without one has no steps.
    pub(crate) cost_to: &'a dyn Fn(&S) -> Option<C>,
    pub(crate) slack: Slack,
}

/// A view of a problem, or of a part of it, whose labels are the costs. After a bad cost it has no more steps.
struct Priced<'a, P: Problem<C>, C: Cost> {
    problem: &'a P,
    part: Option<Part<'a, P::State, C>>,
    failure: Cell<Option<Failure>>,
}

impl<P: Problem<C>, C: Cost> Problem for Priced<'_, P, C> {
    type State = P::State;
    type Label = C;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.problem
            .starts()
            .into_iter()
            .filter(|start| self.part.as_ref().is_none_or(|part| (part.has_state)(start)))
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    fn successors(&self, state: &P::State, mut emit: impl FnMut(C, P::State)) {
        let Self { problem, part, failure } = self;
        let so_far = part.as_ref().map_or(Some(C::ZERO), |part| (part.cost_to)(state));
        let (Some(so_far), None) = (so_far, failure.get()) else { return };
        let priced = priced_steps(*problem, state, |_, next, cost| {
            let is_within =
                |part: &Part<_, C>| !part.slack.exceeds_ceiling(*problem, so_far.saturating_plus(cost));
            if part.as_ref().is_none_or(|part| (part.has_state)(&next) && is_within(part)) {
                emit(cost, next);
            }
        });
        failure.set(priced.err());
    }
}

/// Records a layer of `size` states that has just been completed, and says whether to expand it.
pub(super) fn count_layer<C: Cost>(
    size: usize,
    sizes: &mut List<u64>,
    problem: &impl Problem<C>,
    monitor: &mut Monitor<impl Cost>,
) -> Result<bool, Reason> {
    if size == 0 {
        monitor.confirm_at_end(problem)?;
    } else {
        monitor.confirm(problem)?;
        monitor.push(sizes, size as u64)?;
        monitor.descend(sizes.len())?;
    }
    Ok(size > 0)
}

impl<S: Clone + Eq + Hash, C: Cost> Graph<S, C> {
    /// All that the starts reach within `part`, or else whatever the ceiling, and whether that is all of it. If not, the
    /// states that count as expanded still have all their edges.
    pub(crate) fn of<'a>(
        problem: &'a impl Problem<C, State = S>,
        part: Option<Part<'a, S, C>>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Walked<S, C> {
        let (layers, ends, targets, costs) = Default::default();
        let mut edges = Edges { len: 0, layers, ends, targets, costs };
        let (mut search, priced) =
            (BreadthFirst::new(Needs::Ids), Priced { problem, part, failure: Cell::new(None) });
        let walked = monitor.confirm(problem).and_then(|()| {
            search.add_starts(&priced, &UNRANKED, monitor)?;
            while count_layer(search.queued(), &mut edges.layers, problem, monitor)? {
                search.begin_layer();
                while !search.is_between_layers() {
                    let record = |source, cost, target, monitor: &mut Monitor<_>| {
                        edges.record(source, cost, target, monitor)
                    };
                    let expanded =
                        search.expand_batch(&priced, &UNRANKED, |cost, _| Some(cost), record, monitor);
                    if let Err(Halt::Interrupted(interrupt)) = expanded {
                        return Err(interrupt.into_reason());
                    }
                }
            }
            Ok(())
        });
        let mut walked = priced.failure.get().map_or(walked, |failure| Err(failure.into()));
        // Any other stop may have come in the middle of a state's edges.
        if matches!(walked, Ok(()) | Err(Reason::Nodes | Reason::Depth)) {
            walked = edges.end_before(search.expanded, monitor).and(walked);
        }
        edges.len = search.visited.len();
        (Self { visited: search.visited, edges }, walked)
    }

    /// Makes [`find`](Self::find) quick again after a stop.
    pub(crate) fn finish_index(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        self.visited.finish_index(&UNRANKED, monitor)
    }

    /// Drops the edges, and gives their memory back to the limit.
    pub(crate) fn into_states(self, monitor: &mut Monitor<impl Cost>) -> Visited<S, Parent> {
        let (Edges { mut layers, mut ends, mut targets, mut costs, .. }, memory) =
            (self.edges, &mut monitor.memory);
        memory.free(&mut layers);
        memory.free(&mut ends);
        memory.free(&mut targets);
        memory.free(&mut costs);
        self.visited
    }

    pub(crate) fn states(&self) -> &[S] {
        self.visited.states()
    }

    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        self.visited.find(state)
    }

    /// The labels of the edges from `id`, in order. Under a ceiling, the problem has further steps.
    pub(crate) fn labels<P: Problem<C, State = S>>(&self, problem: &P, id: usize) -> Vec<P::Label> {
        let (mut labels, mut edges) = (Vec::new(), self.edges(id).peekable());
        // The walk has met any bad cost already.
        let _ = priced_steps(&Indirect(problem), &self.states()[id], |label, next, cost| {
            let is_this = |&edge: &usize| self.states()[self.target(edge)] == next && self.cost(edge) == cost;
            labels.extend(edges.next_if(is_this).map(|_| label));
        });
        labels
    }
}

impl<S, C> Deref for Graph<S, C> {
    type Target = Edges<C>;

    fn deref(&self) -> &Edges<C> {
        &self.edges
    }
}

impl<C: Cost> Edges<C> {
    /// Adds an edge. They must come in the order of their sources.
    fn record(
        &mut self,
        source: Parent,
        cost: C,
        target: Entry,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        self.end_before(source.0 as usize, monitor)?;
        let (Entry::New(target) | Entry::Known(target)) = target;
        if cost != C::of_steps(1) {
            while self.costs.len() < self.targets.len() {
                monitor.push(&mut self.costs, C::of_steps(1))?;
            }
            monitor.push(&mut self.costs, cost)?;
        }
        Ok(monitor.memory.push(&mut self.targets, target as u32)?)
    }

    /// Notes that the states below `id` have all their edges.
    fn end_before(&mut self, id: usize, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        while self.ends.len() < id {
            monitor.push(&mut self.ends, self.targets.len().try_into().map_err(|_| Reason::Memory)?)?;
        }
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The states below this id have their edges.
    pub(crate) fn expanded(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn starts(&self) -> Range<usize> {
        0..self.layers.first().map_or(self.len, |&starts| starts as usize)
    }

    /// The numbers of the edges from `id`. There are none if it has not been expanded.
    pub(crate) fn edges(&self, id: usize) -> Range<usize> {
        let Some(&end) = self.ends.get(id) else { return 0..0 };
        id.checked_sub(1).map_or(0, |previous| self.ends[previous] as usize)..end as usize
    }

    pub(crate) fn target(&self, edge: usize) -> usize {
        self.targets[edge] as usize
    }

    pub(crate) fn cost(&self, edge: usize) -> C {
        self.costs.get(edge).copied().unwrap_or(C::of_steps(1))
    }

    pub(crate) fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }
}
