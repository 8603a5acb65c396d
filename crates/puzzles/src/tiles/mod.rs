//! Sliding tiles, on any rectangle from 2×2 up to 25 cells.
//!
//! [`Tiles`] has up to 16 cells, and keeps a board in one word. [`LargeTiles`] has any size.
//!
//! ```
//! use puzzles::tiles::{Goal, Tiles};
//! use search_core::{Engine, IdaStar};
//!
//! let board = Tiles::new(&[1, 2, 3, 4, 0, 6, 7, 5, 8], None, Goal::BlankLast)?;
//! let report = IdaStar.solve(&board);
//! let labels: Vec<_> = report.solution().unwrap().labels().iter().map(ToString::to_string).collect();
//! assert_eq!(labels, ["5 up", "8 left"]);
//! # Ok::<(), puzzles::tiles::BoardError>(())
//! ```

mod board;
mod estimates;
mod frame;
mod goal;
mod group_sweep;
mod heuristic;
mod large;
mod patterns;
mod sums;
mod text;

use std::sync::Arc;

use search_core::{Problem, Ranking, Reverse, rank_by};

pub use board::Board;
pub use goal::{Arrangement, Goal, NotAGoal};
pub use heuristic::{Heuristic, NoRoom, Shortage, Tables};
pub use large::{LargeBoard, LargeTiles, TooLargeForTables};
#[cfg(feature = "raw-tables")]
pub use patterns::Group;
pub use text::{BoardError, format, large_format};

use crate::Direction;
use frame::Frame;
use patterns::Patterns;

/// A board to put in order.
///
/// Its estimate is the Manhattan distance, until [`Tables::equip`] gives it a better one.
#[derive(Clone, Debug)]
pub struct Tiles {
    frame: Arc<Frame>,
    start: Board,
    /// The cell where each tile starts.
    origins: Board,
    estimate: Estimate,
}

#[derive(Clone, Debug)]
enum Estimate {
    Misplaced,
    Manhattan,
    LinearConflict,
    Patterns(Arc<Patterns>),
}

/// A tile slides into the blank. It displays like `5 up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    /// The tile's number.
    pub tile: u8,
    /// The way that it goes.
    pub direction: Direction,
}

impl Tiles {
    /// The most cells of a board.
    pub const MOST_CELLS: usize = 16;

    /// A board from its tiles, row by row, with 0 for the blank. Without a `width` it is square.
    pub fn new(tiles: &[u64], width: Option<usize>, goal: Goal) -> Result<Self, BoardError> {
        let cells = tiles.len();
        if cells > Self::MOST_CELLS {
            return Err(BoardError::TooLarge { cells });
        }
        let width = checked_width(cells, width)?;
        Ok(Self::of(&Arrangement::new(tiles)?, width, &goal.arrangement(cells, width)?))
    }

    fn of(start: &Arrangement, width: usize, goal: &Arrangement) -> Self {
        Self {
            frame: Frame::get(width, start.tiles().len() / width, goal.board()),
            start: start.board(),
            origins: start.places().board(),
            estimate: Estimate::Manhattan,
        }
    }

    /// Whether the board can reach `goal`, by a parity test. It need not be the board's own goal.
    pub fn can_reach(&self, goal: Goal) -> bool {
        goal.arrangement(self.frame.cells, self.frame.width)
            .is_ok_and(|goal| self.has_parity_of(goal.board()))
    }

    /// Its pattern databases, if [`Tables::equip`] has given it some.
    #[cfg(feature = "raw-tables")]
    pub fn groups(&self) -> Vec<Group<'_>> {
        if let Estimate::Patterns(patterns) = &self.estimate {
            patterns.groups().collect()
        } else {
            Vec::new()
        }
    }

    fn has_parity_of(&self, other: Board) -> bool {
        let Frame { width, cells, .. } = *self.frame;
        parity(|cell| self.start.tile(cell), width, cells) == parity(|cell| other.tile(cell), width, cells)
    }
}

