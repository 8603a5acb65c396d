//! Cases of `from to`.

use judge_io::plumbing::{Count, Splitter, columns_named, separator};
use judge_io::{Cause, Cells, Format, Heading, Syntax};

use super::rows::{ENDS, Line, refuse_reordering};
use super::{Graph, GraphError, Trip};

/// A longer line is no title.
const MOST_WORDS: usize = 40;

/// The input: two nodes of `graph` on each line. A count or a title may come first, and a heading may name their
/// columns among others.
pub fn format<C>(graph: &Graph<C>) -> impl Format<Case = Trip<'_, C>> {
    Trips { graph, splitter: Splitter::default(), columns: None, count: None, found: 0, objection: None }
}

struct Trips<'a, C> {
    graph: &'a Graph<C>,
    splitter: Splitter,
    columns: Option<Columns>,
    count: Option<Count>,
    found: u64,
    /// A title of two cells could be a case with unknown nodes, unless a heading follows. This is the first, and its line.
    objection: Option<(GraphError, u64)>,
}

/// What a heading says.
#[derive(Clone, Copy)]
struct Columns {
    separator: u8,
    ends: [usize; 2],
    width: usize,
}

impl<C> Graph<C> {
    /// Whether some run of the words in `cells` could be a node.
    fn may_be_named_in(&self, cells: &[&str]) -> bool {
        let words: Vec<&str> = cells.iter().flat_map(|cell| cell.split_whitespace()).collect();
        words.len() > MOST_WORDS
            || (1..=words.len())
                .flat_map(|length| words.windows(length))
                .any(|run| self.names.find(&run.join(" ")).is_some())
    }
}

impl<'a, C> Format for Trips<'a, C> {
    type Case = Trip<'a, C>;

    fn expected(&self) -> String {
        "two nodes on each line: from to".to_owned()
    }

    fn syntax(&self) -> Syntax {
        Syntax::WholeLine
    }

    fn read(&mut self, whole: Cells, cases: &mut Vec<Trip<'a, C>>) -> Result<(), Cause> {
        let (graph, line) = (self.graph, Line::new(whole.line(), whole.words().next().unwrap_or_default()));
        if self.found == 0 && self.columns.is_none() && line.is_empty() {
            return refuse_reordering(line, 2);
        }
        let separator = self.columns.map_or_else(|| separator(line.text), |columns| columns.separator);
        let cells = self.splitter.split(line.text, line.syntax(separator), line.number)?;
        let Some(cells) = cells.filter(|_| !line.is_empty()) else { return Ok(()) };
        let row: Vec<&str> =
            cells.words().filter(|cell| self.columns.is_some() || !cell.is_empty()).collect();
        let is_node = |cell: &str| graph.names.find(cell).is_some();
        if self.found == 0 && self.columns.is_none() && self.count.is_none() {
            let heading: Vec<String> = cells.words().map(str::to_owned).collect();
            if let (1, Ok(announced)) = (row.len(), row[0].parse()) {
                self.count = Some(Count { announced, line: line.number });
                return Ok(());
            } else if let Some(ends) =
                columns_named(&heading, &ENDS).filter(|ends| !ends.iter().any(|&end| is_node(&heading[end])))
            {
                self.columns = Some(Columns { separator, ends: [ends[0], ends[1]], width: heading.len() });
                self.objection = None;
                return Ok(());
            } else if Heading::of(line.text).is_some()
                && graph.names.after_name(line.text).is_none()
                && !graph.may_be_named_in(&row)
            {
                let unknown =
                    (row.len() == 2).then(|| (GraphError::UnknownNode(row[0].to_owned()), line.number));
                self.objection = self.objection.take().or(unknown);
                return Ok(());
            }
        }
        if let Some((error, line)) = self.objection.take() {
            return Err(Cause::from(error).at(line));
        }
        let ([from, to], width) = self.columns.map_or(([0, 1], 2), |columns| (columns.ends, columns.width));
        if line.text.trim_start().starts_with('#') && !is_node(row[0]) {
            return Ok(());
        } else if !line.comment.is_empty()
            && is_node(&format!("{} {}", row[row.len() - 1], line.comment.trim_end()))
        {
            return Err(GraphError::UnclearComment.into());
        } else if cells.columns() < width || !(from.max(to) + 1..=width).contains(&row.len()) {
            let found = row.len();
            return Err(if width == 2 {
                GraphError::Width { found, expected: "'from to'" }.into()
            } else {
                Cause::RowWidth { found, width }
            });
        }
        self.found += 1;
        self.count.map_or(Ok(()), |count| count.allow(self.found))?;
        cases.push(graph.trip(row[from], row[to])?);
        Ok(())
    }

    fn finish(&self) -> Result<(), Cause> {
        match self.objection.clone() {
            Some((error, line)) => Err(Cause::from(error).at(line)),
            None => self.count.map_or(Ok(()), |count| count.confirm(self.found)),
        }
    }
}
