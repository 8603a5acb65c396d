//! Bidirectional A* with errors, BAE* (Sadhukhan, 2013).

use std::cell::Cell;
use std::hash::Hash;
use std::ops::ControlFlow;

use super::best_first::{BestFirst, Order, Rules, Total};
use super::promises::{confirm_from_both_ends, confirm_goal, confirm_steps};
use crate::problem::{Arithmetic, Cost, Directed, Direction, Problem, Reverse, Slack, usable};
use crate::run::{Interrupt, Mark, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Needs, ROOT, Ranks};

/// Best-first search from the starts and the goals at once: least cost. It needs [`Problem::reverse`].
///
/// If the problem says that its two estimates are [consistent](Reverse::has_consistent_estimates), this is
/// BAE*: each side adds to a state's total how far the other estimate falls short of the cost so far. That often
/// saves most of A*'s expansions. If a step shows that they are not consistent, it stops. Without that promise,
/// or with costs that are not [single numbers](crate::CostKind) and so cannot be subtracted, it leaves the
/// estimates alone, and is bidirectional Dijkstra.
#[derive(Clone, Copy, Debug, Default)]
pub struct BidirectionalAStar;

super::builtin!(BidirectionalAStar, "bidirectional-astar", LeastCost, uses_estimate: true, applies_to: super::needs_reverse);

/// A side gives up its turn once it has this many times the states of the other.
const MOST_IMBALANCE: usize = 16;

/// The [work](Pausable::Work) of [`BidirectionalAStar`].
pub struct Sides<S, C> {
    forward: BestFirst<S, C>,
    backward: BestFirst<S, C>,
    turn: Direction,
    meetings: Meetings<S, C>,
    /// The memory that was in use before they began.
    before: Mark,
}

opaque_debug!([S, C] Sides<S, C>);

struct Meetings<S, C> {
    /// Whether the estimates are used.
    is_guided: bool,
    /// The cost of the cheapest path through a state that both sides have, and that state.
    cost: Cell<Option<C>>,
    state: Cell<Option<S>>,
    /// What spoils the answer, should there be no better one: an overflow. An inconsistency always does.
    flaw: Cell<Option<Reason>>,
    /// It covers a path through both sides.
    slack: Cell<Slack>,
}

/// The order of one side, which also watches for the other side's states.
struct Towards<'a, S, C, K> {
    other: &'a BestFirst<S, C>,
    ranks: &'a K,
    /// The total being expanded. With consistent estimates no successor's is lower.
    floor: C,
    meetings: &'a Meetings<S, C>,
}

/// The estimate of what is left for a side, and that of what it has covered.
#[inline(always)]
fn estimates<C: Cost, P: Problem<C>>(
    side: &Directed<P, impl Reverse<P::State, C>>,
    state: &P::State,
) -> [C; 2] {
    let to_goal =
        usable(side.reverse.estimate_to_goal(state).unwrap_or_else(|| side.problem.estimate(state)));
    let from_start = usable(side.reverse.estimate_from_start(state));
    if side.direction == Direction::Forward { [to_goal, from_start] } else { [from_start, to_goal] }
}

