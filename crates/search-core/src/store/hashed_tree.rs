//! The breadth-first tree for any state. It can grow forwards or backwards.

use std::hash::Hash;
use std::ops::Range;

use super::tree::{Found, Halt, Node, found, into_path};
use super::{BATCH, Entry, HashedStore, Inbox, ROOT, Store, Tree, hash};
use crate::{Monitor, Problem, Promise, Reason, Reverse, Solution};

/// The direction in which a tree grows.
pub(crate) trait Moves<S> {
    fn from(&self, state: &S, emit: impl FnMut(S));
}

pub(crate) struct Forward<'a, P>(pub(crate) &'a P);
pub(crate) struct Backward<'a, R>(pub(crate) &'a R);

impl<P: Problem> Moves<P::State> for Forward<'_, P> {
    #[inline(always)]
    fn from(&self, state: &P::State, mut emit: impl FnMut(P::State)) {
        self.0.successors(
            state,
            #[inline(always)]
            |_, next| emit(next),
        );
    }
}

impl<S, R: Reverse<S>> Moves<S> for Backward<'_, R> {
    #[inline(always)]
    fn from(&self, state: &S, emit: impl FnMut(S)) {
        self.0.predecessors(state, emit);
    }
}

pub(crate) struct HashedTree<S> {
    nodes: Nodes<S>,
    inbox: Inbox<S, u32>,
}

struct Nodes<S> {
    store: HashedStore<S>,
    parents: Vec<u32>,
}

impl<S: Clone + Eq + Hash> Nodes<S> {
    #[inline(always)]
    fn add(
        &mut self,
        key: u64,
        state: &S,
        parent: u32,
        wanted: impl Fn(&S) -> bool,
        monitor: &mut Monitor,
    ) -> Result<(), Halt> {
        if let Entry::New(id) = self.store.intern(key, state, monitor)? {
            monitor.push(&mut self.parents, parent)?;
            if wanted(state) {
                return Err(Halt::Goal(id));
            }
        }
        Ok(())
    }
}

impl<S: Clone + Eq + Hash> HashedTree<S> {
    pub(crate) fn new() -> Self {
        Self { nodes: Nodes { store: HashedStore::new(), parents: Vec::new() }, inbox: Inbox::new() }
    }

    /// A tree of these distinct nodes, with the same ids.
    pub(super) fn of(nodes: &[Node<S>], monitor: &mut Monitor) -> Result<Self, Reason> {
        let mut tree = Self::new();
        found(nodes.iter().try_for_each(|node| tree.add(node, |_| false, monitor)))?;
        Ok(tree)
    }

    /// Adds one node, unless its state is known.
    #[inline(never)]
    pub(super) fn add(
        &mut self,
        node: &Node<S>,
        wanted: impl Fn(&S) -> bool,
        monitor: &mut Monitor,
    ) -> Result<(), Halt> {
        self.nodes.add(hash(&node.state), &node.state, node.parent, wanted, monitor)
    }

    #[inline]
    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        self.nodes.store.find(hash(state), state).map(|id| id as usize)
    }

    pub(crate) fn state(&self, id: usize) -> &S {
        &self.nodes.store.states()[id]
    }

    /// Adds `roots`, up to the first that is `wanted`.
    pub(crate) fn add_roots(
        &mut self,
        roots: impl IntoIterator<Item = S>,
        wanted: impl Fn(&S) -> bool,
        monitor: &mut Monitor,
    ) -> Found {
        found(
            roots.into_iter().try_for_each(|state| self.add(&Node { state, parent: ROOT }, &wanted, monitor)),
        )
    }

    /// Adds the new children of the states in `layer`, up to the first that is `wanted`.
    #[inline(always)]
    pub(crate) fn add_children(
        &mut self,
        mut layer: Range<usize>,
        moves: &impl Moves<S>,
        wanted: impl Fn(&S) -> bool,
        monitor: &mut Monitor,
    ) -> Found {
        let Self { nodes, inbox } = self;
        while !layer.is_empty() {
            let allowed = layer.by_ref().take(BATCH).try_for_each(|id| {
                monitor.expand()?;
                let states = nodes.store.states();
                // In most puzzles a step can be undone, and that duplicate needs no lookup.
                let parent = states.get(nodes.parents[id] as usize).unwrap_or(&states[id]);
                moves.from(
                    &states[id],
                    #[inline(always)]
                    |next| {
                        if next == *parent {
                            monitor.generated(1);
                        } else {
                            inbox.add(&nodes.store, next, id as u32, monitor);
                        }
                    },
                );
                Ok(())
            });
            let growth = inbox.deliver(monitor, |key, next, &parent, monitor| {
                nodes.add(key, next, parent, &wanted, monitor)
            });
            if growth.and(allowed).is_err() {
                return found(growth.and(allowed));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        self.nodes.parents.len()
    }

    /// The states from a root to `id`.
    pub(crate) fn into_path(self, id: usize) -> Vec<S> {
        into_path(self.nodes.store.into_states(), id, |_, id| self.nodes.parents[id], |state| state)
    }
}

impl<P: Problem> Tree<P> for HashedTree<P::State> {
    fn plant(&mut self, problem: &P, monitor: &mut Monitor) -> Found {
        self.add_roots(problem.starts(), |state| problem.is_goal(state), monitor)
    }

    /// Kept apart from the inline tree's loop, with which it would compete for registers.
    #[inline(never)]
    fn expand(&mut self, layer: Range<usize>, problem: &P, monitor: &mut Monitor) -> Found {
        self.add_children(layer, &Forward(problem), |state| problem.is_goal(state), monitor)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.size()
    }

    fn into_solution(self, id: usize, _: usize, problem: &P) -> Result<Solution<P::State, P::Label>, Reason> {
        Solution::labelled(problem, self.into_path(id), Promise::FewestSteps)
    }
}
