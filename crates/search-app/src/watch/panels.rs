//! The panels of a page, and how they share its size. This is the same code for every puzzle.

use std::cmp::{Ordering, Reverse};
use std::time::Duration;

use anyhow::{Result, ensure};
use search_core::{Guarantee, Limits, Promise, Strategy, WeightedAStar};

use super::page::{Background, Counts, Ending, Page, Panel, Proof, Route, States};
use crate::layout::Ground;
use crate::recording::{Allowance, BYTES_IN_MEMORY, Shown, Trace};

/// The most that one engine may add to the page.
struct Share {
    expansions: u64,
    bytes: usize,
}

/// Rows of more states would be too crowded to read.
const IN_ROWS: Share = Share { expansions: 25_000, bytes: 16 << 20 };
/// It allows for every cell of a 512×512 map, and for some to be expanded again.
const IN_A_LAYOUT: Share = Share { expansions: 400_000, bytes: 48 << 20 };
/// Browsers refuse an image with a longer side, or with more cells.
const LONGEST_SIDE: usize = 16_384;
const MOST_CELLS: usize = 4096 * 4096;

/// The page so far, and what is left for the engines that are still to come.
pub struct Panels {
    page: Page,
    bytes_left: usize,
    engines_left: usize,
}

/// One engine's search, as far as the page needs it.
pub struct Searched<'a> {
    pub title: String,
    pub engine: &'a dyn Strategy,
    pub ending: Ending,
    pub work: Counts,
    /// Gives as much of the solution as the allowance pays for.
    pub route: &'a dyn Fn() -> Option<Route>,
    /// Repeats the search within these limits, if the engine can be recorded.
    pub trace: &'a dyn Fn(Limits) -> Option<Trace>,
}

impl Panels {
    /// So many `engines` will share `memory`. Up to half of it goes first to the `scenery`: the starts and the goals, and
    /// the ground of the layout if there is one.
    pub fn new<'a>(
        puzzle: &'static str,
        zero: Shown,
        memory: usize,
        engines: usize,
        allowance: &Allowance,
        scenery: &dyn Fn() -> Option<Ground<'a>>,
    ) -> Self {
        let bytes = memory / BYTES_IN_MEMORY;
        allowance.allow(bytes / 2);
        let background = scenery().map(|ground| match ground {
            Ground::Plane(axes) => Background::Plane { axes },
            Ground::Map(rows) => {
                let rows = rows_within(rows, allowance.left().min(MOST_CELLS));
                allowance.spend(rows.iter().flatten().map(String::len).sum());
                Background::Map { rows }
            }
        });
        let page = Page { puzzle, background, zero, ..Page::default() };
        Self { page, bytes_left: bytes / 2 + allowance.left(), engines_left: engines }
    }

    pub fn add(&mut self, searched: Searched, allowance: &Allowance, limits: &Limits) {
        let Searched { title, engine, ending, work, route, trace } = searched;
        let share = if self.page.background.is_some() { IN_A_LAYOUT } else { IN_ROWS };
        // The earlier engines get more, since they pay for the states that the later ones see too.
        let bytes = (self.bytes_left / (self.engines_left + 1) * 2).min(share.bytes);
        // A long solution leaves room for the search.
        allowance.allow(bytes / 2);
        let solution = route().unwrap_or_default();
        // The count bounds the second run. It is the slower, so the time that the search had would cut it short.
        let limits = limits
            .clone()
            .nodes(work.expanded.min(share.expansions))
            .time(Duration::MAX)
            .cancel(&allowance.allow(bytes / 2 + allowance.left()));
        let trace = trace(limits);
        self.bytes_left -= bytes - allowance.left();
        self.engines_left -= 1;
        let weight = match engine.guarantee() {
            Guarantee::Optimal => Some(1.0),
            Guarantee::Within(weight) if engine.name() == WeightedAStar::default().name() => {
                Some(weight.get())
            }
            _ => None,
        };
        let counts_steps = engine.promise() == Promise::FewestSteps;
        self.page.panels.push(Panel { title, counts_steps, weight, trace, ending, work, solution });
    }

    /// Notes the panels whose solutions are the cheapest, with the strongest proof first. `by_cost` compares the solutions
    /// of two panels.
    pub fn find_cheapest(&mut self, by_cost: &dyn Fn(usize, usize) -> Option<Ordering>) {
        let panels = &self.page.panels;
        let proof = |&panel: &usize| match panels[panel].ending {
            Ending::Solved { proof, .. } => Some(proof),
            Ending::Unsolvable | Ending::Stopped { .. } => None,
        };
        let is_unbeaten =
            |&own: &usize| (0..panels.len()).all(|other| by_cost(other, own) != Some(Ordering::Less));
        self.page.cheapest =
            (0..panels.len()).filter(|own| proof(own).is_some() && is_unbeaten(own)).collect();
        self.page.cheapest.sort_by_key(|panel| Reverse(proof(panel)));
    }

    /// The states of a solution that is proved to have the fewest steps, if there is one.
    pub fn shortest(&self) -> &[u32] {
        let is_shortest =
            |panel: &&Panel| matches!(panel.ending, Ending::Solved { proof: Proof::FewestSteps, .. });
        self.page.panels.iter().find(is_shortest).map_or(&[], |panel| &panel.solution.states)
    }

    /// Whether some engine has proved that there is no solution.
    pub fn is_impossible(&self) -> bool {
        self.page.panels.iter().any(|panel| matches!(panel.ending, Ending::Unsolvable))
    }

    pub fn into_page(self, states: States) -> Result<Page> {
        for (place, caption) in states.places.iter().zip(&states.captions) {
            ensure!(
                place.iter().all(|part| part.is_finite()),
                "the layout puts {caption} at {place:?}, which is not finite"
            );
        }
        Ok(Page { states, ..self.page })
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
