//! What `check` reports.

use crate::problem::Failure;
use crate::run::Reason;

/// [`check`](crate::check()) found no fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked<S, L, C = u64> {
    /// How many states it examined.
    pub states: usize,
    /// Whether that was all of them.
    pub coverage: Coverage,
    /// The first [`Fault::InconsistentEstimate`]. That is legal, but makes A* reopen states.
    pub inconsistency: Option<Counterexample<S, L, C>>,
}

/// How much of a space was examined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Every reachable state.
    Whole,
    /// Only those nearest the starts. An overestimate is then caught only if a goal is among them, or on the
    /// path that A* finds.
    Partial(Reason),
}

/// A state at which a problem is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at {state:?}, reached by {labels:?}: {fault}")]
pub struct Counterexample<S, L, C = u64> {
    /// The fewest steps from a start to the state, or beyond the examined states those of A*. A [`Fault::FalseGoal`] has none.
    pub labels: Vec<L>,
    /// The state.
    pub state: S,
    /// What is wrong there.
    pub fault: Fault<S, C>,
}

/// What is wrong at a state.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant's fields")]
pub enum Fault<S, C = u64> {
    /// The problem reports a [`failure`](crate::Problem::failure) or gives a bad cost, and the state is its first
    /// start. Or the state's estimate is NaN.
    #[error("{0}")]
    Failed(Failure),
    /// Two calls of `successors` gave other steps, another order or other costs.
    #[error(
        "its successors differ between calls; do they come from a hash table, or depend on hidden state?"
    )]
    UnstableSuccessors,
    /// Another state has its [fingerprint](crate::Problem::fingerprinted).
    #[error("it differs from {other:?}, but has its fingerprint; does `Hash` read the whole state?")]
    SharedFingerprint { other: S },
    /// Another state has its [key](crate::Problem::merged_by), and is not symmetric to it.
    #[error(
        "it has the key of {other:?}, but only one is a goal, or their steps differ in cost or in where they lead"
    )]
    FalseSymmetry { other: S },
    /// By the problem's [dominance](crate::Dominance) a search may drop it for another state, which cannot finish as well. The `cost`
    /// is that of the `steps` from here.
    #[error(
        "{other:?} dominates it, but cannot match its way to a goal, of length {steps} and cost {cost:?}; is waiting a step of its own?"
    )]
    FalseDominance { other: S, steps: usize, cost: C },
    /// It is not symmetric to its [representative](crate::Problem::representative).
    #[error(
        "its representative is {other:?}, but only one is a goal, or their neighbours have other representatives"
    )]
    FalseRepresentative { other: S },
    /// Its [symmetric hash](crate::Problem::symmetric_hash) is not that of its representative.
    #[error("its representative is {other:?}, but the two have different symmetric hashes")]
    UnequalHashes { other: S },
    /// The [move rule](crate::Problem::move_rule) forbids a step on the first shortest path to a state, from the starts or
    /// from the goals.
    #[error(
        "the move rule forbids its step to {successor:?}, which ends the first of the shortest paths there"
    )]
    LostPath { successor: S },
    /// The problem claims [unit costs](crate::Problem::has_unit_costs).
    #[error("it has a step of cost {cost:?}, but the problem claims that each costs 1")]
    NotUnitCost { cost: C },
    /// The rank is not below the ranking's count.
    #[error("its rank {rank} is not below the count {count}")]
    RankOutOfRange { rank: usize, count: usize },
    /// Another reachable state has the same rank.
    #[error("it shares rank {rank} with {other:?}")]
    SharedRank { rank: usize, other: S },
    /// A state has a step to this one, and `predecessors` leaves it out.
    #[error("{predecessor:?} has a step to it, but is not among its predecessors")]
    MissingPredecessor { predecessor: S },
    /// `predecessors` lists a state that has no step to this one.
    #[error("{predecessor:?} is among its predecessors, but has no step to it")]
    FalsePredecessor { predecessor: S },
    /// `is_goal` accepts it, and `goals` leaves it out.
    #[error("it is a goal, but `goals` does not list it")]
    UnlistedGoal,
    /// `goals` lists it, and `is_goal` rejects it.
    #[error("`goals` lists it, but it is not a goal")]
    FalseGoal,
    /// It is a goal, though `known_unsolvable` or `rules_out` says that none can be reached.
    #[error("it is a goal, but the problem claims to be unsolvable")]
    SolvableAfterAll,
    /// It is a goal, and its estimate is not 0.
    #[error("it is a goal, but its estimate is {estimate:?}")]
    EstimateAtGoal { estimate: C },
    /// A goal is nearer than the estimate says. The estimate is wrong, or a step is one that the
    /// puzzle should not allow.
    #[error("its estimate is {estimate:?}, but a goal can be reached at cost {cost:?}")]
    Overestimate { estimate: C, cost: C },
    /// `step_cost` is not the least cost of the steps between two states.
    #[error("`step_cost` gives {told:?} for its step to {successor:?}, which costs {cost:?}")]
    WrongStepCost { successor: S, told: C, cost: C },
    /// The problem claims consistent estimates, and the one from the starts is above 0 at a start, or rises by
    /// more than a step costs.
    #[error(
        "the estimate from the starts is {estimate:?} at it or a step from it, where consistency allows {most:?}"
    )]
    InconsistentFromStart { estimate: C, most: C },
    /// The estimate falls by more than a step costs. That is a fault only if the problem claims
    /// consistent estimates, and is otherwise reported in [`Checked`].
    #[error("its estimate falls by {drop:?} on a step of cost {cost:?} to {successor:?}")]
    InconsistentEstimate { successor: S, drop: C, cost: C },
}
