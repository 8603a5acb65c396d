//! The layers nearest to the starts or to the goals, which are kept exactly.

use std::hash::Hash;
use std::mem;

use crate::memory::{List, heap_bytes};
use crate::problem::{Cost, Direction, Problem, Reverse, passable_steps};
use crate::run::{Interrupt, Monitor, Reason, Tally};
use crate::store::{Parent, ROOT, UNRANKED, Visited, ids_to};

/// A real state, and what the [move rule](Problem::move_rule) remembers of the first path to it.
#[derive(Clone)]
pub(super) struct Root<S> {
    pub(super) state: S,
    pub(super) history: u32,
}

/// A breadth-first search in which symmetric states count as one.
pub(super) struct Side<S> {
    direction: Direction,
    /// The [key](with_key) of each state, with the id of its parent.
    seen: Visited<S, Parent>,
    /// For each whole layer, the id that follows its last.
    ends: List<usize>,
    /// The last whole layer, from which walks go on.
    pub(super) roots: List<Root<S>>,
    /// The next one so far, and how many of the roots have been expanded for it.
    next: List<Root<S>>,
    expanded: usize,
}

/// Reads the key of `state`, which is the one state that stands for all that are symmetric to it.
#[inline(always)]
pub(super) fn with_key<C: Cost, P: Problem<C>, T>(
    problem: &P,
    state: &P::State,
    read: impl FnOnce(&P::State) -> T,
) -> T {
    // An incomplete reverse may leave out the predecessors of the very twin that would be expanded, so symmetry is not used.
    if !problem.reverse().is_some_and(Reverse::is_complete) {
        return read(state);
    }
    read(problem.representative(state).as_ref().unwrap_or(state))
}

/// Emits each state that is one step further in `direction`, with its history, or `None` if the move rule forbids the step.
#[inline(always)]
pub(super) fn steps<C: Cost, P: Problem<C>>(
    problem: &P,
    direction: Direction,
    from: &P::State,
    history: u32,
    mut emit: impl FnMut(P::State, Option<u32>),
) {
    match problem.reverse().filter(|reverse| direction == Direction::Backward && !reverse.is_undoable()) {
        Some(reverse) => reverse.predecessors(from, |state| emit(state, Some(0))),
        None => passable_steps(
            problem,
            from,
            #[inline(always)]
            |label, state| emit(state, problem.move_rule(history, &label)),
        ),
    }
}

impl<S: Clone + Eq + Hash> Side<S> {
    pub(super) fn new<C: Cost>(
        direction: Direction,
        states: impl IntoIterator<Item = Result<S, Reason>>,
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<Self, Reason> {
        let (seen, ends, roots, next) = Default::default();
        let mut side = Self { direction, seen, ends, roots, next, expanded: 0 };
        for state in states {
            monitor.tick()?;
            side.enter(state?, Some(0), ROOT, problem, monitor)?;
        }
        side.close_layer(monitor).map(|()| side)
    }

    /// The steps to the last whole layer.
    pub(super) fn depth(&self) -> usize {
        self.ends.len() - 1
    }

    /// How many times as large a layer is as the one before. Two layers are taken together, since odd and even ones
    /// can grow differently.
    pub(super) fn growth(&self) -> f64 {
        let (last, layers) = (self.depth(), self.depth().min(2));
        let size =
            |depth: usize| self.ends[depth] - depth.checked_sub(1).map_or(0, |before| self.ends[before]);
        let ratio = size(last) as f64 / size(last - layers).max(1) as f64;
        if layers == 2 { ratio.sqrt() } else { ratio }
    }

    /// About how many states there are so many `layers` beyond the last.
    pub(super) fn size_beyond(&self, layers: usize) -> f64 {
        self.roots.len() as f64 * self.growth().powf(layers as f64)
    }

    /// About what each of its states owns.
    fn owned_bytes(&self) -> usize {
        self.roots.first().map_or(0, |root| heap_bytes(&root.state))
    }

    /// About what a root takes.
    pub(super) fn root_bytes(&self) -> usize {
        size_of::<Root<S>>() + self.owned_bytes()
    }

    /// About what it takes once it has one more layer.
    pub(super) fn bytes_with_next_layer(&self) -> f64 {
        let next = self.size_beyond(1);
        (self.seen.len() as f64 + next) * (Visited::<S, Parent>::STATE_BYTES + self.owned_bytes()) as f64
            + next * self.root_bytes() as f64
    }

    pub(super) fn is_between_layers(&self) -> bool {
        self.expanded == 0 && self.next.is_empty()
    }

    /// The steps to the state of `key`, if it is in a whole layer.
    pub(super) fn distance(&self, key: &S) -> Option<usize> {
        let id = self.seen.find(key)?;
        Some(self.ends.partition_point(|&end| end <= id)).filter(|&depth| depth <= self.depth())
    }

    pub(super) fn finish_index(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        self.seen.finish_index(&UNRANKED, monitor)
    }

    pub(super) fn keys(&self) -> &[S] {
        self.seen.states()
    }

    /// The ids of the keys on the first path to the root at `place`.
    pub(super) fn ids_to(&self, place: usize) -> Result<Vec<usize>, Reason> {
        ids_to(self.seen.notes(), self.ends[self.depth()] - self.roots.len() + place)
    }

    /// Adds a layer. If that is interrupted, it can be called again.
    pub(super) fn grow<C: Cost>(
        &mut self,
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Interrupt> {
        let first = self.ends[self.depth()] - self.roots.len();
        while let Some(from) = self.roots.get(self.expanded).cloned() {
            monitor.pause_or_expand()?;
            let parent = (first + self.expanded) as u32;
            let mut tally = Tally::new();
            steps(problem, self.direction, &from.state, from.history, |state, history| {
                if tally.admits_next() {
                    tally.note(self.enter(state, history, parent, problem, monitor), monitor);
                }
            });
            tally.finish(monitor)?;
            self.expanded += 1;
        }
        Ok(self.close_layer(monitor)?)
    }

    /// Adds `state` to the next layer, unless it or a symmetric state is known.
    fn enter<C: Cost>(
        &mut self,
        state: S,
        history: Option<u32>,
        parent: u32,
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let Some(key) = with_key(problem, &state, |key| self.seen.find(key).is_none().then(|| key.clone()))
        else {
            return Ok(());
        };
        let history = history.ok_or(Reason::BadMoveRule)?;
        // The two lists must stay in step, even if a limit is reached here.
        monitor.keep(&state)?;
        monitor.memory.grow(&mut self.next, 1)?;
        let (before, inserted) = (self.seen.len(), self.seen.insert(key, Parent(parent), monitor));
        if self.seen.len() > before {
            self.next.push(Root { state, history });
        }
        inserted.map(drop)
    }

    fn close_layer(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        monitor.push(&mut self.ends, self.seen.len())?;
        mem::swap(&mut self.roots, &mut self.next);
        self.next.drain(..).for_each(|root| monitor.discard(&root.state));
        self.expanded = 0;
        Ok(())
    }
}
