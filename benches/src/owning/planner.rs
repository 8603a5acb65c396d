//! A STRIPS planner: a state is a set of facts, and an action needs, deletes and adds some. Two vans deliver parcels.

use std::collections::BTreeSet;

use super::{Way, guided};
use crate::Optimum;

/// Where each parcel is, and where it must go.
const PARCELS: [(u8, u8); 6] = [(0, 3), (1, 4), (2, 0), (3, 1), (4, 2), (0, 2)];
const ROADS: [(u8, u8, u32); 6] = [(0, 1, 3), (1, 2, 2), (2, 3, 4), (3, 4, 2), (4, 0, 5), (1, 3, 5)];

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Fact {
    VanAt { van: u8, town: u8 },
    ParcelAt { parcel: u8, town: u8 },
    Loaded { parcel: u8, van: u8 },
}

type Facts = BTreeSet<Fact>;

struct Action {
    needs: Vec<Fact>,
    deletes: Fact,
    adds: Fact,
    cost: u32,
}

fn actions() -> Vec<Action> {
    let mut actions = Vec::new();
    let mut both_ways = |needs: &[Fact], one, other, cost| {
        for (deletes, adds) in [(one, other), (other, one)] {
            actions.push(Action { needs: [needs, &[deletes]].concat(), deletes, adds, cost });
        }
    };
    for van in 0..2 {
        let at = |town| Fact::VanAt { van, town };
        for (one, other, cost) in ROADS {
            both_ways(&[], at(one), at(other), cost);
        }
        for (parcel, town) in
            (0..PARCELS.len() as u8).flat_map(|parcel| (0..5).map(move |town| (parcel, town)))
        {
            both_ways(&[at(town)], Fact::ParcelAt { parcel, town }, Fact::Loaded { parcel, van }, 1);
        }
    }
    actions
}

/// The loading and unloading that is left.
fn handling(facts: &Facts) -> u32 {
    let left = |fact: &Fact| match *fact {
        Fact::ParcelAt { parcel, town } if town != PARCELS[usize::from(parcel)].1 => 2,
        Fact::Loaded { .. } => 1,
        _ => 0,
    };
    facts.iter().map(left).sum()
}

pub fn run(way: Way) -> Optimum {
    let actions = actions();
    let steps = |facts: &Facts| {
        let apply = |action: &Action| {
            let mut next = facts.clone();
            next.remove(&action.deletes);
            next.insert(action.adds);
            (next, action.cost)
        };
        actions
            .iter()
            .filter(|action| action.needs.iter().all(|fact| facts.contains(fact)))
            .map(apply)
            .collect()
    };
    let parcels = (0..).zip(PARCELS).map(|(parcel, (town, _))| Fact::ParcelAt { parcel, town });
    let start = parcels.chain([Fact::VanAt { van: 0, town: 0 }, Fact::VanAt { van: 1, town: 2 }]).collect();
    guided(way, start, steps, handling, |facts| handling(facts) == 0)
}
