//! The format of puzzles whose case is a few numbers.

use std::error::Error;

use crate::{Cause, Cells, Format, Heading};

/// Cases of `N` whole numbers each.
///
/// A line may hold several whole cases. A case may run over several lines if the line that
/// completes it ends there, so a missing number never shifts the cases after it. A heading that
/// holds just the numbers' names gives their order.
pub struct Numbers<const N: usize, B> {
    names: [&'static str; N],
    build: B,
    /// Which name each column has, once a heading has named them all.
    columns: Option<[usize; N]>,
    values: [u64; N],
    /// How many values the unfinished case has, and the line of its first.
    filled: usize,
    began: u64,
}

impl<const N: usize, B> Numbers<N, B> {
    /// `names` appear in messages, and `build` turns the numbers into a case or refuses them.
    pub fn new<C, E>(names: [&'static str; N], build: B) -> Self
    where
        B: Fn([u64; N]) -> Result<C, E>,
    {
        Self { names, build, columns: None, values: [0; N], filled: 0, began: 0 }
    }
}

impl<const N: usize, B, C, E> Format for Numbers<N, B>
where
    B: Fn([u64; N]) -> Result<C, E>,
    E: Error + Send + Sync + 'static,
{
    type Case = C;

    fn expected(&self) -> String {
        format!("{N} whole numbers to a case: {}", self.names.join(" "))
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<C>) -> Result<(), Cause> {
        let (carried, found) = (self.filled, cells.words().len());
        let whole = carried == 0 && found.is_multiple_of(N);
        // In a table, an empty cell is a missing number, and the next row is another case.
        let fits = whole || (carried + found <= N && !(self.columns.is_some() && cells.is_padded()));
        if !fits {
            // A cell that is no number is the likelier cause, so it is named first.
            cells.numbers().try_for_each(|number| number.map(drop))?;
            let expected = self.expected();
            return Err(match carried {
                0 => Cause::LeftOver { found, expected },
                _ => Cause::Shifted { began: self.began, expected },
            });
        }
        if carried == 0 {
            self.began = cells.line();
        }
        for number in cells.numbers() {
            self.values[self.columns.map_or(self.filled, |columns| columns[self.filled])] = number?;
            self.filled += 1;
            if self.filled == N {
                self.filled = 0;
                cases.push((self.build)(self.values).map_err(Cause::case)?);
            }
        }
        Ok(())
    }

    fn skips(&mut self, heading: &Heading) -> bool {
        let Ok(words) = <[&str; N]>::try_from(heading.words().collect::<Vec<_>>()) else { return true };
        let columns =
            words.map(|word| self.names.iter().position(|name| name.eq_ignore_ascii_case(word)).unwrap_or(N));
        if (0..N).all(|name| columns.contains(&name)) {
            self.columns = Some(columns);
        }
        // With two numbers to a case, one bad cell is enough to make it look like a heading.
        let damaged_case = heading.numbers() + 1 == N && (heading.is_row() || words[0].len() == 1);
        !damaged_case
    }

    fn finish(&self) -> Result<(), Cause> {
        match self.filled {
            0 => Ok(()),
            _ => Err(Cause::CutShort { began: self.began, expected: self.expected() }),
        }
    }
}
