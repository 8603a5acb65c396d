//! The bound of each iteration.
//!
//! The textbook's next bound is the least total that the last iteration cut off. With many distinct costs each
//! iteration then adds only a few states, and the whole is quadratic. Once that shows, bounds are budgeted, after
//! Helmert, Lattimore, Lelis, Orseau and Sturtevant (2019): a higher bound is tried under a limit on expansions,
//! and doubling and bisection find one that makes the iteration two to eight times the last.

use crate::run::{Monitor, Reason};

/// Budgeting begins once all iterations together have taken this many times the last. That never happens
/// while each is 7% larger than the one before.
const MOST_REPETITION: u64 = 16;
const LEAST_GROWTH: u64 = 2;
const MOST_GROWTH: u64 = 8;

/// One depth-first search, and what it has learnt so far.
#[derive(Clone, Copy)]
pub(super) struct Iteration {
    /// Paths of a higher total are cut off.
    pub(super) bound: u64,
    /// No solution costs less than this, so a goal of this cost ends the search.
    pub(super) proved: u64,
    /// The cheapest goal that cost more. The bound has been lowered to just below it.
    pub(super) cheapest_goal: Option<u64>,
    /// The least total that was cut off. One that overflows counts as `u64::MAX`.
    pub(super) least_cut: Option<u64>,
    /// The count of expansions when it began, and that at which it is abandoned.
    pub(super) began: u64,
    pub(super) budget_end: u64,
}

impl Iteration {
    /// Says whether a goal of this cost is optimal. If not, the search goes on for a cheaper one.
    pub(super) fn accepts(&mut self, cost: u64) -> bool {
        if cost > self.proved && cost <= self.bound {
            (self.cheapest_goal, self.bound) = (Some(cost), cost - 1);
        }
        cost <= self.proved
    }

    #[inline]
    pub(super) fn cut_at(&mut self, total: u64) {
        self.least_cut = Some(self.least_cut.map_or(total, |least| least.min(total)));
    }

    #[inline]
    pub(super) fn is_over_budget(&self, monitor: &Monitor) -> bool {
        monitor.stats_at_pause().expanded >= self.budget_end
    }
}

pub(super) struct Bounds {
    proved: u64,
    /// The cost of the cheapest solution seen.
    cheapest_goal: Option<u64>,
    may_budget: bool,
    budget: Option<Budget>,
}

#[derive(Clone, Copy)]
struct Budget {
    /// The expansions of the last iteration that grew enough.
    size: u64,
    /// How far above the proved bound the next one is tried.
    leap: u64,
    /// A bound that took too many expansions.
    too_high: Option<u64>,
}

impl Bounds {
    pub(super) fn new(may_budget: bool) -> Self {
        Self { proved: 0, cheapest_goal: None, may_budget, budget: None }
    }

    /// The next iteration, which begins after `expanded` expansions.
    pub(super) fn iteration(&self, expanded: u64) -> Iteration {
        let (mut bound, mut budget_end) = (self.proved, u64::MAX);
        if let Some(Budget { size, leap, too_high }) = self.budget {
            let leap = too_high.map_or(leap, |too_high| leap.min(too_high.saturating_sub(self.proved) / 2));
            bound = self
                .proved
                .saturating_add(leap)
                .min(self.cheapest_goal.map_or(u64::MAX, |cost| cost - 1))
                .max(self.proved);
            if bound > self.proved {
                budget_end = expanded.saturating_add(size.saturating_mul(MOST_GROWTH));
            }
        }
        Iteration {
            bound,
            proved: self.proved,
            cheapest_goal: None,
            least_cut: None,
            began: expanded,
            budget_end,
        }
    }

    /// Follows an iteration that went over its budget.
    pub(super) fn abandon(&mut self, iteration: &Iteration) {
        self.cheapest_goal = iteration.cheapest_goal.or(self.cheapest_goal);
        if let Some(budget) = &mut self.budget {
            budget.too_high = Some(iteration.bound);
        }
    }

    /// Follows an iteration that ran to its end without an optimal goal, and says whether there can be one.
    pub(super) fn complete(&mut self, iteration: &Iteration, expanded: u64) -> Result<bool, Reason> {
        self.cheapest_goal = iteration.cheapest_goal.or(self.cheapest_goal);
        // Once the optimal cost is known, a last iteration finds the first solution of that cost.
        let next = match (self.cheapest_goal, iteration.least_cut) {
            (Some(cost), least_cut) if cost > iteration.bound => {
                least_cut.map_or(cost, |total| total.min(cost))
            }
            (Some(_), _) => return Err(Reason::MissingStep),
            (None, Some(total)) if total > iteration.bound => total,
            (None, Some(_)) => return Err(Reason::Overflow),
            (None, None) => return Ok(false),
        };
        let (size, rise) = ((expanded - iteration.began).max(1), next - self.proved);
        self.proved = next;
        self.budget = match self.budget {
            Some(budget) if size < budget.size * LEAST_GROWTH => {
                Some(Budget { leap: rise.saturating_mul(2), ..budget })
            }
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
