//! The solutions that have been given, as a tree of their prefixes, and the cheapest way to branch off it.
//!
//! Every other solution follows the tree to just one prefix, and leaves it there. A prefix waits in a queue under a
//! lower bound on those solutions, and is searched only when its turn comes. That search has the region's exact
//! distances as its estimate, so it seldom strays.

use std::iter::successors;

use super::region::{Region, Step};
use crate::analysis::distances::{Distances, Incoming};
use crate::memory::{List, Mark};
use crate::problem::{Arithmetic, Cost, Slack};
use crate::run::{Monitor, Reason};
use crate::store::Queue;

pub(super) struct Branches<C> {
    /// The first prefix is the root, which stands before the starts.
    tree: List<Prefix<C>>,
    /// They are absent after the region has grown.
    costs: Option<Costs<C>>,
    /// Whether a solution was left out because its cost overflows.
    pub(super) overflowed: bool,
    /// How many states the searches for branches have gone through. A small region can hold billions of solutions, so
    /// the node limit bounds this too.
    visited: u64,
}

/// The beginning of one or more of the solutions that have been given.
#[derive(Clone, Copy)]
struct Prefix<C> {
    /// The prefix that is one step shorter, and the number of that step.
    from: Option<(u32, u32)>,
    cost: C,
    first_child: Option<u32>,
    next_sibling: Option<u32>,
}

/// All that must be worked out again when the region grows.
struct Costs<C> {
    distances: Distances<C>,
    /// The prefixes, by the least that a solution which leaves the tree there can cost.
    queue: Queue<C>,
    /// For each state, what the latest search to reach it knows.
    trails: List<Trail<C>>,
    /// The number of the latest search. An entry in `trails` from an earlier one counts as empty, so none need be cleared.
    searches: u64,
    /// The prefix whose states are barred, since a solution visits no state twice.
    barred: usize,
    slack: Slack,
    /// The memory in use, and the tree's capacity, before these were made.
    before: (Mark, usize),
}

/// The best way that a search for a branch has found to a state.
#[derive(Clone, Copy)]
struct Trail<C> {
    search: u64,
    is_closed: bool,
    is_barred: bool,
    cost: C,
    /// The step that reached it, and the state that this step left, unless that is the end of the prefix.
    step: u32,
    from: Option<u32>,
}

/// The cheapest solution that leaves the tree at some prefix.
struct Branch<C> {
    cost: C,
    /// Its steps from there on. There are none if it lies beyond the region, and `cost` is then a lower bound.
    steps: Vec<usize>,
}

/// The work on branches within a region that stands still.
struct Branching<'a, C> {
    tree: &'a mut List<Prefix<C>>,
    costs: &'a mut Costs<C>,
    region: &'a Region<C>,
    overflowed: &'a mut bool,
    visited: &'a mut u64,
}

impl<C: Cost> Branches<C> {
    pub(super) fn new() -> Self {
        let mut tree = List::new();
        tree.push(Prefix { from: None, cost: C::ZERO, first_child: None, next_sibling: None });
        Self { tree, costs: None, overflowed: false, visited: 0 }
    }

    /// How much dearer than the cheapest the last solution may be. Its search and its turn in the queue each allow for
    /// rounding, and then its steps are added up anew.
    pub(super) fn slack(&self) -> Slack {
        let slack = self.costs.as_ref().map_or_else(Slack::default, |costs| costs.slack);
        slack.joined(slack).joined(slack)
    }

    /// Drops what depends on the region, which is about to grow.
    pub(super) fn forget_costs(&mut self, monitor: &mut Monitor<C>) -> Result<(), Reason> {
        let Some(Costs { before: (mark, capacity), .. }) = self.costs.take() else { return Ok(()) };
        monitor.memory.release_to(mark);
        monitor.reserve((self.tree.capacity() - capacity) * size_of::<Prefix<C>>())
    }

