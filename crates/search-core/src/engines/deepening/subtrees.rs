//! The search below the horizon, which keeps no path and no table.
//!
//! A strong estimate is a lookup in a large table, and misses the cache. So this search expands a batch of
//! states, and then estimates all their successors in one loop without a branch. The misses overlap, and none
//! is followed by a wrong guess about whether the successor is within the bound.

use std::hash::Hash;
use std::mem::{needs_drop, take};

use super::bounds::Iteration;
use super::horizon::{Horizon, Sample};
use crate::problem::{Arithmetic, Cost, Problem, priced_steps, usable};
use crate::run::{Interrupt, Monitor, Reason};
use crate::store::hash;

/// A batch ends once it has this many successors.
const BATCH: usize = 64;
/// The roots that one thread gathers before it searches them.
const ROOTS: usize = 128;

/// A state at the horizon.
#[derive(Clone)]
pub(super) struct Root<S, A> {
    pub(super) state: S,
    pub(super) parent: S,
    pub(super) cost: A,
}

pub(super) enum Findings<S, A> {
    Nothing,
    /// This is the first subtree that has an optimal goal.
    GoalUnder(Root<S, A>),
    /// A step costs nothing. This search could then go round a cycle for ever, so it has given up.
    FreeStep,
}

struct Node<S, A> {
    state: S,
    parent: S,
    cost: A,
    /// The place of its root among the roots.
    root: usize,
}

pub(super) struct Subtrees<S, A> {
    /// In the order of the top.
    roots: Vec<Root<S, A>>,
    most_roots: usize,
    threads: usize,
    walk: Walk<S, A>,
    pub(super) census: Sample,
}

/// One thread's search of some roots.
struct Walk<S, A> {
    /// The next root to begin.
    next_root: usize,
    stack: Vec<Node<S, A>>,
    /// Those of the current batch, still to be estimated.
    successors: Vec<Node<S, A>>,
    first_with_goal: Option<usize>,
    met_free_step: bool,
}

impl<S: Clone + Eq + Hash, A: Cost> Subtrees<S, A> {
    pub(super) fn new(threads: usize) -> Self {
        Self { roots: Vec::new(), most_roots: ROOTS, threads, walk: Walk::new(), census: Sample::default() }
    }

    /// Readies a new iteration.
    pub(super) fn begin(&mut self, horizon: &Horizon, monitor: &mut Monitor<impl Cost>) {
        self.take_findings(monitor);
        self.census.hashes.clear();
        self.census.threshold = horizon.sample_threshold();
        // Threads wait for each other after each lot, so they get larger lots, once there is work enough.
        let is_shared = self.threads > 1 && horizon.last_expansions() > 20_000;
        self.most_roots = if is_shared { 8 * ROOTS * self.threads } else { ROOTS };
    }

    pub(super) fn free(&mut self, monitor: &mut Monitor<impl Cost>) {
        self.take_findings(monitor);
        monitor.memory.free(take(&mut self.roots));
        monitor.memory.free(take(&mut self.walk.stack));
        monitor.memory.free(take(&mut self.walk.successors));
    }

    /// Adds a root, and says whether there are now enough to search.
    pub(super) fn add(&mut self, root: Root<S, A>, monitor: &mut Monitor<impl Cost>) -> Result<bool, Reason> {
        keep_both(&root.state, &root.parent, monitor)?;
        monitor.memory.push(&mut self.roots, root)?;
        Ok(self.roots.len() >= self.most_roots)
    }

    pub(super) fn has_work(&self) -> bool {
        !self.roots.is_empty()
    }

    /// What the search of the roots found. They are then forgotten.
    pub(super) fn take_findings(&mut self, monitor: &mut Monitor<impl Cost>) -> Findings<S, A> {
        let findings = match self.walk.first_with_goal {
            _ if self.walk.met_free_step => Findings::FreeStep,
            Some(root) => Findings::GoalUnder(self.roots[root].clone()),
            None => Findings::Nothing,
        };
        self.roots.drain(..).for_each(|root| discard_both(&root.state, &root.parent, monitor));
        self.walk.reset(monitor);
        findings
    }

