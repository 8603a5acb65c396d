//! What a heuristic and the commands tell each other about tables.

use std::cell::Cell;

use judge_io::CaseError;
use search_core::{Limits, Reason};

/// What a heuristic may spend on its tables.
#[derive(Debug)]
#[non_exhaustive]
pub struct Preparation {
    /// The bytes that all of the puzzle's tables may take together.
    pub memory: usize,
    /// The limits of one case, with that memory and the command's progress display.
    pub limits: Limits,
    /// How many cases are known to wait, this one included. It is `usize::MAX` for a heuristic that `compare` or
    /// `watch` was asked for by name.
    pub cases: usize,
    pub(crate) charged: Cell<Option<u64>>,
}

impl Preparation {
    /// The limits of all the waiting cases together, for tables that will serve them all.
    pub fn shared_limits(&self) -> Limits {
        self.limits.clone().scaled(self.cases as f64)
    }

    /// Says that the tables were made for this case, so that these expansions and the time of this call count against
    /// its limits. Otherwise the time counts unless the tables have grown while other cases wait.
    pub fn charge(&self, expansions: u64) {
        self.charged.set(Some(self.charged.get().unwrap_or(0).saturating_add(expansions)));
    }
}

/// What a puzzle's tables hold, once a heuristic has prepared a case. The searches get the rest of the memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tables {
    /// The bytes of all tables so far, for every heuristic of the puzzle.
    pub bytes: usize,
}

/// Why a heuristic could not prepare a case.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// Building was stopped. The case is answered `stopped`, and the next one is tried.
    #[error(transparent)]
    Stopped(#[from] Reason),
    /// It cannot be done with these options. The program ends with this message.
    #[error(transparent)]
    Refused(CaseError),
}
