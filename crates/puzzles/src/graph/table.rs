//! Rows of `from to [cost]`, as people and spreadsheets save them.

use judge_io::plumbing::{Splitter, separator};
use judge_io::{Cause, Cells, Syntax};

use super::GraphError;
use super::costs::{Costs, is_figure};
use super::counts::Counts;
use super::edges::Edges;
use super::heading::{Columns, Row};
use super::rows::{Line, refuse_reordering};

/// So many lines show the separator and the columns.
pub(super) const FIRST_LINES: usize = 16;

pub(super) struct Table {
    separator: u8,
    columns: Columns,
    splitter: Splitter,
    costs: Costs,
    /// The lines that were taken for titles and headings.
    dropped: Vec<Row>,
    counts: Option<Counts>,
}

impl Table {
    /// Reads the first lines of a file, and the `comment` just above them.
    pub(super) fn begin(comment: Option<Line>, lines: &[Line], edges: &mut Edges) -> Result<Self, Cause> {
        let (first_lines, mut splitter) = (&lines[..lines.len().min(FIRST_LINES)], Splitter::default());
        let marks: Vec<u8> = first_lines.iter().map(|line| separator(line.text)).collect();
        let uses = |mark: &u8| marks.iter().map(|other| usize::from(other == mark)).sum::<usize>();
        let separator = marks.iter().copied().max_by_key(uses).unwrap_or(b' ');
        let row = |line: &Line| {
            let cells = splitter
                .split(line.text, line.syntax(separator), line.number)
                .map_err(|cause| cause.at(line.number))?;
            let cells: Vec<String> = cells.iter().flat_map(Cells::words).map(str::to_owned).collect();
            Ok(Row {
                line: line.number,
                text: line.text.to_owned(),
                cells: if cells.is_empty() { vec![String::new()] } else { cells },
            })
        };
        let mut rows = first_lines.iter().map(row).collect::<Result<Vec<Row>, Cause>>()?;
        let (columns, first) = Columns::of(&rows)?;
        if let Some(comment) = comment.filter(|_| columns.heading.is_none()) {
            refuse_reordering(comment, columns.width)?;
        }
        let counts = rows.get(first).and_then(|row| Counts::of(row, &columns));
        let skipped = first + usize::from(counts.as_ref().is_some_and(|counts| !counts.is_edge));
        rows.truncate(first);
        let mut table = Self { separator, columns, splitter, costs: Costs::default(), dropped: rows, counts };
        for &line in &lines[skipped..] {
            table.read(line, edges).map_err(|cause| cause.at(line.number))?;
        }
        Ok(table)
    }

    pub(super) fn read(&mut self, line: Line, edges: &mut Edges) -> Result<(), Cause> {
        let syntax = line.syntax(self.separator);
        let Some(cells) = self.splitter.split(line.text, syntax, line.number)? else { return Ok(()) };
        let columns @ Columns { ends: ends @ [from, to], cost, least, width, heading } = &self.columns;
        let mut row: Vec<&str> = cells.words().collect();
        if self.separator == b'\t' && *width == 2 + usize::from(cost.is_some()) {
            // Several tabs line up columns, as several spaces do.
            row.retain(|cell| !cell.is_empty());
        } else if heading.is_none() {
            row.drain(..row.iter().take_while(|cell| cell.is_empty()).count());
        }
        let last = row.len() - 1;
        let may_cut_name = syntax != Syntax::Columns(b' ') && ends.contains(&last) && !is_figure(row[last]);
        if line.text.trim_start().starts_with(['#', '%']) {
            return if columns.fits(&row) { Err(GraphError::UnclearComment.into()) } else { Ok(()) };
        } else if may_cut_name && !line.comment.is_empty() {
            return Err(GraphError::UnclearComment.into());
        } else if heading.as_ref().is_some_and(|heading| *heading == row) {
            return Ok(());
        } else if cells.columns() < *least || !(*from.max(to).max(&cost.unwrap_or(0))..*width).contains(&last)
        {
            return Err(columns.misfit(row.len()));
        } else if (0..=last).any(|at| row[at].eq_ignore_ascii_case("undirected") && !ends.contains(&at)) {
            edges.require_both_ways()?;
        }
        edges.add(row[*from], row[*to], cost.map_or(Ok(1.0), |cost| self.costs.read(row[cost], line.number))?)
    }

    pub(super) fn finish(self, edges: &Edges) -> Result<(), Cause> {
        if edges.count == 0 {
            return Err(GraphError::NoEdge.into());
        }
        self.dropped.iter().try_for_each(|row| row.confirm_dropped(&self.columns, &edges.names))?;
        self.counts.iter().try_for_each(|counts| counts.confirm(edges, &self.columns))?;
        edges.names.refuse_missing()?;
        self.costs.finish(self.separator)
    }
}
