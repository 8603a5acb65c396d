//! The reachable states as an explicit graph, for `explore` and `check`.

use std::cell::Cell;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::Range;

use crate::engines::breadth_first::{BreadthFirst, Note, Rules, Steps};
use crate::problem::{Cost, Failure, Problem, priced_steps};
use crate::run::{Interrupt, Monitor, Reason};
use crate::store::{Entry, ROOT, StateSet, Visited, hash};

/// States are numbered breadth-first, and a state's edges follow the order of its successors.
/// Labels are not kept, since the problem can give them again.
pub(crate) struct Graph<S, C> {
    visited: Visited<S>,
    /// The sizes of the complete layers. The first holds the starts.
    pub(crate) layers: Vec<u64>,
    /// For each expanded state, where its edges end.
    ends: Vec<u32>,
    targets: Vec<u32>,
    /// The edges past the end of this list cost 1.
    costs: Vec<C>,
}

/// Counts the layers of a breadth-first search through goals, until none is left or it is stopped.
pub(super) fn walk_layers<C: Cost, P, V, M>(
    search: &mut BreadthFirst<V>,
    problem: &P,
    steps: M,
    sizes: &mut Vec<u64>,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Reason>
where
    P: Problem<C>,
    M: Steps<P::State>,
    V: StateSet<State = P::State, Note: Note<M::Label>>,
{
    let rules = Rules { steps, key: hash, is_wanted: |_: &P::State| false };
    monitor.confirm(problem)?;
    search.add_starts(problem.starts(), &rules, monitor)?;
    while count_layer(search.queued(), sizes, problem, monitor)? {
        search.begin_layer();
        search.expand_layer(&rules, monitor).map_err(Interrupt::into_reason)?;
    }
    Ok(())
}

/// Records a layer of `size` states that has just been completed, and says whether to expand it.
pub(super) fn count_layer<C: Cost>(
    size: usize,
    sizes: &mut Vec<u64>,
    problem: &impl Problem<C>,
    monitor: &mut Monitor<impl Cost>,
) -> Result<bool, Reason> {
    monitor.confirm(problem)?;
    if size > 0 {
        monitor.memory.push(sizes, size as u64)?;
        monitor.descend(sizes.len())?;
    }
    Ok(size > 0)
}

/// A problem's steps, each labelled with its cost. After a bad cost it has no more.
struct Priced<'a, P, C> {
    problem: &'a P,
    failure: &'a Cell<Option<Failure>>,
    cost: PhantomData<C>,
}

impl<C: Cost, P: Problem<C>> Steps<P::State> for Priced<'_, P, C> {
    type Label = C;

    #[inline(always)]
    fn from(&self, state: &P::State, mut emit: impl FnMut(C, P::State)) {
        if self.failure.get().is_none() {
            self.failure.set(priced_steps(self.problem, state, |_, next, cost| emit(cost, next)).err());
        }
    }
}

pub(crate) struct Edge<C> {
    source: u32,
    cost: C,
}

impl<C: Cost> Note<C> for Edge<C> {
    fn of_start() -> Self {
        Self { source: ROOT, cost: C::ZERO }
    }

    #[inline(always)]
    fn of_step(source: u32, cost: C) -> Self {
        Self { source, cost }
    }
}

/// A visited set that records every step that is added to it.
impl<S: Clone + Eq + Hash, C: Cost> StateSet for Graph<S, C> {
    type State = S;
    type Note = Edge<C>;

    const SKIPS_KNOWN_STEPS: bool = false;

    #[inline(always)]
    fn len(&self) -> usize {
        self.states().len()
    }

    #[inline(always)]
    fn state(&self, id: usize) -> &S {
        &self.states()[id]
    }

    fn note(&self, _: usize) -> Option<&Edge<C>> {
        None
    }

    #[inline(always)]
    fn add(
        &mut self,
        key: u64,
        state: S,
        edge: Edge<C>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<&S>, Reason> {
        let entry = self.visited.insert_by_key(key, state, (), monitor)?;
        let (Entry::New(id) | Entry::Known(id)) = entry;
        if edge.source != ROOT {
            self.end_edges_before(edge.source as usize, monitor)?;
            if edge.cost != C::of_steps(1) {
                while self.costs.len() < self.targets.len() {
                    monitor.memory.push(&mut self.costs, C::of_steps(1))?;
                }
                monitor.memory.push(&mut self.costs, edge.cost)?;
            }
            monitor.memory.push(&mut self.targets, id as u32)?;
        }
        Ok((entry == Entry::New(id)).then(|| self.state(id)))
    }

    #[inline(always)]
    fn is_scattered(&self) -> bool {
        self.visited.is_scattered()
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        self.visited.prefetch(key);
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Graph<S, C> {
    /// All that the starts reach, whatever the ceiling, and whether that is all of it. If not, the states that count as
    /// expanded still have all their edges.
    pub(crate) fn of<P: Problem<C, State = S>>(
        problem: &P,
        monitor: &mut Monitor<impl Cost>,
    ) -> (Self, Result<(), Reason>) {
        let (ends, targets, costs) = (Vec::new(), Vec::new(), Vec::new());
        let mut search =
            BreadthFirst::new(Self { visited: Visited::new(), layers: Vec::new(), ends, targets, costs });
        let mut layers = Vec::new();
        let failure = &Cell::new(None);
        let walked = walk_layers(
            &mut search,
            problem,
            Priced { problem, failure, cost: PhantomData },
            &mut layers,
            monitor,
        );
        let mut walked = failure.get().map_or(walked, |failure| Err(failure.into()));
        let expanded = search.expanded();
        let mut graph = Self { layers, ..search.visited };
        // Any other stop may have come in the middle of a state's edges.
        if matches!(walked, Ok(()) | Err(Reason::Nodes | Reason::Depth)) {
            walked = graph.end_edges_before(expanded, monitor).and(walked);
        }
        (graph, walked)
    }

    /// Notes that the states below `id` have all their edges.
    #[inline(always)]
    fn end_edges_before(&mut self, id: usize, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        while self.ends.len() < id {
            monitor
                .memory
                .push(&mut self.ends, self.targets.len().try_into().map_err(|_| Reason::Memory)?)?;
        }
        Ok(())
    }

    /// Makes [`find`](Self::find) quick again after a stop.
    pub(crate) fn finish_index(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        self.visited.finish_index(monitor)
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
        self.ends.len()
    }

    pub(crate) fn starts(&self) -> Range<usize> {
        0..self.layers.first().map_or(self.len(), |&starts| starts as usize)
    }

    #[inline]
    pub(crate) fn edges(&self, id: usize) -> Range<usize> {
        let start = id.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        start as usize..self.ends[id] as usize
    }

    #[inline]
    pub(crate) fn target(&self, edge: usize) -> usize {
        self.targets[edge] as usize
    }

    #[inline]
    pub(crate) fn cost(&self, edge: usize) -> C {
        self.costs.get(edge).copied().unwrap_or(C::of_steps(1))
    }

    pub(crate) fn has_costs(&self) -> bool {
        !self.costs.is_empty()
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
