//! Landmarks as an engine, for the commands of `search-app`.

use std::hash::Hash;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::Learner;
use crate::analysis::compare::Answer;
use crate::engines::promises::confirm_goal;
use crate::engines::{BidirectionalAStar, needs_reverse, strategy};
use crate::problem::{Cost, Problem, Reverse};
use crate::run::{Engine, Limits, Monitor, Reason, Stats, Verdict};

/// [`Landmarks`](super::Landmarks) for cases that are problems of their own, each with a reverse that lists its goals.
///
/// Whoever gives it several problems promises that they have the same steps. A search changes nothing, so it can be repeated. The
/// caller [prepares](Self::prepare) it for each case, and [records](Self::record) each in order. Until it has landmarks, and for a case with
/// several starts or goals, it is [`BidirectionalAStar`].
pub struct SharedLandmarks<S, C>(RwLock<Learner<S, C>>);

opaque_debug!([S, C] SharedLandmarks<S, C>);

/// What [`SharedLandmarks::prepare`] tells its caller.
#[derive(Clone, Copy, Debug)]
pub struct Prepared {
    /// How many cases may run, and be recorded, before it must be called again. That is at least 1.
    pub cases: usize,
    /// The memory that is held, which the caller must take off the limit of its searches.
    pub bytes: usize,
    /// Whether this call has spent time on building.
    pub has_built: bool,
}

impl<S, C> Default for SharedLandmarks<S, C> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<S: Clone + Eq + Hash, C: Cost> SharedLandmarks<S, C> {
    /// Builds what is due before `case`, for all that `states` and the cases so far reach.
    pub fn prepare(
        &self,
        case: &impl Problem<C, State = S>,
        states: &mut dyn Iterator<Item = S>,
        limits: &Limits,
    ) -> Prepared {
        let mut learner = self.write();
        let has_built = learner.left_in_round() == 0 && learner.begin_round(case, states, limits);
        Prepared { cases: learner.left_in_round(), bytes: learner.bytes(), has_built }
    }

    /// Notes how the search of `case` has ended.
    pub fn record(&self, case: &impl Problem<C, State = S>, answer: &Answer<C>, stats: &Stats<C>) {
        self.write().record(ends(case).map(|[from, _]| from), answer, stats);
    }

    fn read(&self) -> RwLockReadGuard<'_, Learner<S, C>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Learner<S, C>> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The start and the goal of `case`, if it has just one of each.
fn ends<P: Problem<C>, C: Cost>(case: &P) -> Option<[P::State; 2]> {
    fn only<S>(states: impl IntoIterator<Item = S>) -> Option<S> {
        let mut states = states.into_iter();
        states.next().filter(|_| states.next().is_none())
    }
    Some([only(case.starts())?, only(case.reverse()?.goals())?])
}

strategy!(SharedLandmarks<S, C>, "landmarks", LeastCost, uses_estimate: true, for [S: Send + Sync, C: Cost]);

impl<P: Problem<C, State: Send + Sync>, C: Cost> Engine<P, C> for SharedLandmarks<P::State, C> {
    fn search(&self, case: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        let guided = match ends(case) {
            Some([from, to]) => {
                confirm_goal(case, &to).map(|()| self.read().search(case, &from, &to, monitor))?
            }
            None => None,
        };
        guided.unwrap_or_else(|| BidirectionalAStar.search(case, monitor))
    }

    fn applies_to(&self, case: &P) -> Result<(), Reason> {
        needs_reverse(case)
    }

    fn is_guided_on(&self, case: &P) -> bool {
        BidirectionalAStar.is_guided_on(case)
    }
}
