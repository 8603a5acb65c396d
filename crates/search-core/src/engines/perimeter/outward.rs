//! The guide of the batched [walk](crate::engines::walk) beyond the exact layers of a side.
//!
//! From the goals it puts the states of one layer into a filter. From the starts it keeps only the states that may be
//! at just the distance from the goals that the bound leaves them.

use std::hash::Hash;

use super::goal_side::GoalSide;
use super::recent::Recent;
use super::side::{End, Root, Side, steps, with_key};
use crate::engines::walk::{Arrival, Guide, MOST_JUDGED, Node};
use crate::problem::{Cost, Problem, Slack, usable};
use crate::run::Reason;
use crate::store::{Digest, Filter};

/// A prefetch waits for the page tables, so it takes a run of them for those misses to overlap.
const BURST: usize = 16;

#[derive(Clone)]
pub(super) struct WalkNode<S> {
    pub(super) state: S,
    pub(super) history: u32,
    /// The steps that are still to go.
    pub(super) left: u32,
    pub(super) root: u32,
}

impl<S: Hash> Node for WalkNode<S> {
    fn root(&self) -> usize {
        self.root as usize
    }

    #[inline(always)]
    fn states(&self) -> impl Iterator<Item = &impl Hash> {
        std::iter::once(&self.state)
    }
}

/// What a walk is to do. It is the same for all threads.
pub(super) struct Job<'a, P: Problem<C>, C: Cost> {
    pub(super) problem: &'a P,
    pub(super) roots: &'a [Root<P::State>],
    pub(super) steps: usize,
    pub(super) aim: Aim<'a, P::State>,
    /// About how many states it will generate.
    pub(super) work: f64,
}

pub(super) enum Aim<'a, S> {
    Fill(&'a Filter),
    Meet(&'a GoalSide<S>),
}

impl<S> Aim<'_, S> {
    /// The end that the walk leads away from.
    #[inline(always)]
    fn end(&self) -> End {
        if matches!(self, Self::Fill(_)) { End::Goals } else { End::Starts }
    }
}

pub(super) struct Outward<'a, P: Problem<C>, C: Cost> {
    pub(super) job: &'a Job<'a, P, C>,
    pub(super) recent: Recent<P::State>,
    /// Whether other threads follow the same job.
    pub(super) is_shared: bool,
}

/// How the states with some number of steps to go are judged.
enum Test<'a, S> {
    Recent,
    Insert(&'a Filter),
    Filter(&'a Filter),
    Exact(&'a Side<S>),
}

impl<'a, P: Problem<C>, C: Cost> Outward<'a, P, C> {
    #[inline(always)]
    fn test(&self, left: u32) -> Test<'a, P::State> {
        match self.job.aim {
            Aim::Fill(filter) if left == 0 => Test::Insert(filter),
            Aim::Meet(goals) if left as usize <= goals.side.depth() => Test::Exact(&goals.side),
            Aim::Meet(goals) if let Some(filter) = goals.filter(left as usize) => Test::Filter(filter),
            _ => Test::Recent,
        }
    }

    /// What `filter` knows `nodes` by. Its words for them are then on their way to the cache.
    ///
    /// The symmetric hash serves even where representatives are not used, since it only makes a filter hold more.
    #[inline(always)]
    fn fetch(&self, nodes: &[WalkNode<P::State>], filter: &Filter) -> [Digest; MOST_JUDGED] {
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

/// Whether the estimate shows that no goal is within `steps`. It is one of costs, which says little of steps in general.
#[inline(always)]
fn is_ruled_out<C: Cost, P: Problem<C>>(problem: &P, state: &P::State, steps: usize) -> bool {
    let estimate = usable(problem.estimate(state));
    estimate == C::INFINITY
        || problem.has_unit_costs()
            && Slack::of(problem, steps).surely_exceeds(estimate, C::of_steps(steps as u64))
}

impl<P: Problem<C>, C: Cost> Guide for Outward<'_, P, C> {
    type Node = WalkNode<P::State>;
    const BATCH: usize = 192;

    fn root(&self, place: usize) -> Self::Node {
        let Root { state, history } = self.job.roots[place].clone();
        WalkNode { state, history, left: self.job.steps as u32, root: place as u32 }
    }

    #[inline(always)]
    fn arrive(&mut self, node: &Self::Node) -> Arrival {
        if matches!(self.test(node.left), Test::Exact(_)) { Arrival::Goal } else { Arrival::Expand }
    }

    #[inline(always)]
    fn expand(&mut self, from: &Self::Node, mut emit: impl FnMut(Option<Self::Node>)) -> Result<(), Reason> {
        let (Job { problem, aim, .. }, left, root) = (self.job, from.left - 1, from.root);
        steps(
            *problem,
            aim.end(),
            &from.state,
            from.history,
            #[inline(always)]
            |state, history| emit(history.map(|history| WalkNode { state, history, left, root })),
        );
        Ok(())
    }

    #[inline(always)]
    fn judge(&mut self, nodes: &[Self::Node], mut keep: impl FnMut(bool)) {
        for alike in nodes.chunk_by(|a, b| a.left == b.left) {
            let (left, Job { problem, aim, .. }) = (alike[0].left, self.job);
            let is_hopeful = |node: &Self::Node| {
                aim.end() == End::Goals || !is_ruled_out(*problem, &node.state, left as usize)
            };
            match self.test(left) {
                Test::Recent => {
                    for node in alike {
                        keep(is_hopeful(node) && self.recent.admit(node));
                    }
                }
                Test::Filter(filter) => {
                    for (node, &digest) in alike.iter().zip(&self.fetch(alike, filter)) {
                        keep(filter.may_hold(digest) && is_hopeful(node));
                    }
                }
                Test::Insert(filter) => {
                    for &digest in &self.fetch(alike, filter)[..alike.len()] {
                        if self.is_shared {
                            filter.insert(digest);
                        } else {
                            filter.insert_alone(digest);
                        }
                        keep(false);
                    }
                }
                Test::Exact(side) => alike.iter().for_each(|node| {
                    let distance = with_key(*problem, &node.state, |key| side.distance(key));
                    keep(distance.is_some_and(|distance| distance <= left as usize));
                }),
            }
        }
    }
}
