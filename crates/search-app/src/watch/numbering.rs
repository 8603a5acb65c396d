//! The states that the engines touch, numbered, with their looks and their steps.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use search_core::{Bfs, Cancel, Cost, Limits, Reverse, compare_costs};

use super::page::{Side, States, Step};
use super::recorded::{Numbered, Steps};
use crate::Case;
use crate::records::Figure;
use crate::style::{Draw, Style};

/// A puzzle whose pictures are larger than this is shown by its sketches.
const LARGEST_PICTURE: usize = 600;
/// What a state and a step add to the page, besides text.
const STATE_BYTES: usize = 32;
const STEP_BYTES: usize = 14;
/// Exact distances are known as far as a breadth-first search of this many expansions reaches.
const DISTANCE_EXPANSIONS: u64 = 500_000;

pub struct Numbering<P: Case<C>, C: Cost> {
    pub case: P,
    caption: Draw<P, C>,
    picture: Draw<P, C>,
    known: RefCell<Known<P::State, C>>,
    /// The bytes that the current engine may still add, and the switch that stops it when they run out.
    bytes_left: Cell<usize>,
    full: RefCell<Cancel>,
}

struct Known<S, C> {
    ids: HashMap<S, u32>,
    states: Vec<S>,
    label_ids: HashMap<String, u32>,
    /// For each side, the steps of each state that was expanded.
    steps: [Vec<Option<Steps<C>>>; 2],
    page: States,
}

impl<P: Case<C>, C: Cost> Numbering<P, C> {
    pub fn new(case: P, style: &Style<P, C>) -> Self {
        let start = case.starts().into_iter().next();
        let is_large = start.is_some_and(|start| (style.picture)(&case, &start).len() > LARGEST_PICTURE);
        let page = States {
            captions: Vec::new(),
            pictures: Vec::new(),
            layers: Vec::new(),
            steps: Default::default(),
            labels: Vec::new(),
        };
        Self {
            case,
            caption: style.caption,
            picture: if is_large { style.sketch } else { style.picture },
            known: RefCell::new(Known {
                ids: HashMap::new(),
                states: Vec::new(),
                label_ids: HashMap::new(),
                steps: Default::default(),
                page,
            }),
            bytes_left: Cell::new(0),
            full: RefCell::default(),
        }
    }

    /// Gives the next engine its budget, and gives the switch that is thrown once it has used that up.
    pub fn allow(&self, bytes: usize) -> Cancel {
        self.bytes_left.set(bytes);
        self.full.replace(Cancel::default());
        self.full.borrow().clone()
    }

    fn spend(&self, bytes: usize) -> Option<()> {
        let left = self.bytes_left.get().checked_sub(bytes);
        self.bytes_left.set(left.unwrap_or(0));
        if left.is_none() {
            self.full.borrow().cancel();
        }
        left.map(drop)
    }

    pub fn id_within_budget(&self, state: &P::State) -> Option<u32> {
        let Known { ids, states, steps, page, .. } = &mut *self.known.borrow_mut();
        if let Some(&id) = ids.get(state) {
            return Some(id);
        }
        self.spend(STATE_BYTES + size_of::<P::State>() / 4)?;
        let (caption, picture) = ((self.caption)(&self.case, state), (self.picture)(&self.case, state));
        self.spend(caption.len() + picture.len())?;
        let id = states.len() as u32;
        ids.insert(state.clone(), id);
        states.push(state.clone());
        page.captions.push(caption);
        page.pictures.push(picture);
        for side in steps {
            side.push(None);
        }
        Some(id)
    }

    fn state(&self, id: u32) -> P::State {
        self.known.borrow().states[id as usize].clone()
    }

    /// `via` is the step's label and the state that it leaves.
    fn step(&self, other: &P::State, via: Option<(&P::State, P::Label)>) -> Option<Step<C>> {
        self.spend(STEP_BYTES)?;
        let other = self.id_within_budget(other)?;
        let Some((from, label)) = via else { return Some(Step { other, label: None, cost: None }) };
        let Known { label_ids, page, .. } = &mut *self.known.borrow_mut();
        let id = *label_ids.entry(label.to_string()).or_insert_with_key(|text| {
            self.spend(text.len() + STEP_BYTES);
            page.labels.push(text.clone());
            page.labels.len() as u32 - 1
        });
        Some(Step { other, label: Some(id), cost: Some(self.case.cost(from, &label)) })
    }

    fn cheapest_label(&self, from: &P::State, to: &P::State) -> Option<P::Label> {
        let mut labels = Vec::new();
        self.case.successors(from, |label, next| labels.extend((next == *to).then_some(label)));
        labels
            .into_iter()
            .min_by(|a, b| compare_costs(&self.case, self.case.cost(from, a), self.case.cost(from, b), 1))
    }

    /// The current estimate of each state so far.
    pub fn estimates(&self) -> Vec<Option<Figure>> {
        let estimate = |state| {
            Some(self.case.estimate(state)).filter(|&estimate| estimate < C::INFINITY).map(Figure::number)
        };
        self.known.borrow().states.iter().map(estimate).collect()
    }

    /// All of it, with the states in layers by their distance from the start, as far as that can be found.
    pub fn into_states(self, limits: &Limits) -> States {
        let Known { ids, states, steps, mut page, .. } = self.known.into_inner();
        let shown =
            |&Step { other, label, cost }: &Step<C>| Step { other, label, cost: cost.map(Figure::number) };
        page.steps = steps
            .map(|side| side.into_iter().map(|steps| Some(steps?.iter().map(shown).collect())).collect());
        let reach = Bfs.reach(&self.case, &limits.clone().nodes(DISTANCE_EXPANSIONS));
        let touched = reach
            .map_while(Result::ok)
            .filter_map(|reached| Some((*ids.get(&reached.state)?, reached.distance)));
        for (id, distance) in touched.take(states.len()) {
            page.layers.resize(page.layers.len().max(distance as usize + 1), Vec::new());
            page.layers[distance as usize].push(id);
        }
        page
    }
}

impl<P: Case<C>, C: Cost> Numbered<C> for Numbering<P, C> {
    fn ends(&self, side: Side) -> Box<dyn Iterator<Item = u32> + '_> {
        let id = |state: P::State| self.id_within_budget(&state);
        match side {
            Side::Forward => Box::new(self.case.starts().into_iter().map_while(id)),
            Side::Backward => {
                Box::new(self.case.reverse().into_iter().flat_map(Reverse::goals).map_while(id))
            }
        }
    }

    fn steps(&self, id: u32, side: Side) -> Steps<C> {
        if let Some(steps) = &self.known.borrow().steps[side as usize][id as usize] {
            return Rc::clone(steps);
        }
        let (state, mut steps) = (self.state(id), Vec::new());
        match (side, self.case.reverse()) {
            (Side::Backward, Some(reverse)) => reverse.predecessors(&state, |from| {
                steps
                    .extend(self.step(&from, self.cheapest_label(&from, &state).map(|label| (&from, label))));
            }),
            _ => self
                .case
                .successors(&state, |label, next| steps.extend(self.step(&next, Some((&state, label))))),
        }
        let steps: Steps<C> = steps.into();
        // With the budget spent some may be missing, and the next engine must not be given those that are left.
        if self.bytes_left.get() > 0 {
            self.known.borrow_mut().steps[side as usize][id as usize] = Some(Rc::clone(&steps));
        }
        steps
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
}
