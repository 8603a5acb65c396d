//! Breadth-first search.

use super::Alone;
use super::breadth_first::{BreadthFirst, LayerExpander, forward};
use super::capped::Capped;
use super::tiny_bfs::TinyBfs;
use crate::problem::{Cost, Problem, Ranking};
use crate::run::{Monitor, Pausable, Promise, Resumed, Solution};
use crate::store::Needs;

/// Breadth-first search: fewest steps, and the engine to try first.
///
/// It keeps every state that it sees. With a [`Ranking`](crate::Ranking) a large search marks them
/// in a bit array, which is several times faster than a hash table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bfs;

super::builtin!(Bfs, "bfs", FewestSteps, uses_estimate: false);

/// The [work](Pausable::Work) of [`Bfs`].
pub struct BfsWork<P: Problem<C>, C: Cost> {
    pub(super) usual: Option<BreadthFirst<P::State>>,
    tiny: Option<TinyBfs<P, C>>,
    capped: Option<Box<Capped<P::State, C>>>,
}

opaque_debug!([P: Problem<C>, C: Cost] BfsWork<P, C>);

impl<P: Problem<C>, C: Cost> Default for BfsWork<P, C> {
    fn default() -> Self {
        Self { usual: None, tiny: None, capped: None }
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Bfs {
    type Work = BfsWork<P, C>;

    #[inline]
    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        work.resume(problem, &mut Alone, monitor)
    }
}

impl<P: Problem<C>, C: Cost> BfsWork<P, C> {
    #[inline]
    pub(super) fn resume(
        &mut self,
        problem: &P,
        expander: &mut impl LayerExpander<P, C>,
        monitor: &mut Monitor<C>,
    ) -> Resumed<P, C> {
        if problem.max_cost().is_some() {
            return self.capped.get_or_insert_default().solve(problem, monitor);
        }
        let ranks = problem.ranking();
        if let (None, None, Some(ranking)) = (&self.usual, &self.tiny, &ranks) {
            self.tiny = TinyBfs::new(ranking.count(), monitor)?;
        }
        match (&mut self.tiny, ranks) {
            (Some(search), Some(ranking)) => search.resume(problem, ranking, monitor),
            (_, ranks) => resume(&mut self.usual, problem, ranks, expander, monitor),
        }
    }
}

#[inline(never)]
#[allow(clippy::needless_pass_by_value, reason = "the loop then keeps the ranking's fields in registers")]
fn resume<C: Cost, P: Problem<C>>(
    search: &mut Option<BreadthFirst<P::State>>,
    problem: &P,
    ranks: Option<impl Ranking<P::State>>,
    expander: &mut impl LayerExpander<P, C>,
    monitor: &mut Monitor<C>,
) -> Resumed<P, C> {
    let search = search.get_or_insert_with(|| BreadthFirst::new(Needs::Marks));
    let (is_goal, mut found) = (|state: &P::State| problem.is_goal(state), None);
    if search.depth == 0 {
        search.visited.use_keys_of(problem);
        found = search.along(&mut forward(problem), &ranks, is_goal).add_starts(problem.starts(), monitor)?;
    }
    let goal = loop {
        if let Some(goal) = found {
            break goal;
        }
        if search.is_between_layers() {
            if search.queued() == 0 {
                return Ok(None);
            }
            search.begin_layer();
            monitor.proved_steps(search.depth);
            monitor.descend(search.depth)?;
        }
        found = expander.expand(search, problem, &ranks, monitor)?;
    };
    let path = expander.path(std::mem::take(&mut search.visited), goal, problem, monitor)?;
    Ok(Some(Solution::played(problem, path, Promise::FewestSteps)?))
}
