//! What the first rows of an edge list say of its columns, and which of them are no edges.
//!
//! A line above the edges is dropped only if it cannot be an edge between two of the graph's nodes, so dropping it
//! changes no route.

use judge_io::plumbing::{column_named, columns_named, least_columns};
use judge_io::{Cause, Heading};

use super::costs::is_figure;
use super::rows::ENDS;
use super::{GraphError, Names};

const COST: [&str; 2] = ["cost", "weight"];
/// A column before the ends is more often an index, unless it has one of these words.
const MEASURES: [&str; 13] = [
    "cost", "weight", "length", "distance", "dist", "km", "mile", "time", "duration", "hour", "minute",
    "second", "price",
];
/// Columns with these words in their heading hold no cost, even if they hold numbers.
const OTHERS: [&str; 13] = [
    "id",
    "fid",
    "edgeid",
    "objectid",
    "osmid",
    "index",
    "unnamed",
    "name",
    "label",
    "type",
    "note",
    "comment",
    "description",
];
/// These seldom do. Beside another column of numbers they are passed over, and alone they are refused.
const UNLIKELY: [&str; 8] = ["no", "nr", "number", "row", "key", "date", "year", "timestamp"];

/// One of the first lines.
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) cells: Vec<String>,
}

pub(super) struct Columns {
    pub(super) ends: [usize; 2],
    pub(super) cost: Option<usize>,
    /// The fewest and the most cells of a row.
    pub(super) least: usize,
    pub(super) width: usize,
    /// Without one, empty cells are padding.
    pub(super) heading: Option<Vec<String>>,
}

fn is_cost(name: &str) -> bool {
    column_named(name, &[COST]).is_some()
}

fn is_unlikely(name: &str) -> bool {
    column_named(name, &[UNLIKELY]).is_some() && !is_cost(name)
}

fn is_other(name: &str) -> bool {
    !name.contains(char::is_alphanumeric) || (column_named(name, &[OTHERS]).is_some() && !is_cost(name))
}

impl Row {
    pub(super) fn filled(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }

    fn may_be_title(&self) -> bool {
        Heading::of(self.text.trim_start_matches(['#', '%'])).is_some()
    }

    /// The columns of the two ends, if this row names them by words that are not the names in other `rows`.
    fn named_ends(&self, rows: &[Self]) -> Option<[usize; 2]> {
        let ends =
            columns_named(&self.cells, &ENDS).filter(|_| !self.cells.iter().any(|cell| is_figure(cell)))?;
        let is_node = |&end: &usize| {
            rows.iter().any(|row| row.cells != self.cells && row.cells.contains(&self.cells[end]))
        };
        (!ends.iter().any(is_node)).then(|| [ends[0], ends[1]])
    }

    /// Whether this title could instead say that the columns are not `from to cost`, as an `edge,u,v` does.
    fn may_mean_other_columns(&self, width: usize, below: &[Self]) -> bool {
        let is_misplaced = |(place, name): (usize, &String)| {
            column_named(name, &ENDS).or(is_cost(name).then_some(2)).is_some_and(|meant| meant != place)
        };
        let is_index = |name: &str| is_other(name) || is_unlikely(name) || name.eq_ignore_ascii_case("edge");
        match &self.cells[..] {
            [first, second, third] if width == 3 => {
                self.cells.iter().enumerate().any(is_misplaced)
                    || (is_index(first) && !is_index(second))
                    || is_index(third)
            }
            // R gives its row numbers no heading.
            [_, _] => {
                width == 3 && below.iter().zip(1..).all(|(row, index)| row.cells[0].parse() == Ok(index))
            }
            _ => false,
        }
    }

    /// Refuses a dropped row whose names have turned out to be nodes.
    pub(super) fn confirm_dropped(&self, columns: &Columns, names: &Names) -> Result<(), Cause> {
        let (cells, is_node) = (self.filled(), |cell: &str| names.find(cell).is_some());
        let words: Vec<&str> = cells.iter().flat_map(|cell| cell.split([' ', '\t', ',', ';'])).collect();
        let may_be_edge = |cells: &[&str]| match *cells {
            [_, _, third] if is_cost(third) => false,
            [first, second, ..] => is_node(first) && (is_node(second) || is_figure(second)),
            [first] => is_node(first),
            [] => false,
        };
        let has_reversed = columns.heading.as_ref() == Some(&self.cells) && columns.ends[0] > columns.ends[1];
        let is_heading = cells.last().is_some_and(|last| is_cost(last));
        let joins_two =
            !is_heading && names.after_name(&self.text).and_then(|rest| names.after_name(rest)).is_some();
        if joins_two
            || may_be_edge(&cells)
            || may_be_edge(&words)
            || (has_reversed && cells.iter().any(|cell| is_node(cell)))
        {
            return Err(Cause::from(GraphError::UnclearTitle).at(self.line));
        }
        Ok(())
    }
}

