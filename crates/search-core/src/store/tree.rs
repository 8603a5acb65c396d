//! Breadth-first trees: each state once, in the order found, with its parent.

use std::ops::Range;

use crate::{Monitor, Problem, Reason, Solution};

/// The id of the first goal found. Once there is one, no limit can take it away.
pub(crate) type Found = Result<Option<usize>, Reason>;

/// A tree grows until it has a goal or meets an error, and must not grow after that.
pub(crate) trait Tree<P: Problem> {
    /// Adds the starts.
    fn plant(&mut self, problem: &P, monitor: &mut Monitor) -> Found;
    /// Adds the new successors of the states in `layer`.
    fn expand(&mut self, layer: Range<usize>, problem: &P, monitor: &mut Monitor) -> Found;
    fn len(&self) -> usize;
    /// The path to `id`, which is `steps` from a start.
    fn into_solution(
        self,
        id: usize,
        steps: usize,
        problem: &P,
    ) -> Result<Solution<P::State, P::Label>, Reason>;
}

pub(super) struct Node<S> {
    pub(super) state: S,
    pub(super) parent: u32,
}

/// Why a tree stopped growing.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    Goal(u32),
    Failed(Reason),
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Failed(reason)
    }
}

#[inline(always)]
pub(super) fn found(growth: Result<(), Halt>) -> Found {
    match growth {
        Ok(()) => Ok(None),
        Err(Halt::Goal(id)) => Ok(Some(id as usize)),
        Err(Halt::Failed(reason)) => Err(reason),
    }
}

/// The states of the items from a root to `last`.
///
/// A path can be half of all the items, so it is gathered in their own memory. The parent of an item
/// must come before it.
pub(super) fn into_path<T, S>(
    mut items: Vec<T>,
    last: usize,
    parent: impl Fn(&T, usize) -> u32,
    state: impl Fn(T) -> S,
) -> Vec<S> {
    items.truncate(last + 1);
    let (mut id, mut first) = (last, items.len());
    while id < first {
        first -= 1;
        items.swap(id, first);
        id = parent(&items[first], id) as usize;
    }
    items.drain(..first);
    let mut path: Vec<S> = items.into_iter().map(state).collect();
    path.shrink_to_fit();
    path
}
