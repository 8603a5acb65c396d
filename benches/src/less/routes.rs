//! Routes across a square town, where a state is a place and one resource: the time, or the charge of a battery.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::{Dijkstra, Engine, Problem, Solution, weighted};

use crate::cases::Random;

/// A place, and how much of the resource has been used. Less is never worse.
type State = (u32, u32);

/// What a search found, and the states that it expanded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the type's own comment names both")]
pub struct Found {
    pub cost: u64,
    pub expanded: u64,
}

/// A way from the first place to the last.
pub trait Route {
    /// The number of places.
    fn places(&self) -> u32;

    /// Each next state, with its cost.
    fn steps(&self, state: State) -> impl Iterator<Item = (State, u32)>;

    /// By `Dijkstra` with a dominance.
    fn ours(&self) -> Found {
        let last = self.places() - 1;
        let route = weighted((0, 0), |&state| self.steps(state), |state| state.0 == last);
        let report = Dijkstra.solve(&route.with_dominance(|state| state.0, |a, b| a.1 <= b.1));
        Found { cost: report.solution().expect("there is a route").cost(), expanded: report.stats.expanded }
    }

    /// By `Dijkstra` without it.
    fn without_dominance(&self) -> Option<u64> {
        let last = self.places() - 1;
        Dijkstra
            .solve(&weighted((0, 0), |&state| self.steps(state), |state| state.0 == last))
            .solution()
            .map(Solution::cost)
    }

    /// By a label-setting search on arrays, which gives no path.
    fn by_hand(&self) -> Found;
}

/// For each place of a town of `side` × `side`, a `link` to each neighbour.
fn links<T>(side: u32, mut link: impl FnMut(u32) -> T) -> Vec<Vec<T>> {
    let neighbours = |place: u32| {
        let (row, column) = (place / side, place % side);
        let all = [
            (row + 1, column),
            (row, column + 1),
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
        ];
        all.into_iter()
            .filter(move |&(row, column)| row < side && column < side)
            .map(move |(row, column)| row * side + column)
    };
    (0..side * side).map(|place| neighbours(place).map(&mut link).collect()).collect()
}

/// Buses that run at fixed intervals. A step is the wait and the ride, and costs their time.
pub struct Timetable(Vec<Vec<Bus>>);

struct Bus {
    to: u32,
    interval: u32,
    offset: u32,
    minutes: u32,
}

impl Timetable {
    /// A town of `side` × `side` stops.
    pub fn new(side: u32) -> Self {
        let mut random = Random(31);
        let mut below = |bound| random.below(bound) as u32;
        Self(links(side, |to| Bus { to, interval: 5 + below(26), offset: below(30), minutes: 2 + below(9) }))
    }
}

impl Route for Timetable {
    fn places(&self) -> u32 {
        self.0.len() as u32
    }

    #[inline]
    fn steps(&self, (stop, time): State) -> impl Iterator<Item = (State, u32)> {
        self.0[stop as usize].iter().map(move |bus| {
            let arrival = (time + bus.offset).next_multiple_of(bus.interval) - bus.offset + bus.minutes;
            ((bus.to, arrival), arrival - time)
        })
    }

    /// The cost is the time, so one label for each stop is enough.
    fn by_hand(&self) -> Found {
        let (mut earliest, mut expanded) = (vec![u32::MAX; self.0.len()], 0);
        let mut heap = BinaryHeap::from([Reverse(0_u64)]);
        earliest[0] = 0;
        loop {
            let Reverse(packed) = heap.pop().expect("there is a route");
            let (stop, time) = (packed as u32, (packed >> 32) as u32);
            if stop == self.places() - 1 {
                return Found { cost: time.into(), expanded };
            }
            if time == earliest[stop as usize] {
                expanded += 1;
                for ((next, arrival), _) in self.steps((stop, time)) {
                    if arrival < earliest[next as usize] {
                        earliest[next as usize] = arrival;
                        heap.push(Reverse(u64::from(arrival) << 32 | u64::from(next)));
                    }
                }
            }
        }
    }
}

/// Roads that take time and energy, and a car whose one battery is too small for the quickest of them.
pub struct Battery {
    roads: Vec<Vec<Road>>,
    capacity: u32,
}

struct Road {
    to: u32,
    minutes: u32,
    energy: u32,
}

impl Battery {
    /// A town of `side` × `side` crossings. The quicker a road is, the more energy it tends to take.
    pub fn new(side: u32) -> Self {
        let mut random = Random(40);
        let roads = links(side, |to| {
            let minutes = 1 + random.below(9) as u32;
            Road { to, minutes, energy: 10 - minutes + random.below(5) as u32 }
        });
        Self { roads, capacity: 12 * side }
    }
}

impl Route for Battery {
    fn places(&self) -> u32 {
        self.roads.len() as u32
    }

    #[inline]
    fn steps(&self, (place, used): State) -> impl Iterator<Item = (State, u32)> {
        let within =
            self.roads[place as usize].iter().filter(move |road| used + road.energy <= self.capacity);
        within.map(move |road| ((road.to, used + road.energy), road.minutes))
    }

    /// Labels come out by time, so one is of use only if it has used less than all that came out at its place before.
    fn by_hand(&self) -> Found {
        let (mut least_used, mut expanded) = (vec![u32::MAX; self.roads.len()], 0);
        let mut heap = BinaryHeap::from([Reverse(0_u64)]);
        loop {
            let Reverse(packed) = heap.pop().expect("there is a route");
            let (time, used, place) =
                (packed >> 40, (packed >> 20) as u32 & 0xF_FFFF, packed as u32 & 0xF_FFFF);
            if place == self.places() - 1 {
                return Found { cost: time, expanded };
            }
            if used < least_used[place as usize] {
                (least_used[place as usize], expanded) = (used, expanded + 1);
                for ((next, used), minutes) in self.steps((place, used)) {
                    if used < least_used[next as usize] {
                        heap.push(Reverse(
                            (time + u64::from(minutes)) << 40 | u64::from(used) << 20 | u64::from(next),
                        ));
                    }
                }
            }
        }
    }
}
