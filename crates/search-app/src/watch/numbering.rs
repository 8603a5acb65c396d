//! The states that the engines touch, numbered, with their looks.

use std::cell::RefCell;
use std::fmt::Display;
use std::hash::{Hash, Hasher};

use indexmap::IndexSet;
use search_core::plumbing::heap_bytes;
use search_core::{Bfs, Cost, Dominance, Limits, Reverse, compare_costs};

use super::page::States;
use crate::Case;
use crate::recording::{Allowance, BYTES_IN_MEMORY, Numbered, Side};
use crate::setup::Setup;
use crate::style::{Draw, Style, steps};

/// A puzzle whose pictures are larger than this is shown by its sketches, or by its layout and its captions.
const LARGEST_PICTURE: usize = 600;
/// What a state adds to the page, besides text.
const STATE_BYTES: usize = 32;
/// So many starts, and so many listed goals, are shown even if no engine comes to them.
const MOST_ENDS: usize = 1000;
/// Exact distances are known as far as a breadth-first search of this many expansions reaches.
const DISTANCE_EXPANSIONS: u64 = 500_000;

pub struct Numbering<P: Case<C>, C: Cost> {
    pub case: P,
    pub allowance: Allowance,
    caption: Draw<P, C>,
    picture: Draw<P, C>,
    known: RefCell<IndexSet<P::State>>,
    page: RefCell<States>,
}

impl<P: Case<C>, C: Cost> Numbering<P, C> {
    pub fn new(case: P, puzzle: &Setup<P, C>) -> Self {
        let Style { caption, picture, sketch, .. } = puzzle.style;
        let start = case.starts().into_iter().next();
        let is_small =
            |draw: &Draw<P, C>| start.iter().all(|start| draw(&case, start).len() <= LARGEST_PICTURE);
        let smallest = if puzzle.layout.is_some() { caption } else { sketch };
        let picture = [picture, sketch].into_iter().find(is_small).unwrap_or(smallest);
        Self {
            case,
            allowance: Allowance::default(),
            caption,
            picture,
            known: RefCell::default(),
            page: RefCell::default(),
        }
    }

    pub fn number_ends(&self) {
        let [starts, goals]: [Vec<u32>; 2] =
            [Side::Forward, Side::Backward].map(|side| self.ends(side).take(MOST_ENDS).collect());
        let page = &mut *self.page.borrow_mut();
        page.starts = starts;
        page.only_goal = goals.first().copied().filter(|first| goals.iter().all(|goal| goal == first));
    }

    /// The number of `state`, unless it is new and the allowance is spent.
    pub fn id(&self, state: &P::State) -> Option<u32> {
        let (known, page) = (&mut *self.known.borrow_mut(), &mut *self.page.borrow_mut());
        if let Some(id) = known.get_index_of(state) {
            return Some(id as u32);
        }
        self.allowance
            .spend(STATE_BYTES + (2 * size_of::<P::State>() + heap_bytes(state)) / BYTES_IN_MEMORY)?;
        let caption = (self.caption)(&self.case, state);
        let picture = Some(self.picture(state)).filter(|picture| *picture != caption);
        self.allowance.spend(caption.len() + picture.as_ref().map_or(0, String::len))?;
        let id = known.insert_full(state.clone()).0 as u32;
        page.captions.push(caption);
        page.pictures.push(picture);
        page.goals.extend(self.case.is_goal(state).then_some(id));
        Some(id)
    }

    pub fn picture(&self, state: &P::State) -> String {
        (self.picture)(&self.case, state)
    }

    /// What `function` gives for each state, by number.
    pub fn map<T>(&self, function: impl Fn(&P::State) -> T) -> Vec<T> {
        self.known.borrow().iter().map(function).collect()
    }

    fn state(&self, id: u32) -> P::State {
        self.known.borrow()[id as usize].clone()
    }

    fn cheapest_step(&self, from: &P::State, to: &P::State) -> Option<(P::Label, C)> {
        let mut best = None::<(P::Label, C)>;
        steps(&self.case, from, &mut |label, next| {
            if next == *to {
                let cost = self.case.cost(from, &label);
                if best.as_ref().is_none_or(|best| compare_costs(&self.case, cost, best.1, 1).is_lt()) {
                    best = Some((label, cost));
                }
            }
        });
        best
    }

