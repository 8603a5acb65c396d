//! Choosing landmarks, and the lower bounds that their distances give.

use super::network::Network;
use super::unit::{MOST_UNITS, Unit, number};
use crate::analysis::distances::Distances;
use crate::memory::List;
use crate::problem::{Cost, Direction, Slack};
use crate::run::{Monitor, Reason};

/// The most landmarks of an island. With half as many, searches on a real road map take 1.7 times as long.
const COLUMNS: usize = 32;

/// The distances of one state, in [units](Unit), with a column for each landmark. Islands share the columns, since no search leaves its own.
///
/// An even column has the distance to its landmark, negated, and an odd one the distance from it. In both, the entry of a route's end less
/// that of its start is then a lower bound. Columns that are not yet in use hold zero. The entries are `f32`, since every processor
/// can take the maximum of several of those at once, and since their infinity stands for no route with no further test.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; COLUMNS]);

impl Row {
    /// The best bound on the way from this state to `end`.
    #[inline]
    fn bound(&self, end: &Self) -> f32 {
        // Two infinite entries give NaN, which this passes over. It is one instruction, where `f32::max` is several.
        let greater = |best: f32, other: f32| if other > best { other } else { best };
        let mut best = [0.0; 4];
        for (own, end) in self.0.as_chunks::<4>().0.iter().zip(end.0.as_chunks::<4>().0) {
            best = std::array::from_fn(|lane| greater(best[lane], end[lane] - own[lane]));
        }
        greater(greater(best[0], best[2]), greater(best[1], best[3]))
    }
}

pub(super) struct Bounds {
    rows: List<Row>,
    /// The number of columns that are in use.
    columns: usize,
    unit: Unit,
}

impl Bounds {
    /// Space for the distances of all landmarks, of which none is chosen yet.
    pub(super) fn new(network: &Network<impl Cost>, monitor: &mut Monitor) -> Result<Self, Reason> {
        let rows = monitor.memory.filled(network.len(), Row([0.0; COLUMNS]))?;
        let typical = monitor.scoped(|monitor| median_distance(network, monitor))?;
        Ok(Self { rows, columns: 0, unit: Unit::fitting(typical) })
    }

