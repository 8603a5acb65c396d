//! Solutions, and replaying them against their problem.

use crate::{Problem, Promise, Reason};

/// A path from a start to a goal: its states, the labels between them, and its cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution<S, L> {
    states: Vec<S>,
    labels: Vec<L>,
    cost: u64,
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
    pub fn new(states: Vec<S>, labels: Vec<L>, cost: u64) -> Self {
        assert_eq!(states.len(), labels.len() + 1, "a solution has one more state than labels");
        Self { states, labels, cost }
    }

    /// The number of steps.
    pub fn length(&self) -> usize {
        self.labels.len()
    }

    /// The sum of the steps' costs.
    pub fn cost(&self) -> u64 {
        self.cost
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
}

impl<S: Eq, L> Solution<S, L> {
    /// The solution that visits `states` in order, at one call of `successors` a step.
    ///
    /// So an engine need not store labels. Of several steps between two states it
    /// takes the cheapest, and of those the first.
    ///
    /// # Panics
    ///
    /// If `states` is empty.
    pub fn through<P>(problem: &P, states: Vec<S>) -> Result<Self, Reason>
    where
        P: Problem<State = S, Label = L>,
    {
        Self::labelled(problem, states, Promise::LeastCost)
    }

    /// Of several steps between two states, this takes the first that is best for `promise`.
    pub(crate) fn labelled<P>(problem: &P, states: Vec<S>, promise: Promise) -> Result<Self, Reason>
    where
        P: Problem<State = S, Label = L>,
    {
        let mut labels = Vec::with_capacity(states.len().saturating_sub(1));
        let mut total = 0_u64;
        for [from, to] in states.array_windows() {
            let (label, cost) = best_step(problem, from, to, promise).ok_or(Reason::MissingStep)?;
            total = total.checked_add(cost).ok_or(Reason::Overflow)?;
            labels.push(label);
        }
        Ok(Self::new(states, labels, total))
    }

    /// Confirms that this solves `problem` at the stated cost. It does not prove it the best.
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
        if !problem.starts().into_iter().any(|start| start == self.states[0]) {
            return Err(ReplayError::NotAStart);
        }
        let mut total = 0_u128;
        for (index, (from, (label, to))) in self.states.iter().zip(self.steps()).enumerate() {
            let mut legal = false;
            problem.successors(from, |other, next| legal |= other == *label && next == *to);
            if !legal {
                return Err(ReplayError::IllegalStep { step: index + 1 });
            }
            total += u128::from(problem.cost(from, label));
        }
        if !problem.is_goal(&self.states[self.length()]) {
            return Err(ReplayError::NotAGoal);
        }
        if total != u128::from(self.cost) {
            return Err(ReplayError::WrongCost);
        }
        Ok(())
    }
}

#[inline(always)]
fn best_step<P: Problem>(
    problem: &P,
    from: &P::State,
    to: &P::State,
    promise: Promise,
) -> Option<(P::Label, u64)> {
    let mut best = None;
    problem.successors(
        from,
        #[inline(always)]
        |label, next| {
            if next == *to {
                let cost = problem.cost(from, &label);
                if best.as_ref().is_none_or(|&(_, least)| promise == Promise::LeastCost && cost < least) {
                    best = Some((label, cost));
                }
            }
        },
    );
    best
}
