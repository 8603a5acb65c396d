//! Thousands of tiny searches: three jugs, of which the last starts full.

use pathfinding::prelude::dijkstra;
use search_core::{Dijkstra, Engine, weighted};

use super::Program;
use crate::cases::Random;

type Jugs = [u32; 3];

/// Each pour, with the litres that it moves.
fn pours(sizes: Jugs, jugs: Jugs) -> impl Iterator<Item = (Jugs, u32)> {
    [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].into_iter().filter_map(move |(from, to)| {
        let (litres, mut next) = (jugs[from].min(sizes[to] - jugs[to]), jugs);
        (next[from], next[to]) = (jugs[from] - litres, jugs[to] + litres);
        (litres > 0).then_some((next, litres))
    })
}

/// Sizes up to 200, each with a target.
fn cases() -> Vec<(Jugs, u32)> {
    let mut random = Random(10_603);
    let mut litres = || 1 + random.below(200) as u32;
    (0..2000).map(|_| ([litres(), litres(), litres()], litres())).collect()
}

pub fn least_poured() -> Program {
    fn ours(&(sizes, target): &(Jugs, u32)) -> u64 {
        let jugs = weighted([0, 0, sizes[2]], |&jugs| pours(sizes, jugs), |jugs| jugs.contains(&target));
        Dijkstra.solve(&jugs).solution().map_or(0, search_core::Solution::cost)
    }
    fn theirs(&(sizes, target): &(Jugs, u32)) -> u64 {
        let best = dijkstra(&[0, 0, sizes[2]], |&jugs| pours(sizes, jugs), |jugs| jugs.contains(&target));
        best.map_or(0, |(_, cost)| cost.into())
    }
    Program::new(cases(), |cases| cases.iter().map(ours).sum(), |cases| cases.iter().map(theirs).sum())
}
