//! Klotski, a square at a time. A board is a list of its blocks, and the four upright ones have names.

use super::{Way, by_steps};
use crate::Optimum;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Block {
    name: char,
    row: i32,
    column: i32,
    height: i32,
    width: i32,
}

impl Block {
    fn overlaps(&self, other: &Self) -> bool {
        self.row < other.row + other.height
            && other.row < self.row + self.height
            && self.column < other.column + other.width
            && other.column < self.column + self.width
    }

    fn is_inside(&self) -> bool {
        self.row >= 0 && self.column >= 0 && self.row + self.height <= 5 && self.column + self.width <= 4
    }
}

/// In order.
type Board = Vec<Block>;

fn slides(board: &Board) -> Vec<Board> {
    let mut slides = Vec::new();
    for (place, block) in board.iter().enumerate() {
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let moved = Block { row: block.row + down, column: block.column + right, ..*block };
            if moved.is_inside() && board.iter().all(|other| other == block || !other.overlaps(&moved)) {
                let next = slides.push_mut(board.clone());
                next[place] = moved;
                next.sort();
            }
        }
    }
    slides
}

pub fn run(way: Way) -> Optimum {
    #[rustfmt::skip]
    let blocks = [
        ('A', 0, 1, 2, 2), ('B', 2, 1, 1, 2), ('C', 0, 0, 2, 1), ('D', 0, 3, 2, 1), ('E', 2, 0, 2, 1), ('F', 2, 3, 2, 1),
        ('s', 3, 1, 1, 1), ('s', 3, 2, 1, 1), ('s', 4, 0, 1, 1), ('s', 4, 3, 1, 1),
    ];
    let start = blocks.map(|(name, row, column, height, width)| Block { name, row, column, height, width });
    by_steps(way, start.to_vec(), slides, |board| (board[0].row, board[0].column) == (3, 1))
}
