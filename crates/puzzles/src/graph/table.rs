//! Rows of `from to [cost]`, as people and spreadsheets save them.
//!
//! The first lines show the separator and the columns. A line above the edges is dropped only if it cannot be an
//! edge between two of the graph's nodes, so dropping it changes no route.

use judge_io::{Cause, Heading, Splitter, column_named, separator};

use super::costs::{Costs, is_figure};
use super::edges::Edges;

use super::rows::{Line, cells, end_named, ends, syntax};
use super::{GraphError, Node};

const COST: [&str; 2] = ["cost", "weight"];
/// Columns with these headings hold no cost, even if they hold numbers.
const OTHERS: [&str; 12] =
    ["", "#", "id", "index", "no", "name", "label", "type", "note", "notes", "comment", "description"];

pub(super) struct Table {
    separator: u8,
    columns: Columns,
    splitter: Splitter,
    costs: Costs,
    /// The lines that were taken for titles and headings.
    dropped: Vec<Row>,
    /// The first row, if it could give the numbers of nodes and edges.
    counts: Option<Counts>,
}

struct Columns {
    ends: [usize; 2],
    cost: Option<usize>,
    width: usize,
    /// Without one, empty cells are padding.
    heading: Option<Vec<String>>,
}

struct Row {
    line: u64,
    cells: Vec<String>,
}

struct Counts {
    line: u64,
    nodes: Option<u64>,
    edges: u64,
    /// Whether it has as many cells as an edge, and so was read as one.
    is_edge: bool,
}

fn is_other(name: &str) -> bool {
    OTHERS.iter().any(|other| name.eq_ignore_ascii_case(other))
}

impl Row {
    fn filled(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }

    fn has_cost(&self) -> bool {
        matches!(self.filled()[..], [_, _, cost] if is_figure(cost))
    }

    /// The columns of the two ends, if this row names them by words that are not the names in other `rows`.
    fn as_heading(&self, rows: &[Self]) -> Option<[usize; 2]> {
        let ends = ends(&self.cells).filter(|_| !self.cells.iter().any(|cell| is_figure(cell)))?;
        let is_node = |end: &usize| {
            rows.iter().any(|row| row.cells != self.cells && row.cells.contains(&self.cells[*end]))
        };
        (!ends.iter().any(is_node)).then_some(ends)
    }
}

impl Columns {
    fn named(heading: &[String], ends: [usize; 2], first: Option<&Row>) -> Result<Self, GraphError> {
        let others =
            || (0..heading.len()).filter(|place| !ends.contains(place) && !is_other(&heading[*place]));
        let mut costs: Vec<usize> =
            others().filter(|&place| column_named(&heading[place], &[COST]).is_some()).collect();
        if costs.is_empty() {
            let is_text = |&place: &usize| {
                first
                    .and_then(|row| row.cells.get(place))
                    .is_some_and(|cell| !cell.is_empty() && !is_figure(cell))
            };
            costs = others().filter(|place| !is_text(place)).collect();
            // A cost that is no number must be refused, not taken for a note.
            if costs.is_empty() {
                costs = others().collect();
            }
        }
        if costs.len() > 1 {
            return Err(GraphError::UnclearCost);
        }
        Ok(Self { ends, cost: costs.pop(), width: heading.len(), heading: Some(heading.to_vec()) })
    }

    fn in_order(rows: &[Row]) -> Self {
        let has_cost =
            rows.iter().any(Row::has_cost) || rows.last().is_some_and(|row| row.filled().len() > 2);
        Self { ends: [0, 1], cost: has_cost.then_some(2), width: 2 + usize::from(has_cost), heading: None }
    }

    fn fits(&self, row: &[&str]) -> bool {
        let has_figure = |cost| row.get(cost).is_some_and(|cell: &&str| is_figure(cell));
        (2..=self.width).contains(&row.len()) && self.cost.is_none_or(has_figure)
    }

    fn ends_in_notes(&self, after: usize) -> bool {
        let is_note = |name: &String| column_named(name, &[["note", "comment", "remark"]]).is_some();
        self.heading.iter().flatten().skip(after).all(is_note)
    }

    fn expected(&self) -> String {
        match (&self.heading, self.cost) {
            (Some(_), _) => format!("{}, as the heading has", self.width),
            (None, Some(_)) => "'from to cost'".to_owned(),
            (None, None) => "'from to'".to_owned(),
        }
    }
}

