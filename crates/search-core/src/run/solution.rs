//! Solutions, and replaying them against their problem.

use super::{Promise, Reason};
use crate::memory::try_with_capacity;
use crate::problem::{Arithmetic, Cost, Indirect, Problem, Slack, priced_steps, usable};

/// A path from a start to a goal: its states, the labels between them, and its cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Parts<S, L, C>")
)]
pub struct Solution<S, L, C = u64> {
    states: Vec<S>,
    labels: Vec<L>,
    cost: C,
}

/// A solution as it is read, before its numbers of states and labels are known to fit.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Solution")]
struct Parts<S, L, C> {
    states: Vec<S>,
    labels: Vec<L>,
    cost: C,
}

#[cfg(feature = "serde")]
impl<S, L, C> TryFrom<Parts<S, L, C>> for Solution<S, L, C> {
    type Error = &'static str;

    fn try_from(Parts { states, labels, cost }: Parts<S, L, C>) -> Result<Self, Self::Error> {
        let fits = states.len() == labels.len() + 1;
        fits.then_some(Self { states, labels, cost }).ok_or("a solution has one more state than labels")
    }
}

/// A state of a solution whose estimate is too high.
pub(crate) struct Overestimate<C> {
    /// How many steps lead to it.
    pub(crate) steps: usize,
    pub(crate) estimate: C,
    /// What the path costs from there.
    pub(crate) rest: C,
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

impl<S, L, C: Cost> Solution<S, L, C> {
    /// A solution from its parts, for an engine that knows its labels.
    ///
    /// # Panics
    ///
    /// Unless there is exactly one more state than labels.
    pub fn new(states: Vec<S>, labels: Vec<L>, cost: C) -> Self {
        assert_eq!(states.len(), labels.len() + 1, "a solution has one more state than labels");
        Self { states, labels, cost }
    }

    /// A solution from its parts, at the cost that `problem` gives its steps.
    pub(crate) fn priced<P>(problem: &P, states: Vec<S>, labels: Vec<L>) -> Result<Self, Reason>
    where
        P: Problem<C, State = S, Label = L>,
    {
        let cost = states.iter().zip(&labels).try_fold(C::ZERO, |total, (from, label)| {
            problem.cost(from, label).to_step()?.and_then(|step| step.plus(total)).ok_or(Reason::Overflow)
        })?;
        Self::unless_saturated(states, labels, cost)
    }

    fn unless_saturated(states: Vec<S>, labels: Vec<L>, cost: C) -> Result<Self, Reason> {
        if C::is_saturated(cost) { Err(Reason::Overflow) } else { Ok(Self::new(states, labels, cost)) }
    }

    /// The last state at which the estimate of `problem` is more than the rest of this path costs.
    pub(crate) fn overestimate<P>(&self, problem: &P) -> Option<Overestimate<C>>
    where
        P: Problem<C, State = S, Label = L>,
    {
        let (slack, mut rest) = (Slack::of(problem, self.length()), C::ZERO);
        self.states.iter().enumerate().rev().find_map(|(steps, state)| {
            rest =
                self.labels.get(steps).map_or(rest, |label| rest.saturating_plus(problem.cost(state, label)));
            let estimate = usable(problem.estimate(state));
            slack.overestimates(estimate, rest, self.cost).then_some(Overestimate { steps, estimate, rest })
        })
    }

    /// The number of steps.
    pub fn length(&self) -> usize {
        self.labels.len()
    }

