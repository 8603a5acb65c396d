//! The solutions that have been given, as a tree of their beginnings, and the cheapest way to branch off it.
//!
//! Every other solution follows the tree to just one node, and leaves it there. A node waits in a queue under a
//! lower bound on those solutions, and is searched only when its turn comes. That search has the region's exact
//! distances as its estimate, so it seldom strays.

use std::hash::Hash;
use std::iter::successors;

use super::region::{Region, Step};
use crate::analysis::distances::{Distances, Incoming};
use crate::problem::{Arithmetic, Cost, Slack};
use crate::run::{List, Mark, Monitor, Reason};
use crate::store::Queue;

pub(super) struct Branches<C> {
    /// The first is the root, which stands before the starts.
    tree: List<Node<C>>,
    costs: Option<Costs<C>>,
    /// Whether a solution was left out because its cost overflows.
    pub(super) overflowed: bool,
    /// How many states the searches for branches have gone through. A small region can hold billions of solutions, so
    /// the node limit bounds this too.
    visited: u64,
}

#[derive(Clone, Copy)]
struct Node<C> {
    /// The node before it, and the step from there.
    from: Option<(u32, u32)>,
    cost: C,
    first_child: Option<u32>,
    next_sibling: Option<u32>,
}

/// All that changes when the region grows.
struct Costs<C> {
    distances: Distances<C>,
    queue: Queue<C>,
    /// For each state, what the latest search to reach it knows.
    labels: List<Label<C>>,
    searches: u64,
    /// The node whose way from the root is barred.
    barred: usize,
    slack: Slack,
    /// The memory in use, and the tree's capacity, before these were made.
    before: (Mark, usize),
}

#[derive(Clone, Copy)]
struct Label<C> {
    search: u64,
    is_closed: bool,
    is_barred: bool,
    cost: C,
    /// The step that reached it, and the state that this left, unless that is the branch's own.
    step: u32,
    from: Option<u32>,
}

/// The cheapest solution that leaves the tree at some node.
struct Branch<C> {
    cost: C,
    /// Its steps from there on. There are none if it lies beyond the region, and `cost` is then a lower bound.
    steps: Vec<usize>,
}

impl<C: Cost> Branches<C> {
    pub(super) fn new() -> Self {
        let root = Node { from: None, cost: C::ZERO, first_child: None, next_sibling: None };
        let mut tree = List::new();
        tree.push(root);
        Self { tree, costs: None, overflowed: false, visited: 0 }
    }

    /// How much dearer than the cheapest the last solution may be. Its search and its turn each allow for rounding,
    /// and then its steps are added up anew.
    pub(super) fn slack(&self) -> Slack {
        self.costs
            .as_ref()
            .map_or_else(Slack::default, |Costs { slack, .. }| slack.joined(*slack).joined(*slack))
    }

    pub(super) fn forget_costs(&mut self, monitor: &mut Monitor<C>) -> Result<(), Reason> {
        let Some(Costs { before: (mark, capacity), .. }) = self.costs.take() else { return Ok(()) };
        monitor.memory.release_to(mark);
        monitor.reserve((self.tree.capacity() - capacity) * size_of::<Node<C>>())
    }

    /// The steps of the cheapest solution that has not been given, if the region vouches for it.
    pub(super) fn take_cheapest<S: Clone + Eq + Hash>(
        &mut self,
        region: &Region<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<Vec<usize>>, Reason> {
        let Self { tree, costs, overflowed, visited } = self;
        let costs = match costs {
            Some(costs) => costs,
            none => none.insert(Costs::new(tree, region, overflowed, monitor)?),
        };
        while let Some((node, least)) = costs.queue.pop(|_| Some(0), costs.slack, monitor)? {
            if !region.vouches_for(least) {
                break;
            }
            let Some(Branch { cost, steps }) =
                costs.search(tree, node, region, overflowed, visited, monitor)?
            else {
                continue;
            };
            if steps.is_empty() || costs.slack.of_choices::<C>().exceeds(cost, least) {
                costs.queue.push(node, cost, 0, costs.slack, monitor)?;
                continue;
            }
            let mut last = node;
            for step in steps {
                let cost = region.steps[step].cost.saturating_plus(tree[last].cost);
                let child = u32::try_from(tree.len()).map_err(|_| Reason::Memory)?;
                let next_sibling = tree[last].first_child.replace(child);
                monitor.memory.push(
                    tree,
                    Node { from: Some((last as u32, step as u32)), cost, first_child: None, next_sibling },
                )?;
                costs.enqueue(tree, last, region, overflowed, monitor)?;
                last = child as usize;
            }
            let mut steps: Vec<usize> = steps_back(tree, last).collect();
            steps.reverse();
            costs.slack = costs.slack.covering(steps.len());
            return Ok(Some(steps));
        }
        Ok(None)
    }
}

/// The steps that lead to `node`, the last first.
fn steps_back<C>(tree: &[Node<C>], node: usize) -> impl Iterator<Item = usize> {
    successors(tree[node].from, |&(before, _)| tree[before as usize].from).map(|(_, step)| step as usize)
}

/// The steps by which a solution can leave the tree at `node`.
fn exits<S: Clone + Eq + Hash, C: Cost>(
    tree: &[Node<C>],
    node: usize,
    region: &Region<S, C>,
) -> impl Iterator<Item = usize> {
    let children = successors(tree[node].first_child, |&child| tree[child as usize].next_sibling);
    let mut taken: Vec<usize> =
        children.filter_map(|child| steps_back(tree, child as usize).next()).collect();
    taken.sort_unstable();
    let state = steps_back(tree, node).next().map(|step| region.steps[step].to as usize);
    region.steps_from(state).filter(move |step| taken.binary_search(step).is_err())
}

impl<C: Cost> Costs<C> {
    fn new<S: Clone + Eq + Hash>(
        tree: &List<Node<C>>,
        region: &Region<S, C>,
        overflowed: &mut bool,
        monitor: &mut Monitor<C>,
    ) -> Result<Self, Reason> {
        let before = (monitor.memory.mark(), tree.capacity());
        let edges =
            |id| region.steps[region.steps_from(Some(id))].iter().map(|step| (step.to as usize, step.cost));
        let incoming = Incoming::new(region.len(), true, edges, monitor)?;
        let distances = Distances::to_goals(&incoming, |id| region.is_goal(id), region.slack(), monitor)?;
        let unreached =
            Label { search: 0, is_closed: false, is_barred: false, cost: C::ZERO, step: 0, from: None };
        let labels = monitor.memory.filled(region.len(), unreached)?;
        *overflowed = distances.overflowed;
        let slack = distances.slack().joined(region.slack());
        let mut costs =
            Self { distances, queue: Queue::new(), labels, searches: 0, barred: 0, slack, before };
        (0..tree.len()).try_for_each(|node| costs.enqueue(tree, node, region, overflowed, monitor))?;
        Ok(costs)
    }

