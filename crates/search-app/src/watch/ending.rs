//! How each search ended, and which has the page's answer.

use std::cmp::Ordering;

use search_core::{Cost, Guarantee, Outcome, Problem, Promise, Report, Strategy, compare_costs};

use super::page::{Ending, Proof};
use crate::recording::Shown;

/// The solutions so far, by panel.
pub struct Candidates<C>(Vec<Candidate<C>>);

struct Candidate<C> {
    panel: usize,
    cost: C,
    length: usize,
    proof: Proof,
}

impl<C: Cost> Candidates<C> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// The ending of a `panel`, whose solution becomes a candidate.
    pub fn enter<S, L>(
        &mut self,
        panel: usize,
        engine: &dyn Strategy,
        report: &Report<S, L, C>,
        has_unit_costs: bool,
    ) -> Ending {
        let solution = match &report.outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable => return Ending::Unsolvable,
            Outcome::Stopped(reason) => return Ending::Stopped { reason: reason.to_string() },
        };
        let proof = if engine.promise().measure(solution) != report.stats.bound {
            if engine.guarantee() == Guarantee::BestFound { Proof::BestFound } else { Proof::Unproved }
        } else if engine.promise() == Promise::FewestSteps || has_unit_costs {
            Proof::FewestSteps
        } else {
            Proof::LeastCost
        };
        let (cost, length) = (solution.cost(), solution.length());
        self.0.push(Candidate { panel, cost, length, proof });
        Ending::Solved { length, cost: Shown::of(cost), proof }
    }

    /// The panels whose solutions are the cheapest, with the strongest proof first.
    pub fn cheapest(mut self, case: &impl Problem<C>) -> Vec<usize> {
        let by_cost =
            |a: &Candidate<C>, b: &Candidate<C>| compare_costs(case, a.cost, b.cost, a.length.max(b.length));
        self.0.sort_by_key(|candidate| std::cmp::Reverse(candidate.proof));
        let is_cheapest =
            |own: &&Candidate<C>| self.0.iter().all(|other| by_cost(other, own) != Ordering::Less);
        self.0.iter().filter(is_cheapest).map(|candidate| candidate.panel).collect()
    }
}
