//! A first row that gives the number of edges, or those of nodes and edges, as judges' input does.

use judge_io::Cause;

use super::edges::Edges;
use super::heading::{Columns, Row};
use super::{GraphError, Node};

pub(super) struct Counts {
    line: u64,
    nodes: Option<u64>,
    edges: u64,
    /// Whether it has as many cells as an edge, and so is read as one.
    pub(super) is_edge: bool,
}

impl Counts {
    /// What `row` would say, if it is all whole numbers.
    pub(super) fn of(row: &Row, columns: &Columns) -> Option<Self> {
        let numbers: Vec<u64> = row.filled().iter().map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
        let (nodes, edges) = match numbers[..] {
            [edges] => (None, edges),
            [nodes, edges, ..] => (Some(nodes), edges),
            [] => return None,
        };
        columns.heading.is_none().then_some(Self {
            line: row.line,
            nodes,
            edges,
            is_edge: numbers.len() >= columns.width,
        })
    }

    /// Counts must be right, and an edge must not be right as counts.
    pub(super) fn confirm(&self, edges: &Edges, columns: &Columns) -> Result<(), Cause> {
        let (announced, found) = (self.edges, edges.count - u64::from(self.is_edge));
        let has_no_more = |most: u64| {
            // Read as an edge, the row has made a node of its second number.
            let is_within = |node| {
                edges
                    .names
                    .of(Node(node))
                    .parse()
                    .is_ok_and(|own: u64| own <= most || (self.is_edge && node == 1))
            };
            (0..edges.names.len() as u32).all(is_within)
        };
        let cause = match (found == announced && self.nodes.is_none_or(has_no_more), self.is_edge) {
            (true, false) | (false, true) => return Ok(()),
            (true, true) => GraphError::UnclearCounts.into(),
            (false, false) if found == announced => columns.misfit(2),
            (false, false) => GraphError::Miscounted { announced, found }.into(),
        };
        Err(Cause::at(cause, self.line))
    }
}
