//! A grid of 200 × 200 cells, a fifth of them walls.

use std::f64::consts::SQRT_2;

use ordered_float::OrderedFloat;
use pathfinding::prelude::{astar, dijkstra_all, yen};
use search_core::{AStar, Dijkstra, Engine, Limits, Problem, best_solutions, weighted};

use super::Program;
use crate::cases::Random;

const SIDE: i32 = 200;
const MOVES: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

type Cell = (i32, i32);

struct Grid {
    /// What it costs to enter each cell, from 1 to 9, and 0 for a wall.
    tolls: Vec<u32>,
    /// Pairs of open cells, up to 20 columns and rows apart.
    trips: Vec<(Cell, Cell)>,
}

impl Grid {
    fn new() -> Self {
        let mut random = Random(15);
        let mut below =
            |limit: i32| i32::try_from(random.below(limit.unsigned_abs() as usize)).expect("it is small");
        let toll = |_| if below(5) == 0 { 0 } else { 1 + below(9).unsigned_abs() };
        let mut grid = Self { tolls: (0..SIDE * SIDE).map(toll).collect(), trips: Vec::new() };
        while grid.trips.len() < 1000 {
            let from = (below(SIDE), below(SIDE));
            let to = (from.0 + below(41) - 20, from.1 + below(41) - 20);
            grid.trips.extend((grid.toll(from) > 0 && grid.toll(to) > 0).then_some((from, to)));
        }
        grid
    }

    fn toll(&self, (x, y): Cell) -> u32 {
        let is_inside = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
        if is_inside { self.tolls[(y * SIDE + x).unsigned_abs() as usize] } else { 0 }
    }

    fn eight_ways(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, f64)> {
        let step =
            move |(dx, dy): (i32, i32)| ((x + dx, y + dy), if dx == 0 || dy == 0 { 1.0 } else { SQRT_2 });
        MOVES.into_iter().map(step).filter(|&(next, _)| self.toll(next) > 0)
    }

    fn four_ways(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, u32)> {
        let steps = MOVES[..4].iter().map(move |(dx, dy)| (x + dx, y + dy));
        steps.map(|next| (next, self.toll(next))).filter(|&(_, toll)| toll > 0)
    }
}

/// The length of the way on a grid without walls.
fn octile(from: Cell, to: Cell) -> f64 {
    let (dx, dy) = (f64::from(from.0.abs_diff(to.0)), f64::from(from.1.abs_diff(to.1)));
    dx.max(dy) + (SQRT_2 - 1.0) * dx.min(dy)
}

/// The lengths of the trips, in hundredths.
#[allow(clippy::cast_sign_loss, reason = "lengths are positive")]
fn total(grid: &Grid, length: fn(&Grid, Cell, Cell) -> f64) -> u64 {
    grid.trips.iter().map(|&(from, to)| (length(grid, from, to) * 100.0).round() as u64).sum()
}

pub fn short_trips() -> Program {
    fn ours(grid: &Grid, from: Cell, to: Cell) -> f64 {
        let trip = weighted(from, |&at| grid.eight_ways(at), |&at| at == to);
        AStar.solve(&trip.with_estimate(|&at| octile(at, to))).into_solution().unwrap().cost()
    }
    fn theirs(grid: &Grid, from: Cell, to: Cell) -> f64 {
        let steps = |&at: &Cell| grid.eight_ways(at).map(|(next, length)| (next, OrderedFloat(length)));
        astar(&from, steps, |&at| OrderedFloat(octile(at, to)), |&at| at == to).unwrap().1.0
    }
    Program::new(Grid::new(), |grid| total(grid, ours), |grid| total(grid, theirs))
}

/// The sum of the least tolls from one corner to every cell.
pub fn distance_map() -> Program {
    fn ours(grid: &Grid) -> u64 {
        let walk = weighted((0, 0), |&at| grid.four_ways(at), |_| false);
        Dijkstra.reach(&walk, &Limits::default()).complete().unwrap().distances().map(|(_, toll)| toll).sum()
    }
    fn theirs(grid: &Grid) -> u64 {
        dijkstra_all(&(0, 0), |&at| grid.four_ways(at)).values().map(|&(_, toll)| u64::from(toll)).sum()
    }
    Program::new(Grid::new(), ours, theirs)
}

/// The sum of the tolls of the 20 cheapest ways from one corner to the opposite one.
pub fn twenty_best() -> Program {
    const GOAL: Cell = (SIDE - 1, SIDE - 1);
    fn ours(grid: &Grid) -> u64 {
        let trip = weighted((0, 0), |&at| grid.four_ways(at), |&at| at == GOAL);
        best_solutions(&trip, &Limits::default()).take(20).map(|solution| solution.unwrap().cost()).sum()
    }
    fn theirs(grid: &Grid) -> u64 {
        yen(&(0, 0), |&at| grid.four_ways(at), |&at| at == GOAL, 20)
            .iter()
            .map(|&(_, cost)| u64::from(cost))
            .sum()
    }
    Program::new(Grid::new(), ours, theirs)
}
