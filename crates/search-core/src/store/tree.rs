//! Breadth-first trees: each state once, in the order found, with its parent.

use std::hash::Hash;
use std::ops::Range;

use super::{BATCH, Entry, HashedStore, Inbox, ROOT, Store, append, hash};
use crate::{Monitor, Problem, Ranking, Reason, Reverse};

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

/// After an error the tree is sound but incomplete, and must not grow again.
pub(crate) trait Tree<S> {
    fn plant(&mut self, roots: impl IntoIterator<Item = S>, monitor: &mut Monitor) -> Result<(), Reason>;
    /// Takes one or more ids off the front of `layer`, and adds their new children.
    fn expand_some(
        &mut self,
        layer: &mut Range<usize>,
        moves: &impl Moves<S>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason>;
    fn len(&self) -> usize;
    fn state(&self, id: usize) -> &S;
    /// The states from a root to `id`.
    fn into_path(self, id: usize) -> Vec<S>;
}

/// The states of the items from a root to `last`.
#[inline]
pub(crate) fn path_to<T, S: Clone>(
    last: usize,
    items: Vec<T>,
    parent: impl Fn(&T, usize) -> u32,
    state: impl Fn(&T) -> &S,
) -> Vec<S> {
    let ids = || {
        std::iter::successors(Some(last), |&id| {
            Some(parent(&items[id], id)).filter(|&p| p != ROOT).map(|p| p as usize)
        })
    };
    let mut path = Vec::with_capacity(ids().count());
    path.extend(ids().map(|id| state(&items[id]).clone()));
    path.reverse();
    path
}

pub(crate) struct HashedTree<S> {
    store: HashedStore<S>,
    parents: Vec<u32>,
    inbox: Inbox<S, u32>,
}

impl<S: Clone + Eq + Hash> HashedTree<S> {
    pub(crate) fn new() -> Self {
        Self { store: HashedStore::new(), parents: Vec::new(), inbox: Inbox::new() }
    }

    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        self.store.find(hash(state), state).map(|id| id as usize)
    }

    #[inline(always)]
    fn add(
        store: &mut HashedStore<S>,
        parents: &mut Vec<u32>,
        key: u64,
        state: &S,
        parent: u32,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        match store.intern(key, state, monitor)? {
            Entry::New(_) => monitor.push(parents, parent),
            Entry::Known(_) => Ok(()),
        }
    }
}

impl<S: Clone + Eq + Hash> Tree<S> for HashedTree<S> {
    fn plant(&mut self, roots: impl IntoIterator<Item = S>, monitor: &mut Monitor) -> Result<(), Reason> {
        roots.into_iter().try_for_each(|root| {
            Self::add(&mut self.store, &mut self.parents, hash(&root), &root, ROOT, monitor)
        })
    }

    #[inline(always)]
    fn expand_some(
        &mut self,
        layer: &mut Range<usize>,
        moves: &impl Moves<S>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        let mut allowed = Ok(());
        for id in layer.take(BATCH) {
            allowed = monitor.expand();
            if allowed.is_err() {
                break;
            }
            moves.from(
                &self.store.states()[id],
                #[inline(always)]
                |next| self.inbox.add(&self.store, next, id as u32, monitor),
            );
        }
        self.inbox.deliver(monitor, |key, state, &parent, monitor| {
            Self::add(&mut self.store, &mut self.parents, key, state, parent, monitor)
        })?;
        allowed
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.parents.len()
    }

    #[inline(always)]
    fn state(&self, id: usize) -> &S {
        &self.store.states()[id]
    }

    fn into_path(self, id: usize) -> Vec<S> {
        path_to(id, self.store.into_states(), |_, id| self.parents[id], |state| state)
    }
}

pub(crate) struct RankedTree<S, R> {
    ranking: R,
    seen: Vec<u64>,
    nodes: Vec<Node<S>>,
}

struct Node<S> {
    state: S,
    parent: u32,
}

impl<S: Clone + Hash, R: Ranking<S>> RankedTree<S, R> {
    #[inline(always)]
    pub(crate) fn new(ranking: R, monitor: &mut Monitor) -> Result<Self, Reason> {
        let seen = monitor.zeroed(ranking.count().div_ceil(64))?;
        let mut nodes = Vec::new();
        monitor.grow(&mut nodes, ranking.count().min(512))?;
        Ok(Self { ranking, seen, nodes })
    }

    #[inline(always)]
    fn add(&mut self, state: &S, parent: u32, monitor: &mut Monitor) -> Result<(), Reason> {
        let rank = self.ranking.rank(state);
        let word = self.seen.get_mut(rank / 64).ok_or(Reason::RankOutOfRange)?;
        if *word & 1 << (rank % 64) == 0 {
            *word |= 1 << (rank % 64);
            append(&mut self.nodes, state, |state| Node { state, parent }, monitor)?;
        }
        Ok(())
    }
}

impl<S: Clone + Hash, R: Ranking<S>> Tree<S> for RankedTree<S, R> {
    #[inline(always)]
    fn plant(&mut self, roots: impl IntoIterator<Item = S>, monitor: &mut Monitor) -> Result<(), Reason> {
        roots.into_iter().try_for_each(|root| self.add(&root, ROOT, monitor))
    }

    #[inline(always)]
    fn expand_some(
        &mut self,
        layer: &mut Range<usize>,
        moves: &impl Moves<S>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        monitor.expand()?;
        let id = layer.start;
        layer.start += 1;
        let (mut growth, mut generated) = (Ok(()), 0);
        moves.from(
            &self.nodes[id].state.clone(),
            #[inline(always)]
            |next| {
                generated += 1;
                if let Err(reason) = self.add(&next, id as u32, monitor) {
                    growth = Err(reason);
                }
            },
        );
        monitor.generated(generated);
        growth
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    fn state(&self, id: usize) -> &S {
        &self.nodes[id].state
    }

    #[inline(always)]
    fn into_path(self, id: usize) -> Vec<S> {
        path_to(id, self.nodes, |node, _| node.parent, |node| &node.state)
    }
}
