//! The format of puzzles whose case is a few numbers.

use std::convert::Infallible;

use super::columns::{Columns, Names, column_named, is_name_and_number};
use super::grammar::{Grammar, Layout, ready_format, refuse_total};
use crate::cells::whole_number;
use crate::count::Count;
use crate::{Cause, Cells, Format, Heading, Lull, Syntax};

/// Cases of `N` whole numbers each.
///
/// A line may hold several whole cases. A case may run over several lines if the line that completes it
/// ends there, so a missing number never shifts the cases after it. A count of cases may come first,
/// and each case may follow an index or a name. A heading that names the numbers gives their columns.
pub struct Numbers<const N: usize, B> {
    grammar: Grammar<Tuples<N>>,
    build: B,
}

opaque_debug!([const N: usize, B] Numbers<N, B>);

#[derive(Clone)]
struct Tuples<const N: usize> {
    names: [Names; N],
    columns: Columns,
    /// A comment that would give other columns if it were a heading.
    comment: Option<Comment>,
    /// How many lines and numbers have been read, and the first line if it is one number.
    lines: u64,
    numbers: u64,
    opening: Option<Count>,
    /// The numbers of an unfinished case, and the line of its first.
    values: [u64; N],
    filled: usize,
    began: u64,
    /// How many lines above the first case are a word and a number, if a case is one number.
    named_numbers: usize,
    /// The name in the row of a table that was last read.
    name: Option<String>,
}

#[derive(Clone, Copy)]
struct Comment {
    line: u64,
    /// How many columns it names.
    width: usize,
}

