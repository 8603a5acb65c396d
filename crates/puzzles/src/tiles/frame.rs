//! What all boards of one shape and goal have in common.

use std::sync::{Arc, Mutex, PoisonError};
use std::{array, fmt};

use super::Board;
use super::sums::Distances;

pub(super) struct Frame {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cells: usize,
    pub(super) solved: Board,
    /// The cell where each tile belongs.
    pub(super) homes: [Cell; 16],
    pub(super) distances: Distances,
    /// The distance between each two cells.
    pub(super) apart: [[u8; 16]; 16],
    /// The fields of the cells that have a neighbour on each side.
    pub(super) has_above: u64,
    pub(super) has_left: u64,
    pub(super) has_right: u64,
    pub(super) has_below: u64,
    /// How far apart the fields of neighbours in a column are.
    pub(super) row_bits: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) row: usize,
    pub(super) column: usize,
}

impl Cell {
    pub(super) fn distance(self, other: Self) -> u8 {
        (self.row.abs_diff(other.row) + self.column.abs_diff(other.column)) as u8
    }
}

impl Frame {
    /// The last few frames are kept and shared, so that a case is only a few words.
    pub(super) fn get(width: usize, height: usize, solved: Board) -> Arc<Self> {
        static RECENT: Mutex<Vec<Arc<Frame>>> = Mutex::new(Vec::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(frame) =
            recent.iter().find(|frame| (frame.width, frame.height, frame.solved) == (width, height, solved))
        {
            return Arc::clone(frame);
        }
        recent.truncate(31);
        Arc::clone(recent.insert_mut(0, Arc::new(Self::new(width, height, solved))))
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        (self.width, self.height, self.solved) == (other.width, other.height, other.solved)
    }

    fn new(width: usize, height: usize, solved: Board) -> Self {
        let cells = width * height;
        let at = |cell: usize| Cell { row: cell / width, column: cell % width };
        let homes = array::from_fn(|tile| {
            at((0..cells).find(|&cell| usize::from(solved.tile(cell)) == tile).unwrap_or(0))
        });
        let distances = Distances::new(|cell, tile| at(cell).distance(homes[tile]));
        let fields = |wanted: &dyn Fn(Cell) -> bool| {
            (0..cells).filter(|&cell| wanted(at(cell))).map(|cell| 15 << (4 * cell)).sum()
        };
        Self {
            width,
            height,
            cells,
            solved,
            homes,
            distances,
            apart: array::from_fn(|from| array::from_fn(|to| at(from).distance(at(to)))),
            has_above: fields(&|cell| cell.row > 0),
            has_left: fields(&|cell| cell.column > 0),
            has_right: fields(&|cell| cell.column + 1 < width),
            has_below: fields(&|cell| cell.row + 1 < height),
            row_bits: 4 * width as u32,
        }
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{} {:?}", self.height, self.width, self.solved)
    }
}
