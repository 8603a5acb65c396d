//! The 15-puzzle as a list of rows.

use super::{Way, guided};
use crate::Optimum;

type Board = Vec<Vec<usize>>;

fn cells(board: &Board) -> impl Iterator<Item = (usize, usize, usize)> {
    board.iter().enumerate().flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &tile)| (y, x, tile)))
}

fn slides(board: &Board) -> Vec<(Board, u32)> {
    let (y, x, _) = cells(board).find(|&(.., tile)| tile == 0).unwrap();
    let slide = |(row, column): (usize, usize)| {
        let tile = *board.get(row)?.get(column)?;
        let mut next = board.clone();
        (next[y][x], next[row][column]) = (tile, 0);
        Some((next, 1))
    };
    [(y.wrapping_sub(1), x), (y, x.wrapping_sub(1)), (y, x + 1), (y + 1, x)]
        .into_iter()
        .filter_map(slide)
        .collect()
}

fn manhattan(board: &Board) -> u32 {
    let tiles = cells(board).filter(|&(.., tile)| tile > 0);
    tiles.map(|(y, x, tile)| (y.abs_diff(tile / 4) + x.abs_diff(tile % 4)) as u32).sum()
}

/// Korf's board 55.
pub fn run(way: Way) -> Optimum {
    let start = vec![vec![13, 8, 14, 3], vec![9, 1, 0, 7], vec![15, 5, 4, 10], vec![12, 2, 6, 11]];
    guided(way, start, slides, manhattan, |board| board.iter().flatten().is_sorted())
}
