//! The format of puzzles whose case is a board of numbered tiles.

use std::fmt;

use super::readings::{Fit, Layout, Readings};
use crate::cells::whole_number;
use crate::{CaseError, Cause, Cells, Format, Heading, Lull};

/// What people write for the blank, beside 0.
const BLANKS: [char; 7] = ['x', 'X', '_', '.', '*', '-', '□'];
/// A longer line is never one row of a board.
const WIDEST: usize = 8;

/// Rectangles that hold each number from 0 up once, on one line or in rows.
///
/// The blank is 0, `x`, `_`, `.`, `*` or `-`. Single digits need no separators, as in `867254301`. A count
/// of cases may come first, a line with its size may come before a board, and a board on one line may
/// follow an index or a name. Such a board is square, unless a width is given or brackets show its rows.
pub struct NumberedBoards<B> {
    readings: Readings<Shape>,
    build: B,
}

impl<B> fmt::Debug for NumberedBoards<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NumberedBoards").finish_non_exhaustive()
    }
}

struct Shape {
    most_cells: usize,
    width: Option<usize>,
}

#[derive(Clone, PartialEq)]
struct Board {
    tiles: Vec<u64>,
    width: usize,
}

#[derive(Clone, Default, PartialEq)]
struct Rows {
    tiles: Vec<u64>,
    width: usize,
    /// The two sides that a line before the board gave, and the lines of its first and last row so far.
    sides: Option<[usize; 2]>,
    began: u64,
    last_line: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Way {
    /// The line is a row, and ends the board if that makes it whole.
    #[default]
    Row,
    /// The line makes a whole board, and yet more rows follow.
    InnerRow,
    OneLine,
    Size,
}

impl<B> NumberedBoards<B> {
    /// `build` gets the tiles row by row, at most `most_cells` of them, and the width. It turns them into
    /// a case or refuses them.
    pub fn new<C, E>(most_cells: usize, width: Option<usize>, build: B) -> Self
    where
        B: Fn(&[u64], usize) -> Result<C, E>,
    {
        Self { readings: Readings::new(Shape { most_cells, width }), build }
    }
}

impl<B: Fn(&[u64], usize) -> Result<C, E>, C, E: Into<CaseError>> Format for NumberedBoards<B> {
    type Case = C;

    fn expected(&self) -> String {
        EXPECTED.to_owned()
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<C>) -> Result<(), Cause> {
        self.readings.read(cells, |board| (self.build)(&board.tiles, board.width).map_err(Cause::case), cases)
    }

    /// A row may begin with an `x` for the blank, and a board may follow a name.
    fn skips(&mut self, heading: &Heading) -> bool {
        let is_tiles = |word: &str| word.chars().all(|c| c.is_ascii_digit() || BLANKS.contains(&c));
        let is_board = |word: &str| {
            word.len() == 9 && word.chars().filter(char::is_ascii_digit).count() >= 8 && !word.contains('-')
        };
        !(heading.words().all(is_tiles) || heading.words().any(is_board))
    }

    fn settle(&mut self, lull: Lull, cases: &mut Vec<C>) -> Result<(), Cause> {
        self.readings.settle(
            lull,
            |board| (self.build)(&board.tiles, board.width).map_err(Cause::case),
            cases,
        )
    }
}

const EXPECTED: &str = "a board on one line or in rows, with 0 for the blank";

fn tiles(cells: Cells) -> Result<Vec<u64>, Cause> {
    let tile =
        |cell: &str| if cell.chars().all(|c| BLANKS.contains(&c)) { Ok(0) } else { whole_number(cell) };
    // A quoted cell may hold a whole board.
    let words: Vec<&str> =
        cells.words().flat_map(|word| word.split([' ', ','])).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [word] if word.chars().all(|c| c.is_ascii_digit() || BLANKS.contains(&c)) => {
            Ok(word.chars().map(|c| c.to_digit(10).map_or(0, u64::from)).collect())
        }
        _ => words.into_iter().map(tile).collect(),
    }
}

/// The least number that `tiles` lack, of those that they should hold.
fn missing(tiles: &[u64]) -> Option<u64> {
    (0..tiles.len() as u64).find(|tile| !tiles.contains(tile))
}

impl Shape {
    /// The width of a board of so many tiles on one line, if they can make one.
    fn one_line_width(&self, count: usize, rows: &Rows, cells: Cells) -> Option<usize> {
        let told = cells.group().or(self.width).or(rows.sides.map(|[_, columns]| columns));
        let width = told.unwrap_or(count.isqrt());
        let height = count.checked_div(width).filter(|&height| height * width == count)?;
        (width >= 2 && height >= 2 && (told.is_some() || height == width)).then_some(width)
    }

    fn not_a_board(&self, found: usize) -> Cause {
        match self.width {
            _ if found > self.most_cells => Cause::LargeBoard { most: self.most_cells },
            Some(width) => Cause::NotRows { found, width },
            None => Cause::NotSquare { found },
        }
    }

