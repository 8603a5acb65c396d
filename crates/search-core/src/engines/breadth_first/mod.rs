//! Breadth-first expansion. `Bfs`, `Bidirectional`, `Reach`, `explore`, `layers` and `check` all run this loop.

#[cfg(feature = "rayon")]
mod helped;

use std::hash::Hash;
use std::marker::PhantomData;
use std::mem::needs_drop;

use super::Alone;
use crate::problem::{Cost, Problem, Reverse, passable_steps};
use crate::run::{Interrupt, Monitor, Reason};
use crate::store::{Entry, Intake, Needs, Parent, Pending, ROOT, Ranks, Visited, hash};

/// The direction in which a search runs.
pub(crate) trait Steps<S> {
    /// What [`record`](Self::record) is told of a step.
    type Label: Copy;
    /// Whether that must be told of every step, even one that plainly leads to a known state.
    const RECORDS_ALL: bool = false;

    fn from(&self, state: &S, emit: impl FnMut(Self::Label, S));

    /// Follows the lookup of a step's result. Only steps that are all recorded get this call.
    fn record(
        &mut self,
        _: Parent,
        _: Self::Label,
        _: Entry,
        _: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        Ok(())
    }
}

pub(crate) struct Forward<'a, P, C>(&'a P, PhantomData<C>);
pub(crate) struct Backward<'a, R, C>(&'a R, PhantomData<C>);

pub(crate) fn forward<C: Cost, P: Problem<C>>(problem: &P) -> Forward<'_, P, C> {
    Forward(problem, PhantomData)
}

pub(crate) fn backward<S, C: Cost, R: Reverse<S, C>>(reverse: &R) -> Backward<'_, R, C> {
    Backward(reverse, PhantomData)
}

impl<C: Cost, P: Problem<C>> Steps<P::State> for Forward<'_, P, C> {
    type Label = ();

    #[inline(always)]
    fn from(&self, state: &P::State, mut emit: impl FnMut((), P::State)) {
        passable_steps(
            self.0,
            state,
            #[inline(always)]
            |_, next| emit((), next),
        );
    }
}

impl<S, C: Cost, R: Reverse<S, C>> Steps<S> for Backward<'_, R, C> {
    type Label = ();

    #[inline(always)]
    fn from(&self, state: &S, mut emit: impl FnMut((), S)) {
        self.0.predecessors(
            state,
            #[inline(always)]
            |previous| emit((), previous),
        );
    }
}

/// The id of the wanted state, if one was found.
pub(crate) type Found = Option<usize>;

/// Why no more successors are added.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    /// The newest state is wanted.
    Found,
    Interrupted(Interrupt),
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Interrupted(reason.into())
    }
}

/// A visited set lists its states in the order found, so it is also the queue, and a layer is a range of ids.
pub(crate) struct BreadthFirst<S, L = ()> {
    pub(crate) visited: Visited<S, Parent>,
    pending: Pending<S, (Parent, L)>,
    /// How many states have been expanded. They are those with the lowest ids.
    pub(crate) expanded: usize,
    layer_end: usize,
    /// The number of steps to the newest states.
    pub(crate) depth: usize,
}

impl<S: Eq + Hash, L> BreadthFirst<S, L> {
    pub(crate) fn new(needs: Needs) -> Self {
        Self { visited: Visited::with(needs), pending: Pending::new(), expanded: 0, layer_end: 0, depth: 0 }
    }

    pub(crate) fn is_between_layers(&self) -> bool {
        self.expanded == self.layer_end
    }

    /// The states that have been found and not expanded. Between layers, they are the next one.
    pub(crate) fn queued(&self) -> usize {
        self.visited.len() - self.expanded
    }

    pub(crate) fn begin_layer(&mut self) {
        (self.layer_end, self.depth) = (self.visited.len(), self.depth + 1);
    }

    /// The search, ready to take these `steps` up to the first new state that `is_wanted`.
    pub(crate) fn along<'a, M, R, W: Fn(&S) -> bool>(
        &'a mut self,
        steps: &'a mut M,
        ranks: &'a R,
        is_wanted: W,
    ) -> Along<'a, S, M, R, W>
    where
        M: Steps<S, Label = L>,
    {
        Along { search: self, steps, ranks, is_wanted }
    }
}

/// Who does the work of a search for a goal.
pub(super) trait LayerExpander<P: Problem<C>, C: Cost> {
    /// Expands the rest of the current layer, up to the first goal.
    #[inline(always)]
    fn expand(
        &mut self,
        search: &mut BreadthFirst<P::State>,
        problem: &P,
        ranks: &impl Ranks<P::State>,
        monitor: &mut Monitor<C>,
    ) -> Result<Found, Interrupt> {
        search.along(&mut forward(problem), ranks, |state| problem.is_goal(state)).expand_layer(monitor)
    }

    /// The states on the path to `goal`. The others are dropped.
    #[inline(always)]
    fn path(
        &mut self,
        visited: Visited<P::State, Parent>,
        goal: usize,
        problem: &P,
        _: &mut Monitor<C>,
    ) -> Result<Vec<P::State>, Reason> {
        visited.into_path(goal, problem)
    }
}

impl<P: Problem<C>, C: Cost> LayerExpander<P, C> for Alone {}

pub(crate) struct Along<'a, S, M: Steps<S>, R, W> {
    search: &'a mut BreadthFirst<S, M::Label>,
    steps: &'a mut M,
    ranks: &'a R,
    is_wanted: W,
}

