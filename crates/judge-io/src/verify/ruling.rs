//! What can be said of an answer.

use search_core::Reason;

use crate::error::Excerpt;

/// The judgement on one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It is a shortest solution, or rightly `impossible`.
    Right,
    /// It is wrong.
    Wrong(Mistake),
    /// Nothing in it is wrong on its face, but the search that would confirm it stopped.
    Unknown(Reason),
}

/// What is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant's fields")]
pub enum Mistake {
    /// The answers ran out.
    #[error("no answer is given")]
    Missing,
    /// The answer does not begin with a number of steps or `impossible`.
    #[error(
        "expected the number of steps or 'impossible', found {}; are the answers in another notation?",
        Excerpt(found)
    )]
    NoCount { found: String },
    /// A line names no step that can be taken there.
    #[error("step {step}: unknown step {}; the steps there are {legal}", Excerpt(found))]
    UnknownStep { step: usize, found: String, legal: String },
    /// A line is not written as the puzzle's steps are.
    #[error("step {step}: {} is in another notation; the steps there are written {legal}", Excerpt(found))]
    OtherNotation { step: usize, found: String, legal: String },
    /// There is a number of steps and no step.
    #[error("it gives only the number of steps, {announced}; such answers are judged with --format count")]
    OnlyCount { announced: usize },
    /// The number of steps, given alone, is not the fewest.
    #[error("it says {announced} steps, but {}", fewest.map_or("the case is impossible".to_owned(), |fewest| format!("the best solution has {fewest}")))]
    WrongCount { announced: usize, fewest: Option<usize> },
    /// The cost, given alone, is not the least.
    #[error("it says {announced}, but {}", least.as_ref().map_or("the case is impossible".to_owned(), |least| format!("the best solution costs {least}")))]
    WrongCost { announced: String, least: Option<String> },
    /// A cheaper solution exists.
    #[error("dearer than needed; it costs {cost} where {least} is enough")]
    TooDear { cost: String, least: String },
    /// The steps cost more than the puzzle's ceiling.
    #[error("it costs {cost}, and at most {ceiling} is allowed")]
    AboveCeiling { cost: String, ceiling: String },
    /// The first line does not count the lines after it.
    #[error("it announces {announced} steps but lists {listed}")]
    Miscounted { announced: usize, listed: usize },
    /// The steps end outside a goal.
    #[error("step {steps}: goal not reached; the steps end at {state}")]
    GoalNotReached { steps: usize, state: String },
    /// A shorter solution exists.
    #[error("step {}: longer than needed; it takes {steps} steps where {fewest} are enough", fewest + 1)]
    TooLong { steps: usize, fewest: usize },
    /// It says `impossible`, and a solution exists.
    #[error("solvable after all, in {fewest} steps")]
    Solvable { fewest: usize },
}
