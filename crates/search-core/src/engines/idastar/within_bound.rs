//! One iteration of IDA*, as the guide of the batched [walk](crate::engines::walk).

use std::hash::Hash;

use crate::engines::iddfs::bounds::Iteration;
use crate::engines::walk::{Action, Guide, WalkNode};
use crate::problem::{Arithmetic, Cost, Problem, priced_steps, safe_estimate};
use crate::run::{Monitor, Reason};

/// A state, with the state before it and the cost of the path there.
#[derive(Clone)]
pub(crate) struct Costed<S, C> {
    pub(crate) state: S,
    pub(crate) parent: S,
    pub(crate) cost: C,
    pub(crate) root: usize,
}

impl<S: Hash, C> WalkNode for Costed<S, C> {
    fn root(&self) -> usize {
        self.root
    }

    fn states(&self) -> impl Iterator<Item = &impl Hash> {
        [&self.state, &self.parent].into_iter()
    }
}

/// It searches beneath `roots` within the bound of `iteration`, which learns of the totals that are cut off.
pub(crate) struct WithinBound<'a, P: Problem<C>, C: Cost> {
    pub(crate) problem: &'a P,
    pub(crate) roots: &'a [Costed<P::State, C>],
    pub(crate) iteration: Iteration<C>,
    /// Whether a step has cost nothing. The walk cannot see cycles, so it could follow one of such steps for ever.
    pub(crate) met_free_step: bool,
}

impl<P: Problem<C>, C: Cost> Guide for WithinBound<'_, P, C> {
    type Node = Costed<P::State, C>;
    const BATCH: usize = 64;

    fn root(&self, place: usize) -> Self::Node {
        self.roots[place].clone()
    }

    fn arrive(&mut self, node: &Self::Node) -> Action {
        match self.problem.is_goal(&node.state) {
            false => Action::Expand,
            true if self.iteration.accepts(node.cost) => Action::Goal,
            true => Action::Leave,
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

    /// No branch here depends on an estimate, so the processor can fetch many estimates at once.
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
        self.met_free_step || self.iteration.is_abandoned(monitor.counts.expanded)
    }
}

/// Whether a cycle of such steps could be followed for ever, or as good as that, on a path of this cost.
fn is_free<C: Cost>(step: C, cost: C) -> bool {
    step == C::ZERO || !C::IS_WHOLE && step.to_real() * 1e4 < cost.to_real()
}
