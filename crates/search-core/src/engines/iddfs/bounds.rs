//! The bound of each iteration, and how a step is weighed against it.
//!
//! The textbook's next bound is the least total that the last iteration cut off. With many distinct costs each
//! iteration then adds only a few states, and the whole is quadratic. Once that shows, bounds leap, after
//! Helmert, Lattimore, Lelis, Orseau and Sturtevant (2019): a higher bound is tried, and the iteration is abandoned if it
//! takes too many expansions. Doubling and bisection find a bound that makes it two to eight times as large as the last.

use std::mem::needs_drop;

use super::Visit;
use crate::problem::{Arithmetic, Cost, Problem, Slack, safe_estimate};
use crate::run::{Limits, Reason};

/// Leaping begins once all iterations together have taken this many times the last. That never happens
/// while each is 7% larger than the one before.
const MOST_REPETITION: u64 = 16;
const LEAST_GROWTH: u64 = 2;
const MOST_GROWTH: u64 = 8;

/// One depth-first search, and what it has learnt so far.
#[derive(Clone, Copy)]
pub(crate) struct Iteration<B> {
    /// A path is cut off if its total, which is its cost plus its estimate, is higher than this.
    pub(crate) bound: B,
    /// No solution costs less than this, so a goal of this cost ends the search.
    pub(crate) proved: B,
    /// The cheapest goal that cost more. The bound has been lowered to just below it.
    pub(crate) cheapest_goal: Option<B>,
    /// The least total that was cut off. One that overflows counts as infinite.
    pub(crate) least_cut: Option<B>,
    /// The count of expansions when it began, and that at which it is abandoned.
    pub(crate) began: u64,
    pub(crate) abandon_at: u64,
    /// Totals within this of each other count as one.
    pub(crate) slack: Slack,
}

/// What a step means to an iteration.
pub(crate) enum Weighed<B> {
    /// The path is within the bound, at this cost. A free step has added nothing to the cost, or only a rounding error.
    Within { cost: B, is_free: bool },
    /// The path is cut off. A cost or a total that overflows counts as infinite.
    Beyond { cost: B, total: B },
    /// It leads to no goal, or is above the ceiling.
    Useless,
}

impl<B: Cost> Iteration<B> {
    /// Weighs a `step` of this cost, which leads from the end of the path to `state`.
    #[inline(always)]
    pub(crate) fn weigh<P: Problem<B>>(
        &self,
        problem: &P,
        from: &Visit<P::State, B>,
        step: B,
        state: &P::State,
    ) -> Weighed<B> {
        // An estimate that is not inlined needs its state in memory. If it gets a copy, a small state can stay in registers.
        let is_small = const { !needs_drop::<P::State>() && size_of::<P::State>() <= 32 };
        let estimate =
            if is_small { safe_estimate(problem, &state.clone()) } else { safe_estimate(problem, state) };
        if estimate == B::INFINITY {
            return Weighed::Useless;
        }
        let Some(cost) = step.plus(from.cost) else {
            return Weighed::Beyond { cost: B::INFINITY, total: B::INFINITY };
        };
        // Exact bounds never pass the ceiling, so only rounded costs need this test.
        if !B::IS_EXACT && Slack::of(problem, from.depth + 1).exceeds_ceiling(problem, cost) {
            return Weighed::Useless;
        }
        match cost.plus(estimate) {
            Some(total) if self.is_within(total) => {
                let is_dear = if B::IS_EXACT { step > B::ZERO } else { self.slack.exceeds(cost, from.cost) };
                Weighed::Within { cost, is_free: !is_dear }
            }
            total => Weighed::Beyond { cost, total: total.unwrap_or(B::INFINITY) },
        }
    }

    /// Says whether a goal of this cost is optimal. If not, the search goes on for a cheaper one.
    pub(crate) fn accepts(&mut self, cost: B) -> bool {
        let is_optimal = !self.slack.exceeds(cost, self.proved);
        if !is_optimal && self.is_within(cost) {
            (self.cheapest_goal, self.bound) = (Some(cost), just_below(cost, self.proved, self.slack));
        }
        is_optimal
    }

    pub(crate) fn is_within(&self, total: B) -> bool {
        !self.slack.exceeds(total, self.bound)
    }

    /// Notes that a path of this total was cut off.
    pub(crate) fn cut_at(&mut self, total: B) {
        let total = self.raised_to(total);
        self.least_cut = Some(self.least_cut.map_or(total, |least| least.lesser(total)));
    }

    /// The next bound that a path of `total` calls for. Under a loose order one part of it rises at a time, so that no
    /// path whose first part ties with that of `total` is passed over.
    pub(crate) fn raised_to(&self, total: B) -> B {
        if B::HAS_LOOSE_ORDER && total < B::INFINITY {
            B::raise(self.bound, total, self.slack.share::<B>())
        } else {
            total
        }
    }

    /// Whether its bound was a leap that has proved too far, now that the search has made so many expansions.
    pub(crate) fn is_abandoned(&self, expanded: u64) -> bool {
        expanded >= self.abandon_at
    }
}