    /// The steps of the cheapest solution that has not been given, if the region vouches for it.
    pub(super) fn take_cheapest(
        &mut self,
        region: &Region<C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<Vec<usize>>, Reason> {
        let (is_new, Self { tree, costs, overflowed, visited }) = (self.costs.is_none(), self);
        let costs = match costs {
            Some(costs) => costs,
            none => none.insert(Costs::new(tree.capacity(), region, monitor)?),
        };
        let mut branching = Branching { tree, costs, region, overflowed, visited };
        if is_new {
            *branching.overflowed = branching.costs.distances.overflowed;
            (0..branching.tree.len()).try_for_each(|prefix| branching.enqueue(prefix, monitor))?;
        }
        branching.take_cheapest(monitor)
    }
}

/// The steps of `prefix`, the last first.
fn steps_back<C>(tree: &[Prefix<C>], prefix: usize) -> impl Iterator<Item = usize> {
    successors(tree[prefix].from, |&(before, _)| tree[before as usize].from).map(|(_, step)| step as usize)
}

impl<C: Cost> Costs<C> {
    fn new(tree_capacity: usize, region: &Region<C>, monitor: &mut Monitor<C>) -> Result<Self, Reason> {
        let before = (monitor.memory.mark(), tree_capacity);
        let edges =
            |id| region.steps[region.steps_from(Some(id))].iter().map(|step| (step.to as usize, step.cost));
        let incoming = Incoming::new(region.len, true, edges, monitor)?;
        let distances = Distances::to_goals(&incoming, &|id| region.is_goal(id), region.slack, monitor)?;
        let unreached =
            Trail { search: 0, is_closed: false, is_barred: false, cost: C::ZERO, step: 0, from: None };
        let (trails, slack) =
            (monitor.memory.filled(region.len, unreached)?, distances.slack().joined(region.slack));
        Ok(Self { distances, queue: Queue::new(), trails, searches: 0, barred: 0, slack, before })
    }
}

impl<C: Cost> Branching<'_, C> {
    fn take_cheapest(&mut self, monitor: &mut Monitor<C>) -> Result<Option<Vec<usize>>, Reason> {
        while let Some((prefix, least)) = self.costs.queue.pop(|_| Some(0), self.costs.slack, monitor)? {
            if !self.region.vouches_for(least) {
                break;
            }
            self.bar(prefix);
            let Some(Branch { cost, steps }) = monitor.scoped(|monitor| self.search(prefix, monitor))? else {
                continue;
            };
            // If the branch costs more than its bound, another prefix may have a cheaper one.
            if steps.is_empty() || self.costs.slack.of_choices::<C>().exceeds(cost, least) {
                self.costs.queue.push(prefix, cost, 0, self.costs.slack, monitor)?;
                continue;
            }
            let mut last = prefix;
            for step in steps {
                let cost = self.region.steps[step].cost.saturating_plus(self.tree[last].cost);
                let child = u32::try_from(self.tree.len()).map_err(|_| Reason::Memory)?;
                let (from, next_sibling) =
                    (Some((last as u32, step as u32)), self.tree[last].first_child.replace(child));
                monitor.push(self.tree, Prefix { from, cost, first_child: None, next_sibling })?;
                self.enqueue(last, monitor)?;
                last = child as usize;
            }
            let mut steps: Vec<usize> = steps_back(self.tree, last).collect();
            steps.reverse();
            self.costs.slack = self.costs.slack.covering(steps.len());
            return Ok(Some(steps));
        }
        Ok(None)
    }

    /// The steps by which a solution can leave the tree at `prefix`.
    fn exits(&self, prefix: usize) -> Vec<usize> {
        let tree = &**self.tree;
        let children = successors(tree[prefix].first_child, |&child| tree[child as usize].next_sibling);
        let mut taken: Vec<usize> =
            children.filter_map(|child| steps_back(tree, child as usize).next()).collect();
        taken.sort_unstable();
        let state = steps_back(tree, prefix).next().map(|step| self.region.steps[step].to as usize);
        self.region.steps_from(state).filter(|step| taken.binary_search(step).is_err()).collect()
    }

