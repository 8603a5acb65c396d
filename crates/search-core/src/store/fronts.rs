//! The index of a search under a [`Dominance`]: for each key, the states that no other has dominated, which is its Pareto front.
//!
//! It takes the place of a visited set's own index. Equal states have equal keys, so it finds duplicates too.
//!
//! A paused search must name the type of all that it keeps, and cannot name that of the key. So a front is filed under the hash of
//! its key, and the key itself is worked out again from the front's first state.
//!
//! A front is kept in order of falling cost. Costs mostly rise during a search, so a newcomer belongs near the beginning. With one
//! resource, each member is as good as all the cheaper ones, so the first cheaper member settles whether the newcomer is dominated.
//! On a route with a battery that is five times as quick as comparing with all.

use std::iter::successors;

use super::{Entry, ROOT, UNRANKED, Visited, hash};
use crate::memory::List;
use crate::problem::{Cost, Dominance, Slack};
use crate::run::{Interrupt, Monitor, Reason};

pub(crate) struct Fronts<C> {
    /// The id of the first member of each front, by 32 bits of the hash of its key. No front is empty.
    firsts: Visited<u32, u32>,
    /// Each front is a linked list of these, which are indexed by the ids of their states.
    members: List<Member<C>>,
}

/// There is one for each state, so it has no padding.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Member<C> {
    cost: C,
    /// The id of the next member, or `ROOT` at the end.
    next: u32,
    /// Whether it is as good as each later member. If such a member is not as good as a newcomer, then none of those is.
    covers_rest: bool,
}

/// When a search takes a state again that it has kept already.
#[derive(Clone, Copy)]
pub(crate) enum Reopening {
    Never,
    /// If the new path is cheaper by more than rounding explains.
    IfClearlyCheaper,
    IfCheaper,
}

/// A state that asks to join its front, with all that it takes to judge it.
pub(crate) struct Newcomer<'a, S, C, D> {
    pub(crate) state: &'a S,
    /// What [`key_hash`] gives for it.
    pub(crate) key_hash: u64,
    /// The cost of the path there.
    pub(crate) cost: C,
    pub(crate) dominance: &'a D,
    /// The states that the members stand for, by id.
    pub(crate) states: &'a [S],
    pub(crate) slack: Slack,
    pub(crate) reopening: Reopening,
}

/// The hash of the key of `state`.
#[inline(always)]
pub(crate) fn key_hash<S>(dominance: &impl Dominance<S>, state: &S) -> u64 {
    hash(&dominance.key(state))
}

impl<S: Eq, C: Cost, D: Dominance<S>> Newcomer<'_, S, C, D> {
    #[inline(always)]
    fn competes_with(&self, id: u32) -> bool {
        self.dominance.key(&self.states[id as usize]) == self.dominance.key(self.state)
    }

    /// Whether `a` is as good as `b`. The user's test may be strict, and so deny that of equal states.
    #[inline(always)]
    fn is_as_good(&self, a: &S, b: &S) -> bool {
        self.dominance.is_as_good(a, b) || a == b
    }

    /// Whether the search takes this state again, now that its path is cheaper than the `known` one.
    fn reopens(&self, known: C) -> bool {
        match self.reopening {
            Reopening::Never => false,
            Reopening::IfClearlyCheaper => self.slack.of_choices::<C>().exceeds(known, self.cost),
            Reopening::IfCheaper => true,
        }
    }
}

impl<C> Default for Fronts<C> {
    fn default() -> Self {
        Self { firsts: Visited::new(), members: List::new() }
    }
}

