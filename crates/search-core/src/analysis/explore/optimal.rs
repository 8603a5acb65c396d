//! All optimal solutions of a space.

use std::mem;
use std::ops::Deref;
use std::sync::OnceLock;

use super::optimal_edges::OptimalEdges;
use super::{Count, Space};
use crate::problem::{Cost, Problem};
use crate::run::{NamedStep, Reason, Solution, Stats};

/// The solutions of least cost, from [`all_optimal`](crate::all_optimal) or [`Space::optimal`].
///
/// A solution ends at the first goal that it meets, and
/// two steps between the same states make two solutions. Real costs tie if the rounding of their steps can explain
/// the difference.
///
/// ```
/// use search_core::{Limits, explore, from_fn};
///
/// let forks = from_fn(0, |&n| [('l', n + 1), ('r', n + 1)].into_iter().filter(move |_| n < 100), |&n| n == 100);
/// let space = explore(&forks, &Limits::default())?;
/// let optimal = space.optimal();
/// assert_eq!(optimal.count().to_string(), "1267650600228229401496703205376");
/// assert_eq!(optimal.solutions().nth(1).unwrap().labels()[98..], ['l', 'r']);
/// # Ok::<(), search_core::Partial>(())
/// ```
pub struct Optimal<'s, P: Problem<C>, C: Cost = u64> {
    space: HeldSpace<'s, P, C>,
    /// A start from which they cost least.
    best_start: Option<usize>,
    /// The states on any optimal solution.
    ids: Vec<u32>,
    /// Counted when first asked for.
    count: OnceLock<Count>,
}

opaque_debug!([P: Problem<C>, C: Cost] Optimal<'_, P, C>);

pub(super) enum HeldSpace<'s, P: Problem<C>, C: Cost> {
    Borrowed(&'s Space<P, C>),
    Owned(Box<Space<P, C>>),
}

impl<P: Problem<C>, C: Cost> Deref for HeldSpace<'_, P, C> {
    type Target = Space<P, C>;

    fn deref(&self) -> &Space<P, C> {
        match self {
            Self::Borrowed(space) => space,
            Self::Owned(space) => space,
        }
    }
}

impl<'s, P: Problem<C>, C: Cost> Optimal<'s, P, C> {
    pub(super) fn new(space: HeldSpace<'s, P, C>) -> Self {
        let best_start = OptimalEdges::best_start(&space.graph, &space.distances);
        let ids = OptimalEdges { graph: &space.graph, distances: &space.distances, best_start }.states();
        Self { space, best_start, ids, count: OnceLock::new() }
    }

    fn edges(&self) -> OptimalEdges<'_, C> {
        let Space { graph, distances, .. } = &*self.space;
        OptimalEdges { graph, distances, best_start: self.best_start }
    }

    /// Their cost, or `None` if there are none.
    pub fn cost(&self) -> Option<C> {
        self.space.distances.get(self.best_start?)
    }

    /// That cost as [one real number](Cost::to_real).
    pub fn real_cost(&self) -> Option<f64> {
        self.cost().map(C::to_real)
    }

    /// The work that finding them took.
    pub fn stats(&self) -> Stats<C> {
        self.space.stats
    }

    /// How many there are.
    pub fn count(&self) -> &Count {
        self.count.get_or_init(|| self.edges().count(&self.ids))
    }

    /// The states that lie on any of them.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &P::State> {
        self.ids.iter().map(|&id| &self.space.states()[id as usize])
    }

    /// Whether one of them has so many steps. Where steps differ in cost, equally cheap solutions can differ in length.
    /// Lengths that need more steps than there are [`states`](Self::states) are not tried.
    pub fn has_length(&self, steps: usize) -> bool {
        steps < self.ids.len() && self.edges().has_length(steps)
    }

    /// Each of them, made on demand, in the order of `successors`. If they are infinitely many, the
    /// order is only fixed, and the iterator never ends.
    ///
    /// # Panics
    ///
    /// If the problem no longer gives a step that it gave before.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<P::State, P::Label, C>> {
        let unstable = "successors differ between calls; `check` finds the state";
        self.paths().map(move |(start, edges)| self.play(start, &edges).expect(unstable))
    }

    fn play(&self, start: usize, edges: &[usize]) -> Result<Solution<P::State, P::Label, C>, Reason> {
        let (Space { problem, graph, .. }, mut id) = (&*self.space, start);
        let mut steps = edges.iter().map(|&edge| {
            let (target, cost) = (graph.target(edge), graph.cost(edge));
            let is_parallel = |&other: &usize| graph.target(other) == target && graph.cost(other) == cost;
            let earlier =
                (graph.edges(mem::replace(&mut id, target)).start..edge).filter(is_parallel).count();
            NamedStep { to: &graph.states()[target], cost, earlier }
        });
        Solution::along(problem, graph.states()[start].clone(), &mut steps)
    }

    /// Each solution as its start and its edges.
    pub(super) fn paths(&self) -> impl Iterator<Item = (usize, Vec<usize>)> {
        self.edges().paths(*self.count() == Count::Infinite)
    }
}
