//! Cases of `from to`.

use judge_io::plumbing::{Count, Splitter, name_column, separator};
use judge_io::{Cause, Cells, Format, Heading, Lull, Syntax};

use super::columns::Layout;
use super::numbered::{is_comment, words};
use super::rows::{ENDS, Line, Row};
use super::{Graph, GraphError, Trip};

/// The input: two nodes of `graph` on each line, or the queries of a DIMACS `.p2p` file. A count or a title may come
/// first, and a heading may name their columns among others.
pub fn format<C>(graph: &Graph<C>) -> impl Format<Case = Trip<'_, C>> {
    Trips {
        graph,
        splitter: Splitter::default(),
        form: Form::Plain,
        count: None,
        found: 0,
        objection: None,
        has_named_node: false,
        name_column: None,
        name: None,
    }
}

impl<C> Trip<'_, C> {
    /// The line that [`format()`] reads as this trip. Names that are not single words are quoted.
    pub fn line(&self) -> String {
        let [from, to] = [self.from, self.to].map(|node| self.graph.names.of(node));
        if from.chars().chain(to.chars()).all(char::is_alphanumeric) {
            return format!("{from} {to}");
        }
        format!(r#""{}","{}""#, from.replace('"', r#""""#), to.replace('"', r#""""#))
    }
}

struct Trips<'a, C> {
    graph: &'a Graph<C>,
    splitter: Splitter,
    form: Form,
    count: Option<Count>,
    found: u64,
    /// Why the first line of words is no case. It is a title after all if a heading or a count follows.
    objection: Option<Cause>,
    /// Whether such a line names a node. Then it can only be a comment of DIMACS.
    has_named_node: bool,
    /// The column that the heading gives to the names of the cases.
    name_column: Option<usize>,
    /// The name in the last row.
    name: Option<String>,
}

enum Form {
    Plain,
    Headed { separator: u8, layout: Layout },
    Dimacs,
}

impl<'a, C> Trips<'a, C> {
    /// Takes `row` as a count, a heading or the problem line of DIMACS, if it is one.
    fn begins_cases(&mut self, row: &Row) -> Result<bool, Cause> {
        let count = |text: &str| text.parse().ok().map(|announced| Count { announced, line: row.line });
        let is_node = |end: usize| self.graph.names.find(&row.cells[end]).is_some();
        match (words(&row.text), &row.filled()[..], row.ends(ENDS)) {
            (["p", "aux", "sp", "p2p", queries, ""], ..) => {
                (self.form, self.count) = (Form::Dimacs, count(queries));
            }
            (_, [only], _) => self.count = count(only),
            // Two nodes are a case, but in a graph of words `from to` may be meant as a heading.
            (_, [_, _], Some([from, to]))
                if row.cells[from].eq_ignore_ascii_case("from") && is_node(from) && is_node(to) =>
            {
                return Err(GraphError::UnclearTitle.into());
            }
            (.., Some(ends)) if row.cells.len() > 2 || !ends.into_iter().any(is_node) => {
                let layout = Layout { ends, cost: None, ..Layout::plain(row.cells.len()) };
                self.name_column = name_column(&row.cells).filter(|place| !ends.contains(place));
                self.form = Form::Headed { separator: separator(&row.text), layout };
            }
            _ => {}
        }
        Ok(self.count.is_some() || !matches!(self.form, Form::Plain))
    }

    /// The case on `line`, unless that is a comment.
    fn trip(&mut self, line: Line) -> Result<Option<Trip<'a, C>>, Cause> {
        let (graph, plain) = (self.graph, Layout::plain(2));
        let (separator, layout) = match (&self.form, words(line.text)) {
            (Form::Dimacs, ["q", from, to, "", ..]) => return Ok(Some(graph.trip(from, to)?)),
            (Form::Dimacs, _) if is_comment(line.text) => return Ok(None),
            (Form::Dimacs, _) => {
                return Err(GraphError::Expected("'q' and two nodes, or 'c' and a comment").into());
            }
            (Form::Headed { separator, layout }, _) => (*separator, layout),
            (Form::Plain, _) => (separator(line.text), &plain),
        };
        let Some(cells) = self.splitter.split(line.text, line.syntax(separator), line.number)? else {
            return Ok(None);
        };
        let row: Vec<&str> =
            cells.words().filter(|cell| !(cell.is_empty() && matches!(self.form, Form::Plain))).collect();
        let is_node = |cell: &str| graph.names.find(cell).is_some();
        if line.text.trim_start().starts_with('#') && !is_node(row[0]) {
            return Ok(None);
        } else if !line.comment.is_empty()
            && is_node(&format!("{} {}", row[row.len() - 1], line.comment.trim_end()))
        {
            return Err(GraphError::UnclearComment.into());
        } else if cells.columns() < layout.least || !layout.fits(&row) {
            return Err(GraphError::Width { found: row.len(), width: layout.width }.into());
        }
        self.name = self.name_column.and_then(|place| row.get(place)).map(|&name| name.to_owned());
        Ok(Some(graph.trip(row[layout.ends[0]], row[layout.ends[1]])?))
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
        let line = Line::new(whole.line(), whole.words().next().unwrap_or_default())?;
        let is_at_top = self.found == 0 && self.count.is_none() && matches!(self.form, Form::Plain);
        if line.is_empty() {
            let comment =
                Row::of_comment(line).filter(|_| self.found == 0 && matches!(self.form, Form::Plain));
            let ends = comment.and_then(|comment| comment.with_cells(2)?.any_ends());
            return if ends == Some([1, 0]) { Err(Cause::CommentedHeading) } else { Ok(()) };
        }
        // A comment of DIMACS may have a stray quote.
        let row = is_at_top.then(|| Row::new(line, separator(line.text), &mut self.splitter).ok()).flatten();
        if let Some(row) = &row
            && self.begins_cases(row)?
        {
            let stands = self.has_named_node && !matches!(self.form, Form::Dimacs);
            return self.objection.take().filter(|_| stands).map_or(Ok(()), Err);
        }
        match self.trip(line) {
            Ok(None) => {}
            Err(cause) if is_at_top && (is_comment(line.text) || Heading::of(line.text).is_some()) => {
                let names = &self.graph.names;
                self.has_named_node |= names.named_in(line.text).next().is_some();
                if self.has_named_node || !row.is_some_and(|row| row.is_title(2, names.are_numbers())) {
                    self.objection.get_or_insert(cause.at(line.number));
                }
            }
            trip => {
                self.objection.take().map_or(Ok(()), Err)?;
                self.found += 1;
                self.count.map_or(Ok(()), |count| count.allow(self.found))?;
                cases.extend(trip?);
            }
        }
        Ok(())
    }

    fn name(&self, _: usize) -> Option<&str> {
        self.name.as_deref()
    }

    fn settle(&mut self, _: Lull, _: &mut Vec<Trip<'a, C>>) -> Result<(), Cause> {
        self.objection.take().map_or(Ok(()), Err)
    }

    fn finish(&self) -> Result<(), Cause> {
        self.count.map_or(Ok(()), |count| count.confirm(self.found))
    }
}
