//! Reading a graph's file, by the grammar that its first lines announce, or else as a table.

use std::io::Read;

use judge_io::{Cause, InputError, read_lines};

use super::columns::is_chosen;
use super::counts::Counts;
use super::edges::Edges;
use super::numbered::{Numbered, is_comment, words};
use super::rows::{Line, Row, is_remark};
use super::table::Table;
use super::{AnyGraph, Columns, GraphError, Names, Options, networkx};

/// So many lines show a table's separator and columns.
const FIRST_LINES: usize = 16;

enum Form {
    /// The first lines with their numbers, and a comment that could be their heading.
    Unknown(Vec<(u64, String)>, Option<Row>),
    Numbered(Numbered),
    Networkx,
    Table(Box<Table>),
}

struct Reader {
    form: Form,
    edges: Edges,
    /// Whether every line so far could be a comment of DIMACS. Such lines could also be the edges of nodes such as `c1`.
    /// So they are read as a table meanwhile, and its first `objection` waits until the format is known.
    may_be_dimacs: bool,
    objection: Option<Cause>,
    konect: Konect,
}

/// What the comments at the top have shown of a KONECT file.
enum Konect {
    Absent,
    Announced,
    Counted(Counts),
}

impl Reader {
    fn read(&mut self, number: u64, written: &str) -> Result<(), Cause> {
        let line = Line::new(number, written)?;
        if self.may_be_dimacs
            && let Some(numbered) = Numbered::begin(written, &mut self.edges)?
        {
            (self.form, self.may_be_dimacs, self.objection) = (Form::Numbered(numbered), false, None);
        }
        self.may_be_dimacs =
            self.may_be_dimacs && (line.is_empty() || is_remark(line.text) || is_comment(line.text));
        if self.objection.is_none() {
            self.objection = self.read_in_form(line, written).err().map(|cause| cause.at(number));
        }
        self.objection.take_if(|_| !self.may_be_dimacs).map_or(Ok(()), Err)
    }

    fn read_in_form(&mut self, line: Line, written: &str) -> Result<(), Cause> {
        let edges = &mut self.edges;
        if matches!(self.form, Form::Unknown(..)) && is_remark(written) {
            // KONECT's first line has `asym` for a directed graph, `sym` for an undirected one, and `bip` for a bipartite one.
            let words = words(written.trim_start_matches([' ', '%']));
            edges.refuse_undirected(if words[0] == "sym" { "undirected" } else { written })?;
            match (words[0], &self.konect) {
                ("bip", _) => return Err(GraphError::Unsupported("a bipartite KONECT file").into()),
                ("sym" | "asym", _) => self.konect = Konect::Announced,
                (_, Konect::Announced) => {
                    self.konect =
                        Counts::of_konect(line.number, words).map_or(Konect::Absent, Konect::Counted);
                }
                _ => {}
            }
        }
        match &mut self.form {
            Form::Unknown(lines, comment) if line.is_empty() && (lines.is_empty() || comment.is_none()) => {
                let is_heading =
                    |row: &Row| row.any_ends().is_some() || is_chosen(row, edges.chosen.as_ref());
                *comment = Row::of_comment(line).filter(is_heading).or(comment.take());
            }
            _ if line.is_empty() => {}
            Form::Unknown(lines, _) if !lines.is_empty() || !networkx::has_attributes(written) => {
                lines.push((line.number, written.to_owned()));
                if lines.len() == FIRST_LINES {
                    self.begin_table()?;
                }
            }
            Form::Unknown(..) | Form::Networkx => {
                self.form = Form::Networkx;
                networkx::read(written, edges)?;
            }
            Form::Numbered(numbered) => numbered.read(line, edges)?,
            Form::Table(table) => table.read(line, edges)?,
        }
        Ok(())
    }

    fn begin_table(&mut self) -> Result<(), Cause> {
        if let Form::Unknown(lines, comment) = &mut self.form {
            let lines: Vec<Line> = lines.iter().flat_map(|(number, text)| Line::new(*number, text)).collect();
            self.form = Form::Table(Box::new(Table::begin(&lines, comment.take(), &mut self.edges)?));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<AnyGraph, Cause> {
        self.objection.take().map_or_else(|| self.begin_table(), Err)?;
        match self.form {
            Form::Numbered(numbered) => numbered.finish(&mut self.edges)?,
            Form::Table(table) => table.finish(&mut self.edges)?,
            Form::Unknown(..) | Form::Networkx => {}
        }
        if let Konect::Counted(counts) = self.konect {
            counts.confirm(&mut self.edges)?;
        }
        self.edges.into_graph()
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
        chosen: Option<Columns>,
    ) -> Result<Self, InputError> {
        let edges = Edges { names: Names::new(options.spelling), options, chosen, list: Vec::new() };
        let mut file = Reader {
            form: Form::Unknown(Vec::new(), None),
            edges,
            may_be_dimacs: true,
            objection: None,
            konect: Konect::Absent,
        };
        let mut last = 1;
        read_lines(reader, |number, line| {
            last = number;
            file.read(number, line)
        })?;
        file.finish().map_err(|cause| InputError::new(last, cause))
    }
}