/// The width of a board of so many cells, which without a given `width` is square.
fn checked_width(cells: usize, width: Option<usize>) -> Result<usize, BoardError> {
    match width {
        None if cells >= 4 && cells.isqrt().pow(2) == cells => Ok(cells.isqrt()),
        None => Err(BoardError::NotSquare { cells }),
        Some(width) if width >= 2 && cells / width >= 2 && cells.is_multiple_of(width) => Ok(width),
        Some(width) => Err(BoardError::NotRectangular { cells, width }),
    }
}

/// What no slide changes: each one swaps two cells and moves the blank to the other colour of a chessboard.
fn parity(tile: impl Fn(usize) -> u8, width: usize, cells: usize) -> usize {
    let inversions: usize = (0..cells).map(|b| (0..b).filter(|&a| tile(a) > tile(b)).count()).sum();
    let blank = (0..cells).position(|cell| tile(cell) == 0).unwrap_or(0);
    (inversions + blank / width + blank % width) % 2
}

impl Problem for Tiles {
    type State = Board;
    type Label = Slide;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        [self.start]
    }

    #[inline(always)]
    fn is_goal(&self, board: &Board) -> bool {
        *board == self.frame.solved
    }

    #[inline(always)]
    fn successors(&self, &board: &Board, mut emit: impl FnMut(Slide, Board)) {
        let Frame { has_above, has_left, has_right, has_below, row_bits, .. } = *self.frame;
        let blank = board.blank_field();
        if blank & has_above != 0 {
            let (tile, next) = board.pull_from_before(blank, row_bits);
            emit(Slide { tile, direction: Direction::Down }, next);
        }
        if blank & has_left != 0 {
            let (tile, next) = board.pull_from_before(blank, 4);
            emit(Slide { tile, direction: Direction::Right }, next);
        }
        if blank & has_right != 0 {
            let (tile, next) = board.pull_from_after(blank, 4);
            emit(Slide { tile, direction: Direction::Left }, next);
        }
        if blank & has_below != 0 {
            let (tile, next) = board.pull_from_after(blank, row_bits);
            emit(Slide { tile, direction: Direction::Up }, next);
        }
    }

    #[inline(always)]
    fn estimate(&self, &board: &Board) -> u64 {
        match &self.estimate {
            Estimate::Misplaced => estimates::misplaced(&self.frame, board),
            Estimate::Manhattan => estimates::manhattan(&self.frame, board),
            Estimate::LinearConflict => estimates::linear_conflict(&self.frame, board),
            Estimate::Patterns(patterns) => patterns.estimate(board),
        }
    }

    /// Beyond 12 cells a bit array would outweigh any search that fits in memory.
    #[inline]
    fn ranking(&self) -> Option<impl Ranking<Board>> {
        let cells = self.frame.cells;
        (cells <= 12).then(|| rank_by((3..=cells).product(), move |board: &Board| board.rank(cells)))
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn reverse(&self) -> Option<&impl Reverse<Board>> {
        Some(self)
    }

    fn known_unsolvable(&self) -> bool {
        !self.has_parity_of(self.frame.solved)
    }
}

impl Reverse<Board> for Tiles {
    fn goals(&self) -> impl IntoIterator<Item = Board> {
        [self.frame.solved]
    }

    #[inline(always)]
    fn predecessors(&self, board: &Board, mut emit: impl FnMut(Board)) {
        self.successors(board, |_, previous| emit(previous));
    }

    #[inline(always)]
    fn step_cost(&self, _: &Board, _: &Board) -> Option<u64> {
        Some(1)
    }

    #[inline]
    fn estimate_from_start(&self, &board: &Board) -> u64 {
        estimates::manhattan_from(&self.frame, self.origins, board)
    }

    /// The tables leave out the blank, which makes them inconsistent.
    #[inline]
    fn estimate_to_goal(&self, &board: &Board) -> Option<u64> {
        matches!(self.estimate, Estimate::Patterns(_)).then(|| estimates::linear_conflict(&self.frame, board))
    }

    fn has_consistent_estimates(&self) -> bool {
        true
    }

    fn can_be_ranked(&self) -> bool {
        true
    }
}
