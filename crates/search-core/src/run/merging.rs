//! Testing the key of [`merged_by`](Problem::merged_by) once a search has ended, on the first states that it merges.
//!
//! The search itself keeps one state for each key, and often only the key. So this is a short walk of its own, in two halves:
//!
//! 1. It goes through the keys, nearest first. The first state with a key is its model, and the next different one is held against it.
//! 2. It goes on depth-first from those second states, among the same keys. States that differ in something like the charge of a
//!    battery look alike at first, and this follows them until the difference shows.
//!
//! It goes no further than a search that found the same answer may have gone, since the problem need not serve other states.
//! The node limit does not count its work, so that no such limit lets a false key through.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Monitor, Promise, Reason};
use crate::memory::{heap_bytes, heap_bytes_as};
use crate::problem::adapters::{Compared, Keying, have_like_steps};
use crate::problem::{
    Arithmetic, Cost, Incident, Indirect, Problem, Slack, Witness, may_exist, priced_steps,
};

/// Each half lists a few more steps than the search did, within these bounds. So it can see all of a small search.
const FEWEST_STEPS: u64 = 512;
const MOST_STEPS: u64 = 1 << 14;

/// What a search has claimed, and so how far it has gone.
#[derive(Clone, Copy)]
pub(crate) struct Searched<C> {
    pub(crate) promise: Promise,
    /// The length or the cost of its solution. Without one, it has gone through the whole space.
    pub(crate) best: Option<C>,
    /// Whether it has left alone the states that the estimate calls dead ends.
    pub(crate) uses_estimate: bool,
    /// Whether it has asked which states are goals.
    pub(crate) uses_goals: bool,
}

impl<C> Searched<C> {
    /// A walk through all that the starts reach, which knows nothing of goals.
    pub(crate) fn everywhere(promise: Promise) -> Self {
        Self { promise, best: None, uses_estimate: false, uses_goals: false }
    }

    /// A search like A*, whose `best` solution has this cost.
    pub(crate) fn up_to(best: Option<C>) -> Self {
        Self { promise: Promise::LeastCost, best, uses_estimate: true, uses_goals: true }
    }
}

impl<M: Cost> Monitor<'_, M> {
    /// Stops if the key of `problem` merges two states that are not alike. A problem without a key gets none of this code.
    #[inline]
    pub(crate) fn confirm_merging<C: Cost>(
        &mut self,
        problem: &impl Problem<C>,
        searched: Searched<C>,
    ) -> Result<(), Reason> {
        fn if_merged<S, T, K>(
            keying: Option<Keying<S, T, K>>,
            test: impl FnOnce() -> Result<(), Reason>,
        ) -> Result<(), Reason> {
            if const { may_exist::<K>() } && keying.is_some_and(|keying| keying.has_symmetry) {
                test()
            } else {
                Ok(())
            }
        }
        if_merged(problem.keying(), || {
            // A failure at a state that the search did not expand must not count.
            let _witness = Witness::begin();
            Witness::speculate();
            match Walk::new(problem, searched, self).run() {
                Err(Reason::Failed(_)) => Ok(()),
                ended => ended,
            }
        })
    }
}

struct Walk<'a, 'm, P: Problem<C>, C: Cost, M> {
    problem: &'a P,
    searched: Searched<C>,
    monitor: &'a mut Monitor<'m, M>,
    /// The first state with each key that the search may have expanded. States are compared by their keys, so any other finds it.
    models: FxHashMap<P::State, Model>,
    /// The hashes of the real states that have been met.
    met: FxHashSet<u64>,
    /// What the current half may still list, and what both may still hold.
    steps_left: u64,
    bytes_left: usize,
}

#[derive(PartialEq)]
enum Model {
    Untested,
    Tested,
}

/// A state, with the length and the cost of a path there.
struct PathTo<S, C> {
    state: S,
    steps: usize,
    cost: C,
}

impl<'a, 'm, P: Problem<C>, C: Cost, M: Cost> Walk<'a, 'm, P, C, M> {
    fn new(problem: &'a P, searched: Searched<C>, monitor: &'a mut Monitor<'m, M>) -> Self {
        let (bytes_left, (models, met)) = (monitor.available() / 4, Default::default());
        Self { problem, searched, monitor, models, met, steps_left: 0, bytes_left }
    }

    #[cold]
    fn run(&mut self) -> Result<(), Reason> {
        let generated = self.monitor.counts.generated;
        let steps = self
            .searched
            .best
            .map_or(MOST_STEPS, |_| (generated + generated / 4).clamp(FEWEST_STEPS, MOST_STEPS));
        self.steps_left = steps;
        let mut twins = self.walk_keys()?;
        self.steps_left = steps;
        twins.reverse();
        while let Some(twin) = twins.pop().filter(|_| self.steps_left > 0) {
            self.test(&twin)?;
            for (next, _) in self.steps_from(&twin)? {
                if self.models.contains_key(&next) && self.is_new(&next) {
                    twins.push(next);
                }
            }
        }
        Ok(())
    }

