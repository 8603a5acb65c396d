//! What all boards of one shape and goal have in common.

use std::sync::OnceLock;
use std::{array, fmt};

use super::sums::Distances;
use super::{Board, Goal};

pub(super) struct Frame {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cells: usize,
    pub(super) goal: Goal,
    pub(super) solved: Board,
    /// The cell where each tile belongs.
    pub(super) homes: [Cell; 16],
    pub(super) distances: Distances,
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

impl Frame {
    /// Each frame is made once, so that a case is only a few words.
    pub(super) fn get(width: usize, height: usize, goal: Goal) -> &'static Self {
        static FRAMES: [[[OnceLock<Box<Frame>>; 2]; 9]; 9] =
            [const { [const { [const { OnceLock::new() }; 2] }; 9] }; 9];
        FRAMES[width][height][goal as usize].get_or_init(|| Box::new(Self::new(width, height, goal)))
    }

    pub(super) fn solved(cells: usize, goal: Goal) -> Board {
        let first = usize::from(goal == Goal::BlankLast);
        (0..cells).map(|cell| ((first + cell) % cells) as u8).collect()
    }

    fn new(width: usize, height: usize, goal: Goal) -> Self {
        let cells = width * height;
        let solved = Self::solved(cells, goal);
        let at = |cell: usize| Cell { row: cell / width, column: cell % width };
        let homes = array::from_fn(|tile| {
            at((0..cells).find(|&cell| usize::from(solved.tile(cell)) == tile).unwrap_or(0))
        });
        let distances = Distances::new(|cell, tile| {
            let (here, home): (_, Cell) = (at(cell), homes[tile]);
            (here.row.abs_diff(home.row) + here.column.abs_diff(home.column)) as u8
        });
        let fields = |wanted: &dyn Fn(Cell) -> bool| {
            (0..cells).filter(|&cell| wanted(at(cell))).map(|cell| 15 << (4 * cell)).sum()
        };
        Self {
            width,
            height,
            cells,
            goal,
            solved,
            homes,
            distances,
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
        write!(f, "{}×{} {:?}", self.height, self.width, self.goal)
    }
}
