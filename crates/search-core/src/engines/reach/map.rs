//! The distances and paths of a [`Reach`](super::Reach), without its problem.

use std::hash::Hash;

use crate::memory::List;
use crate::problem::Cost;
use crate::run::{Monitor, Reason};
use crate::store::{ROOT, Visited};

/// The distance and a best path to each state that a walk has given, made by [`Reach::into_map`](super::Reach::into_map).
///
/// It borrows nothing, and is `Send` and `Sync` if the states are.
///
/// ```
/// use search_core::*;
///
/// fn hours_from(start: u8) -> Result<DistanceMap<u8>, Reason> {
///     let clock = unweighted(start, |&hour| [(hour + 1) % 12, (hour + 11) % 12], |_| false);
///     Bfs.reach(&clock, &Limits::default()).complete()?.into_map()
/// }
///
/// let map = hours_from(1)?;
/// let found = std::thread::spawn(move || (map.distance(&11), map.path(&11))).join().unwrap();
/// assert_eq!(found, (Some(2), Some(vec![1, 0, 11])));
/// # Ok::<(), Reason>(())
/// ```
pub struct DistanceMap<S, D = u64> {
    states: Visited<S, ()>,
    /// For each state, the place of its best path among the `steps`, and its distance. The place is `ROOT` if it was not given.
    ends: List<End<D>>,
    steps: List<Step>,
}

opaque_debug!([S, D] DistanceMap<S, D>);

#[derive(Clone, Copy)]
pub(super) struct End<D> {
    pub(super) place: u32,
    pub(super) distance: D,
}

/// A path, by the id of its last state and the place of the path that it extends.
///
/// As a rule each state has one, at the place of its id. But under a ceiling, the path of fewest steps to one state may not begin
/// with that to another.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) id: u32,
    pub(super) parent: u32,
}

impl<S: Eq + Hash, D: Cost> DistanceMap<S, D> {
    /// A map that has still to be given its [states](Self::among). `ends` has an item for each of those, which is `None` for one that
    /// the walk has not given.
    pub(super) fn new(
        ends: impl ExactSizeIterator<Item = Option<End<D>>>,
        steps: impl ExactSizeIterator<Item = Step>,
        monitor: &mut Monitor,
    ) -> Result<Self, Reason> {
        let mut map = Self { states: Visited::new(), ends: List::new(), steps: List::new() };
        monitor.memory.grow(&mut map.ends, ends.len())?;
        monitor.memory.grow(&mut map.steps, steps.len())?;
        map.ends.extend(ends.map(|end| end.unwrap_or(End { place: ROOT, distance: D::ZERO })));
        map.steps.extend(steps);
        Ok(map)
    }

    /// This map with the `visited` states, which its ids stand for.
    pub(super) fn among<T>(self, visited: Visited<S, T>, monitor: &mut Monitor) -> Result<Self, Reason> {
        Ok(Self { states: visited.into_hashed_set(monitor)?, ..self })
    }
}

impl<S: Clone + Eq + Hash, D: Cost> DistanceMap<S, D> {
    /// The distance to `state`, if the walk has given it. This takes constant time.
    pub fn distance(&self, state: &S) -> Option<D> {
        self.end(state).map(|end| end.distance)
    }

    /// The states of a best path to `state`, from a start on. [`Solution::through`](crate::Solution::through) adds the labels.
    pub fn path(&self, state: &S) -> Option<Vec<S>> {
        let step = |place: u32| self.steps.get(place as usize);
        let steps = std::iter::successors(step(self.end(state)?.place), |last| step(last.parent));
        let mut path: Vec<S> = steps.map(|step| self.states.states()[step.id as usize].clone()).collect();
        path.reverse();
        Some(path)
    }

    /// Each state with its distance, in the order in which they were first seen.
    pub fn distances(&self) -> impl Iterator<Item = (&S, D)> {
        let all = self.states.states().iter().zip(self.ends.iter());
        all.filter(|(_, end)| end.place != ROOT).map(|(state, end)| (state, end.distance))
    }

    fn end(&self, state: &S) -> Option<End<D>> {
        Some(self.ends[self.states.find(state)?]).filter(|end| end.place != ROOT)
    }
}