impl<C: Cost> Fronts<C> {
    /// Adds `newcomer` to its front, unless a member dominates it, and says whether it did. Its `id` must be above that of each
    /// member. Those that it dominates leave the front, and `beaten` is told their ids. That may happen even if it is then
    /// dominated itself, by a member that stays.
    #[inline(always)]
    pub(crate) fn admit<S: Eq, D: Dominance<S>>(
        &mut self,
        newcomer @ &Newcomer { state, cost, dominance, states, slack, .. }: &Newcomer<S, C, D>,
        id: usize,
        mut beaten: impl FnMut(usize),
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<bool, Reason> {
        let front = self.front_of(newcomer, monitor)?;
        let (first, members) = (&mut self.firsts.notes_mut()[front], &mut self.members);
        // The members that cost as much or more come first. The newcomer's place is behind those of them that stay.
        let (mut previous, mut rival) = (ROOT, *first);
        while let Some(&member) =
            members.get(rival as usize).filter(|member| !slack.is_less(member.cost, cost))
        {
            let kept = &states[rival as usize];
            let is_dominated = if slack.is_less(cost, member.cost) {
                !newcomer.reopens(member.cost) && kept == state
            } else {
                newcomer.is_as_good(kept, state)
            };
            if is_dominated {
                return Ok(false);
            }
            if newcomer.is_as_good(state, kept) {
                beaten(rival as usize);
                link(members, first, previous, member.next);
            } else {
                members[rival as usize].covers_rest &= dominance.is_as_good(kept, state);
                previous = rival;
            }
            rival = member.next;
        }
        let mut joined = Member { cost, next: rival, covers_rest: true };
        while let Some(&member) = members.get(rival as usize) {
            let kept = &states[rival as usize];
            if newcomer.is_as_good(kept, state) {
                return Ok(false);
            }
            joined.covers_rest = joined.covers_rest && dominance.is_as_good(state, kept);
            rival = if member.covers_rest { ROOT } else { member.next };
        }
        // Any ids that are skipped get a copy, which nothing links to.
        while members.len() <= id {
            monitor.memory.push(members, joined)?;
        }
        link(members, first, previous, id as u32);
        Ok(true)
    }

    /// The number of the front of `newcomer`, which is made if there is none.
    #[inline(always)]
    fn front_of<S: Eq, D: Dominance<S>>(
        &mut self,
        newcomer: &Newcomer<S, C, D>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<usize, Reason> {
        let mut filed_as = newcomer.key_hash as u32;
        loop {
            match self.firsts.insert_by_hash(hash(&filed_as), filed_as, None, ROOT, &UNRANKED, monitor)? {
                Entry::New(front) => return Ok(front),
                Entry::Known(front) if newcomer.competes_with(self.firsts.notes()[front]) => {
                    return Ok(front);
                }
                // Another key has the same bits, so this one takes the next number.
                Entry::Known(_) => filed_as = filed_as.wrapping_add(1),
            }
        }
    }

    /// Whether a member dominates `newcomer`. It changes nothing.
    pub(crate) fn has_dominator<S: Eq, D: Dominance<S>>(&self, newcomer: &Newcomer<S, C, D>) -> bool {
        let numbers = successors(Some(newcomer.key_hash as u32), |number| Some(number.wrapping_add(1)));
        let mut firsts = numbers.map_while(|number| Some(self.firsts.notes()[self.firsts.find(&number)?]));
        let mut rival = firsts.find(|&first| newcomer.competes_with(first)).unwrap_or(ROOT);
        while let Some(&member) = self.members.get(rival as usize) {
            let is_cheap = !newcomer.slack.is_less(newcomer.cost, member.cost);
            if is_cheap && newcomer.is_as_good(&newcomer.states[rival as usize], newcomer.state) {
                return true;
            }
            rival = if is_cheap && member.covers_rest { ROOT } else { member.next };
        }
        false
    }

    /// Starts to fetch the place of the front that has this `key_hash`, so that a later lookup need not wait for it.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key_hash: u64) {
        self.firsts.prefetch(hash(&(key_hash as u32)));
    }

    /// Does for its table what [`Visited::grow_in_slices`] does.
    pub(crate) fn grow_in_slices(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<(), Interrupt> {
        self.firsts.grow_in_slices(&UNRANKED, monitor)
    }

    pub(crate) fn free(mut self, monitor: &mut Monitor<impl Cost>) {
        self.firsts.free(monitor);
        monitor.memory.free(&mut self.members);
    }
}

/// Puts the member `id` right after `previous`, or makes it the `first` of its front if that is `ROOT`.
#[inline(always)]
fn link<C>(members: &mut [Member<C>], first: &mut u32, previous: u32, id: u32) {
    match members.get_mut(previous as usize) {
        Some(previous) => previous.next = id,
        None => *first = id,
    }
}
