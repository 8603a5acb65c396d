//! Breadth-first expansion, over any visited set. `Bfs`, `Bidirectional`, `Reach`, `explore`,
//! `layers` and `check` all run this loop.

use std::hint::cold_path;
use std::marker::PhantomData;

use crate::problem::{Cost, Problem, Reverse, passable_steps};
use crate::run::{Interrupt, Monitor, Reason};
use crate::store::{Labelled, Parent, Pending, ROOT, StateSet};

/// The direction in which a search runs.
pub(crate) trait Steps<S> {
    type Label;

    fn from(&self, state: &S, emit: impl FnMut(Self::Label, S));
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
    type Label = P::Label;

    #[inline(always)]
    fn from(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        passable_steps(self.0, state, emit);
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

/// What a visited set is told about the step that led to a state.
pub(crate) trait Note<L> {
    fn of_start() -> Self;

    fn of_step(parent: u32, label: L) -> Self;

    /// The id of the state that the step came from, if this kind of note keeps it.
    fn parent(&self) -> Option<usize> {
        None
    }
}

impl<L> Note<L> for () {
    fn of_start() {}

    fn of_step(_: u32, _: L) {}
}

impl<L> Note<L> for Parent {
    fn of_start() -> Self {
        Self(ROOT)
    }

    #[inline(always)]
    fn of_step(parent: u32, _: L) -> Self {
        Self(parent)
    }

    #[inline(always)]
    fn parent(&self) -> Option<usize> {
        (self.0 != ROOT).then_some(self.0 as usize)
    }
}

impl<L> Note<L> for Labelled<L> {
    fn of_start() -> Self {
        Self { parent: ROOT, label: None }
    }

    #[inline(always)]
    fn of_step(parent: u32, label: L) -> Self {
        Self { parent, label: Some(label) }
    }
}

/// What one breadth-first search is about.
pub(crate) struct Rules<M, K, W> {
    pub(crate) steps: M,
    /// Gives a state's key in the visited set.
    pub(crate) key: K,
    /// The search ends at the first new state that this accepts.
    pub(crate) is_wanted: W,
}

/// [`Rules`] that suit the visited set `V`, as the search uses them.
pub(crate) trait RulesFor<V: StateSet> {
    fn key(&self, state: &V::State) -> u64;

    fn is_wanted(&self, state: &V::State) -> bool;

    fn start_note(&self) -> V::Note;

    fn parent(&self, note: &V::Note) -> Option<usize>;

    /// Emits the note and the result of each step from the state with this id.
    fn steps(&self, id: u32, state: &V::State, emit: impl FnMut(V::Note, V::State));
}

impl<V, M, K, W> RulesFor<V> for Rules<M, K, W>
where
    V: StateSet<Note: Note<M::Label>>,
    M: Steps<V::State>,
    K: Fn(&V::State) -> u64,
    W: Fn(&V::State) -> bool,
{
    #[inline(always)]
    fn key(&self, state: &V::State) -> u64 {
        (self.key)(state)
    }

    #[inline(always)]
    fn is_wanted(&self, state: &V::State) -> bool {
        (self.is_wanted)(state)
    }

    #[inline(always)]
    fn start_note(&self) -> V::Note {
        Note::of_start()
    }

    #[inline(always)]
    fn parent(&self, note: &V::Note) -> Option<usize> {
        note.parent()
    }

    #[inline(always)]
    fn steps(&self, id: u32, state: &V::State, mut emit: impl FnMut(V::Note, V::State)) {
        self.steps.from(
            state,
            #[inline(always)]
            |label, next| emit(Note::of_step(id, label), next),
        );
    }
}

/// The id of the wanted state, if one was found.
pub(crate) type Found = Option<usize>;

/// Why no more successors are added.
#[derive(Clone, Copy)]
enum Halt {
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
pub(crate) struct BreadthFirst<V: StateSet> {
    pub(crate) visited: V,
    pending: Pending<V::State, V::Note>,
    /// The next state to expand, and the end of its layer.
    next: usize,
    layer_end: usize,
    layers_begun: usize,
}

impl<V: StateSet> BreadthFirst<V> {
    /// A search whose first layer will be whatever `visited` holds when that layer begins.
    #[inline(always)]
    pub(crate) fn new(visited: V) -> Self {
        Self { visited, pending: Pending::new(), next: 0, layer_end: 0, layers_begun: 0 }
    }

    /// How many states have been expanded. They are those with the lowest ids.
    #[inline(always)]
    pub(crate) fn expanded(&self) -> usize {
        self.next
    }

    /// The number of steps to the newest states.
    #[inline(always)]
    pub(crate) fn depth(&self) -> usize {
        self.layers_begun
    }

    #[inline(always)]
    pub(crate) fn is_between_layers(&self) -> bool {
        self.next == self.layer_end
    }

    /// The states that have been found and not expanded. Between layers, they are the next one.
    #[inline(always)]
    pub(crate) fn queued(&self) -> usize {
        self.visited.len() - self.next
    }

    #[inline(always)]
    pub(crate) fn begin_layer(&mut self) {
        self.layer_end = self.visited.len();
        self.layers_begun += 1;
    }

    #[inline(always)]
    pub(crate) fn add_starts(
        &mut self,
        starts: impl IntoIterator<Item = V::State>,
        rules: &impl RulesFor<V>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Found, Reason> {
        let added = starts.into_iter().try_for_each(|start| {
            add(
                &mut self.visited,
                rules.key(&start),
                start,
                rules.start_note(),
                |state| rules.is_wanted(state),
                monitor,
            )?;
            Ok(monitor.tick()?)
        });
        added.map_or_else(|halt| self.halted(halt), |()| Ok(None)).map_err(Interrupt::into_reason)
    }

    /// Expands the rest of the current layer. After a pause it can be called again.
    #[inline(always)]
    pub(crate) fn expand_layer(
        &mut self,
        rules: &impl RulesFor<V>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Found, Interrupt> {
        while self.next < self.layer_end {
            if let Err(halt) = self.expand_next(rules, monitor) {
                return self.halted(halt);
            }
        }
        Ok(None)
    }

    /// Expands one state or a few of the current layer, which must have some left, and adds their successors.
    #[inline(always)]
    pub(crate) fn expand_some(
        &mut self,
        rules: &impl RulesFor<V>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Found, Reason> {
        self.expand_next(rules, monitor)
            .map_or_else(|halt| self.halted(halt), |()| Ok(None))
            .map_err(Interrupt::into_reason)
    }

    #[inline(always)]
    fn expand_next(
        &mut self,
        rules: &impl RulesFor<V>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Halt> {
        if self.visited.prefers_pending() {
            self.expand_batch(rules, monitor)
        } else {
            self.expand_directly(rules, monitor)
        }
    }

    /// Expands one state, and adds each successor as it comes.
    #[inline(always)]
    fn expand_directly(
        &mut self,
        rules: &impl RulesFor<V>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Halt> {
        monitor.pause_or_expand().map_err(Halt::Interrupted)?;
        let (id, from) = (self.next as u32, self.visited.state(self.next).clone());
        let parent = self.parent_or_self(self.next, rules).clone();
        self.next += 1;
        let (mut generated, mut status) = (0, Ok(()));
        rules.steps(
            id,
            &from,
            #[inline(always)]
            |note, state| {
                generated += 1;
                if status.is_err() || (V::SKIPS_KNOWN_STEPS && (state == from || state == parent)) {
                    return;
                }
                let key = rules.key(&state);
                let added = add(&mut self.visited, key, state, note, |state| rules.is_wanted(state), monitor);
                if let Err(halt) = added.and_then(|()| Ok(monitor.within_step(generated)?)) {
                    cold_path();
                    status = Err(halt);
                }
            },
        );
        monitor.generated(generated);
        status
    }

    /// Expands states until enough successors are pending, and then adds those. A pause leaves them
    /// pending, so that it changes no count.
    #[inline(never)]
    fn expand_batch(
        &mut self,
        rules: &impl RulesFor<V>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Halt> {
        let Self { visited, pending, next, layer_end, .. } = self;
        let allowed = loop {
            match monitor.pause_or_expand() {
                Ok(()) => {}
                Err(Interrupt::Paused) => return Err(Halt::Interrupted(Interrupt::Paused)),
                Err(stop) => break Err(Halt::Interrupted(stop)),
            }
            let (id, from) = (*next, visited.state(*next));
            *next += 1;
            // In most puzzles a step can be undone, and that duplicate needs no lookup.
            let parent = visited
                .note(id)
                .and_then(|note| rules.parent(note))
                .map_or(from, |parent| visited.state(parent));
            let mut generated = 0;
            rules.steps(
                id as u32,
                from,
                #[inline(always)]
                |note, state| {
                    generated += 1;
                    if pending.is_open() && !(V::SKIPS_KNOWN_STEPS && state == *parent) {
                        let key = rules.key(&state);
                        visited.prefetch(key);
                        pending.push(key, state, note, monitor);
                    }
                },
            );
            monitor.generated(generated);
            if pending.is_due() || next == layer_end {
                break Ok(());
            }
        };
        // Even at a limit the pending successors are added, since the wanted one may be among them.
        pending.flush(monitor, |key, state, note, monitor| {
            add(visited, key, state, note, |state| rules.is_wanted(state), monitor)
        })?;
        allowed
    }

    /// Ends the search, and gives back the memory that is not the visited set's.
    #[cfg(feature = "explore")]
    pub(crate) fn free_pending(self, monitor: &mut Monitor<impl Cost>) {
        self.pending.free(monitor);
    }

    /// In most puzzles a step can be undone, and that duplicate needs no lookup.
    #[inline(always)]
    fn parent_or_self(&self, id: usize, rules: &impl RulesFor<V>) -> &V::State {
        self.visited.state(self.visited.note(id).and_then(|note| rules.parent(note)).unwrap_or(id))
    }

    #[inline(always)]
    fn halted(&self, halt: Halt) -> Result<Found, Interrupt> {
        match halt {
            Halt::Found => Ok(Some(self.visited.len() - 1)),
            Halt::Interrupted(interrupt) => Err(interrupt),
        }
    }
}

#[inline(always)]
fn add<V: StateSet>(
    visited: &mut V,
    key: u64,
    state: V::State,
    note: V::Note,
    is_wanted: impl Fn(&V::State) -> bool,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Halt> {
    if visited.add(key, state, note, monitor)?.is_some_and(is_wanted) { Err(Halt::Found) } else { Ok(()) }
}
