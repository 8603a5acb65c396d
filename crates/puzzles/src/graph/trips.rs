//! Cases of `from to`.

use judge_io::{Cause, Cells, Format, Heading, Splitter, Syntax, separator};

use super::rows::{content, ends, syntax};
use super::{Graph, GraphError, Trip};

/// The input: two nodes of `graph` on each line. A count or a title may come first, and a heading may name their
/// columns among others.
pub fn format<C>(graph: &Graph<C>) -> impl Format<Case = Trip<'_, C>> {
    Trips { graph, splitter: Splitter::default(), columns: None, count: None, found: 0 }
}

struct Trips<'a, C> {
    graph: &'a Graph<C>,
    splitter: Splitter,
    columns: Option<Columns>,
    count: Option<Count>,
    found: u64,
}

/// What a heading says.
#[derive(Clone, Copy)]
struct Columns {
    separator: u8,
    ends: [usize; 2],
    width: usize,
}

#[derive(Clone, Copy)]
struct Count {
    announced: u64,
    line: u64,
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
        let Some(text) = whole.words().next().and_then(content) else { return Ok(()) };
        let (graph, line) = (self.graph, whole.line());
        let separator = self.columns.map_or_else(|| separator(text), |columns| columns.separator);
        let Some(cells) = self.splitter.split(text, syntax(text, separator), line)? else { return Ok(()) };
        let row: Vec<&str> =
            cells.words().filter(|cell| self.columns.is_some() || !cell.is_empty()).collect();
        let is_node = |cell: &&str| graph.names.find(cell).is_some();
        if self.found == 0 && self.columns.is_none() && self.count.is_none() {
            if let (1, Ok(announced)) = (row.len(), row[0].parse()) {
                self.count = Some(Count { announced, line });
                return Ok(());
            }
            let heading: Vec<String> = cells.words().map(str::to_owned).collect();
            if let Some(ends) =
                ends(&heading).filter(|ends| !ends.iter().any(|&end| is_node(&&*heading[end])))
            {
                self.columns = Some(Columns { separator, ends, width: heading.len() });
                return Ok(());
            } else if row.len() != 2 && !row.iter().any(is_node) && Heading::of(text).is_some() {
                return Ok(());
            }
        }
        if text.trim_start().starts_with('#') && !is_node(&row[0]) {
            return Ok(());
        }
        let ([from, to], width) = self.columns.map_or(([0, 1], 2), |columns| (columns.ends, columns.width));
        if cells.columns() < width || !(from.max(to) + 1..=width).contains(&row.len()) {
            let expected =
                if width == 2 { "'from to'".to_owned() } else { format!("{width}, as the heading has") };
            return Err(GraphError::Width { found: row.len(), expected }.into());
        }
        self.found += 1;
        if let Some(Count { announced, line }) = self.count.filter(|count| self.found > count.announced) {
            return Err(Cause::TooManyCases { announced, line });
        }
        cases.push(graph.trip(row[from], row[to])?);
        Ok(())
    }

    fn finish(&self) -> Result<(), Cause> {
        match self.count {
            Some(Count { announced, line }) if self.found < announced => {
                Err(Cause::TooFewCases { announced, line, found: self.found })
            }
            _ => Ok(()),
        }
    }
}
