//! The search tree: each state's parent, and the path that the parents spell.

use crate::memory::try_with_capacity;
use crate::problem::{Arithmetic, Cost};
use crate::run::Reason;

/// The parent of a start. No state has this id.
pub(crate) const ROOT: u32 = u32::MAX;

/// The id of the state that a state was first reached from.
#[derive(Clone, Copy)]
pub(crate) struct Parent(pub(crate) u32);

/// A note in a visited set that names its state's parent.
pub(crate) trait HasParent: Copy {
    fn parent(self) -> u32;
}

impl HasParent for Parent {
    fn parent(self) -> u32 {
        self.0
    }
}

/// The ids from `last` back to a start, by the parents in these `notes`.
pub(crate) fn ids_back(notes: &[impl HasParent], last: usize) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(last), |&id| {
        Some(notes[id].parent() as usize).filter(|&id| id != ROOT as usize)
    })
}

/// The ids from a start to `last`.
pub(crate) fn ids_to(notes: &[impl HasParent], last: usize) -> Result<Vec<usize>, Reason> {
    let mut ids = try_with_capacity(ids_back(notes, last).count())?;
    ids.extend(ids_back(notes, last));
    ids.reverse();
    Ok(ids)
}

/// Whether making `parent` the parent of `id`, at this `cost`, would close a cycle. `node` gives a state's cost
/// and parent.
///
/// Only a [loose order](Arithmetic::HAS_LOOSE_ORDER) can take a cycle for an improvement, and only if the first part of its
/// cost is next to nothing. So the walk up the parents ends at the first that is clearly cheaper.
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
