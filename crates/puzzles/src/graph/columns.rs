//! What each column of a table is for. None is passed over unless its heading or the user says that it may be.

use std::str::FromStr;

use judge_io::plumbing::{Excerpt, least_columns, words_of};

use super::GraphError;
use super::costs::is_figure;
use super::rows::{ENDS, Row, SHORT_ENDS};

/// The heading of the cost has one of these words, and no others but qualifiers. So `max_weight` is not the cost.
const MEASURES: &str = "cost weight w length len distance dist time duration price fare latency delay km kilometre \
                        kilometer metre meter mile hour minute min second sec entfernung kosten";
const QUALIFIERS: &str = "edge arc link road route segment shape travel driving walking total average avg in \
                          m mi s ms h eur usd";
/// The heading of a harmless column ends in one of these words.
const HARMLESS: &str =
    "id fid gid edgeid objectid osmid index name label note comment remark description timeset";
/// A column with one of these words is neither the cost nor harmless.
const DIRECTIONS: &str =
    "direction dir directed undirected bidirectional oneway one both reverse back return";

/// The columns of the two ends, and perhaps of the cost, as in `u,v,length` or `2,3`. Each is given by its heading, or by
/// its number from 1. All other columns are ignored, but for Gephi's `Type`.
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

/// Whether a column or an attribute with this `heading` could change which ways an edge leads.
pub(super) fn is_about_direction(heading: &str) -> bool {
    words_of(heading).iter().any(|word| is_in(DIRECTIONS, word))
}

/// Whether a column with this `heading` is a cost. What is in brackets is a unit, but `km/h` is a speed.
pub(super) fn is_cost(heading: &str) -> bool {
    let mut words = words_of(heading.split(['(', '[']).next().unwrap_or(heading));
    words.retain(|word| !is_in(QUALIFIERS, word));
    !words.is_empty()
        && words.iter().all(|word| is_in(MEASURES, word))
        && !heading.contains('/')
        && !is_about_direction(heading)
}

fn is_harmless(heading: &str) -> bool {
    let words = words_of(heading);
    words.last().is_some_and(|word| is_in(HARMLESS, word))
        && !words.iter().any(|word| is_in(MEASURES, word) || is_in(DIRECTIONS, word))
}

/// Whether a `heading` that does not name the ends can only mean `from to cost`, as `town,neighbour,km` does. In
/// `id,user_id,friend_id` or `id,town,km`, the first column may well be no end.
fn is_plain(heading: &[String]) -> bool {
    let [from, to, cost] = heading else { return false };
    let may_be = |end: usize, name: &str| {
        let is_other_end = |word: &String| is_in(ENDS[1 - end], word) || is_in(SHORT_ENDS[1 - end], word);
        !(name.is_empty() || is_cost(name) || words_of(name).iter().any(is_other_end))
    };
    may_be(0, from) && may_be(1, to) && is_cost(cost) && is_harmless(from) == is_harmless(to)
}

/// Where the parts of an edge stand in a row.
#[derive(Clone, PartialEq)]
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

    /// Accounts for every column of `heading`.
    pub(super) fn named(heading: &Row) -> Result<Self, GraphError> {
        let ends = heading.any_ends().or(is_plain(&heading.cells).then_some([0, 1]));
        let (ends, mut cost) = (ends.ok_or_else(|| unclear(&heading.cells[0], heading))?, None);
        let kind = called("type", heading).pop();
        for (place, name) in heading.cells.iter().enumerate().filter(|(place, _)| !ends.contains(place)) {
            // A column of row numbers comes first, and pandas and R give it no heading.
            let is_index = ["", "#", "Unnamed: 0"].contains(&&name[..]) && place < ends[0].min(ends[1]);
            if is_cost(name) && cost.is_none() {
                cost = Some(place);
            } else if !(is_index || kind == Some(place) || is_harmless(name)) {
                return Err(unclear(name, heading));
            }
        }
        // A row may leave out notes that come right after the cost. If it has lost another cell instead, a note moves
        // into the cost's column, and is refused there.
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
                _ => return Err(GraphError::UnknownColumn { column: name.clone(), columns: listed(row) }),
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

fn listed(row: &Row) -> String {
    let cells = row.cells.iter().zip(1..).map(|(cell, at)| format!("{at} {}", Excerpt(cell)));
    cells.collect::<Vec<_>>().join(", ")
}

/// The refusal of a `column` of `heading` that is not accounted for.
pub(super) fn unclear(column: &str, heading: &Row) -> GraphError {
    GraphError::UnclearColumn { column: column.to_owned(), columns: listed(heading) }
}
