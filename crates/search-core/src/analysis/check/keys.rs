//! Testing the key of `merged_by` or `fingerprinted`.
//!
//! A walk of such a problem sees one state for each key, and so may never meet those that the key misjudges. This is a
//! search of the real states instead, whose goal is one that differs from the state that the walk kept for its key.

use std::hash::{Hash, Hasher};

use super::{Counterexample, Example, Fault};
use crate::analysis::graph::Graph;
use crate::engines::Bfs;
use crate::problem::adapters::{Compared, Sharing, have_like_steps};
use crate::problem::{Cost, Indirect, Problem, passable_steps};
use crate::run::{Engine, Limits, Outcome, Reason};

/// The nearest state that the key of `problem` misjudges, if it has a key. `graph` is its walk.
pub(super) fn misjudged<P: Problem<C>, C: Cost>(
    problem: &P,
    graph: &Graph<P::State, C>,
    limits: &Limits,
) -> Result<Option<Example<P, C>>, Reason> {
    if problem.keying().is_none() {
        return Ok(None);
    }
    let unmerged = Unmerged { problem, graph };
    let (mut states, labels) = match Bfs.solve_within(&&unmerged, limits).outcome {
        Outcome::Solved(solution) => solution.into_parts(),
        Outcome::Unsolvable => return Ok(None),
        Outcome::Stopped(reason) => return Err(reason),
    };
    Ok(states.pop().and_then(|RealState { state, .. }| {
        Some(Counterexample { labels, fault: unmerged.fault(&state)?, state })
    }))
}

struct Unmerged<'a, P: Problem<C>, C: Cost> {
    problem: &'a P,
    graph: &'a Graph<P::State, C>,
}

impl<P: Problem<C>, C: Cost> Unmerged<'_, P, C> {
    fn fault(&self, state: &P::State) -> Option<Fault<P::State, C>> {
        let Self { problem, graph } = *self;
        let (keying, other) = (problem.keying()?, &graph.states()[graph.find(state)?]);
        if keying.sharing == Sharing::Equal && keying.real(state) != keying.real(other) {
            return Some(Fault::SharedFingerprint { other: other.clone() });
        }
        // A bad cost at only one of the two is a difference too.
        let is_alike = problem.unkeyed(state) == problem.unkeyed(other)
            || problem.is_goal(state) == problem.is_goal(other)
                && have_like_steps(problem, [state, other], Compared::Costs) == Ok(true);
        (!is_alike).then(|| Fault::FalseSymmetry { other: other.clone() })
    }
}

impl<'a, P: Problem<C>, C: Cost> Problem for &'a Unmerged<'a, P, C> {
    type State = RealState<P::State, Self>;
    type Label = P::Label;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        self.problem.starts().into_iter().map(|state| RealState { state, of: *self })
    }

    fn is_goal(&self, real: &Self::State) -> bool {
        self.fault(&real.state).is_some()
    }

    fn successors(&self, real: &Self::State, mut emit: impl FnMut(P::Label, Self::State)) {
        let emit = |label, state| emit(label, RealState { state, of: *self });
        passable_steps(&Indirect(self.problem), &real.state, emit);
    }
}

/// A state that is compared without regard to its keys.
#[derive(Clone)]
struct RealState<S, U> {
    state: S,
    /// The [`Unmerged`] problem, which can tell the real state inside the keys.
    of: U,
}

impl<P: Problem<C>, C: Cost> PartialEq for RealState<P::State, &Unmerged<'_, P, C>> {
    fn eq(&self, other: &Self) -> bool {
        self.of.problem.unkeyed(&self.state) == self.of.problem.unkeyed(&other.state)
    }
}

impl<P: Problem<C>, C: Cost> Eq for RealState<P::State, &Unmerged<'_, P, C>> {}

impl<P: Problem<C>, C: Cost> Hash for RealState<P::State, &Unmerged<'_, P, C>> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.of.problem.unkeyed(&self.state).hash(hasher);
    }
}
