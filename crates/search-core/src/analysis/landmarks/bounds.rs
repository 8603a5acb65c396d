//! The distances of the landmarks, and the lower bounds that they give.

use super::choice::choose_landmarks;
use super::network::Network;
use super::tree::{Tree, UNREACHED};
use super::unit::Unit;
use crate::memory::List;
use crate::problem::{Cost, Direction};
use crate::run::{Limits, Monitor, Reason};
use crate::store::prefetch;

/// The most landmarks of an island. With half as many, searches on a real road map expand about 1.7 times as many states.
pub(super) const COLUMNS: usize = 32;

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
    /// For each of those, the landmark of each island.
    landmarks: List<u32>,
    unit: Unit,
}

impl Bounds {
    /// Space for the distances of all landmarks, of which none is chosen yet.
    pub(super) fn new(network: &Network<impl Cost>, monitor: &mut Monitor) -> Result<Self, Reason> {
        let mut rows = List::with_capacity(monitor.memory.reserve_table(network.len(), size_of::<Row>())?)?;
        // Filling so much memory takes long enough for a time limit to matter.
        (0..network.len())
            .try_for_each(|_| monitor.tick().map(|()| rows.push_reserved(Row([0.0; COLUMNS]))))?;
        let unit = Unit::of(network, monitor)?;
        let mut landmarks = List::new();
        monitor.memory.grow(&mut landmarks, COLUMNS * network.islands())?;
        Ok(Self { rows, columns: 0, landmarks, unit })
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

    /// Starts loading the distances of a state into the cache.
    #[inline]
    pub(super) fn prefetch(&self, id: usize) {
        if let Some(Row(row)) = self.rows.get(id) {
            // Sixteen entries fill a cache line.
            (0..COLUMNS).step_by(16).for_each(|column| prefetch(row, column));
        }
    }

    /// The number of landmarks that each island has.
    pub(super) fn count(&self) -> usize {
        self.columns
    }

    /// Gives each island four further landmarks, two for each direction. After an error nothing has changed.
    pub(super) fn add_four(
        &mut self,
        network: &Network<impl Cost>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        // This reports the progress.
        monitor.poll()?;
        // Two threads can find a pair each. One thread gives each pair the same half of the memory, and so gets the same result.
        let limits = Limits { progress: None, ..monitor.limits().after(monitor.elapsed()) }
            .memory(monitor.available() / 2);
        let pair = |number| self.pair(number, network, &mut Monitor::new::<u32>(&limits));
        #[cfg(feature = "rayon")]
        let pairs = crate::parallel::share_out(2, pair).into_iter();
        #[cfg(not(feature = "rayon"))]
        let pairs = (0..2).map(pair);
        let trees: Vec<Tree> = pairs.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        // Half a column would give false bounds, so no limit interrupts this.
        for (id, Row(row)) in self.rows.iter_mut().enumerate() {
            for (entry, tree) in row[self.columns..].iter_mut().zip(&trees) {
                let distance = tree.nodes[id].distance;
                let units = if distance == UNREACHED { f32::INFINITY } else { distance as f32 };
                *entry = if tree.direction == Direction::Forward { units } else { -units };
            }
        }
        for tree in trees {
            self.landmarks.extend(tree.roots.iter().copied());
            self.columns += 1;
            monitor.counts.expanded += tree.order.len() as u64;
        }
        Ok(())
    }

    /// The trees of two new landmarks, for an even column and an odd one. The pairs of `number` 0 and 1 begin in opposite directions.
    fn pair(
        &self,
        number: usize,
        network: &Network<impl Cost>,
        monitor: &mut Monitor,
    ) -> Result<[Tree; 2], Reason> {
        let mut roots = monitor.memory.filled(network.islands(), 0)?;
        roots
            .iter_mut()
            .zip(0..)
            .for_each(|(root, island)| *root = network.sample(island, self.columns / 2 + number));
        let direction = [Direction::Forward, Direction::Backward][number];
        let first =
            self.next_tree(&Tree::grow(network, direction, roots, self.unit, monitor)?, network, monitor)?;
        // The second landmark is chosen in the tree of the first, which spares growing another.
        let second = self.next_tree(&first, network, monitor)?;
        Ok(if direction == Direction::Forward { [first, second] } else { [second, first] })
    }

    /// Chooses a landmark for each island in `tree`, and grows their own tree, in the other direction.
    fn next_tree(
        &self,
        tree: &Tree,
        network: &Network<impl Cost>,
        monitor: &mut Monitor,
    ) -> Result<Tree, Reason> {
        let is_forward = tree.direction == Direction::Forward;
        let bound = |root: usize, id: usize| {
            let (from, to) = if is_forward { (root, id) } else { (id, root) };
            self.rows[from].bound(&self.rows[to])
        };
        // The landmarks of every second column serve the same direction as the new ones.
        let alike = self.landmarks.chunks(network.islands()).skip(usize::from(!is_forward)).step_by(2);
        let chosen = choose_landmarks(tree, network, bound, alike.flatten(), monitor)?;
        Tree::grow(network, tree.direction.opposite(), chosen, self.unit, monitor)
    }
}
