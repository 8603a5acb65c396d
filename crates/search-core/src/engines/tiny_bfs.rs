//! Breadth-first search of a few ranked states, as in a judge's batch of small cases.
//!
//! Such a search is over in a microsecond, and waits on instructions, not on memory. So it spends a byte on each
//! mark, never grows, and keeps the labels that larger searches work out again.

use super::breadth_first::Halt;
use crate::problem::{Cost, Problem, Ranking, passable_steps};
use crate::run::{List, Monitor, Reason, Resumed, Solution};

const MOST_RANKS: usize = 4096;

pub(super) struct TinyBfs<P: Problem<C>, C: Cost> {
    /// By rank. They begin true, since glibc is slower at small blocks of zeros.
    is_new: Vec<bool>,
    nodes: List<Node<P::State, P::Label>>,
    /// The next state to expand, the end of its layer, and the steps to the layer after.
    next: usize,
    layer_end: usize,
    depth: usize,
}

struct Node<S, L> {
    state: S,
    parent: u32,
    /// A start has none.
    label: Option<L>,
}

impl<P: Problem<C>, C: Cost> TinyBfs<P, C> {
    /// A search of a problem of so many `ranks`, if they are few enough.
    #[inline]
    pub(super) fn new(ranks: usize, monitor: &mut Monitor<C>) -> Result<Option<Self>, Reason> {
        // It is rounded so that search after search reuses the same blocks.
        let capacity = ranks.min(MOST_RANKS).next_multiple_of(512);
        let bytes = capacity * (size_of::<Node<P::State, P::Label>>() + size_of::<bool>());
        if ranks > MOST_RANKS || bytes > (monitor.available() / 4).min(120 << 10) {
            return Ok(None);
        }
        monitor.reserve(bytes)?;
        let mut is_new = vec![true; capacity];
        is_new.truncate(ranks);
        Ok(Some(Self { is_new, nodes: List::with_capacity(capacity)?, next: 0, layer_end: 0, depth: 0 }))
    }

    #[inline]
    pub(super) fn resume(
        &mut self,
        problem: &P,
        ranking: impl Ranking<P::State>,
        monitor: &mut Monitor<C>,
    ) -> Resumed<P, C> {
        match self.search(problem, ranking, monitor) {
            Ok(()) => Ok(None),
            Err(Halt::Found) => Ok(Some(solution(&self.nodes, self.depth, problem)?)),
            Err(Halt::Interrupted(interrupt)) => Err(interrupt),
        }
    }

    #[inline(never)]
    #[allow(clippy::needless_pass_by_value, reason = "the loop then keeps its fields in registers")]
    fn search(
        &mut self,
        problem: &P,
        ranking: impl Ranking<P::State>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Halt> {
        let (is_new, nodes) = (&mut self.is_new[..], &mut self.nodes);
        if self.depth == 0 {
            for state in problem.starts() {
                add(Node { state, parent: 0, label: None }, is_new, nodes, problem, &ranking, monitor)?;
                monitor.tick()?;
            }
        }
        while self.next < nodes.len() {
            if self.next == self.layer_end {
                (self.layer_end, self.depth) = (nodes.len(), self.depth + 1);
                monitor.proved_steps(self.depth);
                monitor.descend(self.depth)?;
            }
            for next in std::mem::replace(&mut self.next, self.layer_end)..self.layer_end {
                let (from, mut generated, mut status) = (nodes[next].state.clone(), 0, Ok(()));
                monitor.pause_or_expand().inspect_err(|_| self.next = next).map_err(Halt::Interrupted)?;
                passable_steps(
                    problem,
                    &from,
                    #[inline(always)]
                    |label, state| {
                        generated += 1;
                        if status.is_err() || state == from {
                            return;
                        }
                        let added = add(
                            Node { state, parent: next as u32, label: Some(label) },
                            is_new,
                            nodes,
                            problem,
                            &ranking,
                            monitor,
                        );
                        if let Err(halt) = added.and_then(|()| Ok(monitor.within_step(generated)?)) {
                            std::hint::cold_path();
                            status = Err(halt);
                        }
                    },
                );
                monitor.generated(generated);
                status?;
            }
        }
        Ok(())
    }
}

/// Adds `node` if its state is new, and halts if that is a goal.
#[inline(always)]
fn add<P: Problem<C>, C: Cost>(
    node: Node<P::State, P::Label>,
    is_new: &mut [bool],
    nodes: &mut List<Node<P::State, P::Label>>,
    problem: &P,
    ranking: &impl Ranking<P::State>,
    monitor: &mut Monitor<C>,
) -> Result<(), Halt> {
    let is_new = is_new.get_mut(ranking.rank(&node.state)).ok_or(Reason::RankOutOfRange)?;
    if !*is_new {
        return Ok(());
    }
    *is_new = false;
    monitor.keep(&node.state)?;
    let is_goal = problem.is_goal(&node.state);
    // Each node took a mark, so there is space.
    assert!(nodes.push_within_capacity(node).is_ok());
    if is_goal { Err(Halt::Found) } else { Ok(()) }
}

/// The path of so many `steps` to the last node. Each state came from its parent by its label, so the labels can be
/// played as they are.
fn solution<P: Problem<C>, C: Cost>(
    nodes: &[Node<P::State, P::Label>],
    steps: usize,
    problem: &P,
) -> Result<Solution<P::State, P::Label, C>, Reason> {
    let mut node = &nodes[nodes.len() - 1];
    let mut states = vec![node.state.clone(); steps + 1];
    let mut labels = node.label.clone().map_or(Vec::new(), |label| vec![label; steps]);
    for (state, label) in states.iter_mut().zip(&mut labels).rev() {
        label.clone_from(node.label.as_ref().ok_or(Reason::MissingStep)?);
        node = &nodes[node.parent as usize];
        state.clone_from(&node.state);
    }
    Solution::priced(problem, states, labels)
}
