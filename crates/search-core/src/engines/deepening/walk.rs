//! The batched depth-first walk: which of some roots is the first to have a goal beneath it, within a bound?
//!
//! A strong estimate is a lookup in a large table, and misses the cache. So the walk expands a batch of
//! states, and then estimates all their successors in one loop without a branch. The misses overlap, and none
//! is followed by a wrong guess about whether the successor is within the bound. It keeps no path and no table.

use std::hash::Hash;

use super::bounds::Iteration;
use crate::problem::{Arithmetic, Cost, Problem, priced_steps, usable};
use crate::run::{List, Monitor, Reason};

/// A batch ends once it has this many successors.
const BATCH: usize = 64;

#[derive(Clone)]
pub(super) struct Node<S, A> {
    pub(super) state: S,
    pub(super) parent: S,
    pub(super) cost: A,
    /// The place of its root among the roots.
    pub(super) root: usize,
}

impl<S: Hash, A> Node<S, A> {
    pub(super) fn keep(&self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        monitor.keep(&self.state).and(monitor.keep(&self.parent)).map(drop)
    }

    #[inline(always)]
    pub(super) fn discard(&self, monitor: &mut Monitor<impl Cost>) {
        monitor.discard(&self.state);
        monitor.discard(&self.parent);
    }
}

/// Of the findings for several sets of roots, the least holds for them all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finding {
    /// It has used up its expansions, or met a step that is free, and so could go round a cycle for ever.
    Unfinished,
    /// This is the place of the first root that has an optimal goal beneath it.
    GoalUnder(usize),
    Nothing,
}

pub(super) struct Walk<S, A> {
    stack: List<Node<S, A>>,
    /// Those of the current batch, still to be estimated.
    successors: List<Node<S, A>>,
    met_free_step: bool,
}

impl<S: Clone + Eq + Hash, A: Cost> Walk<S, A> {
    pub(super) fn new() -> Self {
        Self { stack: List::new(), successors: List::new(), met_free_step: false }
    }

    pub(super) fn free(&mut self, monitor: &mut Monitor<impl Cost>) {
        self.drop_from(0, monitor);
        monitor.memory.free(&mut self.stack);
        monitor.memory.free(&mut self.successors);
    }

    /// Searches beneath `roots` within the bound and the budget of `iteration`, which learns of the totals that are cut off.
    #[inline(never)]
    pub(super) fn search<P: Problem<A, State = S>>(
        &mut self,
        problem: &P,
        mut roots: &[Node<S, A>],
        iteration: &mut Iteration<A>,
        monitor: &mut Monitor<A>,
    ) -> Result<Finding, Reason> {
        self.drop_from(0, monitor);
        let mut finding = Finding::Nothing;
        loop {
            while self.successors.len() < BATCH {
                let node = if let Some(node) = self.stack.pop() {
                    node.discard(monitor);
                    node
                } else if let Some(root) = roots.split_off_first() {
                    root.clone()
                } else {
                    break;
                };
                if !problem.is_goal(&node.state) {
                    self.expand(problem, &node, monitor)?;
                } else if iteration.accepts(node.cost) {
                    // Earlier subtrees may have a goal too, and the first one decides.
                    (finding, roots) = (Finding::GoalUnder(node.root), &[]);
                    self.drop_from(node.root, monitor);
                }
            }
            if self.met_free_step || !self.successors.is_empty() && iteration.is_over_budget(monitor) {
                return Ok(Finding::Unfinished);
            }
            if self.successors.is_empty() {
                return Ok(finding);
            }
            self.keep_within_bound(problem, iteration, monitor)?;
        }
    }

