//! Rows of `from to [cost]`, as people and spreadsheets save them.

use judge_io::plumbing::{Splitter, separator};
use judge_io::{Cause, Syntax};

use super::GraphError;
use super::columns::unclear;
use super::costs::{Costs, is_figure};
use super::counts::Counts;
use super::edges::Edges;
use super::names::is_digits;
use super::rows::{Line, Row, is_remark};
use super::top::Top;

pub(super) struct Table {
    separator: u8,
    top: Top,
    splitter: Splitter,
    costs: Costs,
    counts: Option<Counts>,
}

/// The last of the `items` whose `key` is the commonest.
fn typical<T, K: PartialEq>(items: &[T], key: impl Fn(&T) -> K) -> Result<&T, GraphError> {
    let alike = |item: &&T| items.iter().filter(|other| key(other) == key(item)).count();
    items.iter().max_by_key(alike).ok_or(GraphError::NoEdge)
}

impl Table {
    /// Reads the first `lines` of a file. `comment` could be their heading.
    pub(super) fn begin(lines: &[Line], comment: Option<Row>, edges: &mut Edges) -> Result<Self, Cause> {
        // Titles come first, so the later lines show the separator best.
        let separator = separator(typical(&lines[lines.len() / 2..], |line| separator(line.text))?.text);
        let mut splitter = Splitter::default();
        let rows = lines.iter().map(|&line| Row::new(line, separator, &mut splitter));
        let rows = rows.collect::<Result<Vec<Row>, Cause>>()?;
        // Rows with a cost outweigh any number of titles, which could otherwise be taken for edges without one.
        let has_cost = |row: &&Row| row.filled().len() > 2 && row.cells.iter().any(|cell| is_figure(cell));
        let (priced, width) =
            (rows.iter().filter(has_cost).cloned().collect::<Vec<_>>(), |row: &Row| row.width);
        let top = Top::of(&rows, typical(&priced, width).or(typical(&rows, width))?, comment, edges)?;
        let counts = Counts::of(&rows[top.len..], top.layout.width).filter(|_| top.heading.is_none());
        let skipped = top.len + counts.as_ref().map_or(0, |counts| counts.lines);
        let mut table = Self { separator, top, splitter, costs: Costs::default(), counts };
        for &line in &lines[skipped..] {
            table.read(line, edges).map_err(|cause| cause.at(line.number))?;
        }
        Ok(table)
    }

    pub(super) fn read(&mut self, line: Line, edges: &mut Edges) -> Result<(), Cause> {
        let (syntax, Top { heading, layout, .. }) = (line.syntax(self.separator), &self.top);
        let Some(cells) = self.splitter.split(line.text, syntax, line.number)? else { return Ok(()) };
        let mut row: Vec<&str> = cells.words().collect();
        if self.separator == b'\t' && layout.width == 2 + usize::from(layout.cost.is_some()) {
            // Several tabs line up columns, as several spaces do.
            row.retain(|cell| !cell.is_empty());
        } else if heading.is_none() && edges.chosen.is_none() {
            row.drain(..row.iter().take_while(|cell| cell.is_empty()).count());
        }
        let last = row.len() - 1;
        let may_cut_name =
            syntax != Syntax::Columns(b' ') && layout.ends.contains(&last) && !is_figure(row[last]);
        // Where the last column may be empty, a further empty cell shows that the others have shifted.
        let is_shifted =
            layout.needed() < layout.width && heading.as_ref().is_some_and(|own| cells.columns() > own.width);
        if is_remark(line.text) {
            return if layout.fits(&row) { Err(GraphError::UnclearComment.into()) } else { Ok(()) };
        } else if may_cut_name && !line.comment.is_empty() {
            return Err(GraphError::UnclearComment.into());
        } else if heading.as_ref().is_some_and(|heading| heading.cells == row) {
            return Ok(());
        } else if is_shifted
            || cells.columns() < layout.least
            || !(layout.needed()..=layout.width).contains(&row.len())
        {
            let found = if is_shifted { cells.columns() } else { row.len() };
            return Err(GraphError::Width { found, width: layout.width }.into());
        } else if let (b',', Some(&[cost, note])) = (self.separator, row.get(layout.least - 1..=layout.least))
            && is_digits(cost)
            && is_figure(note)
        {
            let problem = "could be one number, or a cost and a note; put it in quotes, or give --columns";
            return Err(GraphError::BadCost { cell: format!("{cost},{note}"), problem }.into());
        }
        let [from, to] = layout.ends.map(|end| row[end]);
        let cost = layout.cost.map_or(Ok(1.0), |cost| self.costs.read(row[cost], line.number))?;
        if let Some((kind, heading)) = layout.kind.zip(heading.as_ref()) {
            match &row.get(kind).unwrap_or(&"").to_ascii_lowercase()[..] {
                "undirected" => edges.add(to, from, cost)?,
                other if other == "directed" || edges.chosen.is_some() => {}
                _ => return Err(unclear(&heading.cells[kind], heading).into()),
            }
        }
        edges.add(from, to, cost)
    }

    pub(super) fn finish(self, edges: &mut Edges) -> Result<(), Cause> {
        self.top.confirm(edges)?;
        if edges.list.is_empty() {
            return Err(GraphError::NoEdge.into());
        }
        edges.names.refuse_marks()?;
        self.counts.map_or(Ok(()), |counts| counts.confirm(edges))?;
        self.costs.finish(self.separator)
    }
}
