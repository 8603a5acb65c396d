//! Routes on grid maps, as in the Moving AI benchmarks: eight directions or four, no cutting of corners.
//!
//! ```
//! use puzzles::grid::{JumpPoints, Map, Point};
//! use search_core::Engine;
//!
//! let map: Map = "type octile\nheight 2\nwidth 3\nmap\n..@\n...".parse()?;
//! let route = map.route(Point { x: 0, y: 0 }, Point { x: 2, y: 1 })?;
//! let cost = JumpPoints.solve(&route).solution().unwrap().cost();
//! assert!((puzzles::grid::length(cost) - (1.0 + 2_f64.sqrt())).abs() < 1e-9);
//! # Ok::<(), puzzles::grid::GridError>(())
//! ```

mod cells;
mod jumps;
mod map_file;
mod scenarios;
mod text;

use std::fmt;

use search_core::{Cost, CostKind, Problem, Ranking, Reverse, rank_by};

use cells::{Cell, Terrain};
pub use jumps::JumpPoints;
use scenarios::Claim;
pub use scenarios::{Mismatch, Scenario, format, scenarios};
pub use text::GridError;

/// Their ratio is within 2e-12 of √2, the best of any pair of their size.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;

/// The length of a route. It is a whole number underneath, so routes of equal length tie exactly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(u64);

/// A cost in cell widths.
pub fn length(cost: Length) -> f64 {
    cost.0 as f64 / STRAIGHT as f64
}

impl Cost for Length {
    const ZERO: Self = Self(0);
    const INFINITY: Self = Self(u64::MAX);
    const KIND: CostKind = CostKind::Whole;

    #[inline(always)]
    fn plus(self, total: Self) -> Option<Self> {
        total.0.checked_add(self.0).map(Self)
    }

    fn to_real(self) -> f64 {
        length(self)
    }

    fn from_real(cells: f64) -> Self {
        Self(u64::from_real(cells * STRAIGHT as f64))
    }

    #[inline(always)]
    fn to_units(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn from_units(units: u64) -> Self {
        Self(units)
    }
}

impl fmt::Debug for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        length(*self).fmt(f)
    }
}

/// A cell of a map, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

/// The direction of a step. North is towards row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the points of the compass")]
pub enum Heading {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

const STEPS: [(Heading, i16, i16); 8] = [
    (Heading::North, 0, -1),
    (Heading::East, 1, 0),
    (Heading::South, 0, 1),
    (Heading::West, -1, 0),
    (Heading::NorthEast, 1, -1),
    (Heading::SouthEast, 1, 1),
    (Heading::SouthWest, -1, 1),
    (Heading::NorthWest, -1, -1),
];

impl Point {
    #[inline(always)]
    fn moved(self, dx: i16, dy: i16) -> Self {
        Self { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy) }
    }
}

/// The directions in which a route may go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// Along rows and columns.
    Four,
    /// Along diagonals too.
    #[default]
    Eight,
}

/// A map. It parses from the text of a Moving AI `.map` file, where `.`, `G` and swamp `S` are ground,
/// water `W` joins only water, and `@`, `O` and `T` are blocked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    width: u16,
    height: u16,
    cells: Vec<Cell>,
    /// For each cell, a bit for each of the `STEPS` that is allowed there.
    exits: Vec<u8>,
    moves: Moves,
    /// The name of its file, if that is known.
    name: Option<String>,
}

impl Map {
    /// `room` is an empty list for the exits, which the caller may have reserved.
    fn new(width: u16, height: u16, mut cells: Vec<Cell>, room: Vec<u8>) -> Self {
        let exits = cells::exits(&cells, width.into(), room);
        cells::mark_jumps(&mut cells, &exits, width.into());
        Self { width, height, cells, exits, moves: Moves::Eight, name: None }
    }

