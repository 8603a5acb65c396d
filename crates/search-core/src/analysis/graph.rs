//! The reachable states as an explicit graph, for `explore` and `check`.

use std::cell::Cell;
use std::hash::Hash;
use std::ops::Range;

use crate::engines::breadth_first::{BreadthFirst, Steps};
use crate::problem::{Cost, Failure, Problem, priced_steps};
use crate::run::{Interrupt, List, Monitor, Reason};
use crate::store::{Entry, Needs, Parent, UNRANKED, Visited};

/// States are numbered breadth-first, and a state's edges follow the order of its successors.
/// Labels are not kept, since the problem can give them again.
pub(crate) struct Graph<S, C> {
    visited: Visited<S, Parent>,
    /// The sizes of the complete layers. The first holds the starts.
    pub(crate) layers: List<u64>,
    edges: Edges<C>,
}

struct Edges<C> {
    /// For each expanded state, where its edges end.
    ends: List<u32>,
    targets: List<u32>,
    /// The edges past the end of this list cost 1.
    costs: List<C>,
}

/// Counts the layers of a breadth-first search through goals, until none is left or it is stopped.
pub(super) fn walk_layers<C: Cost, P: Problem<C>, M: Steps<P::State>>(
    search: &mut BreadthFirst<P::State, M::Label>,
    problem: &P,
    steps: &mut M,
    sizes: &mut List<u64>,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Reason> {
    monitor.confirm(problem)?;
    search.along(steps, &UNRANKED, |_| false).add_starts(problem.starts(), monitor)?;
    while count_layer(search.queued(), sizes, problem, monitor)? {
        search.begin_layer();
        search.along(steps, &UNRANKED, |_| false).expand_layer(monitor).map_err(Interrupt::into_reason)?;
    }
    Ok(())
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
        monitor.memory.push(sizes, size as u64)?;
        monitor.descend(sizes.len())?;
    }
    Ok(size > 0)
}

/// A problem's steps, which are all recorded. After a bad cost it has no more.
struct Recorder<'a, P, C> {
    problem: &'a P,
    failure: Cell<Option<Failure>>,
    edges: Edges<C>,
}

impl<C: Cost, P: Problem<C>> Steps<P::State> for Recorder<'_, P, C> {
    type Label = C;
    const RECORDS_ALL: bool = true;

    #[inline(always)]
    fn from(&self, state: &P::State, mut emit: impl FnMut(C, P::State)) {
        if self.failure.get().is_none() {
            self.failure.set(priced_steps(self.problem, state, |_, next, cost| emit(cost, next)).err());
        }
    }

    #[inline(always)]
    fn record(
        &mut self,
        source: Parent,
        cost: C,
        target: Entry,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        self.edges.end_before(source.0 as usize, monitor)?;
        let (Edges { targets, costs, .. }, Entry::New(target) | Entry::Known(target)) =
            (&mut self.edges, target);
        if cost != C::of_steps(1) {
            while costs.len() < targets.len() {
                monitor.memory.push(costs, C::of_steps(1))?;
            }
            monitor.memory.push(costs, cost)?;
        }
        monitor.memory.push(targets, target as u32)
    }
}

impl<C> Edges<C> {
    /// Notes that the states below `id` have all their edges.
    #[inline(always)]
    fn end_before(&mut self, id: usize, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        while self.ends.len() < id {
            monitor
                .memory
                .push(&mut self.ends, self.targets.len().try_into().map_err(|_| Reason::Memory)?)?;
        }
        Ok(())
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Graph<S, C> {
    /// All that the starts reach, whatever the ceiling, and whether that is all of it. If not, the states that count as
    /// expanded still have all their edges.
    pub(crate) fn of<P: Problem<C, State = S>>(
        problem: &P,
        monitor: &mut Monitor<impl Cost>,
    ) -> (Self, Result<(), Reason>) {
        let ((ends, targets, costs, mut layers), mut search) =
            (Default::default(), BreadthFirst::new(Needs::Ids));
        let mut steps = Recorder { problem, failure: Cell::new(None), edges: Edges { ends, targets, costs } };
        let walked = walk_layers(&mut search, problem, &mut steps, &mut layers, monitor);
        let mut walked = steps.failure.get().map_or(walked, |failure| Err(failure.into()));
        // Any other stop may have come in the middle of a state's edges.
        if matches!(walked, Ok(()) | Err(Reason::Nodes | Reason::Depth)) {
            walked = steps.edges.end_before(search.expanded, monitor).and(walked);
        }
        (Self { visited: search.visited, layers, edges: steps.edges }, walked)
    }

    /// Makes [`find`](Self::find) quick again after a stop.
    pub(crate) fn finish_index(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        self.visited.finish_index(&UNRANKED, monitor)
    }

    pub(crate) fn states(&self) -> &[S] {
        self.visited.states()
    }

    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        self.visited.find(state)
    }

    pub(crate) fn len(&self) -> usize {
        self.states().len()
    }

    /// The states below this id have their edges.
    pub(crate) fn expanded(&self) -> usize {
        self.edges.ends.len()
    }

    pub(crate) fn starts(&self) -> Range<usize> {
        0..self.layers.first().map_or(self.len(), |&starts| starts as usize)
    }

    #[inline]
    pub(crate) fn edges(&self, id: usize) -> Range<usize> {
        let start = id.checked_sub(1).map_or(0, |previous| self.edges.ends[previous]);
        start as usize..self.edges.ends[id] as usize
    }

    #[inline]
    pub(crate) fn target(&self, edge: usize) -> usize {
        self.edges.targets[edge] as usize
    }

    #[inline]
    pub(crate) fn cost(&self, edge: usize) -> C {
        self.edges.costs.get(edge).copied().unwrap_or(C::of_steps(1))
    }

    pub(crate) fn has_costs(&self) -> bool {
        !self.edges.costs.is_empty()
    }

    /// The labels of the edges from `id`, in order. Under a ceiling, the problem has further steps.
    pub(crate) fn labels<P: Problem<C, State = S>>(&self, problem: &P, id: usize) -> Vec<P::Label> {
        let (mut labels, mut edges) = (Vec::new(), self.edges(id).peekable());
        // The walk has met any bad cost already.
        let _ = priced_steps(problem, &self.states()[id], |label, next, cost| {
            let is_this = |&edge: &usize| self.states()[self.target(edge)] == next && self.cost(edge) == cost;
            labels.extend(edges.next_if(is_this).map(|_| label));
        });
        labels
    }
}
