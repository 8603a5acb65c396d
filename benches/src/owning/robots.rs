//! The example of the manual's page on making a search faster, with each of its remedies alone.

use search_core::{AStar, Bfs, Bidirectional, ParBfs, Problem, unweighted};

use super::solve;
use crate::Optimum;

const FLOOR: [&[u8]; 6] = [b"....#..", b".##.#..", b"....#..", b"..#....", b"..#.##.", b"......."];
const DOCK: (usize, usize) = (0, 6);

type Robots = Vec<(usize, usize)>;

fn moves(robots: &Robots) -> Vec<Robots> {
    let mut moves = Vec::new();
    for (robot, &(row, column)) in robots.iter().enumerate() {
        for to in [
            (row + 1, column),
            (row, column + 1),
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
        ] {
            let is_floor = FLOOR.get(to.0).and_then(|row| row.get(to.1)) == Some(&b'.');
            if is_floor && (to == DOCK || !robots.contains(&to)) {
                moves.push_mut(robots.clone())[robot] = to;
            }
        }
    }
    moves
}

/// What is done to speed the search up.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the manual explains each")]
pub enum Remedy {
    None,
    Estimate,
    Symmetry,
    BothEnds,
    Ranking,
    Fingerprints,
    Threads,
}

/// The fewest moves that bring four robots to the dock.
pub fn run(remedy: Remedy) -> Optimum {
    let docked = vec![DOCK; 4];
    let fleet = unweighted(vec![(0, 0), (2, 1), (5, 0), (4, 3)], moves, |robots| *robots == docked);
    let distance = |robots: &Robots| robots.iter().map(|&(row, column)| row + 6 - column).sum::<usize>();
    let rank = |robots: &Robots| robots.iter().fold(0, |rank, &(row, column)| rank * 42 + row * 7 + column);
    let sorted = |robots: &Robots| {
        let mut cells: [u8; 4] = std::array::from_fn(|robot| (robots[robot].0 * 7 + robots[robot].1) as u8);
        cells.sort_unstable();
        cells
    };
    match remedy {
        Remedy::None => solve(&Bfs, &fleet),
        Remedy::Estimate => solve(&AStar, &fleet.with_estimate(distance)),
        Remedy::Symmetry => solve(&Bfs, &fleet.merged_by(sorted)),
        Remedy::BothEnds => solve(&Bidirectional, &fleet.undoable([docked.clone()])),
        Remedy::Ranking => solve(&Bfs, &fleet.with_ranking(42_usize.pow(4), rank)),
        Remedy::Fingerprints => solve(&Bfs, &fleet.fingerprinted()),
        Remedy::Threads => solve(&ParBfs, &fleet.per_thread()),
    }
}