    /// The same map with these moves.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// The same map with the name of its file, which scenarios are then [held against](Route::mismatch).
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.cells.len() + self.exits.len()
    }

    /// A picture of it, with `#` for a blocked cell, `~` for water and `.` for ground.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let character = |cell: &Cell| match cell.terrain() {
            Terrain::Blocked => '#',
            Terrain::Water => '~',
            Terrain::Ground => '.',
        };
        self.cells.chunks(self.width.max(1).into()).map(move |row| row.iter().map(character).collect())
    }

    /// The cost between two points if nothing is in the way.
    #[inline(always)]
    fn distance(&self, from: Point, to: Point) -> Length {
        let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let aside = if self.moves == Moves::Four { STRAIGHT } else { DIAGONAL - STRAIGHT };
        Length(dx.max(dy) * STRAIGHT + dx.min(dy) * aside)
    }

    /// Whether `point` is on the map and can be stood on.
    pub fn is_passable(&self, point: Point) -> bool {
        point.x < self.width
            && point.y < self.height
            && self.cells[self.index(point)].terrain() != Terrain::Blocked
    }

    /// The number of its columns.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of its rows.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// The problem of getting from `start` to `goal`.
    pub fn route(&self, start: Point, goal: Point) -> Result<Route<'_>, GridError> {
        match [start, goal].into_iter().find(|&point| !self.is_passable(point)) {
            Some(point) => Err(GridError::Blocked(point)),
            None => Ok(Route { map: self, start, goal, claim: None }),
        }
    }

    #[inline(always)]
    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * usize::from(self.width) + usize::from(point.x)
    }

    /// How far apart the indices of a cell and of its neighbour by this `way` are.
    #[inline]
    fn stride(&self, way: usize) -> isize {
        let (_, dx, dy) = STEPS[way];
        isize::from(dx) + isize::from(dy) * usize::from(self.width).cast_signed()
    }
}

/// A start and a goal on a [`Map`].
#[derive(Clone, Copy, Debug)]
pub struct Route<'a> {
    map: &'a Map,
    start: Point,
    goal: Point,
    claim: Option<Claim>,
}

impl Problem<Length> for Route<'_> {
    type State = Point;
    type Label = Heading;

    fn starts(&self) -> impl IntoIterator<Item = Point> {
        [self.start]
    }

    #[inline(always)]
    fn is_goal(&self, point: &Point) -> bool {
        *point == self.goal
    }

    #[inline(always)]
    fn successors(&self, &point: &Point, mut emit: impl FnMut(Heading, Point)) {
        let exits = self.map.exits[self.map.index(point)];
        // Written out, so that each step's offset and cost are constants.
        step::<0>(point, exits, &mut emit);
        step::<1>(point, exits, &mut emit);
        step::<2>(point, exits, &mut emit);
        step::<3>(point, exits, &mut emit);
        if self.map.moves == Moves::Four {
            return;
        }
        step::<4>(point, exits, &mut emit);
        step::<5>(point, exits, &mut emit);
        step::<6>(point, exits, &mut emit);
        step::<7>(point, exits, &mut emit);
    }

    #[inline(always)]
    fn cost(&self, _: &Point, &heading: &Heading) -> Length {
        Length(if (heading as u8) < Heading::NorthEast as u8 { STRAIGHT } else { DIAGONAL })
    }

    /// The cost on a map with no obstacles.
    #[inline(always)]
    fn estimate(&self, point: &Point) -> Length {
        self.map.distance(*point, self.goal)
    }

    #[inline]
    fn ranking(&self) -> Option<impl Ranking<Point>> {
        Some(rank_by(self.map.exits.len(), |&point| self.map.index(point)))
    }

    fn reverse(&self) -> Option<&impl Reverse<Point, Length>> {
        Some(self)
    }
}

#[inline(always)]
fn step<const INDEX: usize>(point: Point, exits: u8, emit: &mut impl FnMut(Heading, Point)) {
    let (heading, dx, dy) = STEPS[INDEX];
    if exits >> INDEX & 1 == 1 {
        emit(heading, point.moved(dx, dy));
    }
}

impl Reverse<Point, Length> for Route<'_> {
    fn goals(&self) -> impl IntoIterator<Item = Point> {
        [self.goal]
    }

    #[inline(always)]
    fn predecessors(&self, point: &Point, mut emit: impl FnMut(Point)) {
        self.successors(point, |_, previous| emit(previous));
    }

    #[inline(always)]
    fn step_cost(&self, from: &Point, to: &Point) -> Option<Length> {
        Some(self.map.distance(*from, *to))
    }

    #[inline(always)]
    fn estimate_from_start(&self, point: &Point) -> Length {
        self.map.distance(self.start, *point)
    }

    fn has_consistent_estimates(&self) -> bool {
        true
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn can_be_ranked(&self) -> bool {
        true
    }
}

/// The lines of a whole file, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.trim_end().split('\r')))
}
