//! Boards too large for one word.

use search_core::{Problem, Reverse};

use super::estimates::Line;
use super::{Arrangement, BoardError, Goal, Heuristic, Slide, Tiles, checked_width, parity};
use crate::Direction;

const BITS: usize = 5;
/// The lowest bit of each of the 25 fields.
const ONES: u128 = (u128::MAX >> 3) / 31;

/// The tile in each cell, in five bits, first cell lowest. The blank and unused cells are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LargeBoard(u128);

impl LargeBoard {
    fn of(arrangement: &Arrangement) -> Self {
        Self(arrangement.tiles().iter().rev().fold(0, |bits, &tile| bits << BITS | u128::from(tile)))
    }

    /// The tile in `cell`, which is counted row by row from 0.
    #[inline(always)]
    pub fn tile(self, cell: usize) -> u8 {
        (self.0 >> (BITS * (cell % LargeTiles::MOST_CELLS)) & 31) as u8
    }

    /// The cell of the blank. Subtracting 1 from every field first borrows there.
    #[inline(always)]
    pub fn blank(self) -> usize {
        (self.0.wrapping_sub(ONES) & !self.0 & ONES << 4).trailing_zeros() as usize / BITS
    }

    /// The tiles, row by row, and then zeros.
    #[inline(always)]
    fn tiles(self) -> [u8; LargeTiles::MOST_CELLS] {
        std::array::from_fn(|cell| self.tile(cell))
    }
}

/// A board of up to 25 cells to put in order. Its estimate is the Manhattan distance, until [`choose`](Self::choose)
/// gives it another.
///
/// Optimal search finishes only on easy boards of this size, so see [`Beam`](search_core::Beam).
#[derive(Clone, Debug)]
pub struct LargeTiles {
    pub(super) width: usize,
    start: Arrangement,
    goal: Arrangement,
    solved: LargeBoard,
    /// The row and column of each cell, of each tile's home, and of where each tile starts.
    spots: Spots,
    homes: Spots,
    origins: Spots,
    heuristic: Heuristic,
}

type Spots = [Spot; 32];

#[derive(Clone, Copy, Debug)]
struct Spot {
    row: u8,
    column: u8,
}

/// A board this large has no pattern databases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("pattern databases are for boards of up to 16 cells; a larger one has linear-conflict")]
pub struct TooLargeForTables;

impl LargeTiles {
    /// The most cells of a board.
    pub const MOST_CELLS: usize = 25;

    /// A board from its tiles, row by row, with 0 for the blank. Without a `width` it is square.
    pub fn new(tiles: &[u64], width: Option<usize>, goal: Goal) -> Result<Self, BoardError> {
        let start = Arrangement::new(tiles)?;
        let width = checked_width(tiles.len(), width)?;
        let goal = goal.arrangement(tiles.len(), width)?;
        let spots: Spots =
            std::array::from_fn(|cell| Spot { row: (cell / width) as u8, column: (cell % width) as u8 });
        let spots_of = |places: Arrangement| {
            std::array::from_fn(|tile| spots[places.tiles().get(tile).map_or(0, |&cell| cell.into())])
        };
        Ok(Self {
            width,
            start,
            goal,
            solved: LargeBoard::of(&goal),
            spots,
            homes: spots_of(goal.places()),
            origins: spots_of(start.places()),
            heuristic: Heuristic::Manhattan,
        })
    }

    /// The same board as [`Tiles`], which is several times as quick, if it is small enough.
    pub fn small(&self) -> Option<Tiles> {
        (self.cells() <= Tiles::MOST_CELLS).then(|| Tiles::of(&self.start, self.width, &self.goal))
    }

    /// Gives it an estimate. [`Heuristic::Auto`] is linear conflict.
    pub fn choose(&mut self, heuristic: Heuristic) -> Result<(), TooLargeForTables> {
        if heuristic == Heuristic::PatternDatabases {
            return Err(TooLargeForTables);
        }
        self.heuristic = heuristic;
        Ok(())
    }

