//! Reading a graph's file, by the grammar that its first lines announce, or else as a table.

use std::io::Read;

use judge_io::{Cause, InputError, read_lines};

use super::columns::is_chosen;
use super::edges::Edges;
use super::numbered::{Numbered, is_comment, words};
use super::rows::{Line, Row, is_remark};
use super::table::{FIRST_LINES, Table};
use super::{AnyGraph, Columns, GraphError, Options, Ways, networkx};

/// The comments at the top of a DIMACS file could also be the edges of nodes such as `c1`, so they are kept until that is
/// known. They get this share of the memory.
const COMMENTS_SHARE: usize = 16;

enum Form<'a> {
    Unknown(FirstLines),
    Numbered(Numbered),
    Networkx,
    Table(Box<Table<'a>>),
}

#[derive(Default)]
struct FirstLines {
    /// Each with its number.
    lines: Vec<(u64, String)>,
    /// The last comment among them that could be a heading.
    comment: Option<Row>,
    bytes: usize,
    /// Whether one of them is no comment of DIMACS.
    is_table: bool,
}

impl FirstLines {
    fn table<'a>(&mut self, chosen: Option<&'a Columns>, edges: &mut Edges) -> Result<Table<'a>, Cause> {
        let lines: Vec<Line> = self.lines.iter().map(|(number, text)| Line::new(*number, text)).collect();
        Table::begin(&lines, self.comment.take(), chosen, edges)
    }
}

impl<'a> Form<'a> {
    fn read(
        &mut self,
        number: u64,
        written: &str,
        chosen: Option<&'a Columns>,
        edges: &mut Edges,
    ) -> Result<(), Cause> {
        let line = Line::new(number, written);
        match self {
            Self::Unknown(top)
                if !top.is_table
                    && let Some(mut numbered) = Numbered::begin(written, edges)? =>
            {
                chosen.map_or(Ok(()), |_| {
                    Err(GraphError::Expected("no --columns for DIMACS or Matrix Market"))
                })?;
                numbered.read(line, edges)?;
                *self = Self::Numbered(numbered);
            }
            Self::Unknown(top) if line.is_empty() => match words(&line.comment.to_ascii_lowercase()) {
                // These are the words of SNAP and KONECT.
                ["#", "undirected", "graph" | "graph:", ..] | ["%", "sym", ..] => {
                    edges.options.ways = Ways::Both;
                }
                ["%", "bip", ..] => return Err(GraphError::Unsupported("a bipartite KONECT file").into()),
                _ => {
                    let is_heading = |row: &Row| row.any_ends().is_some() || is_chosen(row, chosen);
                    top.comment = Row::of_comment(line).filter(is_heading).or(top.comment.take());
                }
            },
            _ if line.is_empty() => {}
            Self::Unknown(top) if !top.lines.is_empty() || networkx::parts(written).is_none() => {
                top.lines.push((number, written.to_owned()));
                top.bytes += written.len() + 2 * size_of::<Line>();
                top.is_table |= !(is_comment(line.text) || is_remark(line.text));
                top.is_table |= top.bytes > edges.options.memory / COMMENTS_SHARE;
                if top.is_table && top.lines.len() >= FIRST_LINES {
                    *self = Self::Table(Box::new(top.table(chosen, edges)?));
                }
            }
            Self::Unknown(_) | Self::Networkx => {
                *self = Self::Networkx;
                networkx::read(written, chosen, edges)?;
            }
            Self::Numbered(numbered) => numbered.read(line, edges)?,
            Self::Table(table) => table.read(line, edges)?,
        }
        Ok(())
    }

    fn finish(self, chosen: Option<&Columns>, edges: &mut Edges) -> Result<(), Cause> {
        match self {
            Self::Unknown(mut top) => top.table(chosen, edges)?.finish(edges),
            Self::Numbered(numbered) => numbered.finish(edges),
            Self::Networkx => Ok(()),
            Self::Table(table) => table.finish(edges),
        }
    }
}

impl AnyGraph {
    /// Reads DIMACS, Matrix Market, an edge list of networkx, or rows of `from to [cost]` with an optional heading.
    pub fn read(reader: impl Read, options: Options) -> Result<Self, InputError> {
        Self::read_columns(reader, options, None)
    }

    /// Reads as [`read`](Self::read) does, but takes the ends and the cost from the `chosen` columns, if there are any.
    pub fn read_columns(
        reader: impl Read,
        options: Options,
        chosen: Option<&Columns>,
    ) -> Result<Self, InputError> {
        let (mut form, mut edges, mut last) = (Form::Unknown(FirstLines::default()), Edges::new(options), 1);
        read_lines(reader, |number, line| {
            last = number;
            form.read(number, line, chosen, &mut edges)
        })?;
        let graph = form.finish(chosen, &mut edges).and_then(|()| edges.into_graph());
        graph.map_err(|cause| InputError::new(last, cause))
    }
}