    /// The sum of the steps' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The cost as [one real number](Cost::to_real).
    pub fn real_cost(&self) -> f64 {
        self.cost.to_real()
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

impl<S: Eq, L, C: Cost> Solution<S, L, C> {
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
        P: Problem<C, State = S, Label = L>,
    {
        if let Some(start) = problem.starts().into_iter().find(|start| *start == states[0]) {
            states[0] = start;
        }
        Self::played(problem, states, Promise::LeastCost)
    }

    /// Plays a path from its first state, which must be a start as the problem gave it. Of several
    /// steps between two states, this takes the first that is best for `promise`.
    pub(crate) fn played<P>(problem: &P, states: Vec<S>, promise: Promise) -> Result<Self, Reason>
    where
        P: Problem<C, State = S, Label = L>,
    {
        Self::played_with(problem, states, promise, &|_| None)
    }

    /// [`played`](Self::played) for an engine that may know the cost of the step to each place on its path. It may say so only if
    /// the state there is the very one that this step gave, and no symmetric twin. Where the cost tells the label, the step is not
    /// asked for again. The first always is, which exposes a closure that skips the states it has given before.
    pub(crate) fn played_with<P>(
        problem: &P,
        mut states: Vec<S>,
        promise: Promise,
        known_cost: &dyn Fn(usize) -> Option<C>,
    ) -> Result<Self, Reason>
    where
        P: Problem<C, State = S, Label = L>,
    {
        let mut labels = try_with_capacity(states.len() - 1)?;
        let (mut total, slack) = (C::ZERO, Slack::of(problem, 0));
        let is_better = |cost, best| promise == Promise::LeastCost && slack.is_less(cost, best);
        for index in 1..states.len() {
            if let Some(cost) = known_cost(index).filter(|_| index > 1)
                && let Some(label) = problem.label_of_cost(cost)
            {
                total = cost.plus(total).ok_or(Reason::Overflow)?;
                labels.push(label);
                continue;
            }
            let (from, to, mut best, mut priced) =
                (&states[index - 1], &states[index], None::<(C, L, S)>, Ok(()));
            // Only the steps to the next state are priced, since a search that counts steps has not asked about the others.
            problem.successors(from, |label, next| {
                match (next == *to).then(|| problem.cost(from, &label).to_step()) {
                    Some(Ok(Some(cost))) if best.as_ref().is_none_or(|&(best, ..)| is_better(cost, best)) => {
                        best = Some((cost, label, next));
                    }
                    Some(Err(failure)) => priced = Err(failure),
                    _ => {}
                }
            });
            priced?;
            let (cost, label, next) = best.ok_or(Reason::MissingStep)?;
            total = cost.plus(total).ok_or(Reason::Overflow)?;
            states[index] = next;
            labels.push(label);
        }
        Self::unless_saturated(states, labels, total)
    }

    /// Plays `steps` from `start`, with the states that the problem gives. Where `Eq` merges symmetric states,
    /// one of those may list its steps in another order than a stored state did. So a step is named by its
    /// result, its cost, and how many such steps come before it.
    pub(crate) fn along<'a, P>(
        problem: &P,
        start: S,
        steps: &mut dyn Iterator<Item = NamedStep<'a, S, C>>,
    ) -> Result<Self, Reason>
    where
        P: Problem<C, State = S, Label = L>,
        S: 'a,
    {
        let (mut states, mut labels, slack) = (vec![start], Vec::new(), Slack::of(problem, 0));
        for NamedStep { to, cost, earlier } in steps {
            // Steps of exactly this cost come before those that only tie with it.
            let (mut fitting, mut exact) = (Vec::new(), 0);
            priced_steps(&Indirect(problem), &states[labels.len()], |label, next, other| {
                if next == *to && slack.ties(other, cost) {
                    fitting.insert(if other == cost { exact } else { fitting.len() }, (label, next));
                    exact += usize::from(other == cost);
                }
            })?;
            let (label, next) = fitting.into_iter().nth(earlier).ok_or(Reason::MissingStep)?;
            labels.push(label);
            states.push(next);
        }
        Self::priced(problem, states, labels)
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
        P: Problem<C, State = S, Label = L>,
        L: PartialEq,
    {
        let replay_from = |mut state: S| {
            let mut total = Some(C::ZERO);
            for (step, (label, expected)) in (1..).zip(self.steps()) {
                let mut result = None;
                Indirect(problem).successors(&state, |other, next| {
                    if result.is_none() && other == *label && next == *expected {
                        result = Some(next);
                    }
                });
                let next = result.ok_or(ReplayError::IllegalStep { step })?;
                total = total.and_then(|total| problem.cost(&state, label).plus(total));
                state = next;
            }
            if !problem.is_goal(&state) {
                return Err(ReplayError::NotAGoal);
            }
            let ties = |total: &C| Slack::of(problem, self.length()).ties(*total, self.cost);
            total.filter(ties).map(drop).ok_or(ReplayError::WrongCost)
        };
        // Symmetric starts are equal, and the labels need to fit only one of them.
        let mut result = Err(ReplayError::NotAStart);
        for start in problem.starts().into_iter().filter(|start| *start == self.states[0]) {
            result = result.or_else(|_| replay_from(start));
        }
        result
    }
}

/// A step of [`Solution::along`].
pub(crate) struct NamedStep<'a, S, C> {
    pub(crate) to: &'a S,
    pub(crate) cost: C,
    /// How many steps of the same cost to the same state come before it.
    pub(crate) earlier: usize,
}
