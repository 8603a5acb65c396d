//! States that own memory.

use pathfinding::prelude::{bfs, dijkstra};
use search_core::{Bfs, Dijkstra, Engine, unweighted, weighted};

use super::Program;

type Stacks = Vec<Vec<u8>>;

/// A top token moves to a stack that has fewer than three, at its weight times the distance.
fn shifts(stacks: &Stacks) -> Vec<(Stacks, u32)> {
    let mut shifts = Vec::new();
    for from in (0..stacks.len()).filter(|&from| !stacks[from].is_empty()) {
        for to in (0..stacks.len()).filter(|&to| to != from && stacks[to].len() < 3) {
            let mut next = stacks.clone();
            let token = next[from].pop().unwrap();
            next[to].push(token);
            shifts.push((next, 3_u32.pow(token.into()) * from.abs_diff(to) as u32));
        }
    }
    shifts
}

fn is_sorted(stacks: &Stacks) -> bool {
    stacks.iter().zip(0..).all(|(stack, home)| stack.iter().all(|&token| token == home))
}

pub fn sorting() -> Program {
    fn ours(start: &Stacks) -> u64 {
        Dijkstra.solve(&weighted(start.clone(), shifts, is_sorted)).into_solution().unwrap().cost()
    }
    fn theirs(start: &Stacks) -> u64 {
        dijkstra(start, shifts, is_sorted).unwrap().1.into()
    }
    Program::new(vec![vec![1, 2, 0], vec![2, 0, 1], vec![0, 1, 2], vec![]], ours, theirs)
}

const WAREHOUSE: [&[u8]; 8] = [
    b"#########",
    b"#   #   #",
    b"# $ . $ #",
    b"#  .#.  #",
    b"# $ @ $ #",
    b"#   .   #",
    b"#   #   #",
    b"#########",
];

#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    keeper: (i8, i8),
    /// In order.
    boxes: Vec<(i8, i8)>,
}

fn at((row, column): (i8, i8)) -> u8 {
    WAREHOUSE[usize::from(row.cast_unsigned())][usize::from(column.cast_unsigned())]
}

/// A box is never pushed against the outer wall, where it would be stuck.
fn pushes(Position { keeper, boxes }: &Position) -> Vec<Position> {
    let mut pushes = Vec::new();
    for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
        let (to, beyond) = ((keeper.0 + down, keeper.1 + right), (keeper.0 + 2 * down, keeper.1 + 2 * right));
        let shoved = boxes.iter().position(|&cell| cell == to);
        let is_free = || {
            (2..6).contains(&beyond.0)
                && (2..7).contains(&beyond.1)
                && at(beyond) != b'#'
                && !boxes.contains(&beyond)
        };
        if at(to) != b'#' && (shoved.is_none() || is_free()) {
            let mut boxes = boxes.clone();
            if let Some(shoved) = shoved {
                boxes[shoved] = beyond;
                boxes.sort_unstable();
            }
            pushes.push(Position { keeper: to, boxes });
        }
    }
    pushes
}

fn is_stored(position: &Position) -> bool {
    position.boxes.iter().all(|&cell| at(cell) == b'.')
}

pub fn sokoban() -> Program {
    fn ours(start: &Position) -> u64 {
        Bfs.solve(&unweighted(start.clone(), pushes, is_stored)).into_solution().unwrap().length() as u64
    }
    fn theirs(start: &Position) -> u64 {
        bfs(start, pushes, is_stored).unwrap().len() as u64 - 1
    }
    Program::new(Position { keeper: (4, 4), boxes: vec![(2, 2), (2, 6), (4, 2), (4, 6)] }, ours, theirs)
}
