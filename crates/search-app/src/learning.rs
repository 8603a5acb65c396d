//! The engine `landmarks`, which learns from one case for the next.

use search_core::findings::Answer;
use search_core::plumbing::{Prepared, SharedLandmarks};
use search_core::{Cost, Limits, Stats};

use crate::case::Case;

/// What the commands must do for that engine. They reach it through this trait, so it is compiled only for a puzzle that has it.
pub(crate) trait Learning<P, C: Cost> {
    /// Builds the landmarks that are due before `case`.
    fn prepare(&self, case: &P, limits: &Limits) -> Prepared;

    /// Notes how the search of `case` has ended. Each case must be recorded once, and in order.
    fn record(&self, case: &P, answer: &Answer<C>, stats: &Stats<C>);
}

/// The engine, and a function that lists the states of its puzzle.
pub(crate) struct OneMap<S: 'static, C: Cost, F> {
    pub(crate) engine: &'static SharedLandmarks<S, C>,
    pub(crate) states: F,
}

impl<P: Case<C>, C: Cost, I, F> Learning<P, C> for OneMap<P::State, C, F>
where
    I: IntoIterator<Item = P::State>,
    F: Fn() -> I,
{
    fn prepare(&self, case: &P, limits: &Limits) -> Prepared {
        self.engine.prepare(case, &mut (self.states)().into_iter(), limits)
    }

    fn record(&self, case: &P, answer: &Answer<C>, stats: &Stats<C>) {
        self.engine.record(case, answer, stats);
    }
}
