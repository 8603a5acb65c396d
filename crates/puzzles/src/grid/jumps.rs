//! Jump point search (Harabor and Grastien, 2011 and 2014), as a problem for A*.
//!
//! On open ground many shortest routes differ only in the order of their steps. It is enough to follow the one that takes its diagonal
//! steps first. That route leaves a straight line only where it has just passed the end of a wall, and such a cell is a jump point. So a
//! step of this problem is a jump: some diagonal steps and then some straight ones, which end at a jump point or at the goal. A* never
//! sees the cells between.

use std::hash::{Hash, Hasher};
use std::iter::repeat_n;

use search_core::{AStar, Engine, Monitor, Problem, Promise, Reason, Solution, Strategy, Verdict};

use super::cells::{is_jump_point, turns};
use super::{DIAGONAL, Heading, Length, Moves, Point, Route, STEPS, STRAIGHT};

/// A jump ends after so many steps of one heading, and goes on only when A* gives it a turn. Otherwise a search of a map with few walls would
/// spend its time on long jumps away from the goal, and take several times as long as one that goes cell by cell.
const LONGEST: u16 = 64;

/// Jump point search: the least cost, as by [`AStar`], which here expands only the cells at the corners of walls.
///
/// The solution still has one step for each cell, and may be another than that of `AStar` among equally short ones. The counts are those
/// of jumps. With [`Moves::Four`] this is plain `AStar`.
///
/// ```
/// use puzzles::grid::{JumpPoints, Map, Point};
/// use search_core::Engine;
///
/// let map: Map = "type octile\nheight 3\nwidth 9\nmap\n....@....\n....@....\n.........".parse()?;
/// let report = JumpPoints.solve(&map.route(Point { x: 0, y: 0 }, Point { x: 8, y: 0 })?);
/// assert_eq!((report.solution().unwrap().length(), report.stats.expanded), (8, 2));
/// # Ok::<(), puzzles::grid::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct JumpPoints;

impl Strategy for JumpPoints {
    fn name(&self) -> &'static str {
        "jump-points"
    }

    fn promise(&self) -> Promise {
        Promise::LeastCost
    }

    /// It serves only routes, whose estimate no user can supply. So that need not be tested at each cell of a solution.
    fn uses_estimate(&self) -> bool {
        false
    }
}

impl<'a> Engine<Route<'a>, Length> for JumpPoints {
    fn search(&self, route: &Route<'a>, monitor: &mut Monitor<Length>) -> Verdict<Route<'a>, Length> {
        if route.map.moves == Moves::Four {
            return AStar.search(route, monitor);
        }
        let jumps = AStar.search(&Jumps(route), monitor)?;
        jumps.map(|jumps| cell_by_cell(&jumps, monitor)).transpose()
    }
}

/// The solution that takes each single step of `jumps`.
fn cell_by_cell(
    jumps: &Solution<Landing, Length, Length>,
    monitor: &mut Monitor<Length>,
) -> Result<Solution<Point, Heading, Length>, Reason> {
    use Heading::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    // The middle of the compass is never read.
    const COMPASS: [[Heading; 3]; 3] =
        [[NorthWest, North, NorthEast], [West, North, East], [SouthWest, South, SouthEast]];
    let ends = || jumps.states().array_windows().map(|[from, to]| (from.at, to.at));
    let length = ends().map(|(from, to)| usize::from(steps_between(from, to))).sum();
    monitor.descend(length)?;
    monitor.reserve(length * (size_of::<Point>() + size_of::<Heading>()))?;
    let (mut cells, mut headings) = (Vec::new(), Vec::new());
    cells
        .try_reserve_exact(length + 1)
        .and(headings.try_reserve_exact(length))
        .map_err(|_| Reason::Memory)?;
    cells.push(jumps.states()[0].at);
    for (mut at, to) in ends() {
        // A jump goes diagonally until the row or the column is right, and then straight.
        while at != to {
            let (dx, dy) = towards(at, to);
            let heading = COMPASS[usize::from(dy.abs_diff(-1))][usize::from(dx.abs_diff(-1))];
            let gaps = [at.x.abs_diff(to.x), at.y.abs_diff(to.y)];
            let count = gaps.into_iter().filter(|&gap| gap > 0).min().unwrap_or(0);
            cells.extend((0..count).map(|_| {
                at = at.moved(dx, dy);
                at
            }));
            headings.extend(repeat_n(heading, count.into()));
        }
    }
    Ok(Solution::new(cells, headings, jumps.cost()))
}

/// A cell at which a jump has ended.
///
/// Two that differ only in how they were entered are equal, so A* expands each cell once. That loses nothing. If a cell is on a
/// shortest route, then the route that goes on from it, or one that ties with that, is found whichever shortest way it was entered by.
/// It must be a shortest way, though. So this relies on [`AStar`] to expand a plain state as the cheapest path there has given it.
#[derive(Clone, Copy)]
struct Landing {
    at: Point,
    /// The headings in which a route may go on, as a bit for each of the `STEPS`.
    onward: u8,
}

impl PartialEq for Landing {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Eq for Landing {}

impl Hash for Landing {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(u32::from(self.at.x) | u32::from(self.at.y) << 16);
    }
}

/// A route whose steps are jumps. The label of a jump is its cost.
struct Jumps<'a>(&'a Route<'a>);

impl Problem<Length> for Jumps<'_> {
    type State = Landing;
    type Label = Length;