impl<C: Cost, P: Problem<C>, R: Reverse<P::State, C>, K: Ranks<P::State>> Order<Directed<'_, P, R>, C>
    for Towards<'_, P::State, C, K>
{
    fn total(&self, problem: &Directed<P, R>, state: &P::State, cost: Option<C>) -> Total<C> {
        let Meetings { is_guided, cost: best, state: middle, flaw, slack } = self.meetings;
        let (other, slack) = (self.other.visited(), slack.get());
        if let Some(rest) = other.find_with(state, self.ranks).and_then(|id| other.notes()[id].known_cost()) {
            match cost.and_then(|cost| cost.plus(rest)) {
                whole if slack.exceeds_ceiling(problem, whole.unwrap_or(C::INFINITY)) => {}
                Some(whole) if best.get().is_none_or(|best| slack.is_less(whole, best)) => {
                    best.set(Some(whole));
                    middle.set(Some(state.clone()));
                }
                Some(_) => {}
                None => flaw.set(flaw.get().or(Some(Reason::Overflow))),
            }
        }
        if !is_guided {
            return Total::of(cost, C::ZERO);
        }
        let [left, covered] = estimates(problem, state);
        let plain = Total::of(cost, left);
        let (Total::At { least, .. }, Some(cost)) = (plain, cost) else { return plain };
        let total = least.plus(cost.saturating_minus(covered));
        if total.is_some_and(|total| slack.surely_exceeds(self.floor, total))
            || slack.surely_exceeds(covered, cost)
        {
            flaw.set(Some(Reason::Inconsistent));
        }
        total.map_or(Total::Overflow, |total| Total::At { total, least })
    }

    /// Neither side's total is a bound by itself.
    fn bound(&self, _: C) -> Option<C> {
        None
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for BidirectionalAStar {
    type Work = Option<Box<Sides<P::State, C>>>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        let reverse = problem.reverse().ok_or(Reason::NotReversible)?;
        let mut is_guided = C::IS_NUMBER && reverse.has_consistent_estimates();
        let (ranks, failure) = (&super::ranking_of_both_sides(problem), &Cell::new(None));
        loop {
            let sides = work.get_or_insert_with(|| Box::new(Sides::new(problem, is_guided, monitor)));
            let met =
                sides.meet(|direction| Directed { direction, problem, reverse, failure }, ranks, monitor);
            failure.get().map_or(Ok(()), |failure| Err(Reason::from(failure)))?;
            match met {
                Ok(middle) => {
                    if middle.is_none()
                        && sides.forward.visited().notes().iter().any(|node| node.parent != ROOT)
                    {
                        confirm_steps(problem, monitor)?;
                    }
                    let found =
                        middle.map(|middle| sides.solution(&middle, problem, ranks, monitor)).transpose()?;
                    return Ok(confirm_from_both_ends(problem, found, Promise::LeastCost, monitor)?);
                }
                // A guided total counts the cost twice, so it overflows sooner than the cost does.
                Err(Interrupt::Stopped(Reason::Overflow)) if sides.meetings.is_guided => {
                    monitor.memory.release_to(sides.before);
                    (*work, is_guided) = (None, false);
                }
                Err(interrupt) => return Err(interrupt),
            }
        }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Sides<S, C> {
    fn new(problem: &impl Problem<C, State = S>, is_guided: bool, monitor: &Monitor<C>) -> Self {
        let slack = Cell::new(Slack::of(problem, 0));
        let side = || BestFirst::new(Needs::CheckedIds, problem, monitor).with_keys_of(problem);
        let meetings = Meetings {
            is_guided,
            cost: Cell::new(None),
            state: Cell::new(None),
            flaw: Cell::new(None),
            slack,
        };
        Self {
            forward: side(),
            backward: side(),
            turn: Direction::Forward,
            meetings,
            before: monitor.memory.mark(),
        }
    }

    /// One side, and its rules.
    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "an alias would be as long")]
    fn side<'a, 'p, P, R, K>(
        &'a mut self,
        problem: &'a Directed<'p, P, R>,
        ranks: &'a K,
    ) -> (&'a mut BestFirst<S, C>, Rules<'a, Directed<'p, P, R>, Towards<'a, S, C, K>, K>) {
        let (own, other) = match problem.direction {
            Direction::Forward => (&mut self.forward, &self.backward),
            Direction::Backward => (&mut self.backward, &self.forward),
        };
        (
            own,
            Rules {
                problem,
                order: Towards { other, ranks, floor: C::ZERO, meetings: &self.meetings },
                ranks,
            },
        )
    }

    /// Finds a state of a cheapest solution that both sides have.
    fn meet<'p, P: Problem<C, State = S> + 'p, R: Reverse<S, C> + 'p>(
        &mut self,
        directed: impl Fn(Direction) -> Directed<'p, P, R>,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<S>, Interrupt> {
        if self.forward.visited().len() == 0 {
            for problem in &[Direction::Forward, Direction::Backward].map(&directed) {
                let (side, rules) = self.side(problem, ranks);
                side.add_starts(&rules, monitor)?;
            }
            let problem = directed(Direction::Forward).problem;
            let goals = self.backward.visited();
            (0..goals.len()).try_for_each(|id| confirm_goal(problem, goals.state(id)))?;
        }
        loop {
            monitor.pause_point()?;
            if self.meetings.flaw.get() == Some(Reason::Inconsistent) {
                monitor.proved(C::ZERO);
                return Err(Reason::Inconsistent.into());
            }
            if self.step(&directed(self.turn), ranks, monitor)?.is_break() {
                break;
            }
        }
        match (self.meetings.state.take(), self.meetings.flaw.get()) {
            (None, Some(flaw)) => Err(flaw.into()),
            (middle, _) => Ok(middle),
        }
    }

    /// Expands the best state of the side whose turn it is, unless nothing can beat the best meeting.
    #[inline(always)]
    fn step<P: Problem<C, State = S>>(
        &mut self,
        problem: &Directed<P, impl Reverse<S, C>>,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<C>,
    ) -> Result<ControlFlow<()>, Reason> {
        let [ahead, behind] = [&self.forward, &self.backward].map(|side| side.visited().len());
        let (own, mut rules) = self.side(problem, ranks);
        let (other, meetings, last_total) = (rules.order.other, rules.order.meetings, own.bound());
        let closed = own.close_next(&rules, monitor);
        rules.order.floor = own.bound();

        // The two least totals bound every path that has not been seen. With estimates they count it twice.
        let both = if meetings.is_guided { mean } else { C::saturating_plus };
        let (bound, best) = (both(own.bound(), other.bound()), meetings.cost.get());
        let slack = own.slack().joined(other.slack());
        meetings.slack.set(slack);
        monitor.proved(slack.least(best, bound));
        let is_settled = best.is_some_and(|best| !slack.of_choices::<C>().exceeds(best, bound))
            || slack.rules_out(bound, problem.max_cost())
            || closed == Err(Reason::Overflow) && best.is_some() && !meetings.is_guided;
        let Some(id) = (if is_settled { None } else { closed? }) else { return Ok(ControlFlow::Break(())) };

        let (state, cost) =
            (own.visited().state(id), own.visited().notes()[id].known_cost().unwrap_or(C::ZERO));
        let left = || if meetings.is_guided { estimates(problem, state)[0] } else { C::ZERO };
        if best.is_some_and(|best| !slack.is_less(cost.saturating_plus(left()), best)) {
            monitor.tick()?;
        } else {
            own.expand(id, &rules, monitor)?;
        }

        // Only finishing a total raises the bound, so a side keeps its turn until it has. Then the smaller goes on.
        if own.bound() != last_total || ahead.max(behind) / MOST_IMBALANCE > ahead.min(behind) {
            self.turn = if behind < ahead { Direction::Backward } else { Direction::Forward };
        }
        Ok(ControlFlow::Continue(()))
    }

    fn solution<P: Problem<C, State = S>>(
        &self,
        middle: &S,
        problem: &P,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<C>,
    ) -> Result<Solution<S, P::Label, C>, Reason> {
        monitor.proved(self.meetings.cost.get().unwrap_or(C::ZERO));
        let [ahead, behind] = [self.forward.visited(), self.backward.visited()];
        let ids = ahead.find_with(middle, ranks).zip(behind.find_with(middle, ranks));
        let (from_start, from_goal) = ids.ok_or(Reason::MissingStep)?;
        let mut path = ahead.path_to(from_start, |node| node.parent, problem)?;
        behind.follow_back(&mut path, from_goal, |node| node.parent, problem)?;
        monitor.descend(path.len() - 1)?;
        Solution::played(problem, path, Promise::LeastCost)
    }
}

/// That of whole numbers is rounded up.
#[inline(always)]
fn mean<C: Cost>(a: C, b: C) -> C {
    if C::IS_WHOLE {
        C::from_units((u128::from(a.to_units()) + u128::from(b.to_units())).div_ceil(2) as u64)
    } else {
        C::from_real(a.to_real().midpoint(b.to_real()))
    }
}
