//! The paths that the parents in a visited set spell, whether or not it still holds their states.

use std::hash::Hash;

use super::Visited;
use crate::memory::try_with_capacity;
use crate::problem::{Cost, Problem};
use crate::run::Reason;
use crate::store::tree::{HasParent, Parent, ids_back, path_to};

#[allow(private_bounds, reason = "none of these methods is public")]
impl<S: Clone + Eq + Hash, T: HasParent> Visited<S, T> {
    /// Adds the states of `ids` to `path`. One that has been shed is found again among the successors of the state
    /// before it, or among the starts.
    fn extend_path<C: Cost>(
        &self,
        path: &mut Vec<S>,
        ids: impl Iterator<Item = usize> + Clone,
        problem: &impl Problem<C, State = S>,
    ) -> Result<(), Reason> {
        path.try_reserve_exact(ids.clone().count()).map_err(|_| Reason::Memory)?;
        for id in ids {
            let mut found = self.states.get(id).cloned();
            match (&found, path.last()) {
                (Some(_), _) => {}
                (None, None) => {
                    found = problem.starts().into_iter().find(|start| self.states.matches(id, start))
                }
                (None, Some(from)) => problem.successors(from, |_, next| {
                    if found.is_none() && self.states.matches(id, &next) {
                        found = Some(next);
                    }
                }),
            }
            path.push(found.ok_or(Reason::MissingStep)?);
        }
        Ok(())
    }

    /// Leads `path`, which ends at the state of `id`, on along the parents, as in a search from the goals.
    pub(crate) fn follow_back<C: Cost>(
        &self,
        path: &mut Vec<S>,
        id: usize,
        problem: &impl Problem<C, State = S>,
    ) -> Result<(), Reason> {
        self.extend_path(path, ids_back(id, |id| self.notes[id].parent()).skip(1), problem)
    }

    /// The states from a start to `last`.
    pub(crate) fn path_to<C: Cost>(
        &self,
        last: usize,
        problem: &impl Problem<C, State = S>,
    ) -> Result<Vec<S>, Reason> {
        let parent = |id: usize| self.notes[id].parent();
        if !self.states.has_keys() {
            return path_to(last, parent, |id| self.states()[id].clone());
        }
        let mut path = Vec::new();
        self.extend_path(&mut path, path_to(last, parent, |id| id)?.into_iter(), problem).map(|()| path)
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
        let ids = ids_back(last, |id| parents[id].0);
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
