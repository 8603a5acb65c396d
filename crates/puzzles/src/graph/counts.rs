//! The number of edges above a table, or those of nodes and edges, as judges' input has them.

use judge_io::Cause;

use super::edges::Edges;
use super::rows::Row;
use super::{GraphError, Node};

/// About what a numbered node takes, with its name.
const NODE_BYTES: u64 = 60;

pub(super) struct Counts {
    line: u64,
    nodes: Option<u64>,
    edges: u64,
    /// How many lines to skip for them. A line with as many cells as an edge is read as one, and then this is 0.
    pub(super) lines: usize,
}

impl Counts {
    /// What the first `rows` would say, if they are whole numbers, and an edge has `width` cells.
    pub(super) fn of(rows: &[Row], width: usize) -> Option<Self> {
        let numbers =
            |row: &Row| row.filled().iter().map(|cell| cell.parse().ok()).collect::<Option<Vec<u64>>>();
        let (nodes, edges, lines) =
            match (&numbers(rows.first()?)?[..], rows.get(1).and_then(numbers).as_deref()) {
                (&[nodes], Some(&[edges])) => (Some(nodes), edges, 2),
                (&[edges], _) => (None, edges, 1),
                (all @ &[nodes, edges, ..], _) => {
                    (Some(nodes), edges, usize::from(all.len() < width && all.len() == 2))
                }
                ([], _) => return None,
            };
        Some(Self { line: rows[0].line, nodes, edges, lines })
    }

    /// KONECT's second line, `% EDGES NODES NODES`.
    pub(super) fn of_konect(line: u64, words: [&str; 6]) -> Option<Self> {
        let [edges, nodes, _, "", ..] = words else { return None };
        Some(Self { line, nodes: Some(nodes.parse().ok()?), edges: edges.parse().ok()?, lines: 1 })
    }

    /// Refuses counts that are wrong, and adds the nodes that they declare. A first line that was read as an edge is
    /// refused if it would also be right as counts.
    pub(super) fn confirm(&self, edges: &mut Edges) -> Result<(), Cause> {
        let is_edge = self.lines == 0;
        let (announced, found) = (self.edges, edges.list.len() as u64 - u64::from(is_edge));
        // Read as an edge, the row has made a node of its second number.
        let is_within = |most: u64, node| {
            edges
                .names
                .of(Node(node))
                .parse()
                .is_ok_and(|own: u64| own <= most || (is_edge && own == announced))
        };
        let has_no_more = |most| (0..edges.names.len() as u32).all(|node| is_within(most, node));
        let confirmed = match (found == announced && self.nodes.is_none_or(has_no_more), is_edge) {
            (false, true) => Ok(()),
            (true, false) => self.nodes.map_or(Ok(()), |nodes| declare(nodes, edges)),
            (true, true) => Err(GraphError::UnclearCounts.into()),
            (false, false) if found == announced => {
                Err(GraphError::Expected("the number of nodes, with no node above it").into())
            }
            (false, false) => Err(GraphError::Miscounted { announced, found }.into()),
        };
        confirmed.map_err(|cause| cause.at(self.line))
    }
}

/// Adds the nodes that no edge has. They count from 0 or from 1, and if the edges do not show which, either may be meant.
fn declare(nodes: u64, edges: &mut Edges) -> Result<(), Cause> {
    edges.check_room(
        edges.list.len() as u64,
        nodes.saturating_sub(edges.names.len() as u64).saturating_mul(NODE_BYTES),
    )?;
    let has = |node: u64| edges.names.find(&node.to_string()).is_some();
    for node in (u64::from(has(nodes))..=nodes - u64::from(nodes > 0 && has(0))).map(|node| node.to_string())
    {
        if edges.names.find(&node).is_none() {
            edges.names.add(&node)?;
        }
    }
    Ok(())
}