    /// All of it, with the states in layers by their distance from the start, as far as that can be found.
    ///
    /// If the states are just those of a `shortest` solution, that takes no search.
    pub fn into_states(self, places: Vec<[f64; 2]>, shortest: &[u32], limits: &Limits) -> States {
        let (known, mut page) = (self.known.into_inner(), States { places, ..self.page.into_inner() });
        // A ceiling hides some paths from the search, and may bar the solution from the shortest way to its states.
        page.layers_are_complete = self.case.max_cost().is_none();
        if shortest.len() == known.len() && page.layers_are_complete {
            return States { layers: shortest.iter().map(|&id| vec![id]).collect(), ..page };
        }
        let mut reach = Bfs.reach(&self.case, &limits.clone().nodes(DISTANCE_EXPANSIONS));
        let (mut left, mut distance) = (known.len(), 0);
        while left > 0
            && let Some(reached) = reach.next()
        {
            let Ok(reached) = reached else {
                // The last layer may lack some states.
                page.layers.resize(distance, Vec::new());
                page.layers_are_complete = false;
                break;
            };
            distance = reached.distance as usize;
            if let Some(id) = known.get_index_of(&reached.state) {
                page.layers.resize(distance + 1, Vec::new());
                page.layers[distance].push(id as u32);
                left -= 1;
            }
        }
        page
    }
}

impl<P: Case<C>, C: Cost> Numbered<C> for Numbering<P, C> {
    fn allowance(&self) -> &Allowance {
        &self.allowance
    }

    fn ends(&self, side: Side) -> Box<dyn Iterator<Item = u32> + '_> {
        let id = |state: P::State| self.id(&state);
        match side {
            Side::Forward => Box::new(self.case.starts().into_iter().map_while(id)),
            Side::Backward => {
                Box::new(self.case.reverse().into_iter().flat_map(Reverse::goals).map_while(id))
            }
        }
    }

    fn successors(&self, id: u32, emit: &mut dyn FnMut(u32, C, &dyn Display)) {
        let state = self.state(id);
        steps(&self.case, &state, &mut |label, next| {
            if let Some(next) = self.id(&next) {
                emit(next, self.case.cost(&state, &label), &label);
            }
        });
    }

    fn predecessors(&self, id: u32, emit: &mut dyn FnMut(u32)) {
        let (state, Some(reverse)) = (self.state(id), self.case.reverse()) else { return };
        reverse.predecessors(&state, |from| self.id(&from).into_iter().for_each(&mut *emit));
    }

    fn step_label(&self, from: u32, to: u32) -> Option<String> {
        Some(self.cheapest_step(&self.state(from), &self.state(to))?.0.to_string())
    }

    fn step_cost(&self, from: u32, to: u32) -> Option<C> {
        let (from, to) = (self.state(from), self.state(to));
        self.case.reverse()?.step_cost(&from, &to).or_else(|| Some(self.cheapest_step(&from, &to)?.1))
    }

    fn is_goal(&self, state: u32) -> bool {
        self.case.is_goal(&self.state(state))
    }

    fn estimate(&self, state: u32) -> C {
        self.case.estimate(&self.state(state))
    }

    fn estimate_to_goal(&self, state: u32) -> Option<C> {
        self.case.reverse()?.estimate_to_goal(&self.state(state))
    }

    fn estimate_from_start(&self, state: u32) -> C {
        self.case.reverse().map_or(C::ZERO, |reverse| reverse.estimate_from_start(&self.state(state)))
    }

    fn rounding(&self) -> f64 {
        self.case.rounding()
    }

    fn max_cost(&self) -> Option<C> {
        self.case.max_cost()
    }

    fn consistency(&self) -> Option<bool> {
        self.case.reverse().map(Reverse::has_consistent_estimates)
    }

    fn has_dominance(&self) -> bool {
        self.case.dominance().is_some()
    }

    fn hash_key(&self, state: u32, mut hasher: &mut dyn Hasher) {
        self.case.dominance().map(|dominance| dominance.key(&self.state(state))).hash(&mut hasher);
    }

    fn share_key(&self, a: u32, b: u32) -> bool {
        self.case
            .dominance()
            .is_some_and(|dominance| dominance.key(&self.state(a)) == dominance.key(&self.state(b)))
    }

    fn is_as_good(&self, a: u32, b: u32) -> bool {
        self.case.dominance().is_some_and(|dominance| dominance.is_as_good(&self.state(a), &self.state(b)))
    }
}
