//! What `Dfs` and `Greedy` do if a ceiling or a depth limit may have hidden a solution from them.
//!
//! They follow only one path to each state, and that may be too dear or too long to go on from. Following each better one too would
//! take quadratic time or worse. So if they find nothing under such a limit, a breadth-first search settles the question.

use std::borrow::{Borrow, BorrowMut};

use super::Bfs;
use super::astar::BestFirstWork;
use super::promises::confirm_steps;
use crate::problem::{Cost, Problem};
use crate::run::{Interrupt, Monitor, Pausable, Reason, Resumed};

/// The [work](Pausable::Work) of `Dfs` or `Greedy`: its own, and then perhaps that of the second pass.
pub struct ThenBfs<W, P: Problem<C>, C: Cost> {
    own: W,
    second: Option<Box<<Bfs as Pausable<P, C>>::Work>>,
}

opaque_debug!([W, P: Problem<C>, C: Cost] ThenBfs<W, P, C>);

impl<W: Default, P: Problem<C>, C: Cost> Default for ThenBfs<W, P, C> {
    fn default() -> Self {
        Self { own: W::default(), second: None }
    }
}

impl<W, P: Problem<C>, C: Cost> ThenBfs<W, P, C> {
    /// Goes on with the engine's own `search`, or with the second pass once that has begun.
    pub(super) fn resume(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<C>,
        search: impl FnOnce(&mut W, &mut Monitor<C>) -> Resumed<P, C>,
    ) -> Resumed<P, C> {
        if self.second.is_none() {
            match search(&mut self.own, monitor) {
                Ok(None) if problem.max_cost().is_some() => {}
                Err(Interrupt::Stopped(Reason::Depth)) => {}
                ended => return ended,
            }
            // A closure that skips what it has given before would have no steps for a second pass.
            if monitor.counts.generated > 0 {
                confirm_steps(problem, monitor)?;
            }
            monitor.counts_steps_as_bound = false;
        }
        Bfs.resume(self.second.get_or_insert_default(), problem, monitor)
    }
}

/// These two let an [`Approach`](super::Approach) see the states of a greedy search.
impl<P: Problem<C>, C: Cost> Borrow<BestFirstWork<P::State, C>>
    for ThenBfs<BestFirstWork<P::State, C>, P, C>
{
    fn borrow(&self) -> &BestFirstWork<P::State, C> {
        &self.own
    }
}

impl<P: Problem<C>, C: Cost> BorrowMut<BestFirstWork<P::State, C>>
    for ThenBfs<BestFirstWork<P::State, C>, P, C>
{
    fn borrow_mut(&mut self) -> &mut BestFirstWork<P::State, C> {
        &mut self.own
    }
}
