//! The page, and the data that its script reads. `page/replay.js` declares the same types.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};

use crate::records::{Ending, Figure, Work};

const FRAME: &str = include_str!("../../page/page.html");
const STYLE: &str = include_str!("../../page/page.css");
const SCRIPT: &str = concat!(
    include_str!("../../page/replay.js"),
    include_str!("../../page/layout.js"),
    include_str!("../../page/draw.js"),
    include_str!("../../page/details.js"),
    include_str!("../../page/main.js"),
);

#[derive(Serialize)]
pub struct Page {
    pub(super) puzzle: &'static str,
    pub(super) states: States,
    pub(super) panels: Vec<Panel>,
}

/// All that any engine touched, by number.
#[derive(Serialize)]
pub struct States {
    pub captions: Vec<String>,
    pub pictures: Vec<String>,
    /// The states at each distance from the start. Those too far away to tell are left out.
    pub layers: Vec<Vec<u32>>,
    /// For each side, the steps of each state that was expanded.
    pub steps: [Vec<Option<Vec<Step<Figure>>>>; 2],
    pub labels: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Forward,
    Backward,
}

/// A step from or to a state. A listed predecessor that has no such step has no label and no cost.
#[derive(Clone, Copy)]
pub struct Step<C> {
    pub other: u32,
    pub label: Option<u32>,
    pub cost: Option<C>,
}

impl Serialize for Step<Figure> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.other, self.label, &self.cost).serialize(serializer)
    }
}

/// One engine's search.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Panel {
    pub title: String,
    pub counts_steps: bool,
    /// Absent if the engine cannot be recorded.
    pub trace: Option<Trace>,
    /// `None` marks a dead end.
    pub estimates: Vec<Option<Figure>>,
    pub ending: Ending,
    pub work: Work,
    pub solution: Option<Route>,
}

/// The expansions in their order, each with the counts as they stood before it.
#[derive(Default, Serialize)]
pub struct Trace {
    /// The starts, and the goals if it asked for them.
    pub ends: [BTreeSet<u32>; 2],
    pub states: Vec<u32>,
    pub sides: Vec<u8>,
    pub bounds: Vec<Figure>,
    pub generated: Vec<u64>,
    /// The expansions with which it starts over.
    pub restarts: Vec<usize>,
}

#[derive(Serialize)]
pub struct Route {
    pub states: Vec<u32>,
    pub labels: Vec<String>,
}

impl Page {
    pub fn html(self) -> serde_json::Result<String> {
        // Without a `<`, no text of the user's can end the element or begin a comment.
        let data = serde_json::to_string(&self)?.replace('<', "\\u003c");
        drop(self);
        Ok(FRAME.replacen("/* style */", STYLE, 1).replacen("/* script */", SCRIPT, 1).replacen(
            "/* data */",
            &data,
            1,
        ))
    }
}

#[cfg(test)]
mod tests {
    use search_core::{Bfs, Engine, Limits, Promise, from_fn};

    use crate::style::Style;
    use crate::watch::Recorder;

    #[test]
    fn users_text_cannot_end_the_script() {
        const TEXT: &str = "</script><!-- /* script */ /* data */";
        let case = from_fn("start", |_| [(TEXT, TEXT)], |&state| state == TEXT);
        let report = Bfs.solve(&case);
        let mut recorder = Recorder::new(case, &Style::by_debug(), 1 << 20, 1);
        recorder.record(TEXT.to_owned(), Some(&Bfs), &report, Promise::FewestSteps, &Limits::default());
        let html = recorder.into_page(TEXT, &Limits::default()).html().unwrap();
        assert_eq!((html.matches("</script>").count(), html.matches("<!--").count()), (2, 0));
        assert_eq!(html.matches(&TEXT.replace('<', "\\u003c")).count(), 6);
    }
}
