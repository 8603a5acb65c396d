//! The page of `watch`: the recordings of several engines on one case, with its states and their looks.

mod ending;
mod numbering;
mod page;
mod quote;
#[cfg(test)]
mod tests;

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, ensure};
use search_core::{
    Cost, Engine, Guarantee, Limits, Promise, Report, Solution, Stats, Strategy, WeightedAStar,
};

pub use page::Page;
pub use quote::Quote;

use crate::Case;
use crate::layout::Ground;
use crate::recording::{BYTES_IN_MEMORY, Recorded, Shown};
use crate::records::bound;
use crate::setup::Setup;
use ending::Candidates;
use numbering::Numbering;
use page::{Background, Counts, Ending, Panel, Proof, Route};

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
/// What a text adds to the page, besides its characters.
const TEXT_BYTES: usize = 8;
/// Browsers refuse an image with a longer side, or with more cells.
const LONGEST_SIDE: usize = 16_384;
const MOST_CELLS: usize = 4096 * 4096;

/// The recordings of one case.
pub struct Recorder<'a, P: Case<C>, C: Cost> {
    puzzle: &'a Setup<P, C>,
    numbering: Rc<Numbering<P, C>>,
    background: Option<Background>,
    bytes_left: usize,
    engines_left: usize,
    panels: Vec<Panel>,
    candidates: Candidates<C>,
}

impl<'a, P: Case<C>, C: Cost> Recorder<'a, P, C> {
    /// So many `engines` will share `memory`.
    pub fn new(case: P, puzzle: &'a Setup<P, C>, memory: usize, engines: usize) -> Self {
        let numbering = Rc::new(Numbering::new(case, puzzle));
        let (bytes, allowance) = (memory / BYTES_IN_MEMORY, &numbering.allowance);
        allowance.allow(bytes / 2);
        numbering.number_ends();
        let background = puzzle.layout.as_ref().map(|layout| match layout(&numbering.case).ground {
            Ground::Plane(axes) => Background::Plane { axes },
            Ground::Map(rows) => {
                let rows = rows_within(rows, allowance.left().min(MOST_CELLS));
                allowance.spend(rows.iter().flatten().map(String::len).sum());
                Background::Map { rows }
            }
        });
        let bytes_left = bytes / 2 + allowance.left();
        Self {
            puzzle,
            numbering,
            background,
            bytes_left,
            engines_left: engines,
            panels: Vec::new(),
            candidates: Candidates::new(),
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
        let allowance = &self.numbering.allowance;
        // A long solution leaves room for the search.
        allowance.allow(bytes / 2);
        let solution = report.solution().and_then(|solution| self.route(solution)).unwrap_or_default();
        // The count bounds the second run. It is the slower, so the time that the search had would cut it short.
        let limits = limits
            .clone()
            .nodes(report.stats.expanded.min(share.expansions))
            .time(Duration::MAX)
            .cancel(&allowance.allow(bytes / 2 + allowance.left()));
        let trace = recordable.map(|engine| {
            Recorded::trace(Rc::<Numbering<P, C>>::clone(&self.numbering), engine, limits, &report.stats)
        });
        self.bytes_left -= bytes - allowance.left();
        self.engines_left -= 1;
        let Stats { expanded, generated, .. } = report.stats;
        self.panels.push(Panel {
            title,
            counts_steps: engine.promise() == Promise::FewestSteps,
            weight: match engine.guarantee() {
                Guarantee::Optimal => Some(1.0),
                Guarantee::Within(weight) if engine.name() == WeightedAStar::default().name() => {
                    Some(weight.get())
                }
                _ => None,
            },
            trace,
            ending: self.candidates.enter(self.panels.len(), engine, report, self.puzzle.has_unit_costs),
            work: Counts { expanded, generated, bound: bound(&report.stats, engine.promise()).into() },
            solution,
        });
    }

    /// As much of `solution` as fits: its labels, and then its states.
    fn route(&self, solution: &Solution<P::State, P::Label, C>) -> Option<Route> {
        if solution.length() > LONGEST_SOLUTION {
            return None;
        }
        let numbering = &self.numbering;
        let paid = |text: String| numbering.allowance.spend(text.len() + TEXT_BYTES).map(|()| text);
        let labels = solution.labels().iter().map(|label| paid(label.to_string())).collect::<Option<_>>()?;
        let shown = |state| Some((numbering.id(state)?, paid(numbering.picture(state))?));
        let (states, pictures) =
            solution.states().iter().map(shown).collect::<Option<_>>().unwrap_or_default();
        Some(Route { states, pictures, labels })
    }

    /// `limits` bound the search for the states' distances from the start.
    pub fn into_page(self, has_tables: bool, limits: &Limits) -> Result<Page> {
        let Self { puzzle, numbering, background, panels, candidates, .. } = self;
        let numbering = Rc::into_inner(numbering).expect("no recording is under way");
        let question = puzzle.question.as_ref().map(|question| question(&numbering.case));
        let cheapest = candidates.cheapest(&numbering.case);
        let places = puzzle.layout.as_ref().map(|layout| numbering.map(layout(&numbering.case).place));
        let is_shortest =
            |panel: &&Panel| matches!(panel.ending, Ending::Solved { proof: Proof::FewestSteps, .. });
        let shortest = panels.iter().find(is_shortest).map_or(&[][..], |panel| &panel.solution.states);
        let states = numbering.into_states(places.unwrap_or_default(), shortest, limits);
        for (place, caption) in states.places.iter().zip(&states.captions) {
            ensure!(
                place.iter().all(|part| part.is_finite()),
                "the layout puts {caption} at {place:?}, which is not finite"
            );
        }
        let zero = Shown::of(C::ZERO);
        Ok(Page {
            puzzle: puzzle.name,
            question,
            input: None,
            states,
            background,
            panels,
            cheapest,
            has_tables,
            zero,
        })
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