impl<const N: usize> Numbers<N, ()> {
    /// The same as [`new`](Self::new), for a puzzle that takes any numbers.
    pub fn infallible<C>(
        names: [&'static str; N],
        build: impl Fn([u64; N]) -> C,
    ) -> Numbers<N, impl Fn([u64; N]) -> Result<C, Infallible>> {
        Numbers::new(names, move |values| Ok(build(values)))
    }
}

impl<const N: usize, B> Numbers<N, B> {
    /// `names` appear in messages and headings, and `build` turns the numbers into a case or refuses them.
    pub fn new<C, E>(names: [&'static str; N], build: B) -> Self
    where
        B: Fn([u64; N]) -> Result<C, E>,
    {
        let names = names.map(|name| vec![name]);
        let tuples = Tuples {
            names,
            columns: Columns::Untold,
            comment: None,
            lines: 0,
            numbers: 0,
            opening: None,
            values: [0; N],
            filled: 0,
            began: 0,
            named_numbers: 0,
            name: None,
        };
        Self { grammar: Grammar::new(tuples), build }
    }

    /// Other words by which a heading may name each number, such as `disks` for `discs`.
    #[must_use]
    pub fn also_called(mut self, words: [&[&'static str]; N]) -> Self {
        for (names, words) in self.grammar.body.layout.names.iter_mut().zip(words) {
            names.extend(words);
        }
        self
    }
}

ready_format!([const N: usize,] Numbers<N, B>, ([u64; N]), |build, values| build(*values).map_err(Cause::case));

impl<const N: usize> Tuples<N> {
    /// A row of a table that has other columns too.
    fn pick(&self, cells: Cells, places: &[usize]) -> Result<[u64; N], Cause> {
        refuse_total(cells.first())?;
        let mut values = [0; N];
        for ((value, &place), names) in values.iter_mut().zip(places).zip(&self.names) {
            let cell = cells.words().nth(place).filter(|cell| !cell.is_empty());
            *value = whole_number(cell.ok_or(Cause::MissingColumn { name: names[0] })?)?;
        }
        Ok(values)
    }
}

impl<const N: usize> Format for Tuples<N> {
    type Case = [u64; N];

    fn expected(&self) -> String {
        let names: Vec<_> = self.names.iter().map(|names| names[0]).collect();
        format!("{N} whole {} to a case: {}", if N == 1 { "number" } else { "numbers" }, names.join(" "))
    }

    fn syntax(&self) -> Syntax {
        match self.columns {
            Columns::Named { width, separator: Some(separator), .. } if width > N => {
                Syntax::Columns(separator)
            }
            _ => Syntax::Cells,
        }
    }

    fn skips(&mut self, heading: &Heading) -> bool {
        let is_named_case = N == 1 && is_name_and_number(heading.words());
        if is_named_case && matches!(self.columns, Columns::Named { name: Some(_), .. }) {
            return false;
        }
        let columns = Columns::of(heading, &self.names);
        // With two numbers to a case, one slip of the finger is enough to make it look like a title.
        let words: Vec<_> = heading.words().collect();
        let is_damaged_case = words.len() == N && heading.numbers() + 1 == N && words[0].len() == 1 && N > 1;
        // A title or a row of units may stand on either side of the heading that counts.
        match (&self.columns, &columns) {
            (_, Columns::Untold) | (Columns::Named { .. } | Columns::Unclear { .. }, Columns::InOrder) => {}
            _ => self.columns = columns,
        }
        // One line such as `Set 2` is a title. Several could be cases with names, which must not be skipped unseen.
        self.named_numbers += usize::from(is_named_case);
        !is_damaged_case && self.named_numbers < 2
    }

    fn notes_comment(&mut self, heading: &Heading, line: u64) {
        let (cells, width) = (heading.cells(), heading.cells().len());
        let is_other_order = match Columns::of(heading, &self.names) {
            // Without a heading the numbers are in order, perhaps after an index or a name.
            Columns::Named { places, .. } => width > N + 1 || !places.into_iter().eq(width - N..width),
            // `n pegs` and `target jug jug` are headings, and `just a test` is not, though it has an `a`.
            Columns::Unclear { .. } => {
                let named = |cell: &String| column_named(cell, &self.names);
                named(&cells[0]) > Some(0)
                    || cells.iter().all(|cell| cell.len() <= 2 || named(cell).is_some())
            }
            Columns::Untold | Columns::InOrder => false,
        };
        if is_other_order {
            self.comment = Some(Comment { line, width });
        }
    }

    #[inline]
    fn read(&mut self, cells: Cells, cases: &mut Vec<[u64; N]>) -> Result<(), Cause> {
        if N == 1 && self.named_numbers > 1 {
            return Err(Cause::case(format!(
                "this line and one above could be titles, or cases with names; put '#' before a title, or the heading 'name {}' above names",
                self.names[0][0]
            )));
        }
        let found = cells.words().len();
        (self.lines, self.numbers) = (self.lines + 1, self.numbers + found as u64);
        if self.lines == 1 {
            self.opening = cells.lone_number().map(|announced| Count { announced, line: cells.line() });
        }
        // A title, such as "Jugs A B C", may name the numbers in their usual order. The first row tells.
        if let Columns::Named { places, width, separator: None, .. } = &self.columns
            && self.lines == 1
            && places.is_sorted()
            && *width > N
            && (found <= N || found > width + 1)
        {
            self.columns = Columns::Untold;
        }
        // A sentence may name every number too, but seldom has just as many words as the rows have cells.
        if let Some(Comment { line, width }) = self.comment
            && (width == N || (width == found && self.lines <= 2))
            && !matches!(self.columns, Columns::Named { .. })
        {
            return Err(Cause::CommentedHeading.at(line));
        }
        let mut order = None;
        let is_table = match &self.columns {
            Columns::Untold => false,
            Columns::InOrder => true,
            Columns::Unclear { heading } => {
                return Err(Cause::UnclearHeading { heading: heading.clone(), expected: self.expected() });
            }
            Columns::Named { places, width, .. } if *width == N => {
                order = Some(places);
                true
            }
            Columns::Named { least, width, .. } if found > *width || cells.columns() < *least => {
                return Err(Cause::RowWidth { found, width: *width });
            }
            Columns::Named { places, name, .. } => {
                self.name = name.map(|place| cells.words().nth(place).unwrap_or_default().to_owned());
                return self.pick(cells, places).map(|values| cases.push(values));
            }
        };
        // In a table, a short row lacks a number, and the next row is another case.
        let is_whole = self.filled == 0 && found.is_multiple_of(N);
        if !is_whole && (is_table || self.filled + found > N) {
            // A cell that is no number is the likelier cause, so it is named first.
            cells.numbers().try_for_each(|number| number.map(drop))?;
            let expected = self.expected();
            return Err(match self.filled {
                0 => Cause::LeftOver { found, expected },
                _ => Cause::Shifted { began: self.began, expected },
            });
        }
        if self.filled == 0 {
            self.began = cells.line();
        }
        for number in cells.numbers() {
            self.values[self.filled] = number?;
            self.filled += 1;
            if self.filled == N {
                let values = self.values;
                self.filled = 0;
                cases.push(
                    order.map_or(values, |places| std::array::from_fn(|number| values[places[number]])),
                );
            }
        }
        Ok(())
    }

    fn name(&self, _: usize) -> Option<&str> {
        self.name.as_deref()
    }

    fn settle(&mut self, lull: Lull, _: &mut Vec<[u64; N]>) -> Result<(), Cause> {
        if lull == Lull::End && self.filled > 0 {
            return Err(Cause::CutShort { began: self.began, expected: self.expected() });
        }
        // A count and as many lines, of which the first has lost a number, look like a case on two lines.
        let fits = |count: &Count| {
            count.announced > 1 && [self.lines - 1, self.numbers / N as u64] == [count.announced; 2]
        };
        match self.opening.filter(|count| lull == Lull::End && fits(count)) {
            Some(Count { line, .. }) => Err(Cause::UnclearCount { line }),
            None => Ok(()),
        }
    }
}

impl<const N: usize> Layout for Tuples<N> {
    /// In a table, a lone number is a case or a row that is cut short.
    fn may_be_counted(&self) -> bool {
        match self.columns {
            Columns::Named { separator, .. } => N > 1 && separator.is_none(),
            Columns::Untold => true,
            Columns::InOrder | Columns::Unclear { .. } => false,
        }
    }

    /// Two numbers are two cases, if a case is one. And a heading's names leave no doubt about the columns.
    fn can_spare_first(&self, cells: Cells) -> bool {
        let may_be_headed = self.comment.is_some_and(|comment| comment.width == cells.words().len());
        N > 1 && !may_be_headed && !matches!(self.columns, Columns::Named { .. })
    }
}
