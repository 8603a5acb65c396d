//! The breadth-first visited set for a few ranked states: one byte for each rank.
//!
//! A small search is over in a microsecond, and waits on instructions, not on memory. So this set
//! spends a byte on each mark, never grows, and keeps the labels that larger searches work out again.

use std::hash::Hash;

use super::StateSet;
use crate::problem::{Cost, Problem};
use crate::run::{Monitor, Reason, Solution};

const MOST_RANKS: usize = 4096;

pub(crate) struct ByteMarks<S, L> {
    seen: Vec<bool>,
    nodes: Vec<Node<S, L>>,
}

/// The step that first reached a state. A start has no label.
pub(crate) struct Labelled<L> {
    pub(crate) parent: u32,
    pub(crate) label: Option<L>,
}

struct Node<S, L> {
    state: S,
    step: Labelled<L>,
}

impl<S: Clone, L: Clone> ByteMarks<S, L> {
    const RANK_BYTES: usize = size_of::<Node<S, L>>() + size_of::<bool>();

    /// The capacity for `ranks`. It is rounded so that search after search reuses the same blocks.
    fn capacity(ranks: usize) -> usize {
        ranks.next_multiple_of(512)
    }

    #[inline(always)]
    pub(crate) fn suits(ranks: usize, monitor: &Monitor<impl Cost>) -> bool {
        ranks <= MOST_RANKS && Self::capacity(ranks) * Self::RANK_BYTES <= monitor.memory.available() / 4
    }

    #[inline(always)]
    pub(crate) fn new(ranks: usize, monitor: &mut Monitor<impl Cost>) -> Result<Self, Reason> {
        let capacity = Self::capacity(ranks);
        monitor.reserve(capacity * Self::RANK_BYTES)?;
        let mut seen = vec![false; capacity];
        seen.truncate(ranks);
        Ok(Self { seen, nodes: Vec::with_capacity(capacity) })
    }

    /// The path to `id`, which is `steps` from a start. Each stored state came from its stored parent
    /// by its label, so the labels can be played as they are.
    #[inline(always)]
    pub(crate) fn solution<C: Cost, P>(
        &self,
        id: usize,
        steps: usize,
        problem: &P,
    ) -> Result<Solution<S, L, C>, Reason>
    where
        P: Problem<C, State = S, Label = L>,
    {
        let mut node = &self.nodes[id];
        let mut states = vec![node.state.clone(); steps + 1];
        let mut labels = node.step.label.clone().map_or(Vec::new(), |label| vec![label; steps]);
        for (state, label) in states.iter_mut().zip(&mut labels).rev() {
            label.clone_from(node.step.label.as_ref().ok_or(Reason::MissingStep)?);
            node = &self.nodes[node.step.parent as usize];
            state.clone_from(&node.state);
        }
        Solution::priced(problem, states, labels)
    }
}

impl<S: Clone + Eq + Hash, L> StateSet for ByteMarks<S, L> {
    type State = S;
    type Note = Labelled<L>;

    #[inline(always)]
    fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    fn state(&self, id: usize) -> &S {
        &self.nodes[id].state
    }

    #[inline(always)]
    fn note(&self, id: usize) -> Option<&Labelled<L>> {
        self.nodes.get(id).map(|node| &node.step)
    }

    #[inline(always)]
    fn add(
        &mut self,
        rank: u64,
        state: S,
        step: Labelled<L>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<&S>, Reason> {
        let seen = self.seen.get_mut(rank as usize).ok_or(Reason::RankOutOfRange)?;
        if *seen {
            return Ok(None);
        }
        *seen = true;
        monitor.keep(&state)?;
        // Each node took a mark. Saying so lets the compiler drop the code that would grow.
        assert!(self.nodes.len() < self.nodes.capacity());
        Ok(Some(&self.nodes.push_mut(Node { state, step }).state))
    }
}
