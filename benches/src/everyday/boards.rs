//! Puzzles whose states are tuples and arrays.
#![allow(clippy::trivially_copy_pass_by_ref, reason = "both libraries pass states by reference")]

use pathfinding::prelude::{bfs, bfs_bidirectional, idastar};
use search_core::{Bfs, Bidirectional, Engine, IdaStar, Problem, unweighted, weighted};

use super::Program;

type Square = (i32, i32);

/// On a board of 500 × 500.
fn leaps(&(x, y): &Square) -> impl Iterator<Item = Square> + use<> {
    let leaps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    leaps
        .into_iter()
        .map(move |(dx, dy)| (x + dx, y + dy))
        .filter(|(x, y)| (0..500).contains(x) && (0..500).contains(y))
}

pub fn knight() -> Program {
    fn ours(goal: &Square) -> u64 {
        Bfs.solve(&unweighted((0, 0), leaps, |at| at == goal)).into_solution().unwrap().length() as u64
    }
    fn theirs(goal: &Square) -> u64 {
        bfs(&(0, 0), leaps, |at| at == goal).unwrap().len() as u64 - 1
    }
    Program::new((420, 380), ours, theirs)
}

type Tiles = [u8; 16];

fn slides(&tiles: &Tiles) -> impl Iterator<Item = (Tiles, u32)> + use<> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let sides = [(blank >= 4, -4), (blank % 4 > 0, -1), (blank % 4 < 3, 1), (blank < 12, 4)];
    sides.into_iter().filter(|&(is_inside, _)| is_inside).map(move |(_, offset)| {
        let mut next = tiles;
        next.swap(blank, blank.wrapping_add_signed(offset));
        (next, 1)
    })
}

fn manhattan(tiles: &Tiles) -> u32 {
    let away =
        |(&tile, cell): (&u8, u8)| u32::from((tile / 4).abs_diff(cell / 4) + (tile % 4).abs_diff(cell % 4));
    tiles.iter().zip(0..).filter(|&(&tile, _)| tile > 0).map(away).sum()
}

/// Korf's board 12.
pub fn fifteen() -> Program {
    fn ours(&start: &Tiles) -> u64 {
        let board = weighted(start, slides, |tiles| tiles.is_sorted()).with_estimate(manhattan);
        IdaStar.solve(&board).into_solution().unwrap().cost()
    }
    fn theirs(start: &Tiles) -> u64 {
        idastar(start, slides, manhattan, |tiles| tiles.is_sorted()).unwrap().1.into()
    }
    Program::new([14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15], ours, theirs)
}

type Pancakes = [u8; 10];

fn flips(&stack: &Pancakes) -> impl Iterator<Item = Pancakes> + use<> {
    (2..=stack.len()).map(move |count| {
        let mut next = stack;
        next[..count].reverse();
        next
    })
}

pub fn pancakes() -> Program {
    const SORTED: Pancakes = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    fn ours(&start: &Pancakes) -> u64 {
        let stack = unweighted(start, flips, |&stack| stack == SORTED).undoable([SORTED]);
        Bidirectional.solve(&stack).into_solution().unwrap().length() as u64
    }
    fn theirs(start: &Pancakes) -> u64 {
        bfs_bidirectional(start, &SORTED, flips, flips).unwrap().len() as u64 - 1
    }
    Program::new([1, 3, 5, 7, 9, 0, 2, 4, 6, 8], ours, theirs)
}
