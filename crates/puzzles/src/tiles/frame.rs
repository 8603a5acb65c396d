//! What all boards of one shape and goal have in common.

use std::sync::OnceLock;
use std::{array, fmt};

use super::{Board, Goal};
use crate::Direction;

pub(super) struct Frame {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cells: usize,
    pub(super) goal: Goal,
    pub(super) solved: Board,
    /// The cell where each tile belongs.
    pub(super) homes: [Cell; 16],
    pub(super) distances: PairTable<u8>,
    neighbours: [Neighbours; 16],
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) row: usize,
    pub(super) column: usize,
}

struct Neighbours {
    slides: [(u8, Direction); 4],
    count: u8,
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
        let distances = PairTable::new(|cell, tile| {
            let (here, home): (_, Cell) = (at(cell), homes[tile]);
            (here.row.abs_diff(home.row) + here.column.abs_diff(home.column)) as u8
        });
        let neighbours = array::from_fn(|blank| {
            let Cell { row, column } = at(blank);
            let slides = [
                (row > 0).then(|| (blank - width, Direction::Down)),
                (column > 0).then(|| (blank - 1, Direction::Right)),
                (column + 1 < width).then_some((blank + 1, Direction::Left)),
                (row + 1 < height).then_some((blank + width, Direction::Up)),
            ];
            let mut neighbours = Neighbours { slides: [(0, Direction::Up); 4], count: 0 };
            for (cell, direction) in slides.into_iter().flatten() {
                neighbours.slides[usize::from(neighbours.count)] = (cell as u8, direction);
                neighbours.count += 1;
            }
            neighbours
        });
        Self { width, height, cells, goal, solved, homes, distances, neighbours }
    }

    /// The cells next to `blank`, each with the way that its tile would slide.
    #[inline(always)]
    pub(super) fn neighbours(&self, blank: usize) -> &[(u8, Direction)] {
        let Neighbours { slides, count } = &self.neighbours[blank % 16];
        &slides[..usize::from(*count).min(4)]
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{} {:?}", self.height, self.width, self.goal)
    }
}

/// A sum over the tiles of a board, looked up two cells at a time.
pub(super) struct PairTable<T>([[T; 256]; 8]);

impl<T: Copy + Default + std::ops::Add<Output = T> + Into<u64>> PairTable<T> {
    /// `term` is given a cell and the tile in it, and is not asked about the blank.
    pub(super) fn new(term: impl Fn(usize, usize) -> T) -> Self {
        let term = |cell, tile| if tile == 0 { T::default() } else { term(cell, tile) };
        Self(array::from_fn(|pair| {
            array::from_fn(|tiles| term(2 * pair, tiles % 16) + term(2 * pair + 1, tiles / 16))
        }))
    }

    #[inline(always)]
    pub(super) fn sum(&self, board: Board) -> u64 {
        self.0.iter().zip(board.pairs()).map(|(terms, tiles)| terms[usize::from(tiles)].into()).sum()
    }
}