    fn starts(&self) -> impl IntoIterator<Item = Landing> {
        [Landing { at: self.0.start, onward: u8::MAX }]
    }

    fn is_goal(&self, landing: &Landing) -> bool {
        landing.at == self.0.goal
    }

    #[inline]
    fn successors(&self, &Landing { at, onward }: &Landing, mut emit: impl FnMut(Length, Landing)) {
        // Written out, so that each way's offsets and bits are constants.
        self.jump::<0, 1>(at, onward, &mut emit);
        self.jump::<1, 2>(at, onward, &mut emit);
        self.jump::<2, 3>(at, onward, &mut emit);
        self.jump::<3, 0>(at, onward, &mut emit);
    }

    fn cost(&self, _: &Landing, &cost: &Length) -> Length {
        cost
    }

    #[inline]
    fn estimate(&self, landing: &Landing) -> Length {
        self.0.estimate(&landing.at)
    }

    fn label_of_cost(&self, cost: Length) -> Option<Length> {
        Some(cost)
    }
}

impl Jumps<'_> {
    /// Emits the jumps that begin with the straight way `LEFT`, or with the diagonal between that and the next way, `RIGHT`.
    #[inline]
    fn jump<const LEFT: usize, const RIGHT: usize>(
        &self,
        from: Point,
        onward: u8,
        emit: &mut impl FnMut(Length, Landing),
    ) {
        let (&Route { map, goal, .. }, diagonal) = (self.0, 4 + LEFT);
        if onward >> LEFT & 1 == 1 {
            self.go_straight::<LEFT>(from, 0, emit);
        }
        if onward >> diagonal & 1 == 0 {
            return;
        }
        let (mut at, mut index, (_, dx, dy), ways) =
            (from, map.index(from), STEPS[diagonal], 1 << LEFT | 1 << RIGHT);
        let mut steps = 0;
        while map.exits[index] >> diagonal & 1 == 1 {
            (at, index, steps) =
                (at.moved(dx, dy), index.wrapping_add_signed(map.stride(diagonal)), steps + 1);
            // Most cells of a diagonal lead nowhere, and one branch passes them.
            if map.cells[index].leads_to_jump_point(ways)
                | (at.x == goal.x)
                | (at.y == goal.y)
                | (steps == LONGEST)
            {
                let cost = u64::from(steps) * DIAGONAL;
                if at == goal || steps == LONGEST {
                    return emit(Length(cost), Landing { at, onward: ways | 1 << diagonal });
                }
                self.go_straight::<LEFT>(at, cost, emit);
                self.go_straight::<RIGHT>(at, cost, emit);
            }
        }
    }

    /// Emits the jump that goes on from `from` by a straight way, if there is one. Its diagonal steps have had this `cost`.
    #[inline]
    fn go_straight<const WAY: usize>(&self, from: Point, cost: u64, emit: &mut impl FnMut(Length, Landing)) {
        let (&Route { map, goal, .. }, (_, dx, dy)) = (self.0, STEPS[WAY]);
        let (mut index, mut steps) = (map.index(from), 0);
        let most = if towards(from, goal) == (dx, dy) {
            steps_between(from, goal).min(LONGEST)
        } else if map.cells[index].leads_to_jump_point(1 << WAY) {
            LONGEST
        } else {
            return;
        };
        let mut exits = map.exits[index];
        while exits >> WAY & 1 == 1 {
            (index, steps) = (index.wrapping_add_signed(map.stride(WAY)), steps + 1);
            exits = map.exits[index];
            if is_jump_point(exits, WAY) || steps == most {
                let at = from.moved(dx * steps.cast_signed(), dy * steps.cast_signed());
                let landing = Landing { at, onward: turns(exits, WAY) | 1 << WAY };
                return emit(Length(cost + u64::from(steps) * STRAIGHT), landing);
            }
        }
    }
}

/// The signs of the way from one cell to another.
fn towards(from: Point, to: Point) -> (i16, i16) {
    (to.x.cmp(&from.x) as i16, to.y.cmp(&from.y) as i16)
}

/// The number of steps between two cells, if nothing is in the way.
fn steps_between(from: Point, to: Point) -> u16 {
    from.x.abs_diff(to.x).max(from.y.abs_diff(to.y))
}
