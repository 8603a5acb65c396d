//! The best-first loop with [helpers](crate::engines::helpers), who list the successors of the states that are next in the
//! frontier.
//!
//! That order can change, so an expansion waits by the id of its state, and is used only if the state still has the cost
//! that it was listed with. A successor whose total is within the bound comes next, so the helpers expand those too.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Arrival, BestFirst, Expander, Node, Order, Paths, Rules, Status, Total};
use crate::engines::helpers::{GivenUp, Helpers, Lister, Place};
use crate::problem::{Arithmetic, Cost, Problem, priced_steps};
use crate::run::{Monitor, Reason};
use crate::store::{Entry, Intake, Ranks, Visited};

/// What a helper knows of a state.
#[derive(Clone, Copy)]
pub(crate) struct Note<C> {
    /// That of the path there, or `None` if it overflows.
    cost: Option<C>,
    /// It is worked out for a state that looks new.
    total: Option<Total<C>>,
    /// Whether the search will expand it before its bound rises, unless another path gets there first.
    is_next: bool,
    /// The place of its own expansion in the same listing.
    expansion: Option<u32>,
}

impl<C> Note<C> {
    fn at(cost: Option<C>) -> Self {
        Self { cost, total: None, is_next: false, expansion: None }
    }
}

pub(crate) struct Helped<S, C> {
    helpers: Helpers<S, Note<C>>,
    /// The expansions of the last two rounds that have not been used, by id.
    listed: FxHashMap<u32, Place>,
    /// How many of those are from the latest round.
    fresh: usize,
    /// While some are, the count of expansions before which no round begins. So the helpers never run far ahead.
    next_round: u64,
}

impl<S: Clone + Eq + Hash + Send, C: Cost> Helped<S, C> {
    pub(crate) fn new() -> Self {
        Self { helpers: Helpers::new(), listed: FxHashMap::default(), fresh: 0, next_round: 0 }
    }

