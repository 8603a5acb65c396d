//! Engines that keep tables from one case for the next: `landmarks`, and those that a puzzle prepares itself.

use std::cell::Cell;

use anyhow::{Result, anyhow};
use judge_io::CaseError;
use search_core::findings::Answer;
use search_core::plumbing::{Prepared, SharedLandmarks};
use search_core::{Cost, Limits, Stats};

use crate::case::Case;
use crate::tables::Tables;

/// What the commands must do for such an engine. They reach it through this trait, so it is compiled only for a puzzle that has it.
pub(crate) trait Learning<P, C: Cost> {
    /// Builds the tables that are due before these `cases`, of which there is at least one. The error says why the first cannot run.
    fn prepare(&self, cases: &[P], limits: &Limits) -> Result<Prepared>;

    /// Notes how the search of `case` has ended. Each case must be recorded once, and in order.
    fn record(&self, _case: &P, _answer: &Answer<C>, _stats: &Stats<C>) {}

    /// Whether the engine searches for as long as a time limit allows, though it would end sooner without one. It then gets no default limit.
    fn uses_up_time(&self) -> bool {
        false
    }
}

/// The name of an engine, and what the commands must do for it.
pub(crate) struct Learner<P: 'static, C: Cost> {
    pub(crate) engine: &'static str,
    /// The engine whose search `watch` shows for it.
    pub(crate) watched_as: &'static str,
    pub(crate) learning: &'static dyn Learning<P, C>,
}

/// The engine `landmarks`, and a function that lists the states of its puzzle.
pub(crate) struct OneMap<S: 'static, C: Cost, F> {
    pub(crate) engine: &'static SharedLandmarks<S, C>,
    pub(crate) states: F,
}

impl<P: Case<C>, C: Cost, I, F> Learning<P, C> for OneMap<P::State, C, F>
where
    I: IntoIterator<Item = P::State>,
    F: Fn() -> I,
{
    fn prepare(&self, cases: &[P], limits: &Limits) -> Result<Prepared> {
        Ok(self.engine.prepare(&cases[0], &mut (self.states)().into_iter(), limits))
    }

    fn record(&self, case: &P, answer: &Answer<C>, stats: &Stats<C>) {
        self.engine.record(case, answer, stats);
    }
}

/// The function that makes a [prepared engine](crate::Puzzle::prepared_engine) ready for a case, and the bytes that it has reported.
pub(crate) struct ByPuzzle<F> {
    pub(crate) prepare: F,
    pub(crate) bytes: Cell<usize>,
}

impl<P, C: Cost, F: Fn(&P, usize) -> Result<Tables, CaseError>> Learning<P, C> for ByPuzzle<F> {
    fn prepare(&self, cases: &[P], limits: &Limits) -> Result<Prepared> {
        let prepare = |case| (self.prepare)(case, limits.max_memory());
        let Tables { bytes, .. } = prepare(&cases[0]).map_err(|error| anyhow!(error))?;
        // The cases before one that is refused are answered first.
        let ready = 1 + cases[1..].iter().take_while(|case| prepare(case).is_ok()).count();
        Ok(Prepared { cases: ready, bytes, has_built: self.bytes.replace(bytes) != bytes })
    }

    fn uses_up_time(&self) -> bool {
        true
    }
}