    fn add_row(&self, row: &[u64], rows: &mut Rows, line: u64) -> Result<Fit, Cause> {
        if rows.tiles.is_empty() {
            if !(2..=WIDEST).contains(&row.len()) || self.width.is_some_and(|width| width != row.len()) {
                return Err(self.not_a_board(row.len()));
            }
            (rows.width, rows.began, rows.last_line) = (row.len(), line, line);
        } else if rows.tiles.len() == rows.width
            && missing(&rows.tiles).is_none()
            && row.iter().any(|tile| rows.tiles.contains(tile))
        {
            // The line before was a whole board, of a shape that nothing tells.
            return Err(Cause::UnshapedBoard { line: rows.began, found: rows.width });
        } else if row.len() != rows.width {
            return Err(Cause::RowLength { found: row.len(), width: rows.width, began: rows.began });
        }
        for &tile in row {
            if rows.tiles.contains(&tile) {
                return Err(Cause::RepeatedTile { tile, began: rows.began });
            }
            rows.tiles.push(tile);
        }
        if rows.tiles.len() > self.most_cells || row.iter().any(|&tile| tile >= self.most_cells as u64) {
            return Err(Cause::LargeBoard { most: self.most_cells });
        }
        let follows_gap = std::mem::replace(&mut rows.last_line, line) + 1 < line;
        Ok(if follows_gap { Fit::Strained } else { Fit::Natural })
    }
}

impl Layout for Shape {
    type Partial = Rows;
    type Raw = Board;
    type Way = Way;

    fn ways(&self, rows: &Rows, cells: Cells) -> &'static [Way] {
        let count = tiles(cells).map_or(0, |tiles| tiles.len());
        if !rows.tiles.is_empty() {
            // At a terminal the likeliest way is taken at once, so a square comes first.
            let height = rows.tiles.len() / rows.width + 1;
            return if height < rows.width && rows.sides.is_none() {
                &[Way::InnerRow, Way::Row]
            } else {
                &[Way::Row, Way::InnerRow]
            };
        }
        match (self.one_line_width(count, rows, cells), count) {
            (Some(_), _) if count > WIDEST || self.width.is_some() || cells.group().is_some() => {
                &[Way::OneLine]
            }
            (Some(_), _) => &[Way::OneLine, Way::Row],
            (None, 1) if rows.sides.is_none() => &[Way::Size, Way::Row],
            (None, 2) if rows.sides.is_none() => &[Way::Row, Way::Size],
            (None, _) => &[],
        }
    }

    fn read(
        &self,
        way: Way,
        rows: &mut Rows,
        cells: Cells,
        mut done: impl FnMut(Board) -> Result<(), Cause>,
    ) -> Result<Fit, Cause> {
        let line = tiles(cells)?;
        let fit = match way {
            Way::Size => {
                let sides = [line[0], line[line.len() - 1]].map(|side| side.min(100) as usize);
                *rows = Rows { sides: Some(sides), began: cells.line(), ..Rows::default() };
                let is_size = sides[0] >= 2 && sides[1] >= 2 && cells.words().len() == line.len();
                return Ok(if is_size && sides[0] * sides[1] <= self.most_cells {
                    Fit::Natural
                } else {
                    Fit::None
                });
            }
            Way::OneLine if line.len() > self.most_cells => return Err(self.not_a_board(line.len())),
            Way::OneLine => {
                rows.width = self.one_line_width(line.len(), rows, cells).unwrap_or(line.len());
                (rows.tiles, rows.began) = (line, cells.line());
                Fit::Natural
            }
            Way::Row | Way::InnerRow => self.add_row(&line, rows, cells.line())?,
        };
        let (count, width) = (rows.tiles.len(), rows.width);
        let is_whole = match rows.sides {
            Some(sides)
                if !sides.contains(&width) || (way == Way::OneLine && count != sides[0] * sides[1]) =>
            {
                return Err(Cause::WrongSize { sides });
            }
            Some([height, width]) => count == height * width,
            None => way == Way::OneLine || (count > width && missing(&rows.tiles).is_none()),
        };
        if way == Way::InnerRow {
            let can_grow = rows.sides.is_none() && count + width <= self.most_cells;
            return Ok(if is_whole && can_grow { fit } else { Fit::None });
        }
        if is_whole {
            done(Board { tiles: std::mem::take(rows).tiles, width })?;
        }
        Ok(fit)
    }

    fn finish(&self, rows: &Rows) -> Result<(), Cause> {
        match missing(&rows.tiles) {
            _ if *rows == Rows::default() => Ok(()),
            None if rows.tiles.len() == rows.width && rows.width > 0 => {
                Err(Cause::UnshapedBoard { line: rows.began, found: rows.width })
            }
            None => Err(Cause::CutShort { began: rows.began, expected: EXPECTED.to_owned() }),
            Some(tile) => Err(Cause::MissingTile { tile, began: rows.began }),
        }
    }

    /// A board is seldom an accident, unless the whole line is one of another shape, or it is the last
    /// number that is beside the board.
    fn proves_index(&self, cells: Cells) -> bool {
        let Ok(line) = tiles(cells) else { return false };
        missing(&line).is_some() && (line[0] <= 1 || line.first() != line.last())
    }
}
