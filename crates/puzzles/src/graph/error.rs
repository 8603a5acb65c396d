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
    /// Among numbers, a name is the mark of a missing value, or an arrow.
    #[error("{} among numbered nodes looks like a missing value or an arrow; remove it, or give --exact-names", Excerpt(.0))]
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
        "the row has {found} cell{}; expected {width}. Names with spaces need commas or quotes, and other columns a heading or --columns",
        if *found == 1 { "" } else { "s" }
    )]
    Width { found: usize, width: usize },
    /// A column is neither an end, the cost nor harmless, or could be a second cost.
    #[error(
        "cannot account for the column {} among {columns}; give --columns FROM,TO[,COST], or mend the line if it is a row",
        Excerpt(column)
    )]
    UnclearColumn { column: String, columns: String },
    /// [`Columns`](super::Columns) name one that is not there just once.
    #[error("--columns needs a column {} of its own, and there are {columns}", Excerpt(column))]
    UnknownColumn { column: String, columns: String },
    /// The file says that its edges lead both ways, and the options do not.
    #[error("the line says that the graph is undirected; give --undirected, or remove the line")]
    Undirected,
    /// A line above the rows could be one of them.
    #[error(
        "the line could be a title, a heading or a damaged row; put '# ' before a title, give --columns for a heading, and mend a row or move it down"
    )]
    UnclearTitle,
    /// The file is of a kind that cannot be read as a graph.
    #[error("{0} cannot be read as a graph")]
    Unsupported(&'static str),
    /// The text does not follow the grammar of its format.
    #[error("expected {0}")]
    Expected(&'static str),
    /// A `#` could begin a comment, or be part of a name.
    #[error(
        "the '#' could begin a comment or be part of a name; put such a name in quotes, or a comment on its own line after '# '"
    )]
    UnclearComment,
    /// The first row could be the numbers of nodes and edges.
    #[error(
        "the line could be an edge or the numbers of nodes and edges; remove it, or put the heading 'from to' above it"
    )]
    UnclearCounts,
    /// The edges are not as many as the file says.
    #[error("the line announces {announced} edges, and the file has {found}")]
    Miscounted { announced: u64, found: u64 },
    /// The file has no edges.
    #[error("the file has no edge; expected rows of 'from to [cost]', DIMACS or Matrix Market")]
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
