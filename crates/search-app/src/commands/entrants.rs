//! The engines that are to run, each with its heuristic.

use std::time::Duration;

use anyhow::Result;
use search_core::findings::Answer;
use search_core::plumbing::Prepared;
use search_core::{AStar, Cost, Engine, Guarantee, Limits, Stats, Strategy, WeightedAStar};

use super::choices::{Choice, Chosen, Menu, choices};
use super::job::Job;
use crate::args::{Args, Options};
use crate::case::Case;
use crate::learning::{Learner, Learning};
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
    /// Lets the engine build what is due before these `cases`, if it is one that learns. The error says why the first cannot run.
    ///
    /// No time limit applies, since the answers would then depend on the clock.
    pub fn learn(&self, cases: &[P], job: &mut Job) -> Result<Option<Prepared>> {
        let Some(learning) = self.learning else { return Ok(None) };
        let memory = job.limits_beside(0).max_memory() + job.engine_bytes;
        let limits = job.console.watch(Limits::default().memory(memory));
        let prepared = job.console.while_busy("building tables", || learning.prepare(cases, &limits))?;
        job.engine_bytes = prepared.bytes;
        Ok(Some(prepared))
    }

    /// Whether it goes on until a time limit if it has one, and otherwise ends by itself.
    pub fn uses_up_time(&self) -> bool {
        self.learning.is_some_and(Learning::uses_up_time)
    }

    /// Tells an engine that learns how its search of `case` has ended.
    pub fn record(&self, case: &P, answer: &Answer<C>, stats: &Stats<C>) {
        self.learning.inspect(|learning| learning.record(case, answer, stats));
    }

    /// `limits`, with the time that it gets if the options give none.
    pub fn timed(&self, limits: Limits, options: &Options, otherwise: Option<Duration>) -> Limits {
        let is_endless = self.engine.guarantee() == Guarantee::BestFound && options.max_nodes.is_none();
        let default = is_endless.then_some(ANYTIME).or(otherwise).filter(|_| !self.uses_up_time());
        match options.max_time.or(default) {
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
        let is_chosen =
            |learner: &&Learner<P, C>| matches!(engine, Chosen::Named(name) if name == learner.engine);
        let learner = puzzle.learners.iter().find(is_chosen);
        let learning = learner.map(|learner| learner.learning);
        let (engine, recordable): (&dyn Engine<P, C>, _) = match engine {
            Chosen::Named(name) => {
                let shown = learner.map_or(name, |learner| learner.watched_as);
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
