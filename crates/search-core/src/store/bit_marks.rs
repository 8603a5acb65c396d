//! The breadth-first visited set for ranked states: one bit for each rank.

use std::hash::Hash;

use super::tree::{Parent, into_path};
use super::{StateSet, make_space};
use crate::problem::Cost;
use crate::run::{Monitor, Reason};

pub(crate) struct BitMarks<S> {
    seen: Vec<u64>,
    nodes: Vec<Node<S>>,
}

struct Node<S> {
    state: S,
    parent: Parent,
}

impl<S> BitMarks<S> {
    #[inline(always)]
    pub(crate) fn new(ranks: usize, monitor: &mut Monitor<impl Cost>) -> Result<Self, Reason> {
        Ok(Self { seen: monitor.memory.zeroed(ranks.div_ceil(64))?, nodes: Vec::new() })
    }

    /// The states from a start to `id`.
    pub(crate) fn into_path(self, id: usize) -> Vec<S> {
        into_path(self.nodes, id, |node, _| node.parent.0, |node| node.state)
    }
}

impl<S: Clone + Eq + Hash> StateSet for BitMarks<S> {
    type State = S;
    type Note = Parent;

    /// Testing a bit costs no more than comparing two states.
    const SKIPS_KNOWN_STEPS: bool = false;

    #[inline(always)]
    fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    fn state(&self, id: usize) -> &S {
        &self.nodes[id].state
    }

    #[inline(always)]
    fn note(&self, id: usize) -> Option<&Parent> {
        self.nodes.get(id).map(|node| &node.parent)
    }

    #[inline(always)]
    fn add(
        &mut self,
        rank: u64,
        state: S,
        parent: Parent,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<&S>, Reason> {
        let word = self.seen.get_mut(rank as usize / 64).ok_or(Reason::RankOutOfRange)?;
        if *word >> (rank % 64) & 1 == 1 {
            return Ok(None);
        }
        *word |= 1 << (rank % 64);
        make_space(&mut self.nodes, monitor)?;
        monitor.keep(&state)?;
        Ok(Some(&self.nodes.push_mut(Node { state, parent }).state))
    }
}
