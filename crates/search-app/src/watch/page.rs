//! The page, and the data that its script reads. `page/data.js` declares the same types.

use serde::Serialize;

use super::Quote;
use crate::recording::{Shown, Trace};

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

#[derive(Default, Serialize)]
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
    /// Whether every step is known to cost 1, so that the page need show no costs.
    pub(super) has_unit_costs: bool,
    /// Whether the case is known to be impossible without a search, as a board of the wrong parity is.
    pub(super) is_ruled_out: bool,
    /// The puzzle's advice for an impossible case.
    pub(super) hint: Option<String>,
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

/// The lists are empty if there is no solution, or if they would be too long.
#[derive(Default, Serialize)]
pub struct Route {
    pub states: Vec<u32>,
    /// Of the real states. Those that count as one share a number, and may look different.
    pub pictures: Vec<String>,
    pub labels: Vec<String>,
    /// The cost of each step. It is empty too if every step is known to cost 1.
    pub costs: Vec<Shown>,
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
