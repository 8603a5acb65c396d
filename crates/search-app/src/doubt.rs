//! What a puzzle can have against a case that it has read.

/// What [`Puzzle::cross_check`](crate::Puzzle::cross_check) has against a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The input may not be what was meant. Standard error says so, once for a run of cases.
    Suspicion(String),
    /// The input gives another answer than the search. Standard error says so, and the exit status is 1.
    Conflict(String),
}
