//! A maze of 141×141 cells, with loops.

use std::collections::HashSet;

use pathfinding::prelude::astar_bag;
use search_core::{Limits, all_optimal, weighted};

use super::Program;
use crate::cases::Random;

const SIDE: usize = 141;
type Cell = (usize, usize);
const START: Cell = (SIDE - 2, 1);
const EXIT: Cell = (1, SIDE - 2);

struct Maze {
    is_open: Vec<Vec<bool>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Walker {
    cell: Cell,
    heading: usize,
}

const WALKER: Walker = Walker { cell: START, heading: 0 };

fn ahead((row, column): Cell, heading: usize) -> Cell {
    [(row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)][heading]
}

impl Maze {
    /// Each room opens north or east, which joins them all, and a fifth of the other walls are open too.
    fn new() -> Self {
        let (mut random, mut is_open) = (Random(16), vec![vec![false; SIDE]; SIDE]);
        for (row, column) in
            (1..SIDE).step_by(2).flat_map(|row| (1..SIDE).step_by(2).map(move |column| (row, column)))
        {
            let (is_north, is_both) =
                (column == SIDE - 2 || (row > 1 && random.below(2) == 0), random.below(5) == 0);
            is_open[row][column] = true;
            is_open[row - 1][column] = row > 1 && (is_north || is_both);
            is_open[row][column + 1] = column < SIDE - 2 && (!is_north || is_both);
        }
        Self { is_open }
    }

    /// A step costs 1, and a turn 1,000.
    fn moves(&self, Walker { cell, heading }: Walker) -> impl Iterator<Item = (Walker, u32)> {
        let next = ahead(cell, heading);
        let turns = [1, 3].map(|turn| (Walker { cell, heading: (heading + turn) % 4 }, 1000));
        self.is_open[next.0][next.1].then_some((Walker { cell: next, heading }, 1)).into_iter().chain(turns)
    }
}

pub fn best_cells() -> Program {
    fn ours(maze: &Maze) -> u64 {
        let race = weighted(WALKER, |&walker| maze.moves(walker), |walker| walker.cell == EXIT);
        let all = all_optimal(&race, &Limits::default()).unwrap();
        all.states().map(|walker| walker.cell).collect::<HashSet<_>>().len() as u64
    }
    fn theirs(maze: &Maze) -> u64 {
        let (all, _) =
            astar_bag(&WALKER, |&walker| maze.moves(walker), |_| 0, |walker| walker.cell == EXIT).unwrap();
        all.flatten().map(|walker| walker.cell).collect::<HashSet<_>>().len() as u64
    }
    Program::new(Maze::new(), ours, theirs)
}
