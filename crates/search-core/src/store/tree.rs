//! The search tree: each state's parent, and the path that the parents spell.

use crate::problem::{Arithmetic, Cost};
use crate::run::{Reason, try_with_capacity};

/// The parent of a start. No state has this id.
pub(crate) const ROOT: u32 = u32::MAX;

/// The id of the state that a state was first reached from.
#[derive(Clone, Copy)]
pub(crate) struct Parent(pub(crate) u32);

/// Copies of the states from a start to `last`.
pub(crate) fn path_to<'a, S: Clone + 'a>(
    last: usize,
    parent: impl Fn(usize) -> u32,
    state: impl Fn(usize) -> &'a S,
) -> Result<Vec<S>, Reason> {
    let ids = || {
        std::iter::successors(Some(last), |&id| {
            Some(parent(id)).filter(|&id| id != ROOT).map(|id| id as usize)
        })
    };
    let mut path = try_with_capacity(ids().count())?;
    path.extend(ids().map(|id| state(id).clone()));
    path.reverse();
    Ok(path)
}

/// Whether making `parent` the parent of `id`, at this `cost`, would close a cycle. `node` gives a state's cost
/// and parent. Only a loose order can take a cycle for an improvement, and only if it costs next to nothing.
#[inline(always)]
pub(crate) fn closes_cycle<C: Cost>(
    id: usize,
    parent: u32,
    cost: C,
    node: impl Fn(usize) -> (C, u32),
) -> bool {
    C::HAS_LOOSE_ORDER
        && std::iter::successors(Some(parent), |&id| (id != ROOT).then(|| node(id as usize).1))
            .take_while(|&other| other != ROOT && node(other as usize).0.to_real() >= cost.to_real() * 0.999)
            .any(|other| other as usize == id)
}

/// [`path_to`] for when the items are no longer needed and each parent comes before its child.
///
/// A path can be half of all the items, so it is gathered in their own memory.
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
