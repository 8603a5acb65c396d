//! The cases, with their known answers.

use jugs::Jugs;
use puzzles::grid::{Map, Point, Route};
use puzzles::hanoi::Hanoi;
use puzzles::tiles::{Goal, Tiles};
use search_core::{Problem, from_fn};

/// Every legal input of POJ 3414, as `[A, B, C]`, in a fixed shuffled order.
pub fn judge_inputs() -> Vec<[u8; 3]> {
    let pairs = (1..=100_u8).flat_map(|a| (1..=100).map(move |b| (a, b)));
    let mut all: Vec<_> = pairs.flat_map(|(a, b)| (1..=a.max(b)).map(move |c| [a, b, c])).collect();
    let mut random = Random(3414);
    for last in (1..all.len()).rev() {
        all.swap(last, random.below(last + 1));
    }
    all
}

/// A search of 100 states with the cheapest of steps: 18 of them, across a grid of 10 × 10.
pub fn hundred_states() -> impl Problem<State = (u8, u8), Label = ()> + Sync {
    let steps = |&(x, y): &(u8, u8)| {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        around.into_iter().filter(|&(x, y)| x < 10 && y < 10).map(|next| ((), next))
    };
    from_fn((0, 0), steps, |&at| at == (9, 9))
}

/// One case of two jugs.
pub fn jugs([a, b, c]: [u8; 3]) -> Jugs {
    Jugs::new(a.into(), b.into(), c.into()).expect("the numbers are small")
}

/// Board 2 of Korf's 100 (R. Korf, 1985), which takes 55 slides.
pub fn korf_2() -> Tiles {
    Tiles::new(&[13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6], None, Goal::BlankFirst)
        .expect("it is a board")
}

/// One of the two hardest 2×5 boards, at 55 slides, so that a search sees the whole space.
pub fn hardest_2x5() -> Tiles {
    Tiles::new(&[0, 9, 3, 7, 1, 5, 4, 8, 2, 6], Some(5), Goal::BlankLast).expect("it is a board")
}

/// A tower on four pegs.
pub fn hanoi(discs: u64) -> Hanoi {
    Hanoi::new(4, discs).expect("the tower is low enough")
}

/// A square map with a fifth of its cells blocked at random, apart from its edges.
pub fn scattered_map(side: usize) -> Map {
    scattered_text(side, 1, 5).parse().expect("it is a map")
}

/// The file of a square map whose edges are open, and which elsewhere has so many `walls` in every so many `cells`.
pub fn scattered_text(side: usize, walls: usize, cells: usize) -> String {
    let mut random = Random(1);
    let mut text = format!("type octile\nheight {side}\nwidth {side}\nmap\n");
    for y in 0..side {
        let inner = |at| at > 0 && at + 1 < side;
        text.extend(
            (0..side).map(|x| if inner(x) && inner(y) && random.below(cells) < walls { '@' } else { '.' }),
        );
        text.push('\n');
    }
    text
}

/// So many routes between random open cells.
pub fn random_routes(map: &Map, count: usize) -> Vec<Route<'_>> {
    let mut random = Random(2);
    let mut point =
        || Point { x: random.below(map.width().into()) as u16, y: random.below(map.height().into()) as u16 };
    std::iter::repeat_with(|| map.route(point(), point())).flatten().take(count).collect()
}

/// A linear congruential generator with Knuth's constants, so that cases never change.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}
