//! The travelling salesman with time windows, by A* with a dominance, in our library and in `rpid`.

use std::cmp::Ordering;

use search_core::{AStar, Limits, ParAStar, Problem, weighted};

/// An instance of up to 64 places. A tour begins and ends at place 0, and costs its distance.
pub struct Instance {
    places: usize,
    /// Row by row, the distance between each two places, which is also the time that it takes.
    direct: Vec<i32>,
    /// Row by row, the time between each two places by the quickest way, which may lead through other places.
    quickest: Vec<i32>,
    windows: Vec<Window>,
    /// For each place, the shortest way in and the shortest way out.
    shortest: Vec<[i32; 2]>,
}

/// A salesman who comes early waits, and none may come late.
struct Window {
    opens: i32,
    closes: i32,
}

/// A tour so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tour {
    /// A bit for each place that is still to be visited.
    unvisited: u64,
    place: u32,
    time: i32,
}

fn members(set: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

impl Instance {
    /// Reads the number of places, the matrix of distances, and the windows.
    pub fn parse(text: &str) -> Self {
        let numbers: Vec<i32> =
            text.split_whitespace().map(|word| word.parse().expect("it is a number")).collect();
        let places = usize::try_from(numbers[0]).expect("it is a count");
        let (direct, windows) = numbers[1..].split_at(places * places);
        let mut quickest = direct.to_vec();
        for (via, pair) in (1..places).flat_map(|via| (0..places * places).map(move |pair| (via, pair))) {
            let (from, to) = (pair / places, pair % places);
            quickest[pair] = quickest[pair].min(quickest[from * places + via] + quickest[via * places + to]);
        }
        let shortest = |place: usize| {
            let others = (0..places).filter(|&other| other != place);
            let ways = others.map(|other| [direct[other * places + place], direct[place * places + other]]);
            ways.fold([i32::MAX; 2], |least, way| [least[0].min(way[0]), least[1].min(way[1])])
        };
        let windows = windows.chunks(2).map(|pair| Window { opens: pair[0], closes: pair[1] }).collect();
        Self {
            places,
            direct: direct.to_vec(),
            quickest,
            windows,
            shortest: (0..places).map(shortest).collect(),
        }
    }

    fn start(&self) -> Tour {
        Tour { unvisited: (u64::MAX >> (64 - self.places)) - 1, place: 0, time: 0 }
    }

    /// The visits after which every other place can still be reached in time. The last one includes the way home.
    #[inline]
    fn visits(&self, tour: Tour) -> impl Iterator<Item = (Tour, i32)> {
        members(tour.unvisited).filter_map(move |place| {
            let (distance, window) =
                (self.direct[tour.place as usize * self.places + place], &self.windows[place]);
            let (time, unvisited) = (window.opens.max(tour.time + distance), tour.unvisited ^ 1 << place);
            let is_reachable = |other: usize| {
                time + self.quickest[place * self.places + other] <= self.windows[other].closes
            };
            let home = if unvisited == 0 { self.direct[place * self.places] } else { 0 };
            (time <= window.closes && members(unvisited).all(is_reachable))
                .then_some((Tour { unvisited, place: place as u32, time }, distance + home))
        })
    }

    /// Each place that remains must be entered and left.
    #[inline]
    fn least_left(&self, tour: &Tour) -> i32 {
        let ends = [self.shortest[0][0], self.shortest[tour.place as usize][1]];
        let add = |sums: [i32; 2], place: usize| {
            [sums[0] + self.shortest[place][0], sums[1] + self.shortest[place][1]]
        };
        let [entering, leaving] = members(tour.unvisited).fold(ends, add);
        if tour.unvisited == 0 { 0 } else { entering.max(leaving) }
    }

    /// The least distance, by our A*.
    pub fn ours(&self) -> Option<u64> {
        let tour = weighted(self.start(), |&tour| self.visits(tour), |tour| tour.unvisited == 0);
        crate::ours(&AStar, &self.guided(tour), &Limits::default())
    }

    /// The least distance, by our A* on all threads.
    pub fn on_all_threads(&self) -> Option<u64> {
        let tour = weighted(self.start(), |&tour| self.visits(tour), |tour| tour.unvisited == 0);
        crate::ours(&ParAStar, &self.guided(tour.per_thread()), &Limits::default())
    }

    fn guided<P: Problem<State = Tour>>(&self, tour: P) -> impl Problem<State = Tour> {
        tour.with_estimate(|tour| self.least_left(tour))
            .with_dominance(|tour| (tour.unvisited, tour.place), |a, b| a.time <= b.time)
    }

    /// The least distance, by the A* of `rpid`.
    pub fn by_rpid(&self) -> Option<u64> {
        let parameters = rpid::solvers::SearchParameters { quiet: true, ..Default::default() };
        let solution = rpid::solvers::create_astar(self, parameters).search();
        solution.cost.filter(|_| solution.is_optimal).and_then(|cost| cost.try_into().ok())
    }
}

impl rpid::Dp for &Instance {
    type State = Tour;
    type CostType = i32;
    type Label = u32;

    fn get_target(&self) -> Tour {
        self.start()
    }

    fn get_successors(&self, tour: &Tour) -> impl IntoIterator<Item = (Tour, i32, u32)> {
        self.visits(*tour).map(|(next, distance)| (next, distance, next.place))
    }

    fn get_base_cost(&self, tour: &Tour) -> Option<i32> {
        (tour.unvisited == 0).then_some(0)
    }
}

impl rpid::Dominance for &Instance {
    type State = Tour;
    type Key = (u64, u32);

    fn get_key(&self, tour: &Tour) -> (u64, u32) {
        (tour.unvisited, tour.place)
    }

    /// The greater state dominates.
    fn compare(&self, a: &Tour, b: &Tour) -> Option<Ordering> {
        Some(b.time.cmp(&a.time))
    }
}

impl rpid::Bound for &Instance {
    type State = Tour;
    type CostType = i32;

    fn get_dual_bound(&self, tour: &Tour) -> Option<i32> {
        Some(self.least_left(tour))
    }
}
