//! The paths that the parents in a visited set spell, whether or not it still holds their states.

use std::hash::Hash;

use super::keys::Keys;
use super::{States, Visited};
use crate::memory::try_with_capacity;
use crate::problem::{Cost, Indirect, Problem};
use crate::run::Reason;
use crate::store::tree::{HasParent, Parent, ids_back, ids_to};

impl<S: Clone + Eq + Hash> States<S> {
    /// Adds the states of `ids` to `path`. One that has been shed is found again among the successors of the state
    /// before it, or among the starts.
    pub(crate) fn extend_path<C: Cost>(
        &self,
        mut path: Vec<S>,
        ids: &[usize],
        problem: &impl Problem<C, State = S>,
    ) -> Result<Vec<S>, Reason> {
        path.try_reserve_exact(ids.len()).map_err(|_| Reason::Memory)?;
        for &id in ids {
            let mut found = self.get(id).cloned();
            if const { Keys::<S>::MAY_EXIST } && found.is_none() {
                let mut offer = |state| {
                    if found.is_none() && self.matches(id, &state) {
                        found = Some(state);
                    }
                };
                match path.last() {
                    None => problem.starts().into_iter().for_each(offer),
                    Some(from) => Indirect(problem).successors(from, |_, next| offer(next)),
                }
            }
            path.push(found.ok_or(Reason::MissingStep)?);
        }
        Ok(path)
    }
}

#[allow(private_bounds, reason = "none of these methods is public")]
impl<S: Clone + Eq + Hash, T: HasParent> Visited<S, T> {
    /// The state that the state of `id` was found from, unless that is a start, or the set keeps only keys.
    pub(crate) fn parent_of(&self, id: usize) -> Option<&S> {
        self.states.plain.get(self.notes[id].parent() as usize)
    }

    /// The states from a start to `last`.
    pub(crate) fn path_to<C: Cost>(
        &self,
        last: usize,
        problem: &impl Problem<C, State = S>,
    ) -> Result<Vec<S>, Reason> {
        self.states.extend_path(Vec::new(), &ids_to(&self.notes, last)?, problem)
    }

    /// Leads `path`, which ends at the state of `id`, on along the parents, as in a search from the goals.
    pub(crate) fn follow_back<C: Cost>(
        &self,
        path: Vec<S>,
        id: usize,
        problem: &impl Problem<C, State = S>,
    ) -> Result<Vec<S>, Reason> {
        let mut ids = ids_to(&self.notes, id)?;
        ids.reverse();
        self.states.extend_path(path, &ids[1..], problem)
    }
}

impl<S: Clone + Eq + Hash> Visited<S, Parent> {
    /// The states from a start to `last`, where each parent comes before its child. A path can have most of the
    /// states, so their list shrinks as the path grows.
    pub(crate) fn into_path<C: Cost>(
        self,
        last: usize,
        problem: &impl Problem<C, State = S>,
    ) -> Result<Vec<S>, Reason> {
        let visited = self.without_index();
        if visited.states.has_keys() {
            return visited.path_to(last, problem);
        }
        let (mut states, parents) = (visited.states.plain, visited.notes);
        let ids = ids_back(&parents, last);
        let mut path = try_with_capacity(ids.clone().count())?;
        for id in ids {
            states.truncate(id + 1);
            path.extend(states.pop());
            // The list gives its pages back each time that the path has grown by 4 MiB.
            if (path.len() * size_of::<S>()) % (4 << 20) < size_of::<S>() {
                states.shrink_to_fit();
            }
        }
        path.reverse();
        Ok(path)
    }
}
