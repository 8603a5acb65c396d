//! The guide of the batched [walk](crate::engines::walk) beyond the exact layers of a side.
//!
//! From the goals it puts the states of one layer into a filter. From the starts it keeps only the states that may be
//! at just the distance from the goals that the bound leaves them.

use std::hash::Hash;
use std::marker::PhantomData;

use super::goal_side::GoalSide;
use super::side::{End, Root, Side, steps, with_key};
use crate::engines::walk::{Arrival, Guide, MOST_JUDGED, Node};
use crate::problem::{Cost, Problem, Slack, usable};
use crate::run::{List, Monitor, Reason, heap_bytes};
use crate::store::{Digest, Filter};

/// A prefetch waits for the page tables, so it takes a run of them for those misses to overlap.
const BURST: usize = 16;
const LOOKUPS_PER_DUPLICATE: usize = 16;

#[derive(Clone)]
pub(super) struct Stop<S> {
    state: S,
    history: u32,
    /// The steps that are still to go.
    left: u32,
    root: u32,
}

impl<S: Hash> Node for Stop<S> {
    fn root(&self) -> usize {
        self.root as usize
    }

    #[inline(always)]
    fn states(&self) -> impl Iterator<Item = &impl Hash> {
        std::iter::once(&self.state)
    }
}

/// What a walk is to do. It is the same for all threads.
pub(super) struct Course<'a, P: Problem<C>, C: Cost> {
    pub(super) problem: &'a P,
    /// The side that it goes on from, and the states that it begins in.
    pub(super) side: &'a Side<P::State>,
    pub(super) roots: &'a [Root<P::State>],
    pub(super) steps: usize,
    pub(super) aim: Aim<'a, P::State>,
    /// The size of each thread's [`Recent`].
    pub(super) recent_bytes: usize,
    pub(super) cost: PhantomData<C>,
}

pub(super) enum Aim<'a, S> {
    Fill(&'a Filter),
    Meet(&'a GoalSide<S>),
}

/// Some of the states that a walk has kept lately. This transposition table drops most duplicates, since those mostly
/// come from steps that undo each other or can be swapped.
pub(super) struct Recent<S> {
    slots: List<Option<Stop<S>>>,
    owned_bytes: usize,
    /// How many more it will look up. Each duplicate earns more, so it rests where a move rule leaves it nothing to do.
    lookups: usize,
}

impl<S: Clone + Eq + Hash> Recent<S> {
    pub(super) fn empty() -> Self {
        Self { slots: List::new(), owned_bytes: 0, lookups: 0 }
    }

    pub(super) fn new<C: Cost, P: Problem<C, State = S>>(
        course: &Course<P, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Self, Reason> {
        let owned = course.roots.first().map_or(0, |root| heap_bytes(&root.state));
        let (len, mut slots) = (course.recent_bytes / (size_of::<Stop<S>>() + owned), List::new());
        monitor.reserve(len * owned)?;
        monitor.memory.grow(&mut slots, len)?;
        slots.resize_with(len, || None);
        Ok(Self { slots, owned_bytes: len * owned, lookups: len })
    }

    pub(super) fn free(&mut self, monitor: &mut Monitor<impl Cost>) {
        monitor.release(std::mem::take(&mut self.owned_bytes));
        monitor.memory.free(&mut self.slots);
    }

    /// Notes `stop`, unless all that lies beneath it is also found beneath one that was noted, and no later.
    #[inline]
    fn admit(&mut self, stop @ &Stop { ref state, history, left, root }: &Stop<S>) -> bool {
        let Some(lookups) = self.lookups.checked_sub(1) else { return true };
        let place = Digest::of(state).place(self.slots.len());
        let Some(slot) = self.slots.get_mut(place) else { return true };
        let covers = |known: &Stop<S>| {
            let is_as_good = known.left > left || known.left == left && known.history == history;
            known.state == *state && known.root <= root && is_as_good
        };
        let is_new = !slot.as_ref().is_some_and(covers);
        self.lookups = lookups + if is_new { 0 } else { LOOKUPS_PER_DUPLICATE };
        if is_new {
            *slot = Some(stop.clone());
        }
        is_new
    }
}

pub(super) struct Outward<'a, P: Problem<C>, C: Cost> {
    pub(super) course: &'a Course<'a, P, C>,
    pub(super) recent: Recent<P::State>,
    /// Whether other threads follow the same course.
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
        match self.course.aim {
            Aim::Fill(filter) if left == 0 => Test::Insert(filter),
            Aim::Meet(goals) if left as usize <= goals.side.depth() => Test::Exact(&goals.side),
            Aim::Meet(goals) if let Some(filter) = goals.filter(left as usize) => Test::Filter(filter),
            _ => Test::Recent,
        }
    }

    /// The digests of the keys of `stops`, whose words of `filter` are then on their way to the cache.
    #[inline(always)]
    fn fetch(&self, stops: &[Stop<P::State>], filter: &Filter) -> [Digest; MOST_JUDGED] {
        let mut digests = [Digest::default(); MOST_JUDGED];
        for (stops, digests) in stops.chunks(BURST).zip(digests.chunks_mut(BURST)) {
            for (stop, digest) in stops.iter().zip(&mut *digests) {
                *digest = with_key(self.course.problem, &stop.state, Digest::of);
            }
            digests[..stops.len()].iter().for_each(|&digest| filter.prefetch(digest));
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
    type Node = Stop<P::State>;
    const BATCH: usize = 192;

    fn root(&self, place: usize) -> Self::Node {
        let Root { state, history } = self.course.roots[place].clone();
        Stop { state, history, left: self.course.steps as u32, root: place as u32 }
    }

    #[inline(always)]
    fn arrive(&mut self, stop: &Self::Node) -> Arrival {
        if matches!(self.test(stop.left), Test::Exact(_)) { Arrival::Goal } else { Arrival::Expand }
    }

    #[inline(always)]
    fn expand(&mut self, from: &Self::Node, mut emit: impl FnMut(Option<Self::Node>)) -> Result<(), Reason> {
        let (Course { problem, side, .. }, left, root) = (self.course, from.left - 1, from.root);
        steps(
            *problem,
            side.end,
            &from.state,
            from.history,
            #[inline(always)]
            |state, history| emit(history.map(|history| Stop { state, history, left, root })),
        );
        Ok(())
    }

    #[inline(always)]
    fn judge(&mut self, stops: &[Self::Node], mut keep: impl FnMut(bool)) {
        for alike in stops.chunk_by(|a, b| a.left == b.left) {
            let (left, Course { problem, side, .. }) = (alike[0].left, self.course);
            let is_hopeful = |stop: &Self::Node| {
                side.end == End::Goals || !is_ruled_out(*problem, &stop.state, left as usize)
            };
            match self.test(left) {
                Test::Recent => {
                    for stop in alike {
                        keep(is_hopeful(stop) && self.recent.admit(stop));
                    }
                }
                Test::Filter(filter) => {
                    for (stop, &digest) in alike.iter().zip(&self.fetch(alike, filter)) {
                        keep(filter.may_hold(digest) && is_hopeful(stop));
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
                Test::Exact(side) => alike.iter().for_each(|stop| {
                    let distance = with_key(*problem, &stop.state, |key| side.distance(key));
                    keep(distance.is_some_and(|distance| distance <= left as usize));
                }),
            }
        }
    }
}
