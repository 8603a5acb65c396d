//! Reading a graph's file, in whichever form its first lines show.

use std::io::Read;

use judge_io::{Cause, InputError, read_lines};

use super::dimacs::{self, Dimacs};
use super::edges::Edges;
use super::rows::Line;
use super::table::{FIRST_LINES, Table};
use super::{AnyGraph, Options};

/// The comments at the top of a DIMACS file could also be the edges of a node `c`. They get this share of the memory.
const COMMENTS_SHARE: usize = 16;

enum Form {
    Unknown(Top),
    Dimacs(Dimacs),
    Table(Box<Table>),
}

/// The first lines, with their numbers.
#[derive(Default)]
struct Top {
    lines: Vec<(u64, String)>,
    /// The last comment above them.
    comment: Option<(u64, String)>,
    bytes: usize,
    /// Whether one of them is no DIMACS comment.
    is_table: bool,
}

impl Top {
    fn table(&self, edges: &mut Edges) -> Result<Table, Cause> {
        let lines: Vec<Line> = self.lines.iter().map(|(number, text)| Line::new(*number, text)).collect();
        Table::begin(self.comment.as_ref().map(|(number, text)| Line::new(*number, text)), &lines, edges)
    }
}

/// Whether this is the comment by which SNAP, KONECT or Matrix Market says that each edge leads both ways.
fn declares_undirected(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    ["# undirected graph", "% sym "].iter().any(|start| line.starts_with(start))
        || (line.starts_with("%%matrixmarket") && line.trim_end().ends_with(" symmetric"))
}

impl Form {
    fn read(&mut self, number: u64, written: &str, edges: &mut Edges) -> Result<(), Cause> {
        let line = Line::new(number, written);
        match self {
            Self::Unknown(_) if declares_undirected(written) => edges.require_both_ways()?,
            Self::Unknown(top) if top.lines.is_empty() && line.is_empty() && !line.comment.is_empty() => {
                top.comment = Some((number, written.to_owned()));
            }
            _ if line.is_empty() => {}
            Self::Dimacs(dimacs) => dimacs.read(number, line.text, edges)?,
            Self::Table(table) => table.read(line, edges)?,
            Self::Unknown(top) => {
                if !top.is_table
                    && let Some(dimacs) = Dimacs::begin(number, line.text, edges)?
                {
                    *self = Self::Dimacs(dimacs);
                    return Ok(());
                }
                top.lines.push((number, written.to_owned()));
                top.bytes += written.len() + 2 * size_of::<Line>();
                top.is_table |=
                    !dimacs::is_comment(line.text) || top.bytes > edges.options.memory / COMMENTS_SHARE;
                if top.is_table && top.lines.len() >= FIRST_LINES {
                    *self = Self::Table(Box::new(top.table(edges)?));
                }
            }
        }
        Ok(())
    }

    fn finish(self, edges: &mut Edges) -> Result<(), Cause> {
        match self {
            Self::Unknown(top) => top.table(edges)?.finish(edges),
            Self::Dimacs(dimacs) => dimacs.finish(edges),
            Self::Table(table) => table.finish(edges),
        }
    }
}

impl AnyGraph {
    /// Reads a DIMACS `.gr` file, or rows of `from to [cost]` with an optional heading.
    pub fn read(reader: impl Read, options: Options) -> Result<Self, InputError> {
        let (mut form, mut edges, mut last) = (Form::Unknown(Top::default()), Edges::new(options), 1);
        read_lines(reader, |number, line| {
            last = number;
            form.read(number, line, &mut edges)
        })?;
        form.finish(&mut edges).map_err(|cause| InputError::new(last, cause))?;
        Ok(edges.into_graph())
    }
}
