//! One iteration of IDA*, as the guide of the batched [walk](crate::engines::walk).

use std::hash::Hash;

use super::bounds::Iteration;
use crate::engines::walk::{Arrival, Finding, Guide, Node, Walk};
use crate::problem::{Arithmetic, Cost, Problem, priced_steps, safe_estimate};
use crate::run::{Interrupt, Monitor, Reason};

#[derive(Clone)]
pub(super) struct Costed<S, C> {
    pub(super) state: S,
    pub(super) parent: S,
    pub(super) cost: C,
    pub(super) root: usize,
}

impl<S: Hash, C> Node for Costed<S, C> {
    fn root(&self) -> usize {
        self.root
    }

    #[inline(always)]
    fn states(&self) -> impl Iterator<Item = &impl Hash> {
        [&self.state, &self.parent].into_iter()
    }
}

struct WithinBound<'a, P: Problem<C>, C: Cost> {
    problem: &'a P,
    roots: &'a [Costed<P::State, C>],
    iteration: Iteration<C>,
    /// Such a step could lead round a cycle for ever.
    met_free_step: bool,
}

/// Searches beneath `roots` within the bound and the budget of `iteration`, which learns of the totals that are cut off.
pub(super) fn search<P: Problem<C>, C: Cost>(
    walk: &mut Walk<Costed<P::State, C>>,
    problem: &P,
    roots: &[Costed<P::State, C>],
    iteration: &mut Iteration<C>,
    monitor: &mut Monitor<C>,
) -> Result<Finding, Reason> {
    let mut guide = WithinBound { problem, roots, iteration: *iteration, met_free_step: false };
    walk.begin(0..roots.len(), monitor);
    let finding = walk.resume(&mut guide, monitor);
    *iteration = guide.iteration;
    finding.map_err(Interrupt::into_reason)
}

/// The same on all threads.
#[cfg(feature = "rayon")]
pub(super) fn search_on_all_threads<P: Problem<C, State: Send + Sync> + Sync, C: Cost>(
    walk: &mut Walk<Costed<P::State, C>>,
    problem: &P,
    roots: &[Costed<P::State, C>],
    iteration: &mut Iteration<C>,
    monitor: &mut Monitor<C>,
) -> Result<Finding, Reason> {
    const LEAST_SHARED: usize = 64;
    if roots.len() < LEAST_SHARED {
        return search(walk, problem, roots, iteration, monitor);
    }
    let common =
        Iteration { budget_end: iteration.budget_end.saturating_sub(monitor.expanded()), ..*iteration };
    let guide =
        |_: &mut Monitor<C>| Ok(WithinBound { problem, roots, iteration: common, met_free_step: false });
    let (finding, guides) = Walk::on_all_threads::<P::State, _, _>(0..roots.len(), guide, monitor)?;
    for WithinBound { iteration: own, .. } in guides {
        own.least_cut.into_iter().for_each(|total| iteration.cut_at(total));
        own.cheapest_goal.into_iter().for_each(|cost| _ = iteration.accepts(cost));
    }
    Ok(finding)
}

impl<P: Problem<C>, C: Cost> Guide for WithinBound<'_, P, C> {
    type Node = Costed<P::State, C>;
    const BATCH: usize = 64;

    fn root(&self, place: usize) -> Self::Node {
        self.roots[place].clone()
    }

    #[inline(always)]
    fn arrive(&mut self, node: &Self::Node) -> Arrival {
        match self.problem.is_goal(&node.state) {
            false => Arrival::Expand,
            true if self.iteration.accepts(node.cost) => Arrival::Goal,
            true => Arrival::Leave,
        }
    }

    #[inline(always)]
    fn expand(&mut self, from: &Self::Node, mut emit: impl FnMut(Option<Self::Node>)) -> Result<(), Reason> {
        Ok(priced_steps(
            self.problem,
            &from.state,
            #[inline(always)]
            |_, state, step| {
                if state == from.parent {
                    return emit(None);
                }
                // The plain search deals with sums that overflow, as it does with free steps.
                let sum = step.plus(from.cost);
                let cost = sum.unwrap_or(C::INFINITY);
                if sum.is_none() || is_free(step, cost) {
                    self.met_free_step = true;
                }
                emit(Some(Costed { state, parent: from.state.clone(), cost, root: from.root }));
            },
        )?)
    }

    /// It has no branch that depends on an estimate.
    #[inline(always)]
    fn judge(&mut self, nodes: &[Self::Node], mut keep: impl FnMut(bool)) {
        let (current, mut least_cut, mut is_cut) = (self.iteration, C::INFINITY, false);
        for node in nodes {
            let estimate = safe_estimate(self.problem, &node.state);
            let sum = node.cost.plus(estimate);
            let (total, overflows) = (sum.unwrap_or(C::INFINITY), sum.is_none());
            let is_within = current.is_within(total) & !overflows & (estimate != C::INFINITY);
            is_cut |= !is_within & (estimate != C::INFINITY);
            least_cut = least_cut.lesser(std::hint::select_unpredictable(is_within, C::INFINITY, total));
            keep(is_within);
        }
        if is_cut {
            self.iteration.cut_at(least_cut);
        }
    }

    fn gives_up(&self, monitor: &Monitor<impl Cost>) -> bool {
        self.met_free_step || self.iteration.is_over_budget(monitor)
    }
}

/// Whether a cycle of such steps could be followed for ever, or as good as that, on a path of this cost.
fn is_free<C: Cost>(step: C, cost: C) -> bool {
    step == C::ZERO || !C::IS_WHOLE && step.to_real() * 1e4 < cost.to_real()
}