    /// A lower bound on the cost between two states of one island. As the estimate of either end, it is consistent.
    #[inline]
    pub(super) fn between<C: Cost>(&self, from: usize, to: usize) -> C {
        match self.rows[from].bound(&self.rows[to]) {
            f32::INFINITY => C::INFINITY,
            #[allow(clippy::cast_sign_loss, reason = "a bound is at least zero")]
            units => self.unit.cost(units as u32),
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.columns == COLUMNS
    }

    /// Gives each island a further landmark. After an error nothing has changed.
    pub(super) fn add_landmark(
        &mut self,
        network: &Network<impl Cost>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        let (towards, away, sign) = if self.columns.is_multiple_of(2) {
            (Direction::Forward, Direction::Backward, -1.0)
        } else {
            (Direction::Backward, Direction::Forward, 1.0)
        };
        let landmarks = monitor.scoped(|monitor| self.choose(network, towards, monitor))?;
        let is_landmark = |id| landmarks[network.island_of(id)].leaf as usize == id;
        let distances = self.distances(network, away, &is_landmark, monitor)?;
        for (id, Row(row)) in self.rows.iter_mut().enumerate() {
            row[self.columns] =
                sign * distances.get(id).map_or(f32::INFINITY, |units| units.min(MOST_UNITS) as f32);
        }
        self.columns += 1;
        Ok(())
    }

    /// The distances in units from the nearest source, by steps in this `direction`.
    fn distances(
        &self,
        network: &Network<impl Cost>,
        direction: Direction,
        is_source: &dyn Fn(usize) -> bool,
        monitor: &mut Monitor,
    ) -> Result<Distances<u64>, Reason> {
        // The progress report shows this count.
        monitor.counts.expanded += network.len() as u64;
        Distances::repriced(
            network.neighbours(direction),
            |cost| self.unit.count(cost),
            is_source,
            Slack::default(),
            monitor,
        )
    }

    /// For each island, the branch at whose leaf the next landmark is to be. This is the rule "avoid" of Goldberg and Werneck (2005).
    ///
    /// It grows a tree of cheapest paths from some root, in this `direction`. It then looks for the branch that the landmarks so far serve
    /// worst, among those that hold none. A landmark at the far end of that gives exact bounds all along the way there. On a
    /// real road map, searches then expand about a third fewer states than with landmarks that are just far apart.
    fn choose(
        &self,
        network: &Network<impl Cost>,
        direction: Direction,
        monitor: &mut Monitor,
    ) -> Result<List<Branch>, Reason> {
        let root_of = |id| network.sample(network.island_of(id), self.columns);
        let tree = self.distances(network, direction, &|id| root_of(id) == id, monitor)?;
        let parent_of = |id| tree.get(id).map(|_| tree.next(id)).filter(|&parent| parent != id);
        let mut branches = monitor.memory.filled(network.len(), Branch::default())?;
        for (id, row) in self.rows.iter().enumerate() {
            let (Some(units), root) = (tree.get(id), &self.rows[root_of(id)]) else { continue };
            let bound = if direction == Direction::Forward { root.bound(row) } else { row.bound(root) };
            // A landmark is at no distance from itself. Only those of the same direction as the new one count.
            let has_landmark =
                row.0[..self.columns].iter().rev().skip(1).step_by(2).any(|&entry| entry == 0.0);
            let (error, leaf) = (units.min(MOST_UNITS) as f32 - bound, id as u32);
            branches[id] = Branch { error, has_landmark, leaf, ..branches[id] };
            parent_of(id).into_iter().for_each(|parent| branches[parent].waiting += 1);
        }
        let mut worst = monitor.memory.filled(network.islands(), Branch::default())?;
        for (island, branch) in worst.iter_mut().enumerate() {
            branch.leaf = network.sample(island, self.columns) as u32;
        }
        // A branch is added to its parent's as soon as all its own children have been added to it.
        for first in 0..network.len() {
            monitor.tick()?;
            let mut next = Some(first);
            while let Some(id) = next.filter(|&id| branches[id].waiting == 0) {
                let (branch, worst) = (branches[id], &mut worst[network.island_of(id)]);
                if !branch.has_landmark && branch.error > worst.error {
                    *worst = branch;
                }
                (branches[id].waiting, next) = (u32::MAX, parent_of(id));
                next.into_iter().for_each(|parent| branches[parent].add(branch));
            }
        }
        Ok(worst)
    }
}

/// A state of a tree of cheapest paths, with all that is below it.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// By how much the bounds between the root and these states fall short of their distances, added up.
    error: f32,
    has_landmark: bool,
    /// The end of the path that always goes on to the child with the greatest error, and the error of the first such child.
    leaf: u32,
    greatest_child: f32,
    /// The number of children that have not been added yet. It is `u32::MAX` once the branch has been added to its parent's.
    waiting: u32,
}

impl Branch {
    fn add(&mut self, child: Self) {
        self.error += child.error;
        self.has_landmark |= child.has_landmark;
        self.waiting -= 1;
        if child.error >= self.greatest_child {
            (self.leaf, self.greatest_child) = (child.leaf, child.error);
        }
    }
}

/// The median of the distances to and from one state of each island, apart from those that are zero. A few huge costs do not move it.
fn median_distance(network: &Network<impl Cost>, monitor: &mut Monitor) -> Result<f64, Reason> {
    let (mut all, is_root) = (List::new(), |id| network.sample(network.island_of(id), 0) == id);
    monitor.memory.grow(&mut all, 2 * network.len())?;
    for direction in [Direction::Forward, Direction::Backward] {
        monitor.scoped(|monitor| {
            let distances = Distances::repriced(
                network.neighbours(direction),
                number,
                &is_root,
                Slack::default(),
                monitor,
            )?;
            all.extend(
                (0..network.len()).filter_map(|id| distances.get(id)).filter(|&distance| distance > 0.0),
            );
            Ok::<(), Reason>(())
        })?;
    }
    let middle = all.len() / 2;
    Ok(if all.is_empty() { 1.0 } else { *all.select_nth_unstable_by(middle, f64::total_cmp).1 })
}
