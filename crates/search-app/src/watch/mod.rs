//! Recording engines at work, for the page of `watch`.
//!
//! An engine is recorded by giving it a stand-in for the case, whose states are numbers. So nothing is added to
//! any other search, and each engine is compiled once more in all, not once more for each puzzle.

mod budget;
mod numbering;
mod page;
mod recorded;
mod tape;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use anyhow::{Result, ensure};
use search_core::{
    Cost, Engine, Guarantee, Limits, Outcome, Problem, Promise, Report, Solution, Strategy, WeightedAStar,
    compare_costs,
};

pub use page::Page;
pub use recorded::Recorded;

use crate::Case;
use crate::layout::Ground;
use crate::records::bound;
use crate::setup::Setup;
use budget::BYTES_IN_MEMORY;
use numbering::Numbering;
use page::{Background, Counts, Ending, Panel, Proof, Route, Shown};

/// The most that one engine may add to the page.
struct Share {
    expansions: u64,
    bytes: usize,
}

/// Rows of more states would be too crowded to read.
const IN_ROWS: Share = Share { expansions: 25_000, bytes: 16 << 20 };
/// It allows for every cell of a 512×512 map, and for some to be expanded again.
const IN_A_LAYOUT: Share = Share { expansions: 400_000, bytes: 48 << 20 };
/// A longer solution is not listed or drawn.
const LONGEST_SOLUTION: usize = 20_000;
/// Browsers refuse an image with a longer side, or with more cells.
const LONGEST_SIDE: usize = 16_384;
const MOST_CELLS: usize = 4096 * 4096;

/// A panel's solution, as a candidate for the page's answer.
#[derive(Clone, Copy)]
struct Best<C> {
    panel: usize,
    cost: C,
    length: usize,
    proof: Option<Proof>,
}

/// The recordings of one case.
pub struct Recorder<'a, P: Case<C>, C: Cost> {
    puzzle: &'a Setup<P, C>,
    numbering: Rc<Numbering<P, C>>,
    background: Option<Background>,
    bytes_left: usize,
    engines_left: usize,
    panels: Vec<Panel>,
    best: Option<Best<C>>,
}

impl<'a, P: Case<C>, C: Cost> Recorder<'a, P, C> {
    /// So many `engines` will share `memory`.
    pub fn new(case: P, puzzle: &'a Setup<P, C>, memory: usize, engines: usize) -> Self {
        let numbering = Rc::new(Numbering::new(case, puzzle));
        let (bytes, budget) = (memory / BYTES_IN_MEMORY, &numbering.budget);
        budget.allow(bytes / 2);
        numbering.number_ends();
        let background = puzzle.layout.as_ref().map(|layout| match layout(&numbering.case).ground {
            Ground::Plane(axes) => Background::Plane { axes },
            Ground::Map(rows) => {
                let rows = rows_within(rows, budget.left().min(MOST_CELLS));
                budget.spend(rows.iter().flatten().map(String::len).sum());
                Background::Map { rows }
            }
        });
        let bytes_left = bytes / 2 + budget.left();
        Self {
            puzzle,
            numbering,
            background,
            bytes_left,
            engines_left: engines,
            panels: Vec::new(),
            best: None,
        }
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
        let share = if self.background.is_some() { IN_A_LAYOUT } else { IN_ROWS };
        // The earlier engines get more, since they pay for the states that the later ones see too.
        let bytes = (self.bytes_left / (self.engines_left + 1) * 2).min(share.bytes);
        let limits = limits
            .clone()
            .nodes(report.stats.expanded.min(share.expansions))
            .cancel(&self.numbering.budget.allow(bytes));
        let (promise, solution) = (engine.promise(), report.solution());
        let route = solution.and_then(|solution| self.route(solution));
        let trace = recordable.map(|engine| {
            Recorded::trace(Rc::<Numbering<P, C>>::clone(&self.numbering), engine, limits, &report.stats)
        });
        self.bytes_left -= bytes - self.numbering.budget.left();
        self.engines_left -= 1;
        let proof = solution.filter(|solution| promise.measure(solution) == report.stats.bound).map(|_| {
            if promise == Promise::FewestSteps || self.puzzle.has_unit_costs {
                Proof::FewestSteps
            } else {
                Proof::LeastCost
            }
        });
        if let Some(solution) = solution {
            let own =
                Best { panel: self.panels.len(), cost: solution.cost(), length: solution.length(), proof };
            self.best = Some(self.best.map_or(own, |other| better(&self.numbering.case, other, own)));
        }
        self.panels.push(Panel {
            title,
            counts_steps: promise == Promise::FewestSteps,
            weight: match engine.guarantee() {
                Guarantee::Within(weight) if engine.name() == WeightedAStar::default().name() => weight.get(),
                _ => 1.0,
            },
            trace,
            ending: Ending {
                length: solution.map(Solution::length),
                cost: solution.map(|solution| Shown::of(solution.cost())),
                reason: if let Outcome::Stopped(reason) = report.outcome {
                    Some(reason.to_string())
                } else {
                    None
                },
            },
            proof,
            work: Counts {
                expanded: report.stats.expanded,
                generated: report.stats.generated,
                bound: bound(&report.stats, promise).into(),
            },
            solution: route,
        });
    }

    fn route(&self, solution: &Solution<P::State, P::Label, C>) -> Option<Route> {
        if solution.length() > LONGEST_SOLUTION {
            return None;
        }
        let numbering = &self.numbering;
        let paid = |text: String| numbering.budget.spend(text.len() + 8).map(|()| text);
        let states = || solution.states().iter();
        Some(Route {
            states: states().map(|state| numbering.id(state)).collect::<Option<_>>()?,
            pictures: states().map(|state| paid(numbering.picture(state))).collect::<Option<_>>()?,
            labels: solution.labels().iter().map(|label| paid(label.to_string())).collect::<Option<_>>()?,
        })
    }

    /// `limits` bound the search for the states' distances from the start.
    pub fn into_page(self, limits: &Limits) -> Result<Page> {
        let Self { puzzle, numbering, background, panels, best, .. } = self;
        let numbering = Rc::into_inner(numbering).expect("no recording is under way");
        let question = puzzle.question.as_ref().map(|question| question(&numbering.case));
        let places = puzzle.layout.as_ref().map(|layout| numbering.map(layout(&numbering.case).place));
        let states = numbering.into_states(places.unwrap_or_default(), limits);
        for (place, caption) in states.places.iter().zip(&states.captions) {
            ensure!(
                place.iter().all(|part| part.is_finite()),
                "the layout puts {caption} at {place:?}, which is not finite"
            );
        }
        let best = best.map(|best| best.panel);
        Ok(Page { puzzle: puzzle.name, question, input: None, states, background, panels, best })
    }
}

/// All the rows of a map, unless the rectangle around them has more than so many `cells`.
fn rows_within(rows: impl Iterator<Item = String>, cells: usize) -> Option<Vec<String>> {
    let mut width = 0;
    let fitting = rows.zip(1..).map(|(row, height)| {
        width = width.max(row.chars().count());
        (width.max(height) <= LONGEST_SIDE && width * height <= cells).then_some(row)
    });
    fitting.collect()
}

/// The cheaper of two solutions. Of equals it is the one with the stronger proof, or else the `first`.
fn better<C: Cost>(case: &impl Problem<C>, first: Best<C>, second: Best<C>) -> Best<C> {
    let by_cost = compare_costs(case, second.cost, first.cost, first.length.max(second.length));
    if by_cost.then(first.proof.cmp(&second.proof)).is_lt() { second } else { first }
}
