//! The formats that number their nodes from 1, and announce how many nodes and edges there are.
//!
//! A DIMACS `.gr` file has `p sp NODES ARCS`, and then `a FROM TO COST` for each arc. A Matrix Market file has a banner,
//! then `ROWS COLUMNS ENTRIES`, and then `ROW COLUMN [VALUE]` for each entry.

use judge_io::Cause;
use judge_io::plumbing::Count;

use super::costs::Costs;
use super::edges::{Edges, Ways};
use super::names::is_digits;
use super::rows::{Line, is_remark};
use super::{GraphError, Names};

pub(super) struct Numbered {
    grammar: Grammar,
    is_symmetric: bool,
    /// The number of edges. It is absent until the line with the size has come.
    count: Option<Count>,
    costs: Costs,
}

#[derive(Clone, Copy, PartialEq)]
enum Grammar {
    Dimacs,
    Matrix,
    /// A matrix without values.
    Pattern,
}

/// Whether `text` is a comment in a DIMACS file.
pub(super) fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with(['c', 'C'])
}

/// The first six words of `text`, with empty ones in place of those that it lacks.
pub(super) fn words(text: &str) -> [&str; 6] {
    let mut words = text.split_whitespace();
    std::array::from_fn(|_| words.next().unwrap_or_default())
}

impl Numbered {
    /// The file that `written` begins, if that is the problem line of DIMACS or the banner of Matrix Market.
    pub(super) fn begin(written: &str, edges: &mut Edges) -> Result<Option<Self>, GraphError> {
        let (lowered, refuse) = (written.to_ascii_lowercase(), |kind| Err(GraphError::Unsupported(kind)));
        let [first, second, storage, field, symmetry, _] = words(lowered.trim_start_matches(['%', ' ']));
        let grammar = match (first, second) {
            ("p", _) if is_remark(written) || !is_digits(field) => return Ok(None),
            ("p", "sp") => Grammar::Dimacs,
            ("p", "edge" | "col" | "max" | "min" | "asn") => {
                return refuse("a DIMACS file of another problem than 'p sp'");
            }
            ("matrixmarket", "matrix") if storage != "coordinate" => {
                return refuse("a dense Matrix Market array");
            }
            ("matrixmarket", "matrix") => match (field, symmetry) {
                ("pattern", "general" | "symmetric") => Grammar::Pattern,
                ("real" | "double" | "integer" | "unsigned-integer", "general" | "symmetric") => {
                    Grammar::Matrix
                }
                _ => return refuse("a complex, skew-symmetric or Hermitian matrix"),
            },
            ("matrixmarket", "vector") => return refuse("a Matrix Market vector"),
            _ => return Ok(None),
        };
        if edges.chosen.is_some() {
            return Err(GraphError::Expected("no --columns for DIMACS or Matrix Market"));
        }
        // What was read as edges until now was comments.
        edges.list.clear();
        Ok(Some(Self {
            grammar,
            is_symmetric: symmetry == "symmetric",
            count: None,
            costs: Costs::default(),
        }))
    }

    pub(super) fn read(&mut self, line: Line, edges: &mut Edges) -> Result<(), Cause> {
        use Grammar::{Dimacs, Matrix, Pattern};

        let (nodes, announced) = match (self.grammar, self.count, words(line.text)) {
            (Dimacs, Some(_), ["a" | "A", from, to, cost, "", _])
            | (Matrix, Some(_), [from, to, cost, "", ..])
                if !is_remark(line.text) =>
            {
                return edges.add(from, to, self.costs.read(cost, line.number)?);
            }
            (grammar, ..) if is_remark(line.text) || (grammar == Dimacs && is_comment(line.text)) => {
                return Ok(());
            }
            (Pattern, Some(_), [from, to, "", ..]) => return edges.add(from, to, 1.0),
            (Dimacs, None, [_, _, nodes, arcs, "", _]) => (nodes, arcs),
            (Matrix | Pattern, None, [rows, columns, entries, "", ..]) if !entries.is_empty() => {
                if rows != columns {
                    return Err(GraphError::Unsupported("a rectangular matrix").into());
                }
                (rows, entries)
            }
            (Dimacs, ..) => {
                return Err(GraphError::Expected("'a', two nodes and a cost, or 'c' and a comment").into());
            }
            _ => {
                return Err(GraphError::Expected(
                    "the matrix's size, and then entries as its banner describes them",
                )
                .into());
            }
        };
        let number = |text: &str| {
            text.parse::<u64>().map_err(|_| GraphError::Expected("the numbers of nodes and edges"))
        };
        let nodes = u32::try_from(number(nodes)?).ok().filter(|&nodes| nodes < u32::MAX);
        edges.names = Names::Numbered(nodes.ok_or(GraphError::TooManyNodes)?);
        let announced = number(announced)?;
        self.count = Some(Count { announced, line: line.number });
        edges.check_room(announced, 0)
    }

    pub(super) fn finish(self, edges: &mut Edges) -> Result<(), Cause> {
        let (Count { announced, line }, found) =
            (self.count.ok_or(GraphError::NoEdge)?, edges.list.len() as u64);
        if found != announced {
            return Err(Cause::from(GraphError::Miscounted { announced, found }).at(line));
        }
        if self.is_symmetric {
            edges.options.ways = Ways::Both;
            edges
                .list
                .iter_mut()
                .for_each(|(from, to, _)| (*from, *to) = ((*from).min(*to), (*from).max(*to)));
            edges.check_room(found, 0)?;
        }
        // SciPy adds up repeated entries, and other programs keep one of them.
        if self.grammar != Grammar::Dimacs {
            edges.list.sort_unstable_by_key(|&(from, to, _)| (from, to));
            if edges.list.array_windows().any(|[a, b]| (a.0, a.1) == (b.0, b.1)) {
                return Err(Cause::from(GraphError::Unsupported("a matrix with a repeated entry")).at(line));
            }
        }
        self.costs.finish(b' ')
    }
}
