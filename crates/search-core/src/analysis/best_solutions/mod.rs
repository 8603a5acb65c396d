//! Solutions in order of cost.
//!
//! A* maps a [`region`] around the starts, which holds every solution up to some cost. Within it, the solutions
//! that are left fall into [`branches`] off those that have been given (Yen, 1971; Lawler, 1972). When the cheapest
//! branch costs more than the region vouches for, the region doubles.

mod branches;
mod region;

use std::iter::FusedIterator;

use crate::problem::{Cost, Problem, Witness};
use crate::run::{Limits, Monitor, Reason, Searched, Solution, Stats, Verdict};
use branches::Branches;
use region::Mapping;

/// The solutions that visit no state twice, cheapest first: the k shortest simple paths, for any k.
///
/// It searches only as it is iterated, so the space may be endless, and an [`estimate`](Problem::estimate) saves
/// work. A solution ends at the first goal that it meets, and two steps between the same states make two
/// solutions. The `limits` are for all of them together, and time between them is not counted. A limit is an
/// `Err` item, and the last. Further solutions are found among the stored steps, with no call of `successors`. That work
/// is not in `expanded`, and a node limit bounds it separately.
///
/// ```
/// use search_core::*;
///
/// let reach = weighted(1, |&n| [(n + 1, 1), (n * 3, 2)], |&n| n == 10);
/// let mut costs = Vec::new();
/// for solution in best_solutions(&reach, &Limits::default()).take(3) {
///     costs.push(solution?.cost());
/// }
/// assert_eq!(costs, [5, 5, 7]);
/// # Ok::<(), Reason>(())
/// ```
pub fn best_solutions<P: Problem<C>, C: Cost>(problem: P, limits: &Limits) -> BestSolutions<P, C> {
    let mut monitor = Monitor::owning::<P::State>(limits.clone());
    let work = (!problem.known_unsolvable()).then(|| {
        Box::new(Work {
            mapping: Mapping::new(&problem, &monitor),
            branches: Branches::new(),
            is_first: true,
        })
    });
    monitor.pause();
    BestSolutions { problem, work, monitor }
}

/// The iterator of [`best_solutions`].
#[must_use = "it searches only as it is iterated"]
pub struct BestSolutions<P: Problem<C>, C: Cost = u64> {
    problem: P,
    /// It is freed with the last item.
    work: Option<Box<Work<P, C>>>,
    monitor: Monitor<'static, C>,
}

struct Work<P: Problem<C>, C: Cost> {
    mapping: Mapping<P, C>,
    branches: Branches<C>,
    /// Whether no item has been given yet.
    is_first: bool,
}

impl<P: Problem<C>, C: Cost> BestSolutions<P, C> {
    /// The work so far.
    pub fn stats(&self) -> Stats<C> {
        self.monitor.stats_at_pause()
    }

    /// The problem, for a caller that has given it by value.
    #[doc(hidden)]
    pub fn problem(&self) -> &P {
        &self.problem
    }

    fn find_next(&mut self) -> Verdict<P, C> {
        let Self { problem, work, monitor } = self;
        let Some(Work { mapping, branches, .. }) = work.as_deref_mut() else { return Ok(None) };
        let steps = loop {
            monitor.confirm(problem)?;
            if let Some(steps) = branches.take_cheapest(&mapping.region, monitor)? {
                break steps;
            }
            branches.forget_costs(monitor)?;
            let has_grown = mapping.grow(problem, monitor);
            if !monitor.confirm_at_end(problem).and(has_grown)? {
                let has_lost_some = branches.overflowed && problem.max_cost().is_none();
                return if has_lost_some { Err(Reason::Overflow) } else { Ok(None) };
            }
        };
        let solution = mapping.solution(&steps, problem)?;
        if branches.slack().exceeds_ceiling(problem, solution.cost()) {
            return Ok(None);
        }
        monitor.descend(solution.length())?;
        if solution.overestimate(problem).is_some() { Err(Reason::Overestimate) } else { Ok(Some(solution)) }
    }
}

impl<P: Problem<C>, C: Cost> Iterator for BestSolutions<P, C> {
    type Item = Result<Solution<P::State, P::Label, C>, Reason>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = std::mem::take(&mut self.work.as_mut()?.is_first);
        let _witness = Witness::begin();
        let mut found = self.monitor.resume(u64::MAX).and_then(|()| self.find_next());
        if is_first && let Ok(best) = &found {
            let searched = Searched::up_to(best.as_ref().map(Solution::cost));
            found = self.monitor.confirm_merging(&self.problem, searched).and(found);
        }
        let item = self.monitor.confirm(&self.problem).and(found).transpose();
        self.monitor.pause();
        if !matches!(item, Some(Ok(_))) {
            self.work = None;
        }
        item
    }
}

impl<P: Problem<C>, C: Cost> FusedIterator for BestSolutions<P, C> {}

opaque_debug!([P: Problem<C>, C: Cost] BestSolutions<P, C>);
