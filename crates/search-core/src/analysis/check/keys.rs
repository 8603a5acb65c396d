//! Testing the key of `merged_by` or `fingerprinted`.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Examination, Fault, Finding};
use crate::problem::{Cost, Keying, Problem, Sharing, passable_steps, priced_steps};
use crate::run::Monitor;

impl<P: Problem<C, Label: PartialEq>, C: Cost> Examination<'_, P, C> {
    /// Holds each successor of a state, and with the first state each start, to the one that the walk kept for its key.
    pub(super) fn keys(
        &self,
        id: usize,
        keying: &Keying<P::State, impl Eq, impl Hash>,
        monitor: &mut Monitor,
    ) -> Finding<P, C> {
        let Self { problem, graph, .. } = *self;
        let mut examine = |one: P::State| -> Finding<P, C> {
            monitor.tick()?;
            let kept = graph.find(&one).map(|id| &graph.states()[id]);
            let Some(other) = kept.filter(|kept| keying.real(kept) != keying.real(&one)) else {
                return Ok(());
            };
            match keying.sharing {
                Sharing::Equal => Err(Fault::SharedFingerprint { one, other: other.clone() }.into()),
                Sharing::Symmetric if self.are_alike(&one, other) => Ok(()),
                Sharing::Symmetric => Err(Fault::FalseSymmetry { one, other: other.clone() }.into()),
            }
        };
        let mut finding =
            if id == 0 { problem.starts().into_iter().try_for_each(&mut examine) } else { Ok(()) };
        if id < graph.expanded() {
            passable_steps(problem, &graph.states()[id], |_, next| {
                if finding.is_ok() {
                    finding = examine(next);
                }
            });
        }
        finding
    }

    /// Whether both are goals or neither, and their cheapest steps to each other key cost the same.
    fn are_alike(&self, one: &P::State, other: &P::State) -> bool {
        let cheapest = |from: &P::State| {
            let mut costs = HashMap::new();
            // A bad cost leaves its step out, and so shows as a difference.
            let _ = priced_steps(self.problem, from, |_, next, cost: C| {
                if next != *from {
                    costs
                        .entry(next)
                        .and_modify(|least| *least = self.slack.least(Some(*least), cost))
                        .or_insert(cost);
                }
            });
            costs
        };
        let (ones, others) = (cheapest(one), cheapest(other));
        self.problem.is_goal(one) == self.problem.is_goal(other)
            && ones.len() == others.len()
            && ones
                .iter()
                .all(|(next, &cost)| others.get(next).is_some_and(|&same| self.slack.may_tie(cost, same)))
    }
}
