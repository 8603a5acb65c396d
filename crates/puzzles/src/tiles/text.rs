//! Boards as text.

use std::fmt;

use judge_io::{Format, Notation, NumberedBoards};

use super::{Board, Goal, LargeBoard, LargeTiles, Slide, Tiles};

/// Why a board was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its variant's fields")]
pub enum BoardError {
    /// It has more cells than [`Tiles`], or than [`LargeTiles`], can have.
    #[error("a board of {cells} cells is too large; expected at most 16, or 25 for large tiles")]
    TooLarge { cells: usize },
    /// No width was given, and its cells do not make a square.
    #[error(
        "{cells} cells do not make a square board; expected 4, 9, 16 or 25 on one line, or a width for a rectangle"
    )]
    NotSquare { cells: usize },
    /// Its cells do not make two or more rows of the given width.
    #[error(
        "{cells} cells do not make a board {width} wide; expected a rectangle of at least 2×2 on one line"
    )]
    NotRectangular { cells: usize, width: usize },
    /// A tile's number is too high.
    #[error(
        "there is no tile {tile} on a board of {cells} cells; expected each tile from 0 up once, with 0 for the blank"
    )]
    NoSuchTile { tile: u64, cells: usize },
    /// A tile is there twice.
    #[error("tile {tile} is repeated; expected each tile once")]
    Repeated { tile: u64 },
    /// The goal is a board of another size.
    #[error("the board has {cells} cells, and the goal has {goal}")]
    OtherGoal { cells: usize, goal: usize },
}

/// The input: boards on one line or in rows. Without a `width`, one on a line is square.
pub fn format(width: Option<usize>, goal: Goal) -> impl Format<Case = Tiles> {
    NumberedBoards::new(Tiles::MOST_CELLS, width, move |tiles, width| Tiles::new(tiles, Some(width), goal))
}

/// The same for boards of up to 25 cells.
pub fn large_format(width: Option<usize>, goal: Goal) -> impl Format<Case = LargeTiles> {
    NumberedBoards::new(LargeTiles::MOST_CELLS, width, move |tiles, width| {
        LargeTiles::new(tiles, Some(width), goal)
    })
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.tile, self.direction)
    }
}

impl Notation for Tiles {
    fn caption(&self, board: &Board) -> String {
        caption(|cell| board.tile(cell), self.frame.cells)
    }

    fn picture(&self, board: &Board) -> String {
        picture(|cell| board.tile(cell), self.frame.cells, self.frame.width)
    }
}

impl Notation for LargeTiles {
    fn caption(&self, board: &LargeBoard) -> String {
        caption(|cell| board.tile(cell), self.cells())
    }

    fn picture(&self, board: &LargeBoard) -> String {
        picture(|cell| board.tile(cell), self.cells(), self.width)
    }
}

fn caption(tile: impl Fn(usize) -> u8, cells: usize) -> String {
    (0..cells).map(|cell| tile(cell).to_string()).collect::<Vec<_>>().join(" ")
}

fn picture(tile: impl Fn(usize) -> u8, cells: usize, width: usize) -> String {
    let digits = if cells > 10 { 2 } else { 1 };
    let cells = (0..cells).map(|cell| match tile(cell) {
        0 => format!("{:>digits$}", "."),
        tile => format!("{tile:digits$}"),
    });
    let cells: Vec<_> = cells.collect();
    cells.chunks(width).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
}
