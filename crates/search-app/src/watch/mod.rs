//! Recording engines at work, for the page of `watch`.
//!
//! An engine is recorded by giving it a stand-in for the case, whose states are numbers. So nothing is added to
//! any other search, and each engine is compiled once more in all, not once more for each puzzle.

mod numbering;
mod page;
mod recorded;

use std::rc::Rc;

use search_core::findings::Answer;
use search_core::{Cost, Engine, Limits, Promise, Report};

pub use page::Page;
pub use recorded::Recorded;

use crate::Case;
use crate::records::{Ending, Work};
use crate::style::Style;
use numbering::Numbering;
use page::{Panel, Route};

/// The most expansions of one engine that a page shows.
const MOST_EXPANSIONS: u64 = 25_000;
/// The most that one engine may add to the page.
const MOST_BYTES: usize = 16 << 20;
/// A byte of the page takes about this many in the recording, the page's data and its text together.
const BYTES_IN_MEMORY: usize = 12;
/// A longer solution is not drawn.
const LONGEST_SOLUTION: usize = 5000;

/// The recordings of one case.
pub struct Recorder<P: Case<C>, C: Cost> {
    numbering: Rc<Numbering<P, C>>,
    bytes_for_each: usize,
    panels: Vec<Panel>,
}

impl<P: Case<C>, C: Cost> Recorder<P, C> {
    /// So many `engines` will share `memory`.
    pub fn new(case: P, style: &Style<P, C>, memory: usize, engines: usize) -> Self {
        let bytes_for_each = (memory / BYTES_IN_MEMORY / engines).min(MOST_BYTES);
        Self { numbering: Rc::new(Numbering::new(case, style)), bytes_for_each, panels: Vec::new() }
    }

    pub fn case(&mut self) -> &mut P {
        &mut Rc::get_mut(&mut self.numbering).expect("no recording is under way").case
    }

    /// Adds a panel for the search that gave `report`, which `engine` repeats.
    pub fn record(
        &mut self,
        title: String,
        engine: Option<&dyn Engine<Recorded<C>, C>>,
        report: &Report<P::State, P::Label, C>,
        promise: Promise,
        limits: &Limits,
    ) {
        let numbering = &self.numbering;
        let limits = limits
            .clone()
            .nodes(report.stats.expanded.min(MOST_EXPANSIONS))
            .cancel(&numbering.allow(self.bytes_for_each));
        let solution = report.solution().filter(|solution| solution.length() <= LONGEST_SOLUTION);
        let solution = solution.and_then(|solution| {
            let states = solution
                .states()
                .iter()
                .map(|state| numbering.id_within_budget(state))
                .collect::<Option<_>>()?;
            Some(Route { states, labels: solution.labels().iter().map(ToString::to_string).collect() })
        });
        let trace = engine
            .map(|engine| Recorded::trace(Rc::<Numbering<P, C>>::clone(numbering), engine, limits, promise));
        self.panels.push(Panel {
            title,
            counts_steps: promise == Promise::FewestSteps,
            trace,
            estimates: numbering.estimates(),
            ending: Ending::new(Answer::from(&report.outcome)),
            work: Work::new(&report.stats, promise),
            solution,
        });
    }

    /// `limits` bound the search for the states' distances from the start.
    pub fn into_page(self, puzzle: &'static str, limits: &Limits) -> Page {
        let numbering = Rc::into_inner(self.numbering).expect("no recording is under way");
        Page { puzzle, states: numbering.into_states(limits), panels: self.panels }
    }
}