    /// Whether the board can reach `goal`, by a parity test. It need not be the board's own goal.
    pub fn can_reach(&self, goal: Goal) -> bool {
        let parity_of = |board: &Arrangement| parity(|cell| board.tiles()[cell], self.width, self.cells());
        goal.arrangement(self.cells(), self.width)
            .is_ok_and(|goal| parity_of(&goal) == parity_of(&self.start))
    }

    pub(super) fn cells(&self) -> usize {
        self.start.tiles().len()
    }

    /// The sum of `term` over the tiles, which is given where each is and its place in `targets`.
    #[inline(always)]
    fn sum(&self, board: LargeBoard, targets: &Spots, mut term: impl FnMut(Spot, Spot) -> u64) -> u64 {
        let tiles = board.tiles().into_iter().zip(self.spots).filter(|&(tile, _)| tile != 0);
        tiles.map(|(tile, here)| term(here, targets[usize::from(tile)])).sum()
    }
}

#[inline(always)]
fn distance(from: Spot, to: Spot) -> u64 {
    u64::from(from.row.abs_diff(to.row) + from.column.abs_diff(to.column))
}

impl Problem for LargeTiles {
    type State = LargeBoard;
    type Label = Slide;

    fn starts(&self) -> impl IntoIterator<Item = LargeBoard> {
        [LargeBoard::of(&self.start)]
    }

    #[inline(always)]
    fn is_goal(&self, board: &LargeBoard) -> bool {
        *board == self.solved
    }

    #[inline]
    fn successors(&self, &board: &LargeBoard, mut emit: impl FnMut(Slide, LargeBoard)) {
        let (blank, width) = (board.blank(), self.width);
        let column = usize::from(self.spots[blank].column);
        let sources = [
            (Direction::Down, blank.checked_sub(width)),
            (Direction::Right, (column > 0).then(|| blank - 1)),
            (Direction::Left, (column + 1 < width).then_some(blank + 1)),
            (Direction::Up, Some(blank + width).filter(|&cell| cell < self.cells())),
        ];
        for (direction, cell) in sources {
            let Some(cell) = cell else { continue };
            let tile = board.tile(cell);
            let moved = u128::from(tile) << (BITS * cell) | u128::from(tile) << (BITS * blank);
            emit(Slide { tile, direction }, LargeBoard(board.0 ^ moved));
        }
    }

    fn estimate(&self, &board: &LargeBoard) -> u64 {
        match self.heuristic {
            Heuristic::Misplaced => self.sum(board, &self.homes, |here, home| distance(here, home).min(1)),
            Heuristic::Manhattan => self.sum(board, &self.homes, distance),
            _ => {
                let (mut rows, mut columns) = ([Line::default(); 16], [Line::default(); 16]);
                self.sum(board, &self.homes, |here, home| {
                    let leavers = rows[usize::from(here.row % 16)]
                        .add(here.row == home.row, home.column.into())
                        + columns[usize::from(here.column % 16)]
                            .add(here.column == home.column, home.row.into());
                    distance(here, home) + 2 * leavers
                })
            }
        }
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn reverse(&self) -> Option<&impl Reverse<LargeBoard>> {
        Some(self)
    }

    fn known_unsolvable(&self) -> bool {
        !self.can_reach(Goal::Custom(self.goal))
    }
}

impl Reverse<LargeBoard> for LargeTiles {
    fn goals(&self) -> impl IntoIterator<Item = LargeBoard> {
        [self.solved]
    }

    fn predecessors(&self, board: &LargeBoard, mut emit: impl FnMut(LargeBoard)) {
        self.successors(board, |_, previous| emit(previous));
    }

    fn step_cost(&self, _: &LargeBoard, _: &LargeBoard) -> Option<u64> {
        Some(1)
    }

    fn estimate_from_start(&self, &board: &LargeBoard) -> u64 {
        self.sum(board, &self.origins, distance)
    }

    fn has_consistent_estimates(&self) -> bool {
        true
    }
}
