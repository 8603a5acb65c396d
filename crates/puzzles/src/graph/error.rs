//! What can be wrong with a graph's file, or with a case.

use judge_io::Cause;
use judge_io::plumbing::Excerpt;

/// Why an edge or a trip was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant's fields")]
pub enum GraphError {
    /// No edge has this end.
    #[error("the graph has no node {}", Excerpt(.0))]
    UnknownNode(String),
    /// A name is empty, or has a character that cannot be shown.
    #[error("{} is no name of a node; expected some text, without control characters", Excerpt(.0))]
    BadName(String),
    /// Among numbers, a name is the mark of a missing value.
    #[error("{} among numbered nodes looks like a missing value; remove its rows, or give --exact-names", Excerpt(.0))]
    MissingName(String),
    /// Two names differ only as one name does when it is typed twice.
    #[error(
        "{} and {} could be one node or two; write them alike, or give --exact-names",
        Excerpt(first),
        Excerpt(second)
    )]
    SimilarNames { first: String, second: String },
    /// A cost cannot be used.
    #[error("the cost {} {problem}", Excerpt(cell))]
    BadCost { cell: String, problem: &'static str },
    /// A row has too few cells, or too many.
    #[error(
        "the row has {found} cell{}; expected {expected}. Names with spaces need commas or quotes, and other columns a heading",
        if *found == 1 { "" } else { "s" }
    )]
    Width { found: usize, expected: &'static str },
    /// Several columns could hold the cost.
    #[error(
        "the heading does not tell which column is the cost; call one 'cost', and any that is none 'id' or 'note'"
    )]
    UnclearCost,
    /// A line could be a title or a heading, and names a node.
    #[error("the line could be a heading or a damaged edge; put '# ' before it if it is no edge")]
    UnclearTitle,
    /// The file says that its edges lead both ways, and the options do not.
    #[error("the line says that the graph is undirected; give --undirected")]
    Undirected,
    /// A `#` could begin a comment, or be part of a name.
    #[error(
        "the '#' could begin a comment or be part of a name; put such a name in quotes, or a comment on its own line after '# '"
    )]
    UnclearComment,
    /// A comment names the columns, and not in their usual order.
    #[error(
        "the comment could be a heading that puts the columns in another order; remove the '#', or the line"
    )]
    CommentedHeading,
    /// The first row could be the numbers of nodes and edges.
    #[error(
        "the line could be an edge or the numbers of nodes and edges; remove it, or put the heading 'from to' above it"
    )]
    UnclearCounts,
    /// The edges are not as many as the file says.
    #[error("the line announces {announced} edges, and the file has {found}")]
    Miscounted { announced: u64, found: u64 },
    /// A line of a DIMACS file is not an arc between its nodes.
    #[error("expected 'a', two nodes from 1 to {nodes} and a cost, or 'c' and a comment")]
    NotAnArc { nodes: u32 },
    /// The file has no edges.
    #[error("the file has no edge; expected rows of 'from to [cost]', or DIMACS")]
    NoEdge,
    /// Nodes are numbered in 32 bits.
    #[error("the graph has too many nodes; expected at most {}", u32::MAX - 1)]
    TooManyNodes,
}

impl From<GraphError> for Cause {
    fn from(error: GraphError) -> Self {
        Self::case(error)
    }
}
