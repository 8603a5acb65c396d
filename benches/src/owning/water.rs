//! Water sort: pour until each tube has one colour.

use search_core::{Bfs, Problem, unweighted};

use super::{Way, by_steps, solve};
use crate::Optimum;
use crate::cases::Random;

const DEPTH: usize = 4;

type Tubes = Vec<Vec<u8>>;

/// Full tubes of so many `colours`, shuffled, and so many `empty` ones.
fn shuffled(colours: u8, empty: usize) -> Tubes {
    let (mut units, mut random): (Vec<u8>, _) =
        ((0..colours).flat_map(|colour| [colour; DEPTH]).collect(), Random(7));
    (1..units.len()).rev().for_each(|last| units.swap(last, random.below(last + 1)));
    units.chunks(DEPTH).map(<[u8]>::to_vec).chain(vec![Vec::new(); empty]).collect()
}

fn pours(tubes: &Tubes) -> Vec<Tubes> {
    let mut pours = Vec::new();
    for (from, source) in tubes.iter().enumerate() {
        let Some(&colour) = source.last() else { continue };
        for (to, target) in tubes.iter().enumerate() {
            if to != from && target.len() < DEPTH && target.last().is_none_or(|&top| top == colour) {
                let next = pours.push_mut(tubes.clone());
                while next[to].len() < DEPTH && next[from].pop_if(|top| *top == colour).is_some() {
                    next[to].push(colour);
                }
            }
        }
    }
    pours
}

fn is_sorted(tubes: &Tubes) -> bool {
    tubes.iter().all(|tube| tube.is_empty() || tube[..] == [tube[0]; DEPTH])
}

pub(super) fn run(way: Way) -> Optimum {
    by_steps(way, shuffled(6, 2), pours, is_sorted)
}

/// How a search learns that the order of the tubes does not matter.
#[derive(Clone, Copy)]
pub enum Symmetry {
    /// `successors` sorts them, so the solution has other states than a player would see.
    SortedInside,
    /// By a sorted copy as the key.
    MergedBySorted,
    /// By a sorted list of numbers, one for each tube.
    MergedByPacked,
}

/// Solves a larger case, up to the order of its tubes.
pub fn symmetric(symmetry: Symmetry) -> Optimum {
    let sorted = |mut tubes: Tubes| {
        tubes.sort();
        tubes
    };
    let packed = |tubes: &Tubes| {
        let pack = |tube: &Vec<u8>| tube.iter().fold(1, |number, &colour| number << 4 | u32::from(colour));
        let mut numbers: Vec<u32> = tubes.iter().map(pack).collect();
        numbers.sort_unstable();
        numbers
    };
    let start = shuffled(8, 3);
    match symmetry {
        Symmetry::SortedInside => {
            solve(&Bfs, &unweighted(sorted(start), |tubes| pours(tubes).into_iter().map(sorted), is_sorted))
        }
        Symmetry::MergedBySorted => {
            solve(&Bfs, &unweighted(start, pours, is_sorted).merged_by(|tubes| sorted(tubes.clone())))
        }
        Symmetry::MergedByPacked => solve(&Bfs, &unweighted(start, pours, is_sorted).merged_by(packed)),
    }
}
