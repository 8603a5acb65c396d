//! What each column of a table is for. None is passed over unless its heading or the user says that it may be.

use std::str::FromStr;

use judge_io::plumbing::{Excerpt, least_columns, words_of};

use super::GraphError;
use super::costs::is_figure;
use super::rows::{ENDS, Row};

/// The heading of the cost has one of these words, and no others but qualifiers. So `max_weight` is not the cost.
const MEASURES: &str = "cost weight w length len distance dist time duration price fare latency delay km kilometre \
                        kilometer metre meter mile hour minute min second sec entfernung kosten";
const QUALIFIERS: &str = "edge arc link road route segment shape travel driving walking total average avg in \
                          m mi s ms h eur usd";
/// The heading of a harmless column ends in one of these words.
const HARMLESS: &str = "id fid edgeid objectid osmid index name label note comment remark description";
/// A column with one of these words is neither the cost nor harmless.
const DIRECTIONS: &str =
    "direction dir directed undirected bidirectional oneway one both reverse back return";

/// The columns of the two ends, and perhaps of the cost, as in `u,v,length` or `2,3`. Each is given by its heading, or by
/// its number from 1. All other columns are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns(pub(super) Vec<String>);

impl FromStr for Columns {
    type Err = GraphError;

    fn from_str(text: &str) -> Result<Self, GraphError> {
        let names: Vec<String> = text.split(',').map(|name| name.trim().to_owned()).collect();
        let is_valid = (2..=3).contains(&names.len()) && !names.contains(&String::new());
        is_valid.then_some(Self(names)).ok_or(GraphError::Expected("FROM,TO or FROM,TO,COST"))
    }
}

/// Whether `row` has a cell that the `chosen` columns name.
pub(super) fn is_chosen(row: &Row, chosen: Option<&Columns>) -> bool {
    chosen.is_some_and(|chosen| chosen.0.iter().any(|name| !called(name, row).is_empty()))
}

/// The columns of `row` that have `name` as their heading, in any letter case. A number is no name.
fn called(name: &str, row: &Row) -> Vec<usize> {
    let is_called =
        |&place: &usize| !is_figure(name) && row.cells[place].to_lowercase() == name.to_lowercase();
    (0..row.cells.len()).filter(is_called).collect()
}

/// Whether `word` is in `list`, in the singular or the plural.
fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word || word.strip_suffix('s') == Some(own))
}

/// The words of a column's `heading`, without its unit in brackets. There are none if it speaks of direction.
fn plain_words(heading: &str) -> Vec<String> {
    let has_direction = words_of(heading).iter().any(|word| is_in(DIRECTIONS, word));
    words_of(heading.split(['(', '[']).next().filter(|_| !has_direction).unwrap_or_default())
}

/// Whether a column with this `heading` is a cost. `km/h` has only words for measures, but is a speed.
pub(super) fn is_cost(heading: &str) -> bool {
    let mut words = plain_words(heading);
    words.retain(|word| !is_in(QUALIFIERS, word));
    !words.is_empty() && words.iter().all(|word| is_in(MEASURES, word)) && !heading.contains('/')
}

/// Where the parts of an edge stand in a row.
#[derive(Clone)]
pub(super) struct Layout {
    pub(super) ends: [usize; 2],
    pub(super) cost: Option<usize>,
    /// Gephi's column `Type`, which says of each edge that it is `Directed` or `Undirected`.
    pub(super) kind: Option<usize>,
    /// The fewest and the most cells of a row.
    pub(super) least: usize,
    pub(super) width: usize,
}

impl Layout {
    /// `from to`, or `from to cost`.
    pub(super) fn plain(width: usize) -> Self {
        Self { ends: [0, 1], cost: (width > 2).then_some(2), kind: None, least: width, width }
    }

    /// Accounts for every column of `heading`. If it does not name both ends, they are the first two.
    pub(super) fn named(heading: &Row) -> Result<Self, GraphError> {
        let (named, kind) = (heading.any_ends(), called("type", heading).pop());
        let (ends, mut cost) = (named.unwrap_or([0, 1]), None);
        for (place, name) in heading.cells.iter().enumerate() {
            let words = plain_words(name);
            let is_accounted_for = if ends.contains(&place) {
                named.is_some() || !(is_cost(name) || words.iter().any(|word| is_in(ENDS[1 - place], word)))
            } else if is_cost(name) {
                cost.replace(place).is_none()
            } else {
                // A column of row numbers comes first, and pandas and R give it no heading.
                let is_index = ["", "#", "Unnamed: 0"].contains(&&name[..]) && place < ends[0].min(ends[1]);
                is_index || kind == Some(place) || words.last().is_some_and(|word| is_in(HARMLESS, word))
            };
            if !is_accounted_for {
                return Err(unclear(name, heading));
            }
        }
        // Notes just after the cost may be left out. If a cell is lost, one then stands in the cost's place, which shows.
        let (width, least) = (heading.cells.len(), least_columns(&heading.cells));
        Ok(Self {
            ends,
            cost,
            kind,
            least: if cost.map(|cost| cost + 1) == Some(least) { least } else { width },
            width,
        })
    }

    /// The `columns` that the user has chosen. `row` is the heading, or else a typical row.
    pub(super) fn chosen(columns: &Columns, row: &Row) -> Result<Self, GraphError> {
        let mut places = Vec::new();
        for name in &columns.0 {
            match name
                .parse()
                .map_or_else(|_| called(name, row), |number: usize| vec![number.wrapping_sub(1)])[..]
            {
                [place] if place < row.width && !places.contains(&place) => places.push(place),
                _ => return Err(unclear(name, row)),
            }
        }
        let kind = called("type", row).pop().filter(|kind| !places.contains(kind));
        Ok(Self {
            ends: [places[0], places[1]],
            cost: places.get(2).copied(),
            kind,
            ..Self::plain(row.width)
        })
    }

    /// How many cells a row needs to have both ends and the cost.
    pub(super) fn needed(&self) -> usize {
        1 + self.ends[0].max(self.ends[1]).max(self.cost.unwrap_or(0))
    }

    /// Whether these cells could be an edge.
    pub(super) fn fits(&self, cells: &[impl AsRef<str>]) -> bool {
        (self.needed()..=self.width).contains(&cells.len())
            && self.cost.is_none_or(|cost| is_figure(cells[cost].as_ref()))
    }
}

/// The refusal of a `column` that is not accounted for, or that `row` does not have just once.
pub(super) fn unclear(column: &str, row: &Row) -> GraphError {
    let cells: Vec<String> =
        row.cells.iter().zip(1..).map(|(cell, at)| format!("{at} {}", Excerpt(cell))).collect();
    GraphError::UnclearColumn { column: column.to_owned(), columns: cells.join(", ") }
}
