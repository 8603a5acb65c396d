//! The format of puzzles whose case is any number of numbers.

use super::columns::{column_named, is_name_and_number, name_column, words_of};
use super::grammar::{Grammar, Layout, ready_format, refuse_total};
use crate::cells::whole_number;
use crate::error::Excerpt;
use crate::{Cause, Cells, Format, Heading, Lull, Syntax};

/// A case on each line, of one or more whole numbers.
///
/// A count of cases may come first, and each case may follow a name. An index must end in `:`, `)` or `.`, or stand under
/// the heading `id`, since it would otherwise be the case's first number.
///
/// The numbers stay in the order of the line. So that no column is misread, a heading is refused unless its other columns are single
/// letters, or have only words that `expected` has, in the same order.
///
/// ```
/// use judge_io::{Cases, NumberLines};
///
/// let jugs = NumberLines::new("the sizes of the jugs, and then a target", |numbers| match numbers {
///     [sizes @ .., target] if !sizes.is_empty() => Ok((sizes.to_vec(), *target)),
///     _ => Err("the line has no jug"),
/// });
/// let cases = Cases::new("3 5 4\n8, 5, 3, 4\n".as_bytes(), jugs).read_all()?;
/// assert_eq!(cases, [(vec![3, 5], 4), (vec![8, 5, 3], 4)]);
/// # Ok::<(), judge_io::InputError>(())
/// ```
pub struct NumberLines<B> {
    grammar: Grammar<Lists>,
    build: B,
}

opaque_debug!([B] NumberLines<B>);

#[derive(Clone)]
struct Lists {
    expected: &'static str,
    table: Option<Table>,
    /// A line that is refused unless the first row shows that it is a title.
    doubt: Option<Doubt>,
    /// The name in the row that was last read.
    name: String,
}

/// What a heading says, if one of its columns holds names.
#[derive(Clone, Copy)]
struct Table {
    names: usize,
    width: usize,
    separator: Option<u8>,
}

#[derive(Clone)]
struct Doubt {
    /// The column that may be out of order, or no part of a case.
    column: String,
    /// How many words the line has, if it could be a title. It is one unless the first row has as many cells.
    words: Option<usize>,
}

impl<B> NumberLines<B> {
    /// `expected` says what a line holds, and `build` turns its numbers into a case or refuses them.
    pub fn new<C, E>(expected: &'static str, build: B) -> Self
    where
        B: Fn(&[u64]) -> Result<C, E>,
    {
        Self {
            grammar: Grammar::new(Lists { expected, table: None, doubt: None, name: String::new() }),
            build,
        }
    }
}

ready_format!([] NumberLines<B>, (&[u64]), |build, numbers| build(numbers).map_err(Cause::case));

impl Lists {
    /// Where the description of a case has the words of a heading's `cell`, unless it lacks one. A cell of only numbers and single
    /// letters counts as standing in the middle, so that it fits on either side of a column that the description begins or ends with.
    fn place_of(&self, cell: &str) -> Option<usize> {
        let (expected, mut words) = (words_of(self.expected), words_of(cell));
        words.retain(|word| word.len() > 1 && word.parse::<u64>().is_err());
        let place =
            |word: &String| expected.iter().position(|own| column_named(word, &[[&own[..]]]).is_some());
        let places: Vec<usize> = words.iter().map(place).collect::<Option<_>>()?;
        Some(places.into_iter().max().unwrap_or(expected.len() / 2))
    }
}

impl Format for Lists {
    type Case = Vec<u64>;

    fn expected(&self) -> String {
        format!("{}, on each line", self.expected)
    }

    fn syntax(&self) -> Syntax {
        self.table.and_then(|table| table.separator).map_or(Syntax::Cells, Syntax::Columns)
    }

    fn skips(&mut self, heading: &Heading) -> bool {
        let (cells, separator) = (heading.cells(), heading.separator());
        let width = cells.len();
        // Between spaces, only a first `id` or `name` is known to head a column and not to begin a title.
        let is_sure = |cell: &str| ["id", "name"].iter().any(|word| cell.eq_ignore_ascii_case(word));
        let names = name_column(&cells)
            .filter(|&place| width > 1 && (separator.is_some() || place == 0 && is_sure(&cells[0])));
        let others =
            || cells.iter().enumerate().filter(|&(place, _)| Some(place) != names).map(|(_, cell)| cell);
        let known = others().filter(|cell| self.place_of(cell).is_some()).count();
        let is_like_heading = match separator {
            Some(_) => known > 0 || !cells.iter().all(|cell| cell.contains(' ')),
            None => 2 * known >= width || name_column(&cells) == Some(0),
        };
        let mut reached = Some(0);
        let is_misfit = |cell: &&String| {
            let before = std::mem::replace(&mut reached, self.place_of(cell));
            reached < before
        };
        if let Some(column) = others().find(is_misfit).filter(|_| is_like_heading) {
            self.doubt = Some(Doubt {
                column: column.clone(),
                words: (separator.is_none() && names.is_none()).then_some(width),
            });
        }
        self.table = names.map(|names| Table { names, width, separator }).or(self.table);
        !is_name_and_number(heading.words())
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<Vec<u64>>) -> Result<(), Cause> {
        let found = cells.words().len();
        let fits = |doubt: &Doubt| doubt.words.is_none_or(|words| words == found);
        if let Some(Doubt { column, .. }) = self.doubt.take().filter(fits) {
            return Err(Cause::case(format!(
                "the column {} above may be out of order, or no part of a case; expected {}, with any index headed 'id' and '#' before a title",
                Excerpt(&column),
                self.expected
            )));
        }
        let numbers = match self.table {
            // `1.` reads as a number, but at the start of a line it is an index.
            None if cells.first().ends_with('.') => {
                return Err(Cause::NotANumber {
                    cell: cells.first().to_owned(),
                    problem: "looks like an index",
                });
            }
            None => cells.numbers().collect(),
            Some(Table { width, separator: Some(_), .. }) if found > width => {
                return Err(Cause::RowWidth { found, width });
            }
            Some(Table { names, .. }) => {
                cells.words().nth(names).unwrap_or_default().clone_into(&mut self.name);
                refuse_total(&self.name)?;
                // Short rows end in empty cells, which may stand before a last column of names.
                let mut others: Vec<&str> = cells
                    .words()
                    .enumerate()
                    .filter(|&(place, _)| place != names)
                    .map(|(_, cell)| cell)
                    .collect();
                while others.pop_if(|cell| cell.is_empty()).is_some() {}
                if others.is_empty() {
                    return Err(Cause::LeftOver { found: 0, expected: self.expected() });
                }
                others.into_iter().map(whole_number).collect::<Result<Vec<u64>, Cause>>()
            }
        };
        numbers.map(|numbers| cases.push(numbers))
    }

    fn name(&self, _: usize) -> Option<&str> {
        self.table.map(|_| &self.name[..])
    }
}

impl Layout for Lists {
    fn can_spare_first(&self, _: Cells) -> bool {
        self.table.is_none()
    }

    fn may_be_counted(&self) -> bool {
        self.table.is_none()
    }

    fn may_be_title(&self, cells: Cells) -> bool {
        is_name_and_number(cells.words())
    }

    /// A bare number is never an index, since a line of any length is a case.
    fn is_index(&self, cell: &str) -> bool {
        cell.ends_with(['.', ':', ')'])
    }
}
