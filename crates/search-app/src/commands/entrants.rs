//! The engines that are to run, each with its heuristic.

use std::time::Duration;

use anyhow::Result;
use search_core::findings::Answer;
use search_core::plumbing::Prepared;
use search_core::{
    AStar, BidirectionalAStar, Cost, Engine, Guarantee, Limits, Stats, Strategy, WeightedAStar,
};

use super::choices::{Choice, Chosen, Menu, choices};
use super::job::Job;
use crate::args::{Args, Options};
use crate::case::Case;
use crate::learning::Learning;
use crate::recording::Recordable;
use crate::setup::Setup;

/// The time for a case, unless one is given: of an engine that never stops by itself, and of each among several.
const ANYTIME: Duration = Duration::from_secs(3);
pub const ENTRANT_TIME: Duration = Duration::from_secs(5);

/// An engine with one heuristic and one weight.
pub struct Entrant<P: Case<C>, C: Cost> {
    pub engine: &'static dyn Engine<P, C>,
    pub recordable: Option<Recordable<C>>,
    pub learning: Option<&'static dyn Learning<P, C>>,
    /// Its place among the puzzle's heuristics.
    pub heuristic: Option<usize>,
}

impl<P: Case<C>, C: Cost> Entrant<P, C> {
    /// Lets the engine build what is due before `case`, if it is one that learns.
    ///
    /// No time limit applies, since the answers would then depend on the clock.
    pub fn learn(&self, case: &P, job: &mut Job) -> Option<Prepared> {
        let learning = self.learning?;
        let memory = job.limits_beside(0).max_memory() + job.landmark_bytes;
        let limits = job.console.watch(Limits::default().memory(memory));
        let prepared = job.console.while_busy("building landmarks", || learning.prepare(case, &limits));
        job.landmark_bytes = prepared.bytes;
        Some(prepared)
    }

    /// Tells an engine that learns how its search of `case` has ended.
    pub fn record(&self, case: &P, answer: &Answer<C>, stats: &Stats<C>) {
        self.learning.inspect(|learning| learning.record(case, answer, stats));
    }

    /// `limits`, with the time that it gets if the options give none.
    pub fn timed(&self, limits: Limits, options: &Options, otherwise: Option<Duration>) -> Limits {
        let is_endless = self.engine.guarantee() == Guarantee::BestFound && options.max_nodes.is_none();
        match options.max_time.or(is_endless.then_some(ANYTIME)).or(otherwise) {
            Some(time) => limits.time(time),
            None => limits,
        }
    }
}

/// There is at least one, and `solve` and `verify` have just one.
pub fn entrants<P: Case<C>, C: Cost>(puzzle: &Setup<P, C>, args: &Args) -> Result<Vec<Entrant<P, C>>> {
    let Setup { basics, engines, recorders, heuristics, .. } = puzzle;
    let menu = Menu {
        puzzle: basics,
        engines: engines.iter().map(|&engine| engine as &dyn Strategy).collect(),
        named: &|name| Ok(engines.named(name)?),
        heuristics: heuristics.iter().map(|heuristic| heuristic.name).collect(),
    };
    let mut entrants = Vec::new();
    for Choice { engine, heuristic } in choices(&menu, args)? {
        let learning = puzzle.learning.filter(|_| matches!(engine, Chosen::Named("landmarks")));
        let (engine, recordable): (&dyn Engine<P, C>, _) = match engine {
            Chosen::Named(name) => {
                // `watch` has a single case, and so no landmarks.
                let shown = if learning.is_some() { BidirectionalAStar.name() } else { name };
                (engines.named(name)?, recorders.engines.iter().copied().find(|other| other.name() == shown))
            }
            // Like every other engine, it lasts until the program ends.
            Chosen::Weighted(weight) => {
                (Box::leak(Box::new(WeightedAStar(weight))), Some((recorders.weighted)(weight)))
            }
            Chosen::BestSolutions => (&AStar, None),
        };
        entrants.push(Entrant { engine, recordable, learning, heuristic });
    }
    Ok(entrants)
}
