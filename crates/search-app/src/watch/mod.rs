//! The page of `watch`: the recordings of several engines on one case, with its states and their looks.

mod ending;
mod numbering;
mod page;
mod panels;
mod quote;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use anyhow::Result;
use search_core::{Cost, Engine, Limits, Report, Solution, Stats, Strategy, compare_costs};
use search_report::plumbing::bound;

pub use page::Page;
pub use quote::Quote;

use crate::Case;
use crate::recording::{Recorded, Shown};
use crate::setup::Setup;
use numbering::Numbering;
use page::{Counts, Ending, Route};
use panels::{Panels, Searched};

/// A longer solution is not listed or drawn.
const LONGEST_SOLUTION: usize = 20_000;
/// What a text adds to the page, besides its characters.
const TEXT_BYTES: usize = 8;
/// What a cost adds to the page, besides any text.
const NUMBER_BYTES: usize = 16;

/// The recordings of one case.
pub struct Recorder<'a, P: Case<C>, C: Cost> {
    puzzle: &'a Setup<P, C>,
    numbering: Rc<Numbering<P, C>>,
    panels: Panels,
    /// For each panel, the cost and the length of its solution.
    solutions: Vec<Option<(C, usize)>>,
    has_unit_costs: bool,
}

impl<'a, P: Case<C>, C: Cost> Recorder<'a, P, C> {
    /// So many `engines` will share `memory`.
    pub fn new(case: P, puzzle: &'a Setup<P, C>, memory: usize, engines: usize) -> Self {
        let has_unit_costs = puzzle.basics.has_unit_costs || case.has_unit_costs();
        let numbering = Rc::new(Numbering::new(case, puzzle));
        let scenery = || {
            numbering.number_ends();
            puzzle.layout.as_ref().map(|layout| layout(&numbering.case).ground)
        };
        let (name, zero) = (puzzle.basics.name, Shown::of(C::ZERO));
        let panels = Panels::new(name, zero, memory, engines, &numbering.allowance, &scenery);
        Self { puzzle, numbering, panels, solutions: Vec::new(), has_unit_costs }
    }

    pub fn case(&mut self) -> &mut P {
        &mut Rc::get_mut(&mut self.numbering).expect("no recording is under way").case
    }

    /// Adds a panel for the search by `engine` that gave `report`, which `recordable` repeats.
    pub fn record(
        &mut self,
        title: String,
        engine: &dyn Strategy,
        recordable: Option<&dyn Engine<Recorded<C>, C>>,
        report: &Report<P::State, P::Label, C>,
        limits: &Limits,
    ) {
        let Self { puzzle, ref numbering, has_unit_costs, .. } = *self;
        let Stats { expanded, generated, .. } = report.stats;
        let searched = Searched {
            title,
            engine,
            ending: Ending::of(engine, report, has_unit_costs),
            work: Counts { expanded, generated, bound: bound(&report.stats, engine.promise()).into() },
            route: &|| route(numbering, report.solution()?, has_unit_costs),
            trace: &|limits| {
                Some((puzzle.recorders.repeat)(
                    Rc::<Numbering<P, C>>::clone(numbering),
                    recordable?,
                    limits,
                    &report.stats,
                ))
            },
        };
        self.panels.add(searched, &numbering.allowance, limits);
        self.solutions.push(report.solution().map(|solution| (solution.cost(), solution.length())));
    }

    /// `limits` bound the search for the states' distances from the start.
    pub fn into_page(self, has_tables: bool, limits: &Limits) -> Result<Page> {
        let Self { puzzle, numbering, mut panels, solutions, has_unit_costs } = self;
        let numbering = Rc::into_inner(numbering).expect("no recording is under way");
        let question = puzzle.question.as_ref().map(|question| question(&numbering.case));
        let is_ruled_out = numbering.case.known_unsolvable();
        let hint = panels.is_impossible().then(|| (puzzle.hint)(&numbering.case)).flatten();
        panels.find_cheapest(&|one, other| {
            let ((cost, length), (other_cost, other_length)) = solutions[one].zip(solutions[other])?;
            Some(compare_costs(&numbering.case, cost, other_cost, length.max(other_length)))
        });
        let places = puzzle.layout.as_ref().map(|layout| numbering.map(layout(&numbering.case).place));
        let states = numbering.into_states(places.unwrap_or_default(), panels.shortest(), limits);
        Ok(Page { question, has_tables, has_unit_costs, is_ruled_out, hint, ..panels.into_page(states)? })
    }
}

/// As much of `solution` as fits: its labels and their costs, and then its states.
fn route<P: Case<C>, C: Cost>(
    numbering: &Numbering<P, C>,
    solution: &Solution<P::State, P::Label, C>,
    has_unit_costs: bool,
) -> Option<Route> {
    if solution.length() > LONGEST_SOLUTION {
        return None;
    }
    let paid = |text: String| numbering.allowance.spend(text.len() + TEXT_BYTES).map(|()| text);
    let labels = solution.labels().iter().map(|label| paid(label.to_string())).collect::<Option<_>>()?;
    let cost = |(from, label)| {
        let cost = Shown::of(numbering.case.cost(from, label));
        numbering.allowance.spend(cost.text_bytes() + NUMBER_BYTES).map(|()| cost)
    };
    let steps = solution.states().iter().zip(solution.labels());
    let costs = if has_unit_costs { Vec::new() } else { steps.map(cost).collect::<Option<_>>()? };
    let shown = |state| Some((numbering.id(state)?, paid(numbering.picture(state))?));
    let (states, pictures) = solution.states().iter().map(shown).collect::<Option<_>>().unwrap_or_default();
    Some(Route { states, pictures, labels, costs })
}
