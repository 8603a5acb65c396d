//! The breadth-first tree for unranked states of a word or two.
//!
//! While a search fits the cache, the quickest table is one that holds the states themselves. A
//! search that outgrows it moves into a [`HashedTree`], which is smaller and prefetches.

use std::hash::Hash;
use std::mem::{self, needs_drop};
use std::ops::Range;

use super::tree::{Found, Halt, Node, found, into_path};
use super::{HashedTree, ROOT, Tree, hash};
use crate::{Monitor, Problem, Promise, Reason, Solution};

const FIRST_SLOTS: usize = 2048;
/// The table has at least this many slots for each state, and grows by the same factor.
const SPARENESS: usize = 8;
const MOST_SLOTS: usize = FIRST_SLOTS * SPARENESS * SPARENESS;

pub(crate) struct InlineTree<S> {
    /// An open-addressing table, in which the first start stands for an empty slot.
    slots: Vec<S>,
    /// Empty before the first start, and once the search has moved.
    nodes: Vec<Node<S>>,
    moved: Option<HashedTree<S>>,
}

impl<S: Clone + Eq + Hash> InlineTree<S> {
    /// The largest table must be a small part of the memory.
    pub(crate) fn suits(monitor: &Monitor) -> bool {
        !needs_drop::<S>() && size_of::<S>() <= 16 && monitor.available() >= 8 << 20
    }

    pub(crate) fn new() -> Self {
        Self { slots: Vec::new(), nodes: Vec::new(), moved: None }
    }

    /// The empty slot where `state` belongs, or `None` if it is known.
    #[inline(always)]
    fn vacancy(&self, state: &S) -> Option<usize> {
        let mask = self.slots.len() - 1;
        let mut index = hash(state) as usize & mask;
        while self.slots[index] != *state {
            if self.slots[index] == self.nodes[0].state {
                return Some(index);
            }
            index = (index + 1) & mask;
        }
        None
    }

    #[inline(always)]
    fn add<P: Problem<State = S>>(
        &mut self,
        node: Node<S>,
        problem: &P,
        monitor: &mut Monitor,
    ) -> Result<(), Halt> {
        if !self.nodes.is_empty() {
            // The first start is in no slot of its own, and the search for it ends at an empty one.
            let Some(index) = self.vacancy(&node.state) else { return Ok(()) };
            self.slots[index] = node.state.clone();
        } else if let Some(tree) = &mut self.moved {
            return tree.add(&node, |state| problem.is_goal(state), monitor);
        }
        let (id, is_goal) = (self.nodes.len() as u32, problem.is_goal(&node.state));
        monitor.push(&mut self.nodes, node)?;
        if is_goal {
            return Err(Halt::Goal(id));
        }
        if self.nodes.len() * SPARENESS > self.slots.len() {
            self.make_room(monitor)?;
        }
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
        if self.slots.len() == MOST_SLOTS {
            return self.move_out(monitor);
        }
        let size = (self.slots.len() * SPARENESS).max(FIRST_SLOTS);
        monitor.resize_table(&mut self.slots, size, self.nodes[0].state.clone())?;
        for node in &self.nodes[1..] {
            if let Some(index) = self.vacancy(&node.state) {
                self.slots[index] = node.state.clone();
            }
        }
        Ok(())
    }

    fn move_out(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
        monitor.free(mem::take(&mut self.slots));
        self.moved = Some(HashedTree::of(&self.nodes, monitor)?);
        monitor.free(mem::take(&mut self.nodes));
        Ok(())
    }
}

impl<P: Problem> Tree<P> for InlineTree<P::State> {
    fn plant(&mut self, problem: &P, monitor: &mut Monitor) -> Found {
        found(
            problem
                .starts()
                .into_iter()
                .try_for_each(|state| self.add(Node { state, parent: ROOT }, problem, monitor)),
        )
    }

    #[inline(always)]
    fn expand(&mut self, mut layer: Range<usize>, problem: &P, monitor: &mut Monitor) -> Found {
        while self.moved.is_none()
            && let Some(id) = layer.next()
        {
            monitor.expand()?;
            let (mut growth, mut generated) = (Ok(()), 0);
            problem.successors(
                &self.nodes[id].state.clone(),
                #[inline(always)]
                |_, state| {
                    generated += 1;
                    if growth.is_ok() {
                        growth = self.add(Node { state, parent: id as u32 }, problem, monitor);
                    }
                },
            );
            monitor.generated(generated);
            if growth.is_err() {
                return found(growth);
            }
        }
        self.moved.as_mut().map_or(Ok(None), |tree| tree.expand(layer, problem, monitor))
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.moved.as_ref().map_or(self.nodes.len(), HashedTree::size)
    }

    fn into_solution(self, id: usize, _: usize, problem: &P) -> Result<Solution<P::State, P::Label>, Reason> {
        let states = match self.moved {
            Some(tree) => tree.into_path(id),
            None => into_path(self.nodes, id, |node, _| node.parent, |node| node.state),
        };
        Solution::labelled(problem, states, Promise::FewestSteps)
    }
}
