//! The estimates that need no large table.

use super::{Board, Frame};

/// How many tiles are not at home.
#[inline]
pub(super) fn misplaced(frame: &Frame, board: Board) -> u64 {
    let differences = board.bits() ^ frame.solved.bits();
    let differences = (differences | differences >> 2) & !board.blank_field();
    ((differences | differences >> 1) & 0x1111_1111_1111_1111).count_ones().into()
}

/// The sum of the tiles' distances from their cells in `origins`.
#[inline]
pub(super) fn manhattan_from(frame: &Frame, origins: Board, board: Board) -> u64 {
    let distance = |cell: usize| {
        let tile = board.tile(cell);
        u64::from(frame.apart[cell][usize::from(origins.tile(tile.into()))]) * u64::from(tile != 0)
    };
    (0..16).map(distance).sum()
}

/// The sum of the tiles' distances from home.
#[inline(always)]
pub(super) fn manhattan(frame: &Frame, board: Board) -> u64 {
    frame.distances.sum(board).into()
}

/// Tiles that are in their home row cannot pass each other there. All but a longest run in the right
/// order must leave the row and come back, two slides each. The same goes for columns.
pub(super) fn linear_conflict(frame: &Frame, board: Board) -> u64 {
    let mut columns = [Line::default(); 8];
    let mut leavers = 0;
    for row in 0..frame.height {
        let mut line = Line::default();
        for (column, column_line) in columns.iter_mut().enumerate().take(frame.width) {
            let tile = board.tile(row * frame.width + column);
            let home = frame.homes[usize::from(tile)];
            leavers += line.add((tile != 0) & (home.row == row), home.column);
            leavers += column_line.add((tile != 0) & (home.column == column), home.row);
        }
    }
    manhattan(frame, board) + 2 * leavers
}

/// Patience sorting, with a bit for the top of each pile. There are as many piles as the longest
/// ascending run has tiles.
#[derive(Clone, Copy, Default)]
pub(super) struct Line(u32);

impl Line {
    /// Adds a tile if it `belongs` in the line, and gives 1 if it starts no new pile.
    #[inline(always)]
    pub(super) fn add(&mut self, belongs: bool, home: usize) -> u64 {
        let bit = u32::from(belongs) << home;
        let later = self.0 & bit.wrapping_neg();
        self.0 ^= bit | (later & later.wrapping_neg());
        u64::from(later != 0)
    }
}
