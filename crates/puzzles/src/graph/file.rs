//! Reading a graph's file, in whichever form its first lines show.

use std::io::Read;

use judge_io::{Cause, InputError, read_lines};

use super::dimacs::{self, Dimacs};
use super::edges::Edges;
use super::rows::{Line, content};
use super::table::Table;
use super::{AnyGraph, Options};

/// So many lines show the form of a table.
const FIRST_LINES: usize = 16;
/// A DIMACS file may begin with this many bytes of comments, which could also be the edges of a node `c`.
const FIRST_COMMENTS: usize = 64 << 10;

enum Form {
    Unknown { lines: Vec<Line>, bytes: usize },
    Dimacs(Dimacs),
    Table(Box<Table>),
}

impl Form {
    fn read(&mut self, number: u64, text: &str, edges: &mut Edges) -> Result<(), Cause> {
        match self {
            Self::Dimacs(dimacs) => return dimacs.read(number, text, edges),
            Self::Table(table) => return table.read(number, text, edges),
            Self::Unknown { lines, bytes } => {
                let follows_comments = lines.iter().all(|line| dimacs::is_comment(&line.text));
                if follows_comments && let Some(dimacs) = Dimacs::begin(number, text, edges)? {
                    *self = Self::Dimacs(dimacs);
                    return Ok(());
                }
                lines.push(Line { number, text: text.to_owned() });
                *bytes += text.len() + size_of::<Line>();
                let may_be_dimacs = follows_comments && dimacs::is_comment(text) && *bytes < FIRST_COMMENTS;
                if lines.len() >= FIRST_LINES && !may_be_dimacs {
                    *self = Self::Table(Box::new(Table::begin(lines, edges)?));
                }
            }
        }
        Ok(())
    }

    fn finish(self, edges: &mut Edges) -> Result<(), Cause> {
        match self {
            Self::Unknown { lines, .. } => Table::begin(&lines, edges)?.finish(edges),
            Self::Dimacs(dimacs) => dimacs.finish(edges),
            Self::Table(table) => table.finish(edges),
        }
    }
}

impl AnyGraph {
    /// Reads a DIMACS `.gr` file, or rows of `from to [cost]` with an optional heading.
    pub fn read(reader: impl Read, options: Options) -> Result<Self, InputError> {
        let (mut form, mut edges, mut last) =
            (Form::Unknown { lines: Vec::new(), bytes: 0 }, Edges::new(options), 1);
        read_lines(reader, |number, line| {
            last = number;
            content(line).map_or(Ok(()), |text| form.read(number, text, &mut edges))
        })?;
        form.finish(&mut edges).map_err(|cause| InputError::new(last, cause))?;
        Ok(edges.into_graph())
    }
}
