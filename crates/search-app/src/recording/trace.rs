//! What a recording holds. It goes into the page as JSON, and `page/data.js` declares the same types.

use indexmap::{IndexMap, IndexSet};
use judge_io::Amount;
use search_core::Cost;
use search_report::plumbing::Figure;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Forward,
    Backward,
}

impl Side {
    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// A cost as it is written: a number if the script can hold it exactly, and otherwise text.
#[derive(Serialize)]
pub struct Shown(Figure);

impl Shown {
    pub fn of(cost: impl Cost) -> Self {
        Amount::of(cost).into()
    }

    pub fn text_bytes(&self) -> usize {
        if let Figure(Amount::Text(text)) = &self.0 { text.len() } else { 0 }
    }
}

impl Default for Shown {
    fn default() -> Self {
        Self::of(0_u64)
    }
}

impl From<Amount> for Shown {
    fn from(amount: Amount) -> Self {
        Self(Figure(match amount {
            // The script adds a cost and an estimate, and its numbers have 53 bits.
            Amount::Whole(whole) if whole >= 1 << 52 => Amount::Text(whole.to_string()),
            // Six decimals are shown. Three more keep a sum right, and the rest would only take room.
            Amount::Real(real) if (1.0..1e6).contains(&real) => Amount::Real((real * 1e9).round() / 1e9),
            _ => amount,
        }))
    }
}

/// The expansions in their order, each with the counts as they stood before it.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trace {
    /// The expansions that were recorded in full. The lists may go on.
    pub length: usize,
    pub coverage: Coverage,
    /// The starts, and the goals if it asked for them.
    pub ends: [IndexSet<u32>; 2],
    pub states: Vec<u32>,
    pub sides: Vec<u8>,
    pub bounds: Vec<Shown>,
    pub generated: Vec<u64>,
    /// How many of the `arrivals` each expansion made.
    pub arrival_counts: Vec<u32>,
    pub arrivals: Arrivals,
    pub labels: IndexSet<String>,
    /// For each side, the estimates that the engine asked for. `None` marks a dead end.
    pub estimates: [IndexMap<u32, Option<Shown>>; 2],
    /// The expansions with which it starts over.
    pub restarts: Vec<usize>,
    /// Each is on a better path than the one before.
    pub meetings: Vec<Meeting>,
}

/// How a trace compares with the search that it repeats.
#[derive(Default, Serialize)]
pub enum Coverage {
    #[default]
    Whole,
    Cut,
    /// Its counts differ, since an engine's batches and tables depend on the type of the states.
    Unlike,
}

/// The steps that made the best path to a state so far.
#[derive(Default, Serialize)]
pub struct Arrivals {
    pub states: Vec<u32>,
    pub labels: Vec<u32>,
    /// Those of the whole paths. It is empty for an engine that counts steps.
    pub costs: Vec<Shown>,
}

/// A state that both sides have after so many expansions.
#[derive(Serialize)]
pub struct Meeting {
    pub state: u32,
    pub expanded: usize,
}
