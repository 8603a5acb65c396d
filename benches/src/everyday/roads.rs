//! A road network of 250,000 junctions, with real lengths.

use ordered_float::OrderedFloat;
use pathfinding::prelude::astar;
use search_core::{AStar, Engine, Problem, weighted};

use super::Program;
use crate::cases::Random;

const SIDE: usize = 500;
const TRIPS: [(usize, usize); 3] = [(0, SIDE * SIDE - 1), (40_100, 200_400), (125_020, 124_480)];

struct Network {
    places: Vec<(f64, f64)>,
    roads: Vec<Vec<(usize, f64)>>,
}

impl Network {
    /// Junctions near the points of a grid, joined by roads that wind by up to half their length.
    fn new() -> Self {
        let mut random = Random(9);
        let mut unit = || random.below(1_000_000) as f64 / 1e6;
        let places =
            (0..SIDE * SIDE).map(|at| ((at % SIDE) as f64 + unit(), (at / SIDE) as f64 + unit())).collect();
        let mut network = Self { places, roads: vec![Vec::new(); SIDE * SIDE] };
        for from in 0..SIDE * SIDE {
            for to in [from + 1, from + SIDE]
                .into_iter()
                .filter(|&to| to < SIDE * SIDE && (to > from + 1 || to % SIDE > 0))
            {
                let length = network.crow(from, to) * (1.0 + unit() / 2.0);
                network.roads[from].push((to, length));
                network.roads[to].push((from, length));
            }
        }
        network
    }

    fn crow(&self, from: usize, to: usize) -> f64 {
        let (from, to) = (self.places[from], self.places[to]);
        ((from.0 - to.0).powi(2) + (from.1 - to.1).powi(2)).sqrt()
    }
}

/// The lengths of some trips, in hundredths.
#[allow(clippy::cast_sign_loss, reason = "lengths are positive")]
fn total(network: &Network, length: fn(&Network, usize, usize) -> f64) -> u64 {
    TRIPS.iter().map(|&(from, to)| (length(network, from, to) * 100.0).round() as u64).sum()
}

pub fn fastest() -> Program {
    fn ours(map: &Network, from: usize, to: usize) -> f64 {
        let trip = weighted(from, |&at| map.roads[at].iter().copied(), |&at| at == to);
        AStar.solve(&trip.with_estimate(|&at| map.crow(at, to))).into_solution().unwrap().cost()
    }
    fn theirs(map: &Network, from: usize, to: usize) -> f64 {
        let roads = |&at: &usize| map.roads[at].iter().map(|&(next, length)| (next, OrderedFloat(length)));
        astar(&from, roads, |&at| OrderedFloat(map.crow(at, to)), |&at| at == to).unwrap().1.0
    }
    Program::new(Network::new(), |network| total(network, ours), |network| total(network, theirs))
}