/// A bound that cuts off `cost` and as little else as it can, but is no less than `proved`.
fn just_below<B: Cost>(cost: B, proved: B, slack: Slack) -> B {
    let below = if B::IS_WHOLE {
        B::from_units(cost.to_units().saturating_sub(1))
    } else {
        B::from_real(cost.to_real() * (1.0 - 4.0 * slack.share::<B>()))
    };
    if slack.exceeds(cost, below) && slack.exceeds(below, proved) { below } else { proved }
}

pub(crate) struct Bounds<B> {
    proved: B,
    /// The cost of the cheapest solution seen.
    cheapest_goal: Option<B>,
    ceiling: Option<B>,
    may_leap: bool,
    leaping: Option<Leaping>,
    /// The tolerance for rounding, and the length of path that it must currently allow for.
    slack: Slack,
    covered_steps: usize,
}

/// The search for a good leap. Its figures are real numbers whatever the costs are, since any bound gives the right answer.
#[derive(Clone, Copy)]
struct Leaping {
    /// The expansions of the last iteration that grew enough.
    size: u64,
    /// How far above the proved bound the next one is tried.
    leap: f64,
    /// A bound that took too many expansions.
    too_high: Option<f64>,
}

impl<B: Cost> Bounds<B> {
    pub(crate) fn new(problem: &impl Problem<B>, limits: &Limits) -> Self {
        let (ceiling, may_leap, slack) =
            (problem.max_cost(), !asks_for_textbook(limits), Slack::of(problem, 0));
        let covered_steps = Slack::least_steps::<B>();
        Self { proved: B::ZERO, cheapest_goal: None, ceiling, may_leap, leaping: None, slack, covered_steps }
    }

    /// Widens the slack if the `deepest` path has outgrown it. Under a loose order rounding may then have settled a tie that
    /// a later part of the cost should have, so all that was proved is forgotten. It says whether that is so.
    pub(crate) fn start_over_for_rounding(&mut self, deepest: usize) -> bool {
        if deepest <= self.covered_steps {
            return false;
        }
        self.covered_steps = 2 * deepest;
        if B::HAS_LOOSE_ORDER {
            (self.proved, self.cheapest_goal, self.leaping) = (B::ZERO, None, None);
        }
        B::HAS_LOOSE_ORDER
    }

    /// The next iteration, which begins after `expanded` expansions.
    pub(crate) fn next_iteration(&self, expanded: u64) -> Iteration<B> {
        let (proved, slack) = (self.proved, self.slack.covering(self.covered_steps).of_choices::<B>());
        let (mut bound, mut abandon_at) = (proved, u64::MAX);
        if let Some(Leaping { size, leap, too_high }) = self.leaping {
            let leap = too_high.map_or(leap, |too_high| leap.min((too_high - proved.to_real()) / 2.0));
            let mut tried = B::from_real((proved.to_real() + leap).min(f64::MAX));
            tried = tried.lesser(self.ceiling.unwrap_or(tried));
            tried = self.cheapest_goal.map_or(tried, |cost| tried.lesser(just_below(cost, proved, slack)));
            if slack.exceeds(tried, proved) && too_high.is_none_or(|too_high| tried.to_real() < too_high) {
                (bound, abandon_at) = (tried, expanded.saturating_add(size.saturating_mul(MOST_GROWTH)));
            }
        }
        Iteration { bound, proved, cheapest_goal: None, least_cut: None, began: expanded, abandon_at, slack }
    }

    /// Learns from an iteration that has ended without an optimal goal, and says whether there can be one.
    pub(crate) fn raise(&mut self, iteration: &Iteration<B>, expanded: u64) -> Result<bool, Reason> {
        self.cheapest_goal = iteration.cheapest_goal.or(self.cheapest_goal);
        if iteration.is_abandoned(expanded) {
            self.leaping.iter_mut().for_each(|leaping| leaping.too_high = Some(iteration.bound.to_real()));
            return Ok(true);
        }
        let slack = self.slack.covering(self.covered_steps);
        // Once the optimal cost is known, a last iteration finds the first solution of that cost.
        let next = match (self.cheapest_goal, iteration.least_cut) {
            (Some(cost), least_cut) if !iteration.is_within(cost) => {
                least_cut.unwrap_or(cost).lesser(iteration.raised_to(cost))
            }
            (_, Some(total)) if slack.rules_out(total, self.ceiling) => return Ok(false),
            // If a goal within the bound was missed, then an estimate on the way to it is a little too high.
            (_, Some(total)) if !iteration.is_within(total) && (B::IS_EXACT || total < B::INFINITY) => total,
            (Some(_), _) => return Err(Reason::MissingStep),
            (None, Some(_)) => return Err(Reason::Overflow),
            (None, None) => return Ok(false),
        };
        let (size, rise) = ((expanded - iteration.began).max(1), next.to_real() - self.proved.to_real());
        self.proved = next;
        let anew = Leaping { size, leap: rise, too_high: None };
        self.leaping = match self.leaping {
            Some(last) if size < last.size * LEAST_GROWTH => Some(Leaping { leap: rise * 2.0, ..last }),
            Some(_) => Some(anew),
            None => (self.may_leap && expanded > size * MOST_REPETITION).then_some(anew),
        };
        Ok(true)
    }
}

/// Whether to take no shortcuts. A depth limit needs the length of every path and the textbook's bounds, and a user who
/// switches the table off asks for the textbook.
pub(crate) fn asks_for_textbook(limits: &Limits) -> bool {
    limits.depth.is_some() || limits.table_size == 0
}