impl Columns {
    /// The columns, and how many of `rows` are titles and headings.
    pub(super) fn of(rows: &[Row]) -> Result<(Self, usize), Cause> {
        let titles = rows.iter().take_while(|row| row.may_be_title());
        if let Some((at, ends)) =
            titles.clone().enumerate().find_map(|(at, row)| Some((at, row.named_ends(rows)?)))
        {
            let columns = Self::named(&rows[at].cells, ends, &rows[at + 1..]);
            return Ok((columns.map_err(|error| Cause::from(error).at(rows[at].line))?, at + 1));
        }
        let has_cost = rows.iter().any(|row| matches!(row.filled()[..], [_, _, cost] if is_figure(cost)))
            || rows.last().is_some_and(|row| row.filled().len() > 2);
        let width = 2 + usize::from(has_cost);
        let columns = Self { ends: [0, 1], cost: has_cost.then_some(2), least: width, width, heading: None };
        let first = titles.take_while(|row| !columns.fits(&row.filled())).count();
        match rows[..first].last().filter(|title| title.may_mean_other_columns(width, &rows[first..])) {
            Some(Row { line, text, .. }) => {
                let expected = "columns called from, to and cost, or '# ' before a title".to_owned();
                Err(Cause::UnclearHeading { heading: text.clone(), expected }.at(*line))
            }
            None => Ok((columns, first)),
        }
    }

    fn named(heading: &[String], ends: [usize; 2], below: &[Row]) -> Result<Self, GraphError> {
        let others = |suits: &dyn Fn(usize) -> bool| -> Vec<usize> {
            (0..heading.len())
                .filter(|&at| !ends.contains(&at) && !is_other(&heading[at]) && suits(at))
                .collect()
        };
        let is_just_cost = |at: usize| {
            let name = heading[at].split(['(', '[']).next().unwrap_or_default().trim();
            COST.iter().any(|cost| name.eq_ignore_ascii_case(cost))
        };
        let has_figure =
            |at: usize| below.iter().any(|row| row.cells.get(at).is_some_and(|cell| is_figure(cell)));
        // The last is for a cost that is no number, which must be refused and not taken for a note.
        let choices = [
            others(&is_just_cost),
            others(&|at| has_figure(at) && !is_unlikely(&heading[at])),
            others(&|_| true),
        ];
        let is_plausible = |at: usize| {
            !is_unlikely(&heading[at])
                && (at > ends[0].min(ends[1]) || column_named(&heading[at], &[MEASURES]).is_some())
        };
        let cost = match choices.iter().find(|places| !places.is_empty()).map(Vec::as_slice) {
            None => None,
            Some(&[cost]) if is_plausible(cost) => Some(cost),
            Some(_) => return Err(GraphError::UnclearCost),
        };
        // After a lost cell a note would stand in place of the cost, which shows, or of a name, which does not.
        let least = Some(least_columns(heading)).filter(|&least| cost.is_some_and(|cost| cost + 1 == least));
        Ok(Self {
            ends,
            cost,
            least: least.unwrap_or(heading.len()),
            width: heading.len(),
            heading: Some(heading.to_vec()),
        })
    }

    pub(super) fn fits(&self, row: &[&str]) -> bool {
        let has_figure = |cost| row.get(cost).is_some_and(|cell: &&str| is_figure(cell));
        (2..=self.width).contains(&row.len()) && self.cost.is_none_or(has_figure)
    }

    /// The refusal of a row with so many cells.
    pub(super) fn misfit(&self, found: usize) -> Cause {
        match (&self.heading, self.cost) {
            (Some(_), _) => Cause::RowWidth { found, width: self.width },
            (None, Some(_)) => GraphError::Width { found, expected: "'from to cost'" }.into(),
            (None, None) => GraphError::Width { found, expected: "'from to'" }.into(),
        }
    }
}
