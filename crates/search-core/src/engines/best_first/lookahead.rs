//! What a helper of a best-first search does. It lists the successors of states that are next in the frontier, and goes
//! on depth first to those successors that will come before the others do.

use super::{Order, Paths, Rules, Status, Total};
use crate::engines::helpers::{GivenUp, Lister};
use crate::problem::{Arithmetic, Cost, Problem, priced_steps};
use crate::run::Reason;
use crate::store::Ranks;

/// What a helper knows of a state.
#[derive(Clone, Copy)]
pub(super) struct Note<C> {
    /// That of the path there, or `None` if it overflows.
    pub(super) cost: Option<C>,
    /// It is worked out for a state that looks new.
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
pub(super) struct Task {
    state: At,
    parent: At,
}

pub(super) struct Lookahead<'a, P: Problem<C>, C: Cost, O, R> {
    pub(super) paths: &'a Paths<P::State, C>,
    pub(super) rules: Rules<'a, P, O, R>,
    /// The total that the search will have reached when it has used this round.
    pub(super) horizon: C,
    pub(super) most_steps: Option<usize>,
    pub(super) stack: Vec<Task>,
}

impl<P: Problem<C>, C: Cost, O: Order<P, C>, R: Ranks<P::State>> Lookahead<'_, P, C, O, R> {
    /// Expands the state of `id` if it is open, and what follows it for as long as the round lasts.
    #[inline(always)]
    pub(super) fn list_from(
        &mut self,
        id: u32,
        lister: &mut Lister<P::State, Note<C>, C>,
    ) -> Result<(), GivenUp> {
        let (id, paths) = (id as usize, self.paths);
        let (node, steps) =
            (paths.visited.notes()[id], paths.depths.as_ref().map(|depths| depths[id] as usize));
        let is_too_deep = steps.zip(self.most_steps).is_some_and(|(steps, most)| steps > most);
        let root = Task { state: At::Stored(id), parent: At::Stored(node.parent as usize) };
        let mut next = (node.status == Status::Open && !is_too_deep).then_some(root);
        self.stack.clear();
        while let Some(task) = next {
            self.list(task, lister)?;
            next = self.stack.pop().filter(|_| self.most_steps.is_none() && lister.has_time());
        }
        Ok(())
    }

    /// Lists the successors of one state, and puts those that come soon on the stack. It gives up at a goal.
    #[inline(always)]
    fn list(&mut self, task: Task, lister: &mut Lister<P::State, Note<C>, C>) -> Result<(), GivenUp> {
        let Self {
            paths: Paths { visited, slack, bound, .. },
            rules: Rules { problem, order, ranks },
            horizon,
            stack,
            ..
        } = self;
        let (expansion, first) = (lister.listing.expansions.len() as u32, lister.listing.successors.len());
        let (id, cost) = match task.state {
            At::Stored(id) => (Some(id as u32), visited.notes()[id].known_cost()),
            At::Listed(place) => (None, lister.listing.successors[place].note.cost),
        };
        let (mut offers, successors) = lister.begin(id, Note::at(cost))?;
        let state = |at| match at {
            At::Stored(id) => visited.held(id),
            At::Listed(place) => successors[place].state.as_ref(),
        };
        let (from, cost) =
            state(task.state).filter(|from| !problem.is_goal(from)).zip(cost).ok_or(GivenUp)?;
        let parent = if visited.has_keys() { None } else { state(task.parent) };
        priced_steps(
            *problem,
            from,
            #[inline(always)]
            |_, next, step| offers.offer(next, Note::at(step.plus(cost)), parent, visited),
        )
        .map_err(Reason::from)?;

        lister.keep_useful(visited, |hash, next, note, earlier| {
            Ok(match visited.look_up(hash, next, *ranks) {
                // Known costs only fall, unless a loose order lets later parts outweigh the rounding of the first.
                Some(id) => (C::HAS_LOOSE_ORDER || visited.notes()[id].is_improved_by(note.cost, *slack))
                    .then_some(note),
                // The search may come to this one first, so it is kept.
                None if earlier().is_some_and(|earlier| earlier.cost <= note.cost) => Some(note),
                None => Some(Note { total: Some(order.total(problem, next, note.cost)), ..note }),
            })
        })?;
        let successors = &mut lister.listing.successors;
        if let At::Listed(place) = task.state {
            successors[place].note.expansion = Some(expansion);
        }
        let is_soon = |total: C| total < *horizon || !slack.exceeds(total, *bound);
        let comes_soon = |&place: &usize| match successors[place].note.total {
            Some(Total::At { total, .. }) => is_soon(total),
            _ => false,
        };
        stack.extend(
            (first..successors.len())
                .filter(comes_soon)
                .map(|place| Task { state: At::Listed(place), parent: task.state }),
        );
        Ok(())
    }
}