    /// The same on all threads. Each takes the next few roots, until one before those has a goal.
    #[cfg(feature = "rayon")]
    pub(super) fn search_on_all_threads<P: Problem<A, State = S> + Sync>(
        &mut self,
        problem: &P,
        roots: &[Node<S, A>],
        iteration: &mut Iteration<A>,
        monitor: &mut Monitor<A>,
    ) -> Result<Finding, Reason>
    where
        S: Send + Sync,
    {
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

        use rayon::prelude::*;

        use crate::run::Team;

        let threads = rayon::current_num_threads();
        if roots.len() < BATCH {
            return self.search(problem, roots, iteration, monitor);
        }
        let (unclaimed, end) = (AtomicUsize::new(0), AtomicUsize::new(roots.len()));
        let common =
            Iteration { budget_end: iteration.budget_end.saturating_sub(monitor.expanded()), ..*iteration };
        let work = |monitor: &mut Monitor<A>| {
            let (mut walk, mut own, mut finding) = (Self::new(), common, Finding::Nothing);
            while finding == Finding::Nothing {
                // Portions shrink towards the end, so that the threads finish together.
                let size = (roots.len().saturating_sub(unclaimed.load(Relaxed)) / (8 * threads)).clamp(1, 32);
                let first = unclaimed.fetch_add(size, Relaxed);
                let Some(portion @ [_, ..]) = roots.get(first..end.load(Relaxed).min(first + size)) else {
                    break;
                };
                finding = walk.search(problem, portion, &mut own, monitor)?;
                if finding != Finding::Nothing {
                    end.fetch_min(first, Relaxed);
                }
            }
            Ok((finding, own))
        };
        let team = Team::new::<S>(monitor);
        let shares = (0..threads).into_par_iter().map(|_| team.work::<S, _, _>(work)).collect();
        let mut least = Finding::Nothing;
        for (finding, own) in Team::collect(shares, monitor)? {
            least = least.min(finding);
            own.least_cut.into_iter().for_each(|total| iteration.cut_at(total));
            own.cheapest_goal.into_iter().for_each(|cost| _ = iteration.accepts(cost));
        }
        Ok(least)
    }

    /// Drops what is left of the subtrees from this root on.
    fn drop_from(&mut self, root: usize, monitor: &mut Monitor<impl Cost>) {
        for nodes in [&mut self.stack, &mut self.successors] {
            nodes.iter().filter(|node| node.root >= root).for_each(|node| node.discard(monitor));
            nodes.retain(|node| node.root < root);
        }
    }

    #[inline(always)]
    fn expand<P: Problem<A, State = S>>(
        &mut self,
        problem: &P,
        from: &Node<S, A>,
        monitor: &mut Monitor<A>,
    ) -> Result<(), Reason> {
        monitor.expand()?;
        let (mut generated, mut status) = (0, Ok(()));
        let priced = priced_steps(
            problem,
            &from.state,
            #[inline(always)]
            |_, state, step| {
                generated += 1;
                status = status.and_then(|()| monitor.within_step(generated));
                if status.is_ok() && state != from.parent {
                    // The plain search deals with sums that overflow, as it does with free steps.
                    let sum = step.plus(from.cost);
                    let cost = sum.unwrap_or(A::INFINITY);
                    if sum.is_none() || is_free(step, cost) {
                        self.met_free_step = true;
                    }
                    let node = Node { state, parent: from.state.clone(), cost, root: from.root };
                    status =
                        node.keep(monitor).and_then(|()| monitor.memory.push(&mut self.successors, node));
                }
            },
        );
        monitor.generated(generated);
        priced?;
        status
    }

    /// Moves the successors that are within the bound onto the stack, the first on top.
    #[inline(always)]
    fn keep_within_bound<P: Problem<A, State = S>>(
        &mut self,
        problem: &P,
        iteration: &mut Iteration<A>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        monitor.memory.grow(&mut self.stack, self.successors.len())?;
        while !self.successors.is_empty() {
            monitor.tick()?;
            let first = self.successors.len().saturating_sub(2 * BATCH);
            let (current, mut least_cut, mut is_cut) = (*iteration, A::INFINITY, false);
            let (mut kept, mut places) = (0, [0_u8; 2 * BATCH + 1]);
            for (node, place) in self.successors[first..].iter().zip(0..) {
                let estimate = usable(problem.estimate(&node.state));
                let sum = node.cost.plus(estimate);
                let (total, overflows) = (sum.unwrap_or(A::INFINITY), sum.is_none());
                let is_within = current.is_within(total) & !overflows & (estimate != A::INFINITY);
                is_cut |= !is_within & (estimate != A::INFINITY);
                least_cut = least_cut.lesser(std::hint::select_unpredictable(is_within, A::INFINITY, total));
                places[kept] = place;
                kept += usize::from(is_within);
            }
            if is_cut {
                iteration.cut_at(least_cut);
            }
            // Taking them from the end on leaves the earlier places as they are.
            for &place in places[..kept].iter().rev() {
                self.stack.push(self.successors.swap_remove(first + usize::from(place)));
            }
            self.successors[first..].iter().for_each(|node| node.discard(monitor));
            self.successors.truncate(first);
        }
        Ok(())
    }
}

/// Whether a cycle of such steps could be followed for ever, or as good as that, on a path of this cost.
fn is_free<A: Cost>(step: A, cost: A) -> bool {
    step == A::ZERO || !A::IS_WHOLE && step.to_real() * 1e4 < cost.to_real()
}
