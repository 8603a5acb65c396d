//! Solutions, and replaying them against their problem.

use super::{Promise, Reason};
use crate::problem::Problem;

/// A path from a start to a goal: its states, the labels between them, and its cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution<S, L> {
    states: Vec<S>,
    labels: Vec<L>,
    cost: u64,
    /// The bits of the cost that stands for 1. An `f64` would rule out `Eq` and `Hash`.
    scale: u64,
}

/// Why a [`Solution`] does not solve a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// The first state is not one of the starts.
    #[error("it does not begin in a start")]
    NotAStart,
    /// The problem has no step with this label and result.
    #[error("step {step} is not a step of the problem")]
    IllegalStep {
        /// Counted from 1.
        step: usize,
    },
    /// The last state is not a goal.
    #[error("it does not end in a goal")]
    NotAGoal,
    /// The steps' costs do not add up to the solution's.
    #[error("its steps do not add up to its cost")]
    WrongCost,
}

impl<S, L> Solution<S, L> {
    /// A solution from its parts, for an engine that knows its labels.
    ///
    /// # Panics
    ///
    /// Unless there is exactly one more state than labels.
    #[inline]
    pub fn new(states: Vec<S>, labels: Vec<L>, cost: u64) -> Self {
        assert_eq!(states.len(), labels.len() + 1, "a solution has one more state than labels");
        Self { states, labels, cost, scale: 1_f64.to_bits() }
    }

    #[inline]
    pub(crate) fn scaled_as(self, problem: &impl Problem) -> Self {
        Self { scale: problem.cost_scale().map_or(self.scale, f64::to_bits), ..self }
    }

    /// The number of steps.
    pub fn length(&self) -> usize {
        self.labels.len()
    }

    /// The sum of the steps' costs. Where those are real numbers it is scaled, and [`real_cost`](Self::real_cost)
    /// is the one to show.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The cost in the problem's own unit.
    pub fn real_cost(&self) -> f64 {
        self.cost as f64 / f64::from_bits(self.scale)
    }

    /// The label of each step.
    pub fn labels(&self) -> &[L] {
        &self.labels
    }

    /// The start, and then the state after each step.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Each label with the state that it leads to.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (&L, &S)> {
        self.labels.iter().zip(&self.states[1..])
    }

    /// The states by value.
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// The labels by value.
    pub fn into_labels(self) -> Vec<L> {
        self.labels
    }

    /// The states and the labels by value.
    pub fn into_parts(self) -> (Vec<S>, Vec<L>) {
        (self.states, self.labels)
    }
}

impl<S: Eq, L> Solution<S, L> {
    /// The solution that visits `states` in order, at one call of `successors` a step.
    ///
    /// So an engine need not store labels. Of several steps between two states it takes the cheapest,
    /// and of those the first. The path is played from the problem's own start, each step from the
    /// state that the last one gave, so the labels fit even where `Eq` merges symmetric states.
    ///
    /// # Panics
    ///
    /// If `states` is empty.
    pub fn through<P>(problem: &P, mut states: Vec<S>) -> Result<Self, Reason>
    where
        P: Problem<State = S, Label = L>,
    {
        if let Some(start) = problem.starts().into_iter().find(|start| *start == states[0]) {
            states[0] = start;
        }
        Self::played(problem, states, Promise::LeastCost)
    }

    /// Plays a path from its first state, which must be a start as the problem gave it. Of several
    /// steps between two states, this takes the first that is best for `promise`.
    pub(crate) fn played<P>(problem: &P, mut states: Vec<S>, promise: Promise) -> Result<Self, Reason>
    where
        P: Problem<State = S, Label = L>,
    {
        let mut labels = try_with_capacity(states.len() - 1)?;
        let mut total = 0_u64;
        for index in 1..states.len() {
            let step =
                best_step(problem, &states[index - 1], &states[index], promise).ok_or(Reason::MissingStep)?;
            total = total.checked_add(step.cost).ok_or(Reason::Overflow)?;
            states[index] = step.state;
            labels.push(step.label);
        }
        Ok(Self::new(states, labels, total).scaled_as(problem))
    }

    /// Confirms that the labels, played from a start of `problem`, pass through the states and solve it
    /// at the stated cost. It does not prove the solution the best.
    ///
    /// ```
    /// use search_core::{ReplayError, Solution, from_fn};
    ///
    /// let problem = from_fn(0, |&n| [("up", n + 1)], |&n| n == 2);
    /// let leap = Solution::new(vec![0, 2], vec!["up"], 1);
    /// assert_eq!(leap.replay(&problem), Err(ReplayError::IllegalStep { step: 1 }));
    /// ```
    pub fn replay<P>(&self, problem: &P) -> Result<(), ReplayError>
    where
        P: Problem<State = S, Label = L>,
        L: PartialEq,
    {
        let mut result = Err(ReplayError::NotAStart);
        // Symmetric starts are equal, and the labels need to fit only one of them.
        for start in problem.starts().into_iter().filter(|start| *start == self.states[0]) {
            result = self.replay_from(problem, start);
            if result.is_ok() {
                break;
            }
        }
        result
    }

    fn replay_from<P>(&self, problem: &P, mut state: S) -> Result<(), ReplayError>
    where
        P: Problem<State = S, Label = L>,
        L: PartialEq,
    {
        let mut total = 0_u128;
        for (step, (label, expected)) in (1..).zip(self.steps()) {
            let mut result = None;
            problem.successors(&state, |other, next| {
                if result.is_none() && other == *label && next == *expected {
                    result = Some(next);
                }
            });
            let next = result.ok_or(ReplayError::IllegalStep { step })?;
            total += u128::from(problem.cost(&state, label));
            state = next;
        }
        if !problem.is_goal(&state) {
            return Err(ReplayError::NotAGoal);
        }
        if total != u128::from(self.cost) {
            return Err(ReplayError::WrongCost);
        }
        Ok(())
    }
}

/// An empty vector with space for `len` items, unless the system refuses it.
#[inline]
pub(crate) fn try_with_capacity<T>(len: usize) -> Result<Vec<T>, Reason> {
    let mut vec = Vec::new();
    vec.try_reserve_exact(len).map_err(|_| Reason::Memory)?;
    Ok(vec)
}

struct Step<P: Problem> {
    label: P::Label,
    state: P::State,
    cost: u64,
}

#[inline(always)]
fn best_step<P: Problem>(problem: &P, from: &P::State, to: &P::State, promise: Promise) -> Option<Step<P>> {
    let mut best: Option<Step<P>> = None;
    problem.successors(
        from,
        #[inline(always)]
        |label, state| {
            if state == *to {
                let cost = problem.cost(from, &label);
                if best.as_ref().is_none_or(|best| promise == Promise::LeastCost && cost < best.cost) {
                    best = Some(Step { label, state, cost });
                }
            }
        },
    );
    best
}
