//! The bound of each iteration.
//!
//! The textbook's next bound is the least total that the last iteration cut off. With many distinct costs each
//! iteration then adds only a few states, and the whole is quadratic. Once that shows, bounds are budgeted, after
//! Helmert, Lattimore, Lelis, Orseau and Sturtevant (2019): a higher bound is tried under a limit on expansions,
//! and doubling and bisection find one that makes the iteration two to eight times the last.

use crate::problem::{Arithmetic, Cost, Slack};
use crate::run::{Monitor, Reason};

/// Budgeting begins once all iterations together have taken this many times the last. That never happens
/// while each is 7% larger than the one before.
const MOST_REPETITION: u64 = 16;
const LEAST_GROWTH: u64 = 2;
const MOST_GROWTH: u64 = 8;

/// One depth-first search, and what it has learnt so far.
#[derive(Clone, Copy)]
pub(super) struct Iteration<A> {
    /// Paths of a higher total are cut off.
    pub(super) bound: A,
    /// No solution costs less than this, so a goal of this cost ends the search.
    pub(super) proved: A,
    /// The cheapest goal that cost more. The bound has been lowered to just below it.
    pub(super) cheapest_goal: Option<A>,
    /// The least total that was cut off. One that overflows counts as infinite.
    pub(super) least_cut: Option<A>,
    /// The count of expansions when it began, and that at which it is abandoned.
    pub(super) began: u64,
    pub(super) budget_end: u64,
    /// Totals within this of each other count as one.
    pub(super) slack: Slack,
}

impl<A: Cost> Iteration<A> {
    /// Says whether a goal of this cost is optimal. If not, the search goes on for a cheaper one.
    pub(super) fn accepts(&mut self, cost: A) -> bool {
        let is_optimal = !self.slack.exceeds(cost, self.proved);
        if !is_optimal && self.is_within(cost) {
            (self.cheapest_goal, self.bound) = (Some(cost), just_below(cost, self.proved, self.slack));
        }
        is_optimal
    }

    pub(super) fn is_within(&self, total: A) -> bool {
        !self.slack.exceeds(total, self.bound)
    }

    #[inline]
    pub(super) fn cut_at(&mut self, total: A) {
        let total = self.raised_to(total);
        self.least_cut = Some(self.least_cut.map_or(total, |least| least.lesser(total)));
    }

    /// The least bound above this one that a path of `total` may need. So no tie of a first part is passed over.
    #[inline(always)]
    pub(super) fn raised_to(&self, total: A) -> A {
        if A::HAS_LOOSE_ORDER && total < A::INFINITY {
            A::raise(self.bound, total, self.slack.share::<A>())
        } else {
            total
        }
    }

    #[inline]
    pub(super) fn is_over_budget(&self, monitor: &Monitor<impl Cost>) -> bool {
        monitor.expanded() >= self.budget_end
    }
}

/// A bound that cuts off `cost` and as little else as it can, but is no less than `proved`.
fn just_below<A: Cost>(cost: A, proved: A, slack: Slack) -> A {
    let below = if A::IS_WHOLE {
        A::from_units(cost.to_units().saturating_sub(1))
    } else {
        A::from_real(cost.to_real() * (1.0 - 4.0 * slack.share::<A>()))
    };
    if slack.exceeds(cost, below) && slack.exceeds(below, proved) { below } else { proved }
}

pub(super) struct Bounds<A> {
    proved: A,
    /// The cost of the cheapest solution seen.
    cheapest_goal: Option<A>,
    ceiling: Option<A>,
    may_budget: bool,
    budget: Option<Budget>,
}

/// Its figures are real numbers whatever the costs are, since any bound gives the right answer.
#[derive(Clone, Copy)]
struct Budget {
    /// The expansions of the last iteration that grew enough.
    size: u64,
    /// How far above the proved bound the next one is tried.
    leap: f64,
    /// A bound that took too many expansions.
    too_high: Option<f64>,
}

impl<A: Cost> Bounds<A> {
    pub(super) fn new(ceiling: Option<A>, may_budget: bool) -> Self {
        Self { proved: A::ZERO, cheapest_goal: None, ceiling, may_budget, budget: None }
    }

    /// Forgets all that was proved.
    pub(super) fn reset(&mut self) {
        *self = Self::new(self.ceiling, self.may_budget);
    }

    /// The next iteration, which begins after `expanded` expansions.
    pub(super) fn iteration(&self, expanded: u64, slack: Slack) -> Iteration<A> {
        let (proved, slack) = (self.proved, slack.of_choices::<A>());
        let (mut bound, mut budget_end) = (proved, u64::MAX);
        if let Some(Budget { size, leap, too_high }) = self.budget {
            let leap = too_high.map_or(leap, |too_high| leap.min((too_high - proved.to_real()) / 2.0));
            let mut tried = A::from_real((proved.to_real() + leap).min(f64::MAX));
            tried = tried.lesser(self.ceiling.unwrap_or(tried));
            tried = self.cheapest_goal.map_or(tried, |cost| tried.lesser(just_below(cost, proved, slack)));
            if slack.exceeds(tried, proved) && too_high.is_none_or(|too_high| tried.to_real() < too_high) {
                (bound, budget_end) = (tried, expanded.saturating_add(size.saturating_mul(MOST_GROWTH)));
            }
        }
        Iteration { bound, proved, cheapest_goal: None, least_cut: None, began: expanded, budget_end, slack }
    }

    /// Follows an iteration that went over its budget.
    pub(super) fn abandon(&mut self, iteration: &Iteration<A>) {
        self.cheapest_goal = iteration.cheapest_goal.or(self.cheapest_goal);
        if let Some(budget) = &mut self.budget {
            budget.too_high = Some(iteration.bound.to_real());
        }
    }

    /// Follows an iteration that ran to its end without an optimal goal, and says whether there can be one.
    pub(super) fn complete(
        &mut self,
        iteration: &Iteration<A>,
        expanded: u64,
        slack: Slack,
    ) -> Result<bool, Reason> {
        self.cheapest_goal = iteration.cheapest_goal.or(self.cheapest_goal);
        // Once the optimal cost is known, a last iteration finds the first solution of that cost.
        let next = match (self.cheapest_goal, iteration.least_cut) {
            (Some(cost), least_cut) if !iteration.is_within(cost) => {
                least_cut.unwrap_or(cost).lesser(iteration.raised_to(cost))
            }
            (_, Some(total)) if slack.rules_out(total, self.ceiling) => {
                return Ok(false);
            }
            // If a goal within the bound was missed, then an estimate on the way to it is a little too high.
            (_, Some(total)) if !iteration.is_within(total) && (A::IS_EXACT || total < A::INFINITY) => total,
            (Some(_), _) => return Err(Reason::MissingStep),
            (None, Some(_)) => return Err(Reason::Overflow),
            (None, None) => return Ok(false),
        };
        let (size, rise) = ((expanded - iteration.began).max(1), next.to_real() - self.proved.to_real());
        self.proved = next;
        self.budget = match self.budget {
            Some(budget) if size < budget.size * LEAST_GROWTH => Some(Budget { leap: rise * 2.0, ..budget }),
            Some(_) => Some(Budget { size, leap: rise, too_high: None }),
            None => (self.may_budget && expanded > size * MOST_REPETITION).then_some(Budget {
                size,
                leap: rise,
                too_high: None,
            }),
        };
        Ok(true)
    }
}
