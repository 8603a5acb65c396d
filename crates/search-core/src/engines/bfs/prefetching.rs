//! The fast path of breadth-first search for a hash table that has outgrown the cache. It gains 1.5 to 4 times there.
//!
//! The plain loop would wait for memory at every successor. This one expands several states first, while their successors
//! wait in a [`Pending`](crate::store::Pending) list and their places in the table are fetched. It then inserts them in
//! the same order. It never copies the state that it expands, so it also serves states that own memory.

use std::hash::Hash;

use super::{BreadthFirst, Halt};
use crate::problem::{Cost, Problem};
use crate::run::{Interrupt, Monitor, Reason};
use crate::store::{Entry, Load, Parent, Ranks};

impl<S: Clone + Eq + Hash, L> BreadthFirst<S, L> {
    /// Whether a batch ends at this `load`. While the table is small it has one state, so that a small search expands no
    /// state after the one that finds the goal.
    pub(crate) fn is_batch_full(&self, load: Load) -> bool {
        load.is_due::<S>() || self.visited.is_small()
    }

    /// Expands states of the current layer until enough successors are pending, and then inserts those.
    ///
    /// `note` gets each step's label, and whether it leads back to the parent. It gives what `record` is to be told once
    /// the step's result has been looked up, or `None` to drop the step.
    #[inline(never)]
    pub(crate) fn expand_batch<C: Cost, P: Problem<C, State = S>, M: Cost>(
        &mut self,
        problem: &P,
        ranks: &impl Ranks<S>,
        note: impl Fn(P::Label, bool) -> Option<L>,
        mut record: impl FnMut(Parent, L, Entry, &mut Monitor<M>) -> Result<(), Reason>,
        monitor: &mut Monitor<M>,
    ) -> Result<(), Halt> {
        let listed = loop {
            match monitor.pause_or_expand() {
                Ok(()) => {}
                // A pause leaves the successors pending, so that it changes no count.
                Err(Interrupt::Paused) => return Err(Interrupt::Paused.into()),
                Err(Interrupt::Stopped(reason)) => break Err(reason),
            }
            let Self { visited, pending, expanded, .. } = self;
            let (id, parent) = (*expanded, visited.parent_of(*expanded));
            *expanded += 1;
            let listed = monitor.each_successor(
                problem,
                &visited.states[id],
                #[inline(always)]
                |label, next, monitor| match note(label, parent == Some(&next)) {
                    Some(note) => pending.offer(next, (Parent(id as u32), note), visited, monitor),
                    None => Ok(()),
                },
            );
            visited.states.shed(id, &mut monitor.memory);
            if listed.is_err() || self.is_batch_full(self.pending.load()) || self.is_between_layers() {
                break listed;
            }
        };
        // Even at a limit the pending successors are added, since a goal may be among them.
        let Self { visited, pending, stops_at_goal, .. } = self;
        pending.flush(0, monitor, |hash, state, (parent, note), monitor| {
            let entry = visited.insert_by_hash(hash, state, None, parent, ranks, monitor)?;
            record(parent, note, entry, monitor)?;
            match entry {
                Entry::New(id) if *stops_at_goal && problem.is_goal(&visited.states[id]) => Err(Halt::Found),
                _ => Ok(()),
            }
        })?;
        Ok(listed?)
    }
}
