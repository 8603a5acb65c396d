//! How the steps that helpers have listed enter a best-first search, for each [`Intake`].

use std::hash::Hash;

use super::helpers::{Helpers, ListedAt};
use super::lookahead::Note;
use crate::engines::astar::{
    Arrival, BestFirst, Intake, LabelSetting, Offer, Rules, Step, Total, plain_copy, relax,
};
use crate::problem::{Cost, Dominance, Problem};
use crate::run::{Monitor, Reason};
use crate::store::{Entry, key_hash};

/// A step that a helper has listed.
#[derive(Clone, Copy)]
pub(super) struct ListedStep<C> {
    /// Its listing, and the place of its result there.
    pub(super) place: ListedAt,
    pub(super) successor: usize,
    pub(super) arrival: Arrival<C>,
    pub(super) total: Option<Total<C>>,
}

pub(super) trait ListedIntake<S, C>: Intake<S, C> {
    /// Whether the twin takes each successor as it comes, with no pending list.
    fn is_direct(&self, search: &BestFirst<S, C>) -> bool;

    /// Does with `step` what the twin would do, and gives the id of its result if that is new.
    fn relax_listed(
        &mut self,
        search: &mut BestFirst<S, C>,
        helpers: &mut Helpers<S, Note<C>>,
        step: ListedStep<C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason>;
}

impl<S: Clone + Eq + Hash + Send, C: Cost, R: Rules<S, C>> ListedIntake<S, C> for &R {
    fn is_direct(&self, search: &BestFirst<S, C>) -> bool {
        search.visited.is_direct(self.ranks())
    }

    #[inline(always)]
    fn relax_listed(
        &mut self,
        BestFirst { visited, open, .. }: &mut BestFirst<S, C>,
        helpers: &mut Helpers<S, Note<C>>,
        ListedStep { place, successor, arrival, total }: ListedStep<C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason> {
        let mut copy = helpers.successor(place, successor).state.as_ref().and_then(plain_copy);
        let entry = helpers.insert(place, successor, visited, arrival.unreached(), self.ranks(), monitor)?;
        // If only the key of a known state is left, and this step reopens it, the set needs the state back.
        if let Entry::Known(next) = entry
            && open.is_improved(visited.notes(), next, arrival)
            && visited.states.get(next).is_none()
        {
            copy = helpers.successor(place, successor).state.take();
        }
        let new = if let Entry::New(id) = entry { Some(id) } else { None };
        // The helper's total holds only for a new state. A known one may be symmetric to it, with another estimate.
        relax(visited, open, Step { entry, arrival, copy, total: new.and(total) }, *self, monitor)?;
        Ok(new)
    }
}

/// Here the helpers can look nothing up, so they list and estimate every successor.
impl<S, C, P, D> ListedIntake<S, C> for LabelSetting<'_, C, P, D>
where
    S: Clone + Eq + Hash + Send,
    C: Cost,
    P: Problem<C, State = S>,
    D: Dominance<S>,
{
    fn is_direct(&self, _: &BestFirst<S, C>) -> bool {
        false
    }

    fn relax_listed(
        &mut self,
        search: &mut BestFirst<S, C>,
        helpers: &mut Helpers<S, Note<C>>,
        ListedStep { place, successor, arrival, total }: ListedStep<C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason> {
        let (id, state) = (search.visited.len(), helpers.successor(place, successor).state.take());
        let state = state.expect("a successor is offered once");
        let offer = Offer { key_hash: key_hash(&self.dominance, &state), state, arrival, total };
        self.offer(&mut search.visited, &mut search.open, offer, monitor)?;
        Ok((search.visited.len() > id).then_some(id).inspect(|&id| helpers.note_maker(id, place.helper)))
    }
}