    /// The first half. It gives the states that it has held against their models.
    fn walk_keys(&mut self) -> Result<Vec<P::State>, Reason> {
        let (problem, mut twins) = (self.problem, Vec::new());
        let starts = problem.starts().into_iter().take(self.steps_left as usize);
        let mut paths: Vec<_> = starts.map(|state| Some(PathTo { state, steps: 0, cost: C::ZERO })).collect();
        // It has the place of each path, by the measure of that path.
        let mut queue: BinaryHeap<_> = (0..paths.len()).map(|place| Reverse((0, place))).collect();
        while let Some(PathTo { state, steps, cost }) =
            queue.pop().and_then(|Reverse((_, place))| paths[place].take())
        {
            if let Some(model) = self.models.get(&state) {
                if *model == Model::Untested && self.is_new(&state) {
                    self.test(&state)?;
                    self.models.insert(twins.push_mut(state).clone(), Model::Tested);
                }
            } else if self.steps_left > 0 && self.may_be_expanded(&state, steps, cost) {
                for (state, step) in self.steps_from(&state)? {
                    let path = PathTo { state, steps: steps + 1, cost: step.saturating_plus(cost) };
                    queue.push(Reverse((self.measure(path.steps, path.cost).key(), paths.len())));
                    paths.push(Some(path));
                }
                self.is_new(&state);
                self.models.insert(state, Model::Untested);
            }
        }
        Ok(twins)
    }

    fn measure(&self, steps: usize, cost: C) -> C {
        if self.searched.promise == Promise::FewestSteps { C::of_steps(steps as u64) } else { cost }
    }

    /// Whether the search may have expanded `state`, after a path of so many `steps` and this `cost`.
    fn may_be_expanded(&self, state: &P::State, steps: usize, cost: C) -> bool {
        let (problem, Searched { best, uses_estimate, .. }) = (self.problem, self.searched);
        best.is_none_or(|best| self.measure(steps, cost) < best)
            && self.monitor.descend(steps + 1).is_ok()
            && !Slack::of(problem, steps).exceeds_ceiling(problem, cost)
            && !self.is_goal(state)
            && !(uses_estimate && problem.estimate(state) == C::INFINITY)
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.searched.uses_goals && self.problem.is_goal(state)
    }

    /// Whether the real state has not been met before. A clash of hashes only leaves one untested.
    fn is_new(&mut self, state: &P::State) -> bool {
        self.met.insert(FxBuildHasher.hash_one(self.problem.unkeyed(state)))
    }

    /// Holds `twin` against the model of its key.
    fn test(&mut self, twin: &P::State) -> Result<(), Reason> {
        self.monitor.tick()?;
        let (problem, counts_steps) = (self.problem, self.searched.promise == Promise::FewestSteps);
        let compared =
            if counts_steps && problem.max_cost().is_none() { Compared::Targets } else { Compared::Costs };
        let Some((model, _)) = self.models.get_key_value(twin) else { return Ok(()) };
        let is_alike =
            self.is_goal(model) == self.is_goal(twin) && have_like_steps(problem, [model, twin], compared)?;
        // A problem that has failed, or has seen a cancel, may have left steps out.
        if let Some(failure) = problem.failure().or_else(|| Some(Incident::reported()?.failure)) {
            return Err(failure.into());
        }
        self.monitor.confirm_not_cancelled()?;
        if is_alike { Ok(()) } else { Err(Reason::FalseSymmetry) }
    }

    fn steps_from(&mut self, state: &P::State) -> Result<Vec<(P::State, C)>, Reason> {
        self.monitor.tick()?;
        let (mut steps, problem) = (Vec::new(), self.problem);
        priced_steps(&Indirect(problem), state, |_, next, cost| {
            let bytes = held_bytes(&next, &problem.unkeyed(&next));
            if self.steps_left > 0 && bytes <= self.bytes_left {
                (self.steps_left, self.bytes_left) = (self.steps_left - 1, self.bytes_left - bytes);
                steps.push((next, cost));
            } else {
                self.steps_left = 0;
            }
        })?;
        Ok(steps)
    }
}

/// About what the walk holds for `state`, of which it may have two copies. The `Hash` of a keyed state reads only its key, and that of
/// the `real` one reads the rest.
fn held_bytes<S: Hash>(state: &S, real: &impl Hash) -> usize {
    2 * (size_of::<S>() + heap_bytes(state) + heap_bytes_as::<S>(real))
}
