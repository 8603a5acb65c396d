//! The breadth-first tree for a few ranked states.
//!
//! A small search is over in a microsecond, and waits on instructions, not on memory. So this tree
//! spends a byte on each mark, never grows, and keeps the labels that larger trees work out again.

use std::hint::cold_path;
use std::ops::Range;

use super::tree::{Found, Halt, found};
use super::{ROOT, Tree, footprint};
use crate::{Monitor, Problem, Ranking, Reason, Solution};

const MOST_RANKS: usize = 4096;

pub(crate) struct SmallTree<P: Problem, R> {
    ranking: R,
    seen: Vec<bool>,
    nodes: Vec<Node<P>>,
    /// A successor callback cannot return the first halt, so that waits here.
    growth: Result<(), Halt>,
}

struct Node<P: Problem> {
    state: P::State,
    parent: u32,
    label: Option<P::Label>,
}

impl<P: Problem, R: Ranking<P::State>> SmallTree<P, R> {
    const RANK_BYTES: usize = size_of::<Node<P>>() + size_of::<bool>();

    /// The room for `ranking`. It is rounded so that search after search reuses the same blocks.
    fn room(ranking: &R) -> usize {
        ranking.count().next_multiple_of(512)
    }

    #[inline(always)]
    pub(crate) fn suits(ranking: &R, monitor: &Monitor) -> bool {
        ranking.count() <= MOST_RANKS && Self::room(ranking) * Self::RANK_BYTES <= monitor.available() / 4
    }

    #[inline(always)]
    pub(crate) fn new(ranking: R, monitor: &mut Monitor) -> Result<Self, Reason> {
        let room = Self::room(&ranking);
        monitor.reserve(room * Self::RANK_BYTES)?;
        let mut seen = vec![false; room];
        seen.truncate(ranking.count());
        Ok(Self { ranking, seen, nodes: Vec::with_capacity(room), growth: Ok(()) })
    }

    #[inline(always)]
    fn add(&mut self, node: Node<P>, problem: &P, monitor: &mut Monitor) {
        let halt = match self.seen.get_mut(self.ranking.rank(&node.state)) {
            Some(true) => return,
            Some(seen) => {
                *seen = true;
                let (id, is_goal) = (self.nodes.len() as u32, problem.is_goal(&node.state));
                let reserved = footprint::reserve(&node.state, monitor);
                // Each node took a mark. Saying so lets the compiler drop the code that would grow.
                assert!(self.nodes.len() < self.nodes.capacity());
                self.nodes.push(node);
                match reserved {
                    _ if is_goal => Halt::Goal(id),
                    Err(reason) => reason.into(),
                    Ok(()) => return,
                }
            }
            None => Reason::RankOutOfRange.into(),
        };
        cold_path();
        self.growth = self.growth.and(Err(halt));
    }
}

impl<P: Problem, R: Ranking<P::State>> Tree<P> for SmallTree<P, R> {
    #[inline(always)]
    fn plant(&mut self, problem: &P, monitor: &mut Monitor) -> Found {
        for state in problem.starts() {
            self.add(Node { state, parent: ROOT, label: None }, problem, monitor);
        }
        found(self.growth)
    }

    #[inline(always)]
    fn expand(&mut self, layer: Range<usize>, problem: &P, monitor: &mut Monitor) -> Found {
        for id in layer {
            monitor.expand()?;
            let from = self.nodes[id].state.clone();
            let mut generated = 0;
            problem.successors(
                &from,
                #[inline(always)]
                |label, state| {
                    generated += 1;
                    if state != from {
                        self.add(Node { state, parent: id as u32, label: Some(label) }, problem, monitor);
                    }
                },
            );
            monitor.generated(generated);
            if self.growth.is_err() {
                return found(self.growth);
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    fn into_solution(
        self,
        id: usize,
        steps: usize,
        problem: &P,
    ) -> Result<Solution<P::State, P::Label>, Reason> {
        let mut node = &self.nodes[id];
        let mut states = vec![node.state.clone(); steps + 1];
        let mut labels = node.label.clone().map_or(Vec::new(), |label| vec![label; steps]);
        let mut cost = 0_u64;
        for (state, label) in states.iter_mut().zip(&mut labels).rev() {
            label.clone_from(node.label.as_ref().ok_or(Reason::MissingStep)?);
            node = &self.nodes[node.parent as usize];
            state.clone_from(&node.state);
            cost = cost.checked_add(problem.cost(state, label)).ok_or(Reason::Overflow)?;
        }
        Ok(Solution::new(states, labels, cost))
    }
}