    /// The cost of a path of `cost` after `step`, and that with the rest of the way to a goal, if there is one.
    fn extend(&self, cost: C, step: Step<C>, overflowed: &mut bool) -> Option<(C, C)> {
        let rest = self.distances.get(step.to as usize)?;
        let extended = step.cost.plus(cost).and_then(|cost| Some((cost, rest.plus(cost)?)));
        *overflowed |= extended.is_none();
        extended
    }

    fn enqueue<S: Clone + Eq + Hash>(
        &mut self,
        tree: &[Node<C>],
        node: usize,
        region: &Region<S, C>,
        overflowed: &mut bool,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        monitor.tick()?;
        let totals = exits(tree, node, region)
            .filter_map(|step| self.extend(tree[node].cost, region.steps[step], overflowed));
        let least = self.slack.least_of(totals.map(|(_, total)| total));
        least.map_or(Ok(()), |least| self.queue.push(node, least, 0, self.slack, monitor))
    }

    /// A* from `node`, around the states that lead to it.
    fn search<S: Clone + Eq + Hash>(
        &mut self,
        tree: &[Node<C>],
        node: usize,
        region: &Region<S, C>,
        overflowed: &mut bool,
        visited: &mut u64,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<Branch<C>>, Reason> {
        self.searches += 1;
        let (search, slack) = (self.searches, self.slack);
        // Only the nodes below the fork of the two ways change. A node comes after those that lead to it.
        let (mut old, mut new, mut ways) =
            (std::mem::replace(&mut self.barred, node), node, [Vec::new(), Vec::new()]);
        while old != new {
            let (last, way) = if old > new { (&mut old, 0) } else { (&mut new, 1) };
            let (before, step) = tree[*last].from.unwrap_or_default();
            ways[way].push(region.steps[step as usize].to as usize);
            *last = before as usize;
        }
        for (way, is_barred) in ways.into_iter().zip([false, true]) {
            for id in way {
                self.labels[id].is_barred = is_barred;
            }
        }
        monitor.scoped(|monitor| {
            let (mut open, mut from, mut so_far, mut floor) = (Queue::new(), None, tree[node].cost, C::ZERO);
            let mut steps: Vec<usize> = exits(tree, node, region).collect();
            loop {
                for step in steps.drain(..) {
                    monitor.tick()?;
                    let to = region.steps[step].to as usize;
                    let Some((cost, total)) = self.extend(so_far, region.steps[step], overflowed) else {
                        continue;
                    };
                    let known = &mut self.labels[to];
                    if !known.is_barred
                        && (known.search != search || !known.is_closed && slack.is_less(cost, known.cost))
                    {
                        *known = Label {
                            search,
                            is_closed: false,
                            is_barred: false,
                            cost,
                            step: step as u32,
                            from,
                        };
                        let total = if slack.of_choices::<C>().ties(total, floor) { floor } else { total };
                        open.push(to, total, cost.key(), slack, monitor)?;
                    }
                }
                let labels = &mut self.labels;
                let precedence = |id: usize| (!labels[id].is_closed).then(|| labels[id].cost.key());
                let Some((id, total)) = open.pop(precedence, slack, monitor)? else { return Ok(None) };
                if !region.vouches_for(total) {
                    return Ok(Some(Branch { cost: total, steps }));
                }
                if region.is_goal(id) {
                    let ids = successors(Some(id), |&id| labels[id].from.map(|from| from as usize));
                    steps.extend(ids.map(|id| labels[id].step as usize));
                    steps.reverse();
                    return Ok(Some(Branch { cost: total, steps }));
                }
                *visited += 1;
                if *visited > monitor.limits().nodes {
                    return Err(Reason::Nodes);
                }
                (labels[id].is_closed, from, so_far, floor) = (true, Some(id as u32), labels[id].cost, total);
                steps.extend(region.steps_from(Some(id)));
            }
        })
    }
}
