//! A space as a Graphviz picture.

use std::fmt;

use super::Space;
use crate::analysis::{distances::Distances, graph::Edges};
use crate::problem::{Cost, Problem};

/// A space has too many states for [`Space::dot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the space has more than {} states, too many for a readable picture", Self::MOST_STATES)]
pub struct TooLargeToDraw;

impl TooLargeToDraw {
    /// The most states that are drawn.
    pub const MOST_STATES: usize = 5000;
}

const HEADER: &str = r##"digraph space {
  graph [bgcolor="white", pad=0.2, nodesep=0.35, ranksep=0.9, fontname="sans-serif", fontsize=16,
         label="\nblue: start    green, double border: goal    grey, dashed: dead    red: a shortest solution"];
  node [shape=box, style="rounded,filled", fillcolor="white", fontname="monospace", fontsize=18];
  edge [color="#9aa0a6", fontcolor="#50555a", fontname="sans-serif", fontsize=13, arrowsize=0.7];"##;
const START: &str = r##", fillcolor="#cfe2ff""##;
const GOAL: &str = r##", fillcolor="#c8ecd0", peripheries=2"##;
const DEAD: &str = r##", fillcolor="#e4e4e4", style="rounded,filled,dashed""##;
const SOLUTION: &str = r##", color="#c5221f", fontcolor="#c5221f", penwidth=2.5"##;

impl<P: Problem<C>, C: Cost> Space<P, C> {
    /// The space in Graphviz's DOT language, with the starts, goals, dead states and one optimal
    /// solution marked. Steps that leave a state as it was are left out.
    ///
    /// `state_text` and `label_text` may give any text, of several lines too; it is escaped.
    pub fn dot(
        &self,
        state_text: impl Fn(&P::State) -> String,
        label_text: impl Fn(&P::Label) -> String,
    ) -> Result<String, TooLargeToDraw> {
        let graph = &self.graph;
        if graph.len() > TooLargeToDraw::MOST_STATES {
            return Err(TooLargeToDraw);
        }
        let solution = self.optimal().paths().next().map_or(Vec::new(), |(_, edges)| edges);
        let labels = |id| graph.labels(&self.problem, id).iter().map(&label_text).collect();
        Ok(draw(graph, &self.distances, &solution, &|id| state_text(&graph.states()[id]), &labels))
    }
}

/// The picture of a graph with the edges of a `solution`. The functions give the text of a state, and those of its edges.
fn draw<C: Cost>(
    graph: &Edges<C>,
    distances: &Distances<C>,
    solution: &[usize],
    state_text: &dyn Fn(usize) -> String,
    label_texts: &dyn Fn(usize) -> Vec<String>,
) -> String {
    let depths: Vec<usize> =
        (0..).zip(graph.layers.iter()).flat_map(|(depth, &size)| vec![depth; size as usize]).collect();
    let mark = |applies: bool, attributes: &'static str| if applies { attributes } else { "" };

    let dot = fmt::from_fn(|f| {
        writeln!(f, "{HEADER}")?;
        for (id, &depth) in depths.iter().enumerate() {
            // The last fill colour wins, and goals and dead states also have their borders.
            let goal = mark(distances.is_goal(id), GOAL);
            let dead = mark(distances.get(id).is_none(), DEAD);
            let start = mark(depth == 0, START);
            writeln!(f, "  {id} [label={}{goal}{dead}{start}];", quoted(&state_text(id)))?;
        }
        for id in 0..graph.len() {
            let taken = solution.iter().find(|edge| graph.edges(id).contains(edge));
            for (edge, label) in graph.edges(id).zip(label_texts(id)) {
                let target = graph.target(edge);
                if target != id {
                    let chosen = mark(taken == Some(&edge), SOLUTION);
                    let label = quoted(&label);
                    // Graphviz lays out best what points down the page, so a step back is written
                    // turned round. Steps between neighbouring layers are kept straightest.
                    let (upper, lower) = (id.min(target), id.max(target));
                    let back = mark(upper == target, ", dir=back");
                    let weight = if depths[lower] - depths[upper] == 1 { 8 } else { 1 };
                    writeln!(f, "  {upper} -> {lower} [label={label}{chosen}{back}, weight={weight}];")?;
                }
            }
        }
        writeln!(f, "}}")
    });
    dot.to_string()
}

/// Graphviz reads backslash escapes and HTML entities inside a quoted label.
fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n");
    format!("\"{}\"", escaped.replace(char::is_control, " "))
}
