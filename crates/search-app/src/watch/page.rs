//! The page, and the data that its script reads. `page/data.js` declares the same types.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use judge_io::Amount;
use search_core::Cost;
use serde::Serialize;

use super::Quote;
use crate::records::Figure;

const FRAME: &str = include_str!("../../page/page.html");
const STYLE: &str = include_str!("../../page/page.css");
const SCRIPT: &str = concat!(
    include_str!("../../page/data.js"),
    include_str!("../../page/replay.js"),
    include_str!("../../page/words.js"),
    include_str!("../../page/marks.js"),
    include_str!("../../page/rows.js"),
    include_str!("../../page/places.js"),
    include_str!("../../page/view.js"),
    include_str!("../../page/scenery.js"),
    include_str!("../../page/painter.js"),
    include_str!("../../page/panel.js"),
    include_str!("../../page/gestures.js"),
    include_str!("../../page/player.js"),
    include_str!("../../page/heading.js"),
    include_str!("../../page/main.js"),
);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    pub(super) puzzle: &'static str,
    pub(super) question: Option<String>,
    /// The text that the case was read from, unless it is long.
    pub(super) input: Option<String>,
    pub(super) states: States,
    /// Absent if the puzzle has no layout.
    pub(super) background: Option<Background>,
    pub(super) panels: Vec<Panel>,
    /// The panels whose solutions are the cheapest. The first has the page's answer.
    pub(super) cheapest: Vec<usize>,
    /// Whether some heuristic built tables, which no search counts.
    pub(super) has_tables: bool,
    /// The cost of a path without steps.
    pub(super) zero: Shown,
}

/// All that any engine touched, by number.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct States {
    pub captions: Vec<String>,
    /// `None` where the picture is the caption.
    pub pictures: Vec<Option<String>>,
    /// Empty if the puzzle has no layout.
    pub places: Vec<[f64; 2]>,
    pub starts: Vec<u32>,
    pub goals: Vec<u32>,
    /// The goal, if the puzzle lists just one.
    pub only_goal: Option<u32>,
    /// The states at each distance from the start.
    pub layers: Vec<Vec<u32>>,
    /// Whether a state in no layer cannot be reached. Otherwise it may be too far away to tell.
    pub layers_are_complete: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Background {
    /// The rows are absent if they are too large.
    Map {
        rows: Option<Vec<String>>,
    },
    Plane {
        axes: [String; 2],
    },
}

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

/// One engine's search.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Panel {
    pub title: String,
    pub counts_steps: bool,
    /// What it multiplies the estimate by, if it is known to keep the best path to each state.
    pub weight: Option<f64>,
    /// Absent if the engine cannot be recorded.
    pub trace: Option<Trace>,
    pub ending: Ending,
    pub work: Counts,
    pub solution: Route,
}

#[derive(Serialize)]
#[serde(tag = "outcome")]
pub enum Ending {
    Solved { length: usize, cost: Shown, proof: Proof },
    Unsolvable,
    Stopped { reason: String },
}

#[derive(Serialize)]
pub struct Counts {
    pub expanded: u64,
    pub generated: u64,
    pub bound: Shown,
}

/// What is proved of a solution, from the weaker to the stronger.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Proof {
    /// A limit ended the search.
    BestFound,
    Unproved,
    FewestSteps,
    LeastCost,
}

/// The expansions in their order, each with the counts as they stood before it.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trace {
    /// The expansions that were recorded in full. The lists may go on.
    pub length: usize,
    pub coverage: Coverage,
    /// The starts, and the goals if it asked for them.
    pub ends: [BTreeSet<u32>; 2],
    pub states: Vec<u32>,
    pub sides: Vec<u8>,
    pub bounds: Vec<Shown>,
    pub generated: Vec<u64>,
    /// How many of the `arrivals` each expansion made.
    pub arrival_counts: Vec<u32>,
    pub arrivals: Arrivals,
    pub labels: IndexSet<String>,
    /// For each side, the estimates that the engine asked for. `None` marks a dead end.
    pub estimates: [BTreeMap<u32, Option<Shown>>; 2],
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

/// The lists are empty if there is no solution, or if they would be too long.
#[derive(Default, Serialize)]
pub struct Route {
    pub states: Vec<u32>,
    /// Of the real states. Those that count as one share a number, and may look different.
    pub pictures: Vec<String>,
    pub labels: Vec<String>,
}

impl Page {
    pub fn html(mut self, input: &Quote) -> serde_json::Result<String> {
        self.input = input.text();
        let data = serde_json::to_string(&self)?;
        drop(self);
        // Without a `<`, no text of the user's can end the element or begin a comment.
        let data = data.replace('<', "\\u003c");
        Ok(FRAME.replacen("/* style */", STYLE, 1).replacen("/* script */", SCRIPT, 1).replacen(
            "/* data */",
            &data,
            1,
        ))
    }
}
