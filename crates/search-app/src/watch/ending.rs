//! How a search ended, and what it has proved.

use search_core::{Cost, Guarantee, Outcome, Promise, Report, Strategy};

use super::page::{Ending, Proof};
use crate::recording::Shown;

impl Ending {
    pub fn of<S, L, C: Cost>(engine: &dyn Strategy, report: &Report<S, L, C>, has_unit_costs: bool) -> Self {
        let solution = match &report.outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable => return Self::Unsolvable,
            Outcome::Stopped(reason) => return Self::Stopped { reason: reason.to_string() },
        };
        let proof = if engine.promise().measure(solution) != report.stats.bound {
            if engine.guarantee() == Guarantee::BestFound { Proof::BestFound } else { Proof::Unproved }
        } else if engine.promise() == Promise::FewestSteps || has_unit_costs {
            Proof::FewestSteps
        } else {
            Proof::LeastCost
        };
        Self::Solved { length: solution.length(), cost: Shown::of(solution.cost()), proof }
    }
}
