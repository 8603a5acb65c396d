//! What a helper of a best-first search does. It lists the successors of states that are next in the frontier, and goes
//! on depth first to those successors that will come before the others do.

use std::hash::Hash;

use super::listing::{GivenUp, Lister};
use crate::engines::astar::{BestPath, OpenList, Rules, Total};
use crate::problem::{Arithmetic, Cost, Problem};
use crate::store::Visited;

/// What a helper knows of a state.
#[derive(Clone, Copy)]
pub(super) struct Note<C> {
    /// The cost of the path there, or `None` if it overflows.
    pub(super) cost: Option<C>,
    /// Its total. That is worked out only for a state that looks new.
    pub(super) total: Option<Total<C>>,
    /// The place of its own expansion in the same listing.
    pub(super) expansion: Option<u32>,
}

impl<C> Note<C> {
    fn at(cost: Option<C>) -> Self {
        Self { cost, total: None, expansion: None }
    }
}

/// Where a helper finds a state.
#[derive(Clone, Copy)]
enum At {
    /// In the visited set, by its id.
    Stored(usize),
    /// Among its own successors, by its place.
    Listed(usize),
}

/// A state to expand.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    state: At,
    parent: At,
}

pub(super) struct Lookahead<'a, S, C, T> {
    pub(super) visited: &'a Visited<S, BestPath<C>>,
    pub(super) open: &'a OpenList<C>,
    pub(super) rules: T,
    /// The total that the search will have reached when it has used this round.
    pub(super) horizon: C,
    /// The depth limit. The depth of a successor is not known here, so under one only the roots are expanded.
    pub(super) most_steps: Option<usize>,
    pub(super) stack: Vec<Ahead>,
}

impl<S: Eq + Hash, C: Cost, T: Rules<S, C>> Lookahead<'_, S, C, T> {
    /// Expands the state of `id` if it is open, and what follows it for as long as the round lasts.
    pub(super) fn list_from(&mut self, id: usize, lister: &mut Lister<S, Note<C>, C>) -> Result<(), GivenUp> {
        let (path, steps) =
            (self.visited.notes()[id], self.open.depths.as_ref().map(|depths| depths[id] as usize));
        let is_too_deep = steps.zip(self.most_steps).is_some_and(|(steps, most)| steps > most);
        let root = Ahead { state: At::Stored(id), parent: At::Stored(path.parent as usize) };
        let mut next = (path.is_open() && !is_too_deep).then_some(root);
        self.stack.clear();
        while let Some(ahead) = next {
            self.list(ahead, lister)?;
            next = self.stack.pop().filter(|_| self.most_steps.is_none() && lister.has_time());
        }
        Ok(())
    }

    /// Lists the successors of one state, and puts those that come soon on the stack. It gives up at a goal.
    fn list(&mut self, ahead: Ahead, lister: &mut Lister<S, Note<C>, C>) -> Result<(), GivenUp> {
        let Self { visited, open: OpenList { order, slack, bound, .. }, rules, horizon, stack, .. } = self;
        let (expansion, first) = (lister.listing.expansions.len() as u32, lister.listing.successors.len());
        let (id, cost) = match ahead.state {
            At::Stored(id) => (Some(id as u32), visited.notes()[id].known_cost()),
            At::Listed(place) => (None, lister.listing.successors[place].note.cost),
        };
        lister.expand(id, Note::at(cost), |place, pending, successors, monitor| {
            let state = |at| match at {
                At::Stored(id) => visited.states.get(id),
                At::Listed(place) => successors[place].state.as_ref(),
            };
            let from = state(ahead.state).filter(|from| !rules.problem().is_goal(from));
            let (from, cost) = from.zip(cost).ok_or(GivenUp)?;
            let parent = if visited.states.has_keys() { None } else { state(ahead.parent) };
            Ok(monitor.each_priced_successor(rules.problem(), from, |step, next, monitor| {
                let note = (place, Note::at(step.plus(cost)));
                if parent == Some(&next) { Ok(()) } else { pending.offer(next, note, visited, monitor) }
            })?)
        })?;
        lister.keep_useful(visited, |hash, next, note, earlier| {
            Ok(match visited.look_up(hash, next, rules.ranks()) {
                // A known cost only falls, so a path that is no better now never will be. Under a loose order it may rise a little.
                Some(id) => (C::HAS_LOOSE_ORDER || visited.notes()[id].is_improved_by(note.cost, *slack))
                    .then_some(note),
                // This thread has listed the state at no greater cost. It is kept, since the search may come to this step first.
                None if earlier().is_some_and(|earlier| earlier.cost <= note.cost) => Some(note),
                None => Some(Note { total: Some(rules.total(*order, next, note.cost)), ..note }),
            })
        })?;
        let successors = &mut lister.listing.successors;
        if let At::Listed(place) = ahead.state {
            successors[place].note.expansion = Some(expansion);
        }
        let is_soon = |total: C| total < *horizon || !slack.exceeds(total, *bound);
        for (place, successor) in successors.iter().enumerate().skip(first) {
            if successor.note.total.and_then(Total::place).is_some_and(is_soon) {
                stack.push(Ahead { state: At::Listed(place), parent: ahead.state });
            }
        }
        Ok(())
    }
}
