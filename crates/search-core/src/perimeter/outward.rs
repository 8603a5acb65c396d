//! The guide of the batched [walk](crate::engines::walk) beyond the exact layers of a side.
//!
//! From the goals it puts the states of one layer into a filter. From the starts it keeps only the states that may be
//! at just the distance from the goals that the bound leaves them.

use super::filter::{Digest, Filter};
use super::goal_side::GoalSide;
use super::recent::{Outbound, Recent};
use super::side::{Root, Side, steps, with_key};
use crate::engines::walk::{Action, Guide, MOST_JUDGED};
use crate::problem::{Cost, Direction, Problem, Slack, usable};
use crate::run::{Monitor, Reason};

/// Prefetches are issued this many in a row. Each may have to wait for the page tables, and only in a run do those waits overlap.
const BURST: usize = 16;
/// The most for each thread's table of recent states, which is to stay in the processor's cache.
const RECENT_BYTES: usize = 256 << 10;

/// What a walk is to do. It is the same for all threads.
pub(crate) struct WalkJob<'a, P: Problem<C>, C: Cost> {
    pub(super) problem: &'a P,
    pub(super) roots: &'a [Root<P::State>],
    pub(super) steps: usize,
    pub(super) aim: Aim<'a, P::State>,
    /// About how many states it will generate.
    pub(super) work: f64,
}

pub(super) enum Aim<'a, S> {
    /// Put the states that are so many steps from the goals' side into this filter.
    Fill(&'a Filter),
    /// Look for a way from the starts' side to that of the goals.
    Meet(&'a GoalSide<S>),
}

impl<S> Aim<'_, S> {
    /// The direction of the walk, which is backward if it leads away from the goals.
    fn direction(&self) -> Direction {
        if matches!(self, Self::Fill(_)) { Direction::Backward } else { Direction::Forward }
    }
}

pub(crate) struct Outward<'a, P: Problem<C>, C: Cost> {
    pub(crate) job: &'a WalkJob<'a, P, C>,
    pub(crate) recent: Recent<P::State>,
    /// Whether other threads follow the same job.
    pub(crate) is_shared: bool,
}

/// How the states with some number of steps to go are judged.
enum Judging<'a, S> {
    /// Nothing is known at this distance, so only duplicates and hopeless states are dropped.
    Recent,
    /// They go into the filter that is being filled, and the walk ends there.
    Insert(&'a Filter),
    /// They are kept if this filter may hold them.
    Filter(&'a Filter),
    /// They are kept if the exact layers show a goal to be near enough.
    Exact(&'a Side<S>),
}

impl<P: Problem<C>, C: Cost> WalkJob<'_, P, C> {
    /// A table of recent states for a thread that may use so much `memory`.
    pub(crate) fn recent(&self, memory: usize, monitor: &mut Monitor<C>) -> Result<Recent<P::State>, Reason> {
        let bytes = u64::from_real(self.work).min(RECENT_BYTES.min(memory / 4) as u64);
        Recent::new(bytes as usize, self.roots.first().map(|root| &root.state), monitor)
    }
}

impl<'a, P: Problem<C>, C: Cost> Outward<'a, P, C> {
    fn test(&self, left: u32) -> Judging<'a, P::State> {
        match self.job.aim {
            Aim::Fill(filter) if left == 0 => Judging::Insert(filter),
            Aim::Meet(goals) if left as usize <= goals.side.depth() => Judging::Exact(&goals.side),
            Aim::Meet(goals) if let Some(filter) = goals.filter(left as usize) => Judging::Filter(filter),
            _ => Judging::Recent,
        }
    }

    /// The digests of `nodes`. It also starts to fetch their words of `filter`.
    ///
    /// The symmetric hash serves even where representatives are not used, since it only makes a filter hold more.
    #[inline(always)]
    fn fetch(&self, nodes: &[Outbound<P::State>], filter: &Filter) -> [Digest; MOST_JUDGED] {
        let (problem, mut digests) = (self.job.problem, [Digest::default(); MOST_JUDGED]);
        for (nodes, digests) in nodes.chunks(BURST).zip(digests.chunks_mut(BURST)) {
            for (node, digest) in nodes.iter().zip(&mut *digests) {
                *digest = match problem.symmetric_hash(&node.state) {
                    Some(hash) => Digest::of(&hash),
                    None => with_key(problem, &node.state, Digest::of),
                };
            }
            digests[..nodes.len()].iter().for_each(|&digest| filter.prefetch(digest));
        }
        digests
    }
}

/// Whether the estimate shows that no goal is within `steps`. An estimate of costs bounds the
/// steps only if each step costs 1.
fn is_ruled_out<C: Cost, P: Problem<C>>(problem: &P, state: &P::State, steps: usize) -> bool {
    let estimate = usable(problem.estimate(state));
    estimate == C::INFINITY
        || problem.has_unit_costs()
            && Slack::of(problem, steps).surely_exceeds(estimate, C::of_steps(steps as u64))
}

impl<P: Problem<C>, C: Cost> Guide for Outward<'_, P, C> {
    type Node = Outbound<P::State>;
    const BATCH: usize = 192;

    fn root(&self, place: usize) -> Self::Node {
        let Root { state, history } = self.job.roots[place].clone();
        Outbound { state, history, left: self.job.steps as u32, root: place as u32 }
    }

    fn arrive(&mut self, node: &Self::Node) -> Action {
        if matches!(self.test(node.left), Judging::Exact(_)) { Action::Goal } else { Action::Expand }
    }

    #[inline(always)]
    fn expand(&mut self, from: &Self::Node, mut emit: impl FnMut(Option<Self::Node>)) -> Result<(), Reason> {
        let (WalkJob { problem, aim, .. }, left, root) = (self.job, from.left - 1, from.root);
        steps(
            *problem,
            aim.direction(),
            &from.state,
            from.history,
            #[inline(always)]
            |state, history| emit(history.map(|history| Outbound { state, history, left, root })),
        );
        Ok(())
    }

    #[inline(always)]
    fn judge(&mut self, nodes: &[Self::Node], mut keep: impl FnMut(bool)) {
        for alike in nodes.chunk_by(|a, b| a.left == b.left) {
            let (left, WalkJob { problem, aim, .. }) = (alike[0].left, self.job);
            let is_hopeful = |node: &Self::Node| {
                aim.direction() == Direction::Backward || !is_ruled_out(*problem, &node.state, left as usize)
            };
            match self.test(left) {
                Judging::Recent => {
                    for node in alike {
                        keep(is_hopeful(node) && self.recent.admit(node));
                    }
                }
                Judging::Filter(filter) => {
                    for (node, &digest) in alike.iter().zip(&self.fetch(alike, filter)) {
                        keep(filter.may_hold(digest) && is_hopeful(node));
                    }
                }
                Judging::Insert(filter) => {
                    for &digest in &self.fetch(alike, filter)[..alike.len()] {
                        if self.is_shared {
                            filter.insert(digest);
                        } else {
                            filter.insert_alone(digest);
                        }
                        keep(false);
                    }
                }
                Judging::Exact(side) => alike.iter().for_each(|node| {
                    let distance = with_key(*problem, &node.state, |key| side.distance(key));
                    keep(distance.is_some_and(|distance| distance <= left as usize));
                }),
            }
        }
    }
}
