//! The `.gr` files of the ninth DIMACS challenge: `p sp NODES ARCS`, and then `a FROM TO COST` for each arc.

use judge_io::Cause;

use super::costs::Costs;
use super::edges::Edges;
use super::{GraphError, Names};

pub(super) struct Dimacs {
    nodes: u32,
    arcs: u64,
    /// The line that gives those.
    line: u64,
    costs: Costs,
}

pub(super) fn is_comment(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("c"))
}

/// The words after `kind`, on a line that has just so many.
fn fields<'a>(kind: &str, text: &'a str) -> Option<[&'a str; 3]> {
    let mut words = text.split_whitespace();
    let (first, fields) = (words.next()?, [words.next()?, words.next()?, words.next()?]);
    (first.eq_ignore_ascii_case(kind) && words.next().is_none()).then_some(fields)
}

impl Dimacs {
    /// The file that begins with this line, if it is one.
    pub(super) fn begin(line: u64, text: &str, edges: &mut Edges) -> Result<Option<Self>, Cause> {
        let sizes = fields("p", text).filter(|[problem, ..]| problem.eq_ignore_ascii_case("sp"));
        let Some((Ok(nodes), Ok(arcs))) = sizes.map(|[_, nodes, arcs]| (nodes.parse::<u64>(), arcs.parse()))
        else {
            return Ok(None);
        };
        let nodes =
            u32::try_from(nodes).ok().filter(|&nodes| nodes < u32::MAX).ok_or(GraphError::TooManyNodes)?;
        edges.names = Names::Numbered(nodes);
        edges.check_room(arcs)?;
        Ok(Some(Self { nodes, arcs, line, costs: Costs::default() }))
    }

    pub(super) fn read(&mut self, line: u64, text: &str, edges: &mut Edges) -> Result<(), Cause> {
        match fields("a", text) {
            Some([from, to, cost]) => edges.add(from, to, self.costs.read(cost, line)?),
            None if is_comment(text) || text.starts_with(['#', '%']) => Ok(()),
            None => Err(GraphError::NotAnArc { nodes: self.nodes }.into()),
        }
    }

    pub(super) fn finish(self, edges: &Edges) -> Result<(), Cause> {
        if edges.count != self.arcs {
            return Err(Cause::from(GraphError::Miscounted { announced: self.arcs, found: edges.count })
                .at(self.line));
        }
        self.costs.finish(b' ')
    }
}
