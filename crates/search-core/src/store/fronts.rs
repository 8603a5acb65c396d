//! The index of a search under a [`Dominance`]: for each key, the states that no other has dominated, which is its Pareto front.
//!
//! It takes the place of a visited set's own index. Equal states have equal keys, so it finds duplicates too.
//!
//! A paused search must name the type of all that it keeps, and cannot name that of the key. So a front is filed under the hash of
//! its key, and the key itself is worked out again from the front's first state.

use super::{Entry, ROOT, UNRANKED, Visited, hash};
use crate::memory::List;
use crate::problem::{Cost, Dominance, Slack};
use crate::run::{Interrupt, Monitor, Reason};

pub(crate) struct Fronts<C> {
    /// The place of the first member of each front, by the hash of its key. No front is empty.
    firsts: Visited<u64, u32>,
    /// Each front is a linked list of these, with the newest first.
    members: List<Member<C>>,
    /// The first of the members that have left their fronts. They are linked in the same way, and are used again.
    unused: u32,
}

#[derive(Clone, Copy)]
struct Member<C> {
    cost: C,
    id: u32,
    /// The place of the next member, or `ROOT` at the end.
    next: u32,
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
    /// The cost of the path there.
    pub(crate) cost: C,
    pub(crate) dominance: &'a D,
    /// The states that the members stand for, by id.
    pub(crate) states: &'a [S],
    pub(crate) slack: Slack,
    pub(crate) reopening: Reopening,
}

impl<S: Eq, C: Cost, D: Dominance<S>> Newcomer<'_, S, C, D> {
    #[inline(always)]
    fn is_dominated_by(&self, member: Member<C>) -> bool {
        let (kept, is_cheaper) = (&self.states[member.id as usize], self.slack.is_less(self.cost, member.cost));
        let is_worth_repeating = match self.reopening {
            Reopening::Never => false,
            Reopening::IfClearlyCheaper => self.slack.of_choices::<C>().exceeds(member.cost, self.cost),
            Reopening::IfCheaper => is_cheaper,
        };
        // The user's test may be strict, and so deny that a state is as good as itself.
        !is_cheaper && self.dominance.is_as_good(kept, self.state) || !is_worth_repeating && kept == self.state
    }

    #[inline(always)]
    fn dominates(&self, member: Member<C>) -> bool {
        let kept = &self.states[member.id as usize];
        !self.slack.is_less(member.cost, self.cost)
            && (self.dominance.is_as_good(self.state, kept) || kept == self.state)
    }

    #[inline(always)]
    fn has_key(&self, member: Member<C>, key: &D::Key) -> bool {
        self.dominance.key(&self.states[member.id as usize]) == *key
    }
}

impl<C> Default for Fronts<C> {
    fn default() -> Self {
        Self { firsts: Visited::new(), members: List::new(), unused: ROOT }
    }
}

impl<C: Cost> Fronts<C> {
    /// Adds `newcomer` to its front under this `id`, unless a member dominates it, and says whether it did. The members that it
    /// dominates leave the front, and `beaten` is told their ids.
    #[inline(always)]
    pub(crate) fn admit<S: Eq, D: Dominance<S>>(
        &mut self,
        newcomer: &Newcomer<S, C, D>,
        id: usize,
        mut beaten: impl FnMut(usize),
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<bool, Reason> {
        let (Self { firsts, members, unused }, key) = (self, newcomer.dominance.key(newcomer.state));
        let mut filed_as = hash(&key);
        let front = loop {
            match firsts.insert_by_hash(hash(&filed_as), filed_as, None, ROOT, &UNRANKED, monitor)? {
                Entry::New(front) => break front,
                Entry::Known(front) if newcomer.has_key(members[firsts.notes()[front] as usize], &key) => break front,
                // Another key has the same hash, so this one takes the next number.
                Entry::Known(_) => filed_as = filed_as.wrapping_add(1),
            }
        };
        let first = &mut firsts.notes_mut()[front];
        let (mut previous, mut place) = (ROOT, *first);
        while let Some(&member) = members.get(place as usize) {
            if newcomer.is_dominated_by(member) {
                return Ok(false);
            }
            if newcomer.dominates(member) {
                beaten(member.id as usize);
                *members.get_mut(previous as usize).map_or(&mut *first, |previous| &mut previous.next) = member.next;
                members[place as usize].next = std::mem::replace(unused, place);
            } else {
                previous = place;
            }
            place = member.next;
        }
        let joined = Member { cost: newcomer.cost, id: id as u32, next: *first };
        if let Some(vacant) = members.get_mut(*unused as usize) {
            (*first, *unused) = (*unused, std::mem::replace(vacant, joined).next);
        } else {
            monitor.memory.push(members, joined)?;
            *first = members.len() as u32 - 1;
        }
        Ok(true)
    }

    /// Whether a member dominates `newcomer`. It changes nothing.
    pub(crate) fn dominate<S: Eq, D: Dominance<S>>(&self, newcomer: &Newcomer<S, C, D>) -> bool {
        let (key, member) = (newcomer.dominance.key(newcomer.state), |place: u32| self.members.get(place as usize).copied());
        let numbers = std::iter::successors(Some(hash(&key)), |number| Some(number.wrapping_add(1)));
        let mut firsts = numbers.map_while(|number| member(self.firsts.notes()[self.firsts.find(&number)?]));
        let first = firsts.find(|&first| newcomer.has_key(first, &key));
        std::iter::successors(first, |last| member(last.next)).any(|member| newcomer.is_dominated_by(member))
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