    /// The cost of a path of `cost` after one more `step`, and its total with the rest of the way to a goal, if there is one.
    fn extend(&mut self, cost: C, step: usize) -> Option<(C, C)> {
        let Step { to, cost: step } = self.region.steps[step];
        let rest = self.costs.distances.get(to as usize)?;
        let extended = step.plus(cost).and_then(|cost| Some((cost, rest.plus(cost)?)));
        *self.overflowed |= extended.is_none();
        extended
    }

    /// Queues `prefix` under the least total of its exits. That ignores the barred states, so it is a lower bound.
    fn enqueue(&mut self, prefix: usize, monitor: &mut Monitor<C>) -> Result<(), Reason> {
        monitor.tick()?;
        let (slack, cost) = (self.costs.slack, self.tree[prefix].cost);
        let least = slack
            .least_of(self.exits(prefix).into_iter().filter_map(|step| Some(self.extend(cost, step)?.1)));
        least.map_or(Ok(()), |least| self.costs.queue.push(prefix, least, 0, slack, monitor))
    }

    /// Bars the states of `prefix`, in place of those that were barred. Only the states after their fork change.
    fn bar(&mut self, prefix: usize) {
        let (mut old, mut new, mut newly_barred) =
            (std::mem::replace(&mut self.costs.barred, prefix), prefix, Vec::new());
        while old != new {
            // A prefix has a higher number than the shorter ones that it extends.
            let (before, step) = self.tree[old.max(new)].from.unwrap_or_default();
            let id = self.region.steps[step as usize].to as usize;
            if old > new {
                (self.costs.trails[id].is_barred, old) = (false, before as usize);
            } else {
                newly_barred.push(id);
                new = before as usize;
            }
        }
        for id in newly_barred {
            self.costs.trails[id].is_barred = true;
        }
    }

    /// A* from the end of `prefix`, around the barred states.
    ///
    /// This is not the loop of `AStar`. It starts at the prefix's cost, ends as soon as the region no longer vouches for its
    /// total, and reuses one array for thousands of short searches.
    fn search(&mut self, prefix: usize, monitor: &mut Monitor<C>) -> Result<Option<Branch<C>>, Reason> {
        self.costs.searches += 1;
        let (region, search, slack) = (self.region, self.costs.searches, self.costs.slack);
        let (mut open, mut from, mut so_far, mut floor) =
            (Queue::new(), None, self.tree[prefix].cost, C::ZERO);
        let mut steps = self.exits(prefix);
        loop {
            for step in steps.drain(..) {
                monitor.tick()?;
                let Some((cost, total)) = self.extend(so_far, step) else { continue };
                let (to, step) = (region.steps[step].to as usize, step as u32);
                let known = &mut self.costs.trails[to];
                if !known.is_barred
                    && (known.search != search || !known.is_closed && slack.is_less(cost, known.cost))
                {
                    *known = Trail { search, is_closed: false, is_barred: false, cost, step, from };
                    let total = if slack.of_choices::<C>().ties(total, floor) { floor } else { total };
                    open.push(to, total, cost.key(), slack, monitor)?;
                }
            }
            let trails = &mut self.costs.trails;
            let precedence = |id: usize| (!trails[id].is_closed).then(|| trails[id].cost.key());
            let Some((id, total)) = open.pop(precedence, slack, monitor)? else { return Ok(None) };
            if !region.vouches_for(total) {
                return Ok(Some(Branch { cost: total, steps }));
            }
            if region.is_goal(id) {
                let ids = successors(Some(id), |&id| trails[id].from.map(|from| from as usize));
                steps.extend(ids.map(|id| trails[id].step as usize));
                steps.reverse();
                return Ok(Some(Branch { cost: total, steps }));
            }
            *self.visited += 1;
            if *self.visited > monitor.limits().nodes {
                return Err(Reason::Nodes);
            }
            (trails[id].is_closed, from, so_far, floor) = (true, Some(id as u32), trails[id].cost, total);
            steps.extend(region.steps_from(Some(id)));
        }
    }
}
