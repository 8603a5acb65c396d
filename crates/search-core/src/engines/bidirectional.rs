//! Bidirectional breadth-first search.

use std::hash::Hash;
use std::ops::Range;

use crate::store::{Backward, Forward, HashedTree, Moves};
use crate::{Engine, Monitor, Problem, Promise, Reason, Reverse, Solution, Verdict};

/// Breadth-first search from the starts and the goals at once: fewest steps.
///
/// Each side goes about half as deep as [`Bfs`](crate::Bfs), a large saving where states branch
/// widely and goals are few. It needs [`Problem::reverse`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Bidirectional;

super::strategy!(Bidirectional, "bidirectional", FewestSteps, uses_estimate: false);

impl<P: Problem> Engine<P> for Bidirectional {
    fn applies_to(&self, problem: &P) -> Result<(), Reason> {
        problem.reverse().map(drop).ok_or(Reason::NotReversible)
    }

    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
        let reverse = problem.reverse().ok_or(Reason::NotReversible)?;
        if let Some(start) = problem.starts().into_iter().find(|start| problem.is_goal(start)) {
            return Solution::through(problem, vec![start]).map(Some);
        }
        let mut ahead = Side::new(problem.starts(), monitor)?;
        let mut behind = Side::new(reverse.goals(), monitor)?;

        // While the sides share no state, no solution is as short as their depths together. So the
        // first state that they share lies on a shortest one.
        let mut steps = 0;
        while !ahead.layer.is_empty() && !behind.layer.is_empty() {
            steps += 1;
            monitor.proved(steps as u64);
            monitor.descend(steps)?;
            let meeting = if ahead.layer.len() <= behind.layer.len() {
                ahead.advance(&Forward(problem), &behind, monitor)?
            } else {
                behind.advance(&Backward(reverse), &ahead, monitor)?.map(|(here, there)| (there, here))
            };
            if let Some((from_start, from_goal)) = meeting {
                let mut path = ahead.tree.into_path(from_start);
                path.extend(behind.tree.into_path(from_goal).into_iter().rev().skip(1));
                return Solution::labelled(problem, path, Promise::FewestSteps).map(Some);
            }
        }
        Ok(None)
    }
}

struct Side<S> {
    tree: HashedTree<S>,
    layer: Range<usize>,
}

impl<S: Clone + Eq + Hash> Side<S> {
    fn new(roots: impl IntoIterator<Item = S>, monitor: &mut Monitor) -> Result<Self, Reason> {
        let mut tree = HashedTree::new();
        tree.add_roots(roots, |_| false, monitor)?;
        Ok(Self { layer: 0..tree.size(), tree })
    }

    /// Expands one layer, or stops at a state that `other` has too and gives its id on each side.
    fn advance(
        &mut self,
        moves: &impl Moves<S>,
        other: &Self,
        monitor: &mut Monitor,
    ) -> Result<Option<(usize, usize)>, Reason> {
        let shared = self.tree.add_children(
            self.layer.clone(),
            moves,
            |state| other.tree.find(state).is_some(),
            monitor,
        )?;
        self.layer = self.layer.end..self.tree.size();
        Ok(shared.and_then(|id| Some((id, other.tree.find(self.tree.state(id))?))))
    }
}
