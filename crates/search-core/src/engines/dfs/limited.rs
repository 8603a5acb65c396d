//! When a depth-first search under a ceiling or a depth limit enters a known state again.
//!
//! The first path to a state may be too dear or too long to go on from. So a later one is followed too, unless an earlier one was no
//! worse in each measure that is limited. Under one limit that leaves one path to note for each state. Under both there may be
//! several, such as a cheap one and a short one.

use super::Extent;
use crate::memory::List;
use crate::problem::{Cost, Problem, Slack};
use crate::run::{Monitor, Reason};
use crate::store::ROOT;

pub(super) struct Limited<C> {
    /// For each state, the place of the first of its paths.
    firsts: List<u32>,
    paths: List<NotedPath<C>>,
    most_steps: Option<usize>,
}

struct NotedPath<C> {
    extent: Extent<C>,
    /// The place of the next path to the same state, or `ROOT`.
    next: u32,
}

impl<C: Cost> Limited<C> {
    /// There is none if neither measure is limited.
    pub(super) fn new(problem: &impl Problem<C>, monitor: &Monitor<C>) -> Option<Self> {
        let most_steps = monitor.limits().depth;
        (most_steps.is_some() || problem.max_cost().is_some()).then(|| Self {
            firsts: List::new(),
            paths: List::new(),
            most_steps,
        })
    }

    /// Notes a path of this `extent` to the state of `id`, and says whether to go on from it.
    pub(super) fn enters(
        &mut self,
        id: usize,
        extent: Extent<C>,
        problem: &impl Problem<C>,
        monitor: &mut Monitor<C>,
    ) -> Result<bool, Reason> {
        if id == self.firsts.len() {
            monitor.push(&mut self.firsts, ROOT)?;
        }
        let is_no_worse = |a: Extent<C>, b: Extent<C>| {
            (self.most_steps.is_none() || a.steps <= b.steps)
                && (problem.max_cost().is_none() || !Slack::of(problem, extent.steps).is_less(b.cost, a.cost))
        };
        let (mut place, mut is_noted) = (self.firsts[id], false);
        while let Some(earlier) = self.paths.get_mut(place as usize) {
            if !is_noted && is_no_worse(earlier.extent, extent) {
                return Ok(false);
            }
            if is_no_worse(extent, earlier.extent) {
                (earlier.extent, is_noted) = (extent, true);
            }
            place = earlier.next;
        }
        if !is_noted {
            let place = u32::try_from(self.paths.len() + 1).map_err(|_| Reason::Memory)? - 1;
            monitor.push(
                &mut self.paths,
                NotedPath { extent, next: std::mem::replace(&mut self.firsts[id], place) },
            )?;
        }
        Ok(monitor.descend(extent.steps).is_ok())
    }

    /// Whether the depth limit has barred a path that no other has made up for.
    pub(super) fn met_depth_limit(&self) -> bool {
        self.most_steps.is_some_and(|most| self.paths.iter().any(|path| path.extent.steps > most))
    }
}
