//! The whole reachable space of a problem.

mod all_optimal;
mod ceiling;
mod dot;
mod layers;
mod optimal;
mod optimal_edges;
#[cfg(feature = "rayon")]
mod par_layers;
#[cfg(feature = "petgraph")]
mod petgraph;

pub use all_optimal::all_optimal;
pub use dot::TooLargeToDraw;
pub use layers::{Layers, layers};
pub use optimal::Optimal;
pub use optimal_edges::Count;
#[cfg(feature = "rayon")]
pub use par_layers::par_layers;

use super::distances::Distances;
use super::graph::{Graph, Walked};
use crate::problem::{Cost, Problem};
use crate::run::{Limits, Monitor, Promise, Reason, Searched, Stats};

/// Maps every state that the starts can reach, searching on through goals.
///
/// Time and memory grow in step with states and edges. For layer sizes alone, [`layers()`] needs far
/// less. The space keeps `problem`, which may be a reference. Under a [ceiling](Problem::with_max_cost) it has
/// the states and steps that some path within that takes, and expands each state twice.
///
/// ```
/// use search_core::{Distance, Limits, explore, from_fn};
///
/// // Climb exactly 10 stairs, one or two at a time.
/// let stairs = from_fn(0, |&n| [(1, n + 1), (2, n + 2)].into_iter().filter(move |_| n < 10), |&n| n == 10);
/// let space = explore(&stairs, &Limits::default())?;
/// assert_eq!(space.states().len(), 12);
/// assert_eq!(space.dead().collect::<Vec<_>>(), [&11]);
/// assert_eq!(space.distance(&7), Distance::ToGoal(2));
/// assert_eq!(space.optimal().count().to_string(), "1");
/// # Ok::<(), search_core::Partial>(())
/// ```
pub fn explore<P: Problem<C>, C: Cost>(problem: P, limits: &Limits) -> Result<Space<P, C>, Partial> {
    let mut monitor = Monitor::new::<P::State>(limits);
    let (graph, walked) = ceiling::within_ceiling(&problem, &mut monitor);
    let searched = Searched { uses_goals: true, ..Searched::everywhere(Promise::LeastCost) };
    let walked = walked.and_then(|()| monitor.confirm_merging(&problem, searched));
    Space::new(problem, (graph, walked), &mut monitor)
}

/// An exploration that stopped early. It has no totals, since none are known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped after {} complete layers: {reason}", layers.len())]
pub struct Partial {
    /// Why it stopped.
    pub reason: Reason,
    /// The sizes of the layers that it completed.
    pub layers: Vec<u64>,
    /// The work done.
    pub stats: Stats,
}

/// The whole reachable space of a problem, made by [`explore()`].
pub struct Space<P: Problem<C>, C: Cost = u64> {
    problem: P,
    graph: Graph<P::State, C>,
    distances: Distances<C>,
    stats: Stats<C>,
}

opaque_debug!([P: Problem<C>, C: Cost] Space<P, C>);

/// How far a state is from the nearest goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance<C = u64> {
    /// The least cost, which is the fewest steps if the problem has no costs.
    ToGoal(C),
    /// No goal can be reached from it, though it may have steps left.
    Dead,
    /// The starts do not reach it, so it is not in the space.
    Unreached,
}

/// The states that are farthest from a goal and can still reach one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hardest<'a, S, C = u64> {
    /// The least cost from each of them to a goal.
    pub distance: C,
    /// In breadth-first order.
    pub states: Vec<&'a S>,
}

impl<P: Problem<C>, C: Cost> Space<P, C> {
    /// Works out each state's distance to a goal, unless the walk that made the graph has stopped early.
    fn new(
        problem: P,
        (graph, walked): Walked<P::State, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Self, Partial> {
        let distances = walked.and_then(|()| {
            let (distances, _) = Distances::of(&problem, &graph, monitor)?;
            monitor.confirm(&problem)?;
            if distances.overflowed { Err(Reason::Overflow) } else { Ok(distances) }
        });
        let stats = monitor.stats();
        match distances {
            Ok(distances) => Ok(Self { problem, graph, distances, stats }),
            Err(reason) => Err(Partial { reason, layers: graph.layers.to_vec(), stats: stats.rounded() }),
        }
    }

    /// Every state, in breadth-first order.
    pub fn states(&self) -> &[P::State] {
        self.graph.states()
    }

    /// How many states lie 0, 1, 2, … steps from the starts.
    pub fn layers(&self) -> &[u64] {
        &self.graph.layers
    }

    /// The reachable goals.
    pub fn goals(&self) -> impl Iterator<Item = &P::State> {
        self.states().iter().filter(|state| self.problem.is_goal(state))
    }

    /// The states from which no goal can be reached.
    pub fn dead(&self) -> impl Iterator<Item = &P::State> {
        self.states_at(None)
    }

    /// How far `state` is from the nearest goal, in constant time.
    pub fn distance(&self, state: &P::State) -> Distance<C> {
        match self.graph.find(state) {
            Some(id) => self.distances.get(id).map_or(Distance::Dead, Distance::ToGoal),
            None => Distance::Unreached,
        }
    }

    /// The states that would make the hardest starts, or `None` if the space has no goal.
    pub fn hardest(&self) -> Option<Hardest<'_, P::State, C>> {
        let (distances, slack) =
            ((0..self.graph.len()).filter_map(|id| self.distances.get(id)), self.distances.slack());
        let distance = distances.reduce(|a, b| if slack.is_less(a, b) { b } else { a })?;
        Some(Hardest { distance, states: self.states_at(Some(distance)).collect() })
    }

    /// All solutions of least cost.
    pub fn optimal(&self) -> Optimal<'_, P, C> {
        Optimal::new(optimal::HeldSpace::Borrowed(self))
    }

    /// Whether some step costs other than 1, so that distances are not numbers of steps.
    pub fn has_costs(&self) -> bool {
        self.graph.has_costs()
    }

    /// The problem, for a caller that has given it by value.
    #[doc(hidden)]
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The work that exploring took.
    pub fn stats(&self) -> Stats<C> {
        self.stats
    }

    fn states_at(&self, distance: Option<C>) -> impl Iterator<Item = &P::State> {
        let ids = (0..self.graph.len()).filter(move |&id| match (self.distances.get(id), distance) {
            (Some(own), Some(distance)) => self.distances.slack().ties(own, distance),
            (own, distance) => own == distance,
        });
        ids.map(|id| &self.states()[id])
    }
}