impl<S: Clone + Eq + Hash, M: Steps<S>, R: Ranks<S>, W: Fn(&S) -> bool> Along<'_, S, M, R, W> {
    pub(crate) fn add_starts(
        self,
        starts: impl IntoIterator<Item = S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Found, Reason> {
        for start in starts {
            if let Entry::New(id) =
                self.search.visited.insert_with(start, Parent(ROOT), self.ranks, monitor)?
                && (self.is_wanted)(self.search.visited.state(id))
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Expands the rest of the current layer. After a pause it can be called again.
    #[inline(always)]
    pub(crate) fn expand_layer(mut self, monitor: &mut Monitor<impl Cost>) -> Result<Found, Interrupt> {
        while !self.search.is_between_layers() {
            match self.expand_some(self.search.layer_end, monitor) {
                Ok(()) => {}
                Err(Halt::Found) => return Ok(Some(self.search.visited.len() - 1)),
                Err(Halt::Interrupted(interrupt)) => return Err(interrupt),
            }
        }
        Ok(None)
    }

    /// Expands some states of the current layer, which must have some left, and adds their successors. Only a batch goes
    /// past the id `end`.
    #[inline(always)]
    pub(super) fn expand_some(&mut self, end: usize, monitor: &mut Monitor<impl Cost>) -> Result<(), Halt> {
        let Self { search, steps, ranks, is_wanted } = self;
        // The conditions spare a problem the code that it can never run.
        match search.visited.intake() {
            Intake::ByRank if const { !M::RECORDS_ALL && R::MAY_EXIST } => {
                Self::expand_directly::<true>(search, end, steps, ranks, is_wanted, monitor)
            }
            Intake::ByHash if const { !M::RECORDS_ALL && !needs_drop::<S>() } => {
                Self::expand_directly::<false>(search, end, steps, ranks, is_wanted, monitor)
            }
            _ => self.expand_batch(monitor),
        }
    }

    /// Adds each successor as it comes. Separate arguments tell the compiler that they do not overlap.
    #[inline(never)]
    fn expand_directly<const BY_RANK: bool>(
        search: &mut BreadthFirst<S, M::Label>,
        end: usize,
        steps: &M,
        ranks: &R,
        is_wanted: &W,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Halt> {
        let BreadthFirst { visited, expanded, .. } = search;
        for id in *expanded..end {
            monitor.pause_or_expand().map_err(Halt::Interrupted)?;
            // Testing a rank is quicker than fetching the parent to compare with.
            let (from, parent) =
                (visited.states()[id].clone(), (!BY_RANK).then(|| parent_of(visited, id).cloned()).flatten());
            let (mut generated, mut status) = (0, Ok(()));
            *expanded = id + 1;
            steps.from(
                &from,
                #[inline(always)]
                |_, state| {
                    generated += 1;
                    if status.is_err() || !BY_RANK && (state == from || parent.as_ref() == Some(&state)) {
                        return;
                    }
                    let entry = if BY_RANK {
                        visited.insert_by_rank(state, Parent(id as u32), ranks, monitor)
                    } else {
                        visited.insert_by_hash(hash(&state), state, Parent(id as u32), ranks, monitor)
                    };
                    let halted = match entry {
                        Ok(Entry::New(id)) if is_wanted(&visited.states()[id]) => Err(Halt::Found),
                        entry => entry.and_then(|_| monitor.within_step(generated)).map_err(Halt::from),
                    };
                    if halted.is_err() {
                        std::hint::cold_path();
                        status = halted;
                    }
                },
            );
            monitor.generated(generated);
            status?;
            if visited.intake() != if BY_RANK { Intake::ByRank } else { Intake::ByHash } {
                break;
            }
        }
        Ok(())
    }

    /// Expands states until enough successors are pending, and then adds those. A pause leaves them
    /// pending, so that it changes no count.
    #[inline(never)]
    fn expand_batch(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<(), Halt> {
        let BreadthFirst { visited, pending, expanded, layer_end, .. } = &mut *self.search;
        let allowed = loop {
            match monitor.pause_or_expand() {
                Ok(()) => {}
                Err(Interrupt::Paused) => return Err(Halt::Interrupted(Interrupt::Paused)),
                Err(stop) => break Err(Halt::Interrupted(stop)),
            }
            let (id, parent, mut generated) = (*expanded, parent_of(visited, *expanded), 0);
            *expanded += 1;
            self.steps.from(
                visited.state(id),
                #[inline(always)]
                |label, state| {
                    generated += 1;
                    if pending.is_open() && (M::RECORDS_ALL || parent != Some(&state)) {
                        let hash = hash(&state);
                        visited.prefetch(hash);
                        pending.push(hash, state, (Parent(id as u32), label), monitor);
                    }
                },
            );
            monitor.generated(generated);
            visited.shed(id, monitor);
            if pending.is_due() || expanded == layer_end {
                break Ok(());
            }
        };
        // Even at a limit the pending successors are added, since the wanted one may be among them.
        pending.flush(monitor, |hash, state, (parent, label), monitor| {
            let entry = visited.insert_by_hash(hash, state, parent, self.ranks, monitor)?;
            self.steps.record(parent, label, entry, monitor)?;
            match entry {
                Entry::New(id) if (self.is_wanted)(visited.state(id)) => Err(Halt::Found),
                _ => Ok(()),
            }
        })?;
        allowed
    }
}

/// In most puzzles a step can be undone, and that duplicate needs no lookup. A set with keys has shed the parent.
fn parent_of<S: Eq + Hash>(visited: &Visited<S, Parent>, id: usize) -> Option<&S> {
    visited.plain(visited.notes()[id].0 as usize)
}