    /// Searches the roots on this thread. After a pause it can be called again.
    pub(super) fn search<P: Problem<A, State = S>>(
        &mut self,
        problem: P,
        iteration: &mut Iteration<A>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Interrupt> {
        self.walk.search(problem, &self.roots, iteration, &mut self.census, monitor)
    }

    /// Searches the roots on all threads. Each takes the next few, until one before those has a goal.
    #[cfg(feature = "rayon")]
    pub(super) fn share<P: Problem<A, State = S> + Copy + Sync, C: Cost>(
        &mut self,
        problem: P,
        iteration: &mut Iteration<A>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Interrupt>
    where
        S: Send + Sync,
    {
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

        use rayon::prelude::*;

        use crate::run::Team;

        if self.most_roots == ROOTS {
            return self.search(problem, iteration, monitor);
        }
        let (roots, threads, threshold) = (&self.roots, self.threads, self.census.threshold);
        let (unclaimed, end) = (AtomicUsize::new(0), AtomicUsize::new(roots.len()));
        let budget_end = iteration.budget_end.saturating_sub(monitor.stats_at_pause().expanded);
        let (team, common) = (Team::new::<S>(monitor), Iteration { budget_end, ..*iteration });
        let work = |monitor: &mut Monitor<C>| {
            let (mut walk, mut own, mut sample) =
                (Walk::new(), common, Sample { threshold, hashes: Vec::new() });
            while walk.first_with_goal.is_none() && !walk.met_free_step && !own.is_over_budget(monitor) {
                // Portions shrink towards the end, so that the threads finish together.
                let size = (roots.len().saturating_sub(unclaimed.load(Relaxed)) / (8 * threads)).clamp(1, 32);
                walk.next_root = unclaimed.fetch_add(size, Relaxed);
                let Some(portion) = roots
                    .get(..end.load(Relaxed).min(walk.next_root + size))
                    .filter(|portion| portion.len() > walk.next_root)
                else {
                    break;
                };
                walk.search(problem, portion, &mut own, &mut sample, monitor)
                    .map_err(Interrupt::into_reason)?;
                end.fetch_min(walk.first_with_goal.unwrap_or(usize::MAX), Relaxed);
            }
            Ok((walk, own, sample))
        };
        let shares = (0..threads).into_par_iter().map(|_| team.work::<S, _, _>(work)).collect();
        for (walk, own, sample) in Team::collect(shares, monitor)? {
            self.walk.met_free_step |= walk.met_free_step;
            self.walk.first_with_goal =
                self.walk.first_with_goal.into_iter().chain(walk.first_with_goal).min();
            own.least_cut.into_iter().for_each(|total| iteration.cut_at(total));
            own.cheapest_goal.into_iter().for_each(|cost| _ = iteration.accepts(cost));
            self.census.hashes.extend(
                sample.hashes.into_iter().take(Sample::MOST.saturating_sub(self.census.hashes.len())),
            );
        }
        // A thread that ran out of budget may have left an earlier goal unseen.
        self.walk.first_with_goal.take_if(|_| iteration.is_over_budget(monitor));
        Ok(())
    }
}

impl<S: Clone + Eq + Hash, A: Cost> Walk<S, A> {
    fn new() -> Self {
        Self {
            next_root: 0,
            stack: Vec::new(),
            successors: Vec::new(),
            first_with_goal: None,
            met_free_step: false,
        }
    }

    fn reset(&mut self, monitor: &mut Monitor<impl Cost>) {
        self.drop_from(0, monitor);
        (self.next_root, self.first_with_goal, self.met_free_step) = (0, None, false);
    }

    /// Drops what is left of the subtrees from this root on.
    fn drop_from(&mut self, root: usize, monitor: &mut Monitor<impl Cost>) {
        for nodes in [&mut self.stack, &mut self.successors] {
            nodes
                .extract_if(.., |node| node.root >= root)
                .for_each(|node| discard_both(&node.state, &node.parent, monitor));
        }
        self.next_root = usize::MAX;
    }

    #[inline(never)]
    fn search<P: Problem<A, State = S>>(
        &mut self,
        problem: P,
        roots: &[Root<S, A>],
        iteration: &mut Iteration<A>,
        sample: &mut Sample,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Interrupt> {
        loop {
            while self.successors.len() < BATCH {
                monitor.pause_point()?;
                let Some(node) = self.next_node(roots, monitor)? else { break };
                if !problem.is_goal(&node.state) {
                    self.expand(&problem, &node, sample, monitor)?;
                } else if iteration.accepts(node.cost) {
                    // Earlier subtrees may have a goal too, and the first one decides.
                    self.first_with_goal = Some(node.root);
                    self.drop_from(node.root, monitor);
                }
            }
            if self.successors.is_empty() || self.met_free_step {
                return Ok(());
            }
            if iteration.is_over_budget(monitor) {
                self.first_with_goal = None;
                return Ok(());
            }
            self.keep_within_bound(&problem, iteration, monitor)?;
        }
    }

    #[inline(always)]
    fn next_node(
        &mut self,
        roots: &[Root<S, A>],
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<Node<S, A>>, Reason> {
        if let Some(node) = self.stack.pop() {
            discard_both(&node.state, &node.parent, monitor);
            return Ok(Some(node));
        }
        let Some(Root { state, parent, cost }) = roots.get(self.next_root).cloned() else { return Ok(None) };
        self.next_root += 1;
        monitor.tick().map(|()| Some(Node { state, parent, cost, root: self.next_root - 1 }))
    }

    #[inline(always)]
    fn expand<P: Problem<A, State = S>>(
        &mut self,
        problem: &P,
        from: &Node<S, A>,
        sample: &mut Sample,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        monitor.expand()?;
        let key = hash(&from.state);
        if key <= sample.threshold && sample.hashes.len() < Sample::MOST {
            std::hint::cold_path();
            sample.hashes.push(key);
        }
        let (mut generated, mut status) = (0, Ok(()));
        let priced = priced_steps(
            problem,
            &from.state,
            #[inline(always)]
            |_, state, step| {
                generated += 1;
                status = status.and_then(|()| monitor.within_step(generated));
                if status.is_ok() && state != from.parent {
                    // The top deals with sums that overflow, as it does with free steps.
                    let sum = step.plus(from.cost);
                    let cost = sum.unwrap_or(A::INFINITY);
                    if sum.is_none() || is_free(step, cost) {
                        self.met_free_step = true;
                    }
                    status = keep_both(&state, &from.state, monitor).and_then(|()| {
                        monitor.memory.push(
                            &mut self.successors,
                            Node { state, parent: from.state.clone(), cost, root: from.root },
                        )
                    });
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
            self.successors.drain(first..).for_each(|node| discard_both(&node.state, &node.parent, monitor));
        }
        Ok(())
    }
}

/// Whether a cycle of such steps could be followed for ever, or as good as that, on a path of this cost.
#[inline(always)]
fn is_free<A: Cost>(step: A, cost: A) -> bool {
    step == A::ZERO || !A::IS_WHOLE && step.to_real() * 1e4 < cost.to_real()
}

#[inline(always)]
fn keep_both<S: Hash>(state: &S, parent: &S, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
    if needs_drop::<S>() { monitor.keep(state).and(monitor.keep(parent)).map(drop) } else { Ok(()) }
}

#[inline(always)]
fn discard_both<S: Hash>(state: &S, parent: &S, monitor: &mut Monitor<impl Cost>) {
    monitor.discard(state);
    monitor.discard(parent);
}
