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

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Monitor, Promise, Reason};
use crate::memory::{heap_bytes, heap_bytes_as};
use crate::problem::adapters::{Compared, Keying, have_like_steps};
use crate::problem::{
    Arithmetic, Cost, Indirect, Problem, Slack, Witness, failure_of, may_exist, priced_steps,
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

struct Model {
    /// The [`digest`](Walk::digest) of its steps.
    digest: Option<u64>,
    /// Whether another state has been held against it.
    is_tested: Cell<bool>,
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
            for (next, _) in self.test(&twin)? {
                if self.models.contains_key(&next) && self.met.insert(real_hash(self.problem, &next)) {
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
                if !model.is_tested.get() && self.met.insert(real_hash(problem, &state)) {
                    model.is_tested.set(true);
                    // This listing is not charged, so that the half reaches as many keys as the search did.
                    let steps_left = std::mem::replace(&mut self.steps_left, MOST_STEPS);
                    self.test(&state)?;
                    self.steps_left = steps_left;
                    twins.push(state);
                }
            } else if self.steps_left > 0 && self.may_be_expanded(&state, steps, cost) {
                let listed = self.steps_from(&state)?;
                let model = Model { digest: Self::digest(&listed), is_tested: Cell::new(false) };
                for (state, step) in listed {
                    let path = PathTo { state, steps: steps + 1, cost: step.saturating_plus(cost) };
                    queue.push(Reverse((self.measure(path.steps, path.cost).key(), paths.len())));
                    paths.push(Some(path));
                }
                self.met.insert(real_hash(problem, &state));
                self.models.insert(state, model);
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

    fn compared(&self) -> Compared {
        let counts_steps = self.searched.promise == Promise::FewestSteps && self.problem.max_cost().is_none();
        if counts_steps { Compared::Targets } else { Compared::RoughCosts }
    }

    /// A hash of these `steps` that does not depend on their order. Truly symmetric states nearly always share it, which spares
    /// them the slow comparison. A cost of several parts has none.
    fn digest(steps: &[(P::State, C)]) -> Option<u64> {
        let hash = |(next, cost): &(P::State, C)| FxBuildHasher.hash_one((next, cost.key()));
        // Each hash is multiplied by a rotation of itself. A plain sum of multiplying hashes would depend only on the sum of the keys.
        C::IS_NUMBER.then(|| {
            steps
                .iter()
                .map(hash)
                .fold(0_u64, |sum, hash| sum.wrapping_add(hash.wrapping_mul(hash.rotate_left(32))))
        })
    }

    /// Holds `twin` against the model of its key, and gives its steps.
    fn test(&mut self, twin: &P::State) -> Result<Vec<(P::State, C)>, Reason> {
        // No model is a goal, and the problem need not have steps from one.
        if self.is_goal(twin) {
            return Err(Reason::FalseSymmetry);
        }
        let (steps, problem) = (self.steps_from(twin)?, self.problem);
        let Some((first, model)) = self.models.get_key_value(twin) else { return Ok(steps) };
        let is_alike = model.digest.is_some() && model.digest == Self::digest(&steps)
            || have_like_steps(problem, [first, twin], self.compared())?;
        // A problem that has failed, or has seen a cancel, may have left steps out.
        if let Some(failure) = failure_of(problem) {
            return Err(failure.into());
        }
        self.monitor.confirm_not_cancelled()?;
        if is_alike { Ok(steps) } else { Err(Reason::FalseSymmetry) }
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

/// The hash of the real state inside the key. A clash of two only leaves one untested.
fn real_hash<C: Cost, P: Problem<C>>(problem: &P, state: &P::State) -> u64 {
    FxBuildHasher.hash_one(problem.unkeyed(state))
}

/// About what the walk holds for `state`, of which it may have two copies. The `Hash` of a keyed state reads only its key, and that of
/// the `real` one reads the rest.
fn held_bytes<S: Hash>(state: &S, real: &impl Hash) -> usize {
    2 * (size_of::<S>() + heap_bytes(state) + heap_bytes_as::<S>(real))
}