impl Table {
    /// Reads the first lines of a file.
    pub(super) fn begin(lines: &[Line], edges: &mut Edges) -> Result<Self, Cause> {
        let uses = |mark: &u8| lines.iter().filter(|line| separator(&line.text) == *mark).count();
        let separator = lines.iter().map(|line| separator(&line.text)).max_by_key(uses).unwrap_or(b' ');
        let row = |line: &Line| {
            Ok(Row {
                line: line.number,
                cells: cells(&line.text, separator).map_err(|cause| cause.at(line.number))?,
            })
        };
        let mut rows = lines.iter().map(row).collect::<Result<Vec<Row>, Cause>>()?;
        let is_title = |at: usize| Heading::of(lines[at].text.trim_start_matches(['#', '%'])).is_some();

        let heading = (0..rows.len())
            .take_while(|&at| is_title(at))
            .find_map(|at| Some((at, rows[at].as_heading(&rows)?)));
        let (columns, first) = if let Some((at, ends)) = heading {
            let columns = Columns::named(&rows[at].cells, ends, rows.get(at + 1));
            (columns.map_err(|error| Cause::from(error).at(rows[at].line))?, at + 1)
        } else {
            let columns = Columns::in_order(&rows);
            let first =
                (0..rows.len()).take_while(|&at| is_title(at) && !columns.fits(&rows[at].filled())).count();
            for (row, line) in
                rows[..first].iter().zip(lines).filter(|(row, _)| row.cells.len() == columns.width)
            {
                let is_misplaced = |(place, name): (usize, &String)| {
                    let meant = end_named(name).or_else(|| column_named(name, &[COST]).map(|_| 2));
                    is_other(name) || meant.is_some_and(|meant| meant != place)
                };
                if row.cells.iter().enumerate().any(is_misplaced) {
                    let expected = "columns called from, to and cost".to_owned();
                    return Err(Cause::UnclearHeading { heading: line.text.clone(), expected }.at(row.line));
                }
            }
            (columns, first)
        };
        let counts = rows.get(first).filter(|_| heading.is_none()).and_then(|row| {
            let numbers: Vec<u64> =
                row.filled().iter().map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
            let nodes = numbers.first().copied().filter(|_| numbers.len() > 1);
            let edges = *numbers.get(1).or(numbers.first())?;
            Some(Counts { line: row.line, nodes, edges, is_edge: numbers.len() >= columns.width })
        });
        let skipped = first + usize::from(counts.as_ref().is_some_and(|counts| !counts.is_edge));
        rows.truncate(first);
        let mut table = Self {
            separator,
            columns,
            splitter: Splitter::default(),
            costs: Costs::default(),
            dropped: rows,
            counts,
        };
        for line in &lines[skipped..] {
            table.read(line.number, &line.text, edges).map_err(|cause| cause.at(line.number))?;
        }
        Ok(table)
    }

    pub(super) fn read(&mut self, line: u64, text: &str, edges: &mut Edges) -> Result<(), Cause> {
        let Some(cells) = self.splitter.split(text, syntax(text, self.separator), line)? else {
            return Ok(());
        };
        let columns @ Columns { ends: [from, to], cost, width, heading } = &self.columns;
        let mut row: Vec<&str> = cells.words().collect();
        if heading.is_none() || (self.separator == b'\t' && row.len() > *width) {
            let padding = if self.separator == b'\t' {
                0
            } else {
                row.iter().take_while(|cell| cell.is_empty()).count()
            };
            row.drain(..padding);
            row.retain(|cell| self.separator != b'\t' || !cell.is_empty());
        }
        if text.trim_start().starts_with(['#', '%']) {
            return if columns.fits(&row) { Err(GraphError::UnclearComment.into()) } else { Ok(()) };
        } else if heading.as_ref().is_some_and(|heading| *heading == row) {
            return Ok(());
        }
        // A lost cell would shift the others. That shows only where a note then stands in place of the cost.
        let has_all =
            cells.columns() >= *width || (*cost == Some(row.len() - 1) && columns.ends_in_notes(row.len()));
        if !has_all || !(from.max(to).max(&cost.unwrap_or(0)) + 1..=*width).contains(&row.len()) {
            return Err(GraphError::Width { found: row.len(), expected: columns.expected() }.into());
        }
        edges.add(row[*from], row[*to], cost.map_or(Ok(1.0), |cost| self.costs.read(row[cost], line))?)
    }

    pub(super) fn finish(self, edges: &Edges) -> Result<(), Cause> {
        if edges.count == 0 {
            return Err(GraphError::NoEdge.into());
        }
        let is_node = |cell: &str| edges.names.find(cell).is_some();
        for row in &self.dropped {
            let cells = row.filled();
            let words: Vec<&str> = cells.iter().flat_map(|cell| cell.split([' ', '\t', ',', ';'])).collect();
            let may_be_edge = |cells: &[&str]| match *cells {
                [_, _, third] if column_named(third, &[COST]).is_some() => false,
                [first, second, ..] => is_node(first) && (is_node(second) || is_figure(second)),
                [first] => is_node(first),
                [] => false,
            };
            let is_reversed = self.columns.heading.as_ref() == Some(&row.cells)
                && self.columns.ends[0] > self.columns.ends[1];
            if may_be_edge(&cells)
                || may_be_edge(&words)
                || (is_reversed && cells.iter().any(|cell| is_node(cell)))
            {
                return Err(Cause::from(GraphError::UnclearTitle).at(row.line));
            }
        }
        if let Some(Counts { line, nodes, edges: announced, is_edge }) = self.counts {
            let found = edges.count - u64::from(is_edge);
            let is_among = |most: u64| {
                // Read as an edge, the line has made a node of its second number.
                let number = |node| edges.names.of(Node(node as u32)).parse::<u64>();
                (0..edges.names.len())
                    .all(|node| number(node).is_ok_and(|own| own <= most || (is_edge && node == 1)))
            };
            let error = match (found == announced && nodes.is_none_or(is_among), is_edge) {
                (true, true) => Some(GraphError::UnclearCounts),
                (false, false) if found != announced => Some(GraphError::Miscounted { announced, found }),
                (false, false) => Some(GraphError::Width { found: 2, expected: self.columns.expected() }),
                (true, false) | (false, true) => None,
            };
            error.map_or(Ok(()), |error| Err(Cause::from(error).at(line)))?;
        }
        self.costs.finish(self.separator)
    }
}
