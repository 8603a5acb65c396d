//! Which side goes on, and how. This steers speed and memory, and never the answer.
//!
//! Work is counted in generated states. The two sides get the same in the long run, so the goals' side grows once
//! the searches from the starts have cost, or are about to cost, what that would.

use std::hash::Hash;

use super::filter::Filter;
use super::goal_side::GoalSide;
use super::iterations::Iterating;
use super::side::Side;
use crate::problem::{Cost, Problem};

/// A layer of up to this many states is always kept exactly.
const SMALL_LAYER: f64 = 4096.0;
/// A larger one is kept exactly if it is this many times smaller than the walk that it would shorten.
const EXACT_PRICE: f64 = 256.0;
/// Where layers grow more slowly, a walk would meet mostly duplicates. With fewer roots, growth cannot be judged.
const LEAST_GROWTH: f64 = 1.5;
const LEAST_ROOTS: usize = 64;
/// The most that a walk may take beneath one root. A search that is short of memory for more stops, and does not go
/// round a finite space for ever.
const MOST_WORK: f64 = (1 << 24) as f64;
const MOST_STEPS: usize = 256;
/// About how many states a walk holds at once.
const WALK_STATES: usize = 4096;
/// A search waits for a further layer around the goals only if that takes at most this many times the work of its own next
/// iteration, or at most `QUICK` states.
const PATIENCE: f64 = 64.0;
const QUICK: f64 = (1 << 20) as f64;

#[derive(Clone, Copy)]
pub(super) enum Task {
    /// Add an exact layer.
    GrowStarts,
    GrowGoals,
    /// Fill the next filter, which gets so many bytes if it is new.
    Fill {
        bytes: usize,
        work: f64,
    },
    /// Walk from the starts' side, and look for a solution of just the bound.
    Meet {
        work: f64,
    },
}

/// The last iteration, by which the next is foreseen.
#[derive(Clone, Copy)]
pub(super) struct LastIteration {
    /// The steps from the starts to the furthest layer of the goals' side.
    pub(super) reach: usize,
    pub(super) work: f64,
    /// The factor by which one more step raised the work.
    pub(super) growth: f64,
}

impl LastIteration {
    pub(super) fn after(self, reach: usize, work: f64) -> Self {
        Self { reach, work, growth: if reach > self.reach { work / self.work.max(1.0) } else { self.growth } }
    }
}

impl<P: Problem<C>, C: Cost> Iterating<'_, '_, P, C> {
    /// The next task for solutions of the bound, or `None` if the memory allows none.
    pub(super) fn plan(&self) -> Option<Task> {
        let (starts, goals, last) = (&self.search.starts, &*self.goals, self.search.last);
        let (reach, roots, available) = (self.reach(), starts.roots.len() as f64, self.monitor.available());
        if reach <= starts.depth() {
            return Some(Task::Meet { work: roots });
        }
        // An estimate makes iterations grow more slowly than layers, and duplicates more quickly.
        let growth = last.growth.clamp(1.0, 2.0 * starts.growth().max(1.0));
        let work = last.work.max(roots) * growth.powf(reach.saturating_sub(last.reach) as f64);
        let ahead = match way(starts, reach - starts.depth(), work, available) {
            Ways { is_exact_due: true, .. } => Some(Task::GrowStarts),
            Ways { may_walk, .. } => may_walk.then_some(Task::Meet { work }),
        };
        let (behind, left) = next_of_goals(goals, available);
        // The goals' side grows if the starts' side has earned that, counting the iteration that it would otherwise run now.
        let pays = left + work / growth <= goals.credit + work && left <= QUICK.max(PATIENCE * work);
        if pays { behind.or(ahead) } else { ahead.or(behind) }
    }
}

/// How the goals' side would go one layer further, and the work that is left for that.
fn next_of_goals<S: Clone + Eq + Hash>(goals: &GoalSide<S>, available: usize) -> (Option<Task>, f64) {
    let (side, steps) = (&goals.side, goals.filters.len() + 1);
    let work = goals.last_work * side.growth().max(1.0);
    if let Some(filling) = &goals.filling {
        let left = 1.0 - filling.done as f64 / side.roots.len() as f64;
        return (Some(Task::Fill { bytes: 0, work }), work * left);
    }
    let Ways { is_exact_due, may_walk } = way(side, steps, work, available);
    if is_exact_due || !side.is_between_layers() {
        return (Some(Task::GrowGoals), work);
    }
    // A filter may take seven eighths of the memory that is left. The rest is for the starts' side of this search and of later ones.
    let bytes =
        Filter::bytes_for(side.size_beyond(steps), beside_walk(side, available) / 8 * 7).filter(|_| may_walk);
    (bytes.map(|bytes| Task::Fill { bytes, work }), work)
}

struct Ways {
    /// Whether the side should add an exact layer first.
    is_exact_due: bool,
    /// Whether a walk from it is worthwhile, and sure to end in reasonable time.
    may_walk: bool,
}

/// What `side` can do about a walk of so many `steps` and so much `work`.
fn way<S: Clone + Eq + Hash>(side: &Side<S>, steps: usize, work: f64, available: usize) -> Ways {
    let roots = side.roots.len();
    let may_walk = side.growth() >= LEAST_GROWTH
        && roots >= LEAST_ROOTS
        && work <= MOST_WORK * roots as f64
        && steps <= MOST_STEPS;
    // A walk that meets each state many times is a sign that the space is filling up, which only exact layers can tell.
    let price = EXACT_PRICE / (work / side.size_beyond(steps)).powi(2).clamp(1.0, EXACT_PRICE / 8.0);
    let is_wanted = !may_walk || side.size_beyond(1) <= SMALL_LAYER.max(work / price);
    let room = if may_walk { beside_walk(side, available) } else { available };
    Ways { is_exact_due: is_wanted && side.bytes_with_next_layer() <= room as f64, may_walk }
}

/// What is left of the memory once a walk from `side` has its own.
fn beside_walk<S: Clone + Eq + Hash>(side: &Side<S>, available: usize) -> usize {
    available.saturating_sub(WALK_STATES * side.root_bytes())
}