    /// Does for a listed expansion what [`BestFirst::expand`] does, unless it is out of date.
    fn take<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        BestFirst { paths, pending, .. }: &mut BestFirst<S, C>,
        id: usize,
        rules: &Rules<P, O, R>,
        monitor: &mut Monitor<C>,
    ) -> Option<Result<(), Reason>> {
        let place = self.listed.remove(&(id as u32))?;
        self.fresh -= usize::from(self.helpers.is_latest(place));
        let expansion = self.helpers.listing(place)?.expansions.get(place.expansion as usize)?.clone();
        (expansion.note.cost == paths.visited.notes()[id].known_cost()).then(|| {
            monitor.expand()?;
            monitor.generated(expansion.generated);
            if paths.visited.intake() != Intake::ByRank {
                pending.charge(expansion.load, monitor)?;
            }
            for successor in expansion.successors {
                self.relax(paths, id, (place, successor), rules, monitor)?;
            }
            if let Some(state) = paths.visited.shed(id, monitor) {
                self.helpers.give_back(id, state);
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn relax<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        paths: &mut Paths<S, C>,
        parent: usize,
        (place, successor): (Place, usize),
        rules: &Rules<P, O, R>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let Some(note) = self.helpers.listing(place).map(|listing| listing.successors[successor].note) else { return Ok(()) };
        let arrival = Arrival { cost: note.cost, parent: parent as u32 };
        let entry = self.helpers.insert((place, successor), &mut paths.visited, arrival.unreached(), rules.ranks, monitor)?;
        match entry {
            Entry::New(id) => {
                if let Some(expansion) = note.expansion {
                    self.note_listed(id as u32, Place { expansion, ..place });
                }
                paths.relax(entry, arrival, note.total, rules, monitor)
            }
            // The stored state may be a symmetric one, with other successors and another estimate.
            Entry::Known(id) => {
                if paths.visited.has_keys() && paths.is_improved(id, arrival) {
                    let state = self.helpers.listing(place).and_then(|listing| listing.successors[successor].state.take());
                    state.map_or(Ok(()), |state| paths.visited.restore(id, state, monitor))?;
                }
                paths.relax(entry, arrival, None, rules, monitor)
            }
        }
    }

    fn note_listed(&mut self, id: u32, place: Place) {
        let earlier = self.listed.insert(id, place);
        self.fresh += usize::from(self.helpers.is_latest(place));
        self.fresh -= usize::from(earlier.is_some_and(|earlier| self.helpers.is_latest(earlier)));
    }

    #[inline(never)]
    fn run_round<P: Problem<C, State = S> + Sync, O: Order<P, C> + Copy + Sync>(
        &mut self,
        paths: &Paths<S, C>,
        problem: &P,
        order: O,
        monitor: &mut Monitor<C>,
    ) where
        S: Sync,
    {
        let Self { helpers, listed, .. } = self;
        let most = 2 * helpers.roots + self.fresh + 32 * rayon::current_num_threads();
        let roots: Vec<u32> = paths.frontier.upcoming().take(most).collect();
        self.next_round = monitor.expanded() + roots.len() as u64;
        if !helpers.is_worthwhile(roots.len()) {
            return;
        }
        listed.retain(|_, &mut place| helpers.is_latest(place));
        let most_steps = monitor.limits().depth;
        helpers.run(roots.len(), |root| roots[root] as usize, monitor, |lister| {
            let rules = &Rules { problem, order, ranks: &problem.ranking() };
            let mut stack = Vec::new();
            while let Some(id) = lister.next_root().map(|root| roots[root]) {
                let steps = paths.depths.as_ref().map(|depths| depths[id as usize] as usize);
                let is_too_deep = steps.zip(most_steps).is_some_and(|(steps, most)| steps > most);
                if paths.visited.notes()[id as usize].status != Status::Open || is_too_deep || listed.contains_key(&id) {
                    continue;
                }
                list(lister, Origin::Stored(id), &mut stack, paths, rules)?;
                while let Some(origin) = stack.pop().filter(|_| most_steps.is_none() && lister.has_time()) {
                    list(lister, origin, &mut stack, paths, rules)?;
                }
                stack.clear();
            }
            Ok(())
        });
        (self.fresh, self.next_round) = (0, monitor.expanded());
        for mut place in self.helpers.latest() {
            while let Some(expansion) = self.helpers.listing(place).and_then(|listing| listing.expansions.get(place.expansion as usize)) {
                if let Some(id) = expansion.id {
                    self.note_listed(id, place);
                }
                place.expansion += 1;
            }
            self.next_round += u64::from(place.expansion);
        }
    }
}

/// Where a helper finds a state.
#[derive(Clone, Copy)]
enum Origin {
    Stored(u32),
    /// Among its own successors. The parent is that of a stored state, or else the place of another successor.
    Listed { place: usize, parent: Result<u32, usize> },
}

/// Lists the successors of one state, and puts those that come next on the `stack`. It gives up at a goal.
#[inline(always)]
fn list<C: Cost, P: Problem<C>, O: Order<P, C>, R: Ranks<P::State>>(
    lister: &mut Lister<P::State, Note<C>, C>,
    origin: Origin,
    stack: &mut Vec<Origin>,
    paths: &Paths<P::State, C>,
    rules: &Rules<P, O, R>,
) -> Result<(), GivenUp> {
    let (visited, nodes) = (&paths.visited, paths.visited.notes());
    let (expansion, first) = (lister.listing.expansions.len() as u32, lister.listing.successors.len());
    let (id, cost, own) = match origin {
        Origin::Stored(id) => (Some(id), nodes[id as usize].known_cost(), Ok(id)),
        Origin::Listed { place, .. } => (None, lister.listing.successors[place].note.cost, Err(place)),
    };
    let (mut offers, successors) = lister.begin(id, Note::at(cost))?;
    let (from, parent) = match origin {
        Origin::Stored(id) => (visited.held(id as usize), paths.parent_to_skip::<P, O>(id as usize)),
        Origin::Listed { place, parent } => {
            let parent = parent.map_or_else(|place| successors[place].state.as_ref(), |id| visited.held(id as usize));
            (successors[place].state.as_ref(), parent.filter(|_| !visited.has_keys()))
        }
    };
    let (from, cost) = from.filter(|from| !rules.problem.is_goal(from)).zip(cost).ok_or(GivenUp)?;
    priced_steps(
        rules.problem,
        from,
        #[inline(always)]
        |_, state, step| offers.offer(state, Note::at(step.plus(cost)), parent, visited),
    )
    .map_err(Reason::from)?;
    lister.sift(visited, |hash, state, note, twin| {
        Ok(match visited.look_up(hash, state, rules.ranks) {
            // Known costs only fall, unless a loose order lets later parts outweigh the rounding of the first.
            Some(id) => Some(note).filter(|_| C::HAS_LOOSE_ORDER || nodes[id].is_improved_by(note.cost, paths.slack)),
            None if twin().is_some_and(|twin| twin.cost <= note.cost) => Some(note),
            None => {
                let total = rules.order.total(rules.problem, state, note.cost);
                let is_next = matches!(total, Total::At { total, .. } if !paths.slack.exceeds(total, paths.bound));
                Some(Note { total: Some(total), is_next, ..note })
            }
        })
    })?;
    let successors = &mut lister.listing.successors;
    if let Err(place) = own {
        successors[place].note.expansion = Some(expansion);
    }
    let next = (first..successors.len()).filter(|&place| successors[place].note.is_next);
    stack.extend(next.map(|place| Origin::Listed { place, parent: own }));
    Ok(())
}

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync, O: Order<P, C> + Copy + Sync> Expander<P, O, C> for Helped<P::State, C> {
    #[inline(always)]
    fn visit(
        &mut self,
        search: &mut BestFirst<P::State, C>,
        id: usize,
        rules: &Rules<P, O, impl Ranks<P::State>>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason> {
        if !self.listed.is_empty()
            && let Some(taken) = self.take(search, id, rules, monitor)
        {
            taken?;
        } else if let Some(goal) = search.visit(id, rules, monitor)? {
            return Ok(Some(goal));
        }
        if self.helpers.panicked_at() == Some(id) {
            self.helpers.resume_panic();
        }
        if (self.fresh == 0 || monitor.expanded() >= self.next_round) && self.helpers.expansions_alone(monitor) == 0 {
            self.run_round(&search.paths, rules.problem, rules.order, monitor);
        }
        Ok(None)
    }

    fn drop_states(&mut self, visited: Visited<P::State, Node<C>>, monitor: &mut Monitor<C>) {
        self.helpers.drop_states(visited, monitor);
    }
}
