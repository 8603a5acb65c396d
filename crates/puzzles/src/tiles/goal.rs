//! What the tiles must be brought to.

use std::str::FromStr;

use super::{Board, BoardError, LargeTiles};

/// The arrangement in which a board is solved. It parses from `blank-last`, `blank-first`, `snail` or a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Goal {
    /// `1 2 3 … 0`, as on the toy.
    #[default]
    BlankLast,
    /// `0 1 2 3 …`, as in research papers.
    BlankFirst,
    /// A clockwise spiral from the top left corner, with the blank at its inner end: `1 2 3 / 8 0 4 / 7 6 5`.
    Snail,
    /// Any other, made by [`Goal::of`]. It fits only boards with as many cells.
    Custom(Arrangement),
}

/// Each tile of a board once, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrangement {
    tiles: [u8; LargeTiles::MOST_CELLS],
    cells: usize,
}

impl Arrangement {
    pub(super) fn new(tiles: &[u64]) -> Result<Self, BoardError> {
        let mut arrangement = Self { tiles: [0; LargeTiles::MOST_CELLS], cells: tiles.len() };
        let cells = tiles.len();
        if cells > LargeTiles::MOST_CELLS {
            return Err(BoardError::TooLarge { cells });
        }
        for (cell, &tile) in tiles.iter().enumerate() {
            if tile >= cells as u64 {
                return Err(BoardError::NoSuchTile { tile, cells });
            }
            if tiles[..cell].contains(&tile) {
                return Err(BoardError::Repeated { tile });
            }
            arrangement.tiles[cell] = tile as u8;
        }
        Ok(arrangement)
    }

    fn from_fn(cells: usize, tile: impl Fn(usize) -> usize) -> Self {
        Self { tiles: std::array::from_fn(|cell| if cell < cells { tile(cell) as u8 } else { 0 }), cells }
    }

    pub(super) fn tiles(&self) -> &[u8] {
        &self.tiles[..self.cells]
    }

    /// The cell of each tile.
    pub(super) fn places(&self) -> Self {
        Self::from_fn(self.cells, |tile| {
            self.tiles().iter().position(|&other| usize::from(other) == tile).unwrap_or(0)
        })
    }

    pub(super) fn board(&self) -> Board {
        self.tiles().iter().copied().collect()
    }
}

impl Goal {
    /// The goal with these tiles, row by row, with 0 for the blank.
    pub fn of(tiles: &[u64]) -> Result<Self, BoardError> {
        Arrangement::new(tiles).map(Self::Custom)
    }

    /// The number of cells that a board must have for it, unless it fits any.
    pub fn cells(self) -> Option<usize> {
        if let Self::Custom(goal) = self { Some(goal.cells) } else { None }
    }

    /// The solved board of so many cells, in rows of `width`.
    pub(super) fn arrangement(self, cells: usize, width: usize) -> Result<Arrangement, BoardError> {
        match self {
            Self::BlankLast => Ok(Arrangement::from_fn(cells, |cell| (cell + 1) % cells)),
            Self::BlankFirst => Ok(Arrangement::from_fn(cells, |cell| cell)),
            Self::Snail => {
                let turn = |cell: usize| spiral(cell / width, cell % width, cells / width, width);
                Ok(Arrangement::from_fn(cells, |cell| (turn(cell) + 1) % cells))
            }
            Self::Custom(goal) if goal.cells == cells => Ok(goal),
            Self::Custom(goal) => Err(BoardError::OtherGoal { cells, goal: goal.cells }),
        }
    }
}

/// How many cells come before this one on a clockwise spiral. Below the top row it is a spiral again, turned by a quarter.
fn spiral(row: usize, column: usize, height: usize, width: usize) -> usize {
    if row == 0 { column } else { width + spiral(width - 1 - column, row - 1, width, height - 1) }
}

/// Text that is no [`Goal`].
#[derive(Debug, thiserror::Error)]
#[error("expected blank-last, blank-first, snail, or a board with each tile from 0 up once")]
pub struct NotAGoal;

impl FromStr for Goal {
    type Err = NotAGoal;

    /// A board is its tiles on one line, such as `1,2,3,8,0,4,7,6,5` or `123804765`, and takes the width of each case.
    fn from_str(text: &str) -> Result<Self, NotAGoal> {
        match text.to_ascii_lowercase().as_str() {
            "blank-last" => return Ok(Self::BlankLast),
            "blank-first" => return Ok(Self::BlankFirst),
            "snail" => return Ok(Self::Snail),
            _ => {}
        }
        let is_separator = |c: char| c.is_whitespace() || ",;/[]()".contains(c);
        let mut words: Vec<String> =
            text.split(is_separator).filter(|word| !word.is_empty()).map(str::to_owned).collect();
        if let [compact] = &words[..] {
            words = compact.chars().map(String::from).collect();
        }
        let tile = |word: &String| {
            if ["x", "X", "_", "."].contains(&word.as_str()) { Some(0) } else { word.parse().ok() }
        };
        let tiles: Vec<u64> = words.iter().map(tile).collect::<Option<_>>().ok_or(NotAGoal)?;
        Self::of(&tiles).ok().filter(|_| tiles.len() >= 4).ok_or(NotAGoal)
    }
}
