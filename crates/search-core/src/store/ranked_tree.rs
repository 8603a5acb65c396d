//! The breadth-first tree for ranked states, which marks them in a bit array.

use std::hint::cold_path;
use std::ops::Range;

use super::tree::{Found, Halt, Node, found, into_path};
use super::{ROOT, Tree, append};
use crate::{Monitor, Problem, Promise, Ranking, Reason, Solution};

pub(crate) struct RankedTree<S, R> {
    ranking: R,
    seen: Vec<u64>,
    nodes: Vec<Node<S>>,
}

impl<S, R: Ranking<S>> RankedTree<S, R> {
    #[inline(always)]
    pub(crate) fn new(ranking: R, monitor: &mut Monitor) -> Result<Self, Reason> {
        Ok(Self { seen: monitor.zeroed(ranking.count().div_ceil(64))?, nodes: Vec::new(), ranking })
    }

    #[inline(always)]
    fn add<P: Problem<State = S>>(
        &mut self,
        state: &P::State,
        parent: u32,
        problem: &P,
        monitor: &mut Monitor,
    ) -> Result<(), Halt>
    where
        S: Clone + std::hash::Hash,
    {
        let rank = self.ranking.rank(state);
        let word = self.seen.get_mut(rank / 64).ok_or(Reason::RankOutOfRange)?;
        if *word >> (rank % 64) & 1 == 0 {
            *word |= 1 << (rank % 64);
            let id = append(&mut self.nodes, state, |state| Node { state, parent }, monitor)?;
            if problem.is_goal(state) {
                return Err(Halt::Goal(id));
            }
        }
        Ok(())
    }
}

impl<P: Problem, R: Ranking<P::State>> Tree<P> for RankedTree<P::State, R> {
    fn plant(&mut self, problem: &P, monitor: &mut Monitor) -> Found {
        found(problem.starts().into_iter().try_for_each(|start| self.add(&start, ROOT, problem, monitor)))
    }

    #[inline(always)]
    fn expand(&mut self, mut layer: Range<usize>, problem: &P, monitor: &mut Monitor) -> Found {
        let mut growth = Ok(());
        while growth.is_ok()
            && let Some(id) = layer.next()
        {
            monitor.expand()?;
            let mut generated = 0;
            problem.successors(
                &self.nodes[id].state.clone(),
                #[inline(always)]
                |_, next| {
                    generated += 1;
                    if let Err(halt) = self.add(&next, id as u32, problem, monitor) {
                        cold_path();
                        growth = growth.and(Err(halt));
                    }
                },
            );
            monitor.generated(generated);
        }
        found(growth)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.nodes.len()
    }

    fn into_solution(self, id: usize, _: usize, problem: &P) -> Result<Solution<P::State, P::Label>, Reason> {
        let states = into_path(self.nodes, id, |node, _| node.parent, |node| node.state);
        Solution::labelled(problem, states, Promise::FewestSteps)
    }
}
