//! Bidirectional A* with errors, BAE* (Sadhukhan, 2013).

use std::cell::Cell;
use std::hash::Hash;

use super::best_first::{BestFirst, Node, Order, Rules, Total};
use super::promises::{confirm_from_both_ends, confirm_goal, confirm_steps};
use crate::problem::{Arithmetic, Backwards, Cost, Problem, Reverse, Slack, usable};
use crate::run::{Interrupt, Mark, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{ROOT, Visited, hash, path_to};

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

type Side<S, C> = BestFirst<Visited<S, Node<C>>, C>;

pub struct Work<S: Clone + Eq + Hash, C: Cost>(Option<Sides<S, C>>);

impl<S: Clone + Eq + Hash, C: Cost> Default for Work<S, C> {
    fn default() -> Self {
        Self(None)
    }
}

struct Sides<S: Clone + Eq + Hash, C: Cost> {
    forward: Side<S, C>,
    backward: Side<S, C>,
    is_guided: bool,
    is_backward_turn: bool,
    meetings: Meetings<S, C>,
    /// The memory that was in use before they began.
    before: Mark,
}

struct Meetings<S, C> {
    /// The cost of the cheapest path through a state that both sides have, and that state.
    cost: Cell<Option<C>>,
    state: Cell<Option<S>>,
    /// What spoils the answer, should there be no better one: an overflow. An inconsistency always does.
    flaw: Cell<Option<Reason>>,
    /// It covers a path through both sides.
    slack: Cell<Slack>,
}

/// The order of one side, which also watches for the other side's states.
struct Towards<'a, S: Clone + Eq + Hash, C: Cost, E> {
    other: &'a Side<S, C>,
    /// The estimate of what is left for this side, and of what it has covered, if they can be used.
    estimates: Option<E>,
    /// The total being expanded. With consistent estimates no successor's is lower.
    floor: C,
    meetings: &'a Meetings<S, C>,
}

impl<C: Cost, P: Problem<C>, E: Fn(&P::State) -> [C; 2]> Order<P, C> for Towards<'_, P::State, C, E> {
    const TUNES_SMALL_SETS: bool = false;

    fn total(&self, problem: &P, state: &P::State, cost: Option<C>) -> Total<C> {
        let Meetings { cost: best, state: middle, flaw, slack } = self.meetings;
        let (other, slack) = (self.other.visited(), slack.get());
        if let Some(rest) = other.find(state).and_then(|id| other.notes()[id].known_cost()) {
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
        let Some([left, covered]) = self.estimates.as_ref().map(|estimates| estimates(state)) else {
            return Total::of(cost, C::ZERO);
        };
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
    type Work = Work<P::State, C>;

    fn resume(&self, Work(work): &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        let reverse = problem.reverse().ok_or(Reason::NotReversible)?;
        let mut is_guided = C::IS_NUMBER && reverse.has_consistent_estimates();
        loop {
            let sides = work.get_or_insert_with(|| Sides::new(problem, is_guided, monitor));
            let backwards = Backwards { problem, reverse, failure: Cell::new(None) };
            let met = sides.meet(&backwards, monitor);
            backwards.failure.get().map_or(Ok(()), |failure| Err(Reason::from(failure)))?;
            match met {
                Ok(middle) => {
                    if middle.is_none()
                        && sides.forward.visited().notes().iter().any(|node| node.parent != ROOT)
                    {
                        confirm_steps(problem, monitor)?;
                    }
                    let found = middle.map(|middle| sides.solution(&middle, problem, monitor)).transpose()?;
                    return Ok(confirm_from_both_ends(problem, found, Promise::LeastCost, monitor)?);
                }
                // A guided total counts the cost twice, so it overflows sooner than the cost does.
                Err(Interrupt::Stopped(Reason::Overflow)) if sides.is_guided => {
                    monitor.memory.release_to(sides.before);
                    (*work, is_guided) = (None, false);
                }
                Err(interrupt) => return Err(interrupt),
            }
        }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Sides<S, C> {
    fn new(problem: &impl Problem<C>, is_guided: bool, monitor: &Monitor<C>) -> Self {
        let slack = Cell::new(Slack::of(problem, 0));
        Self {
            forward: Side::new(Visited::new(), problem, monitor),
            backward: Side::new(Visited::new(), problem, monitor),
            is_guided,
            is_backward_turn: false,
            meetings: Meetings {
                cost: Cell::new(None),
                state: Cell::new(None),
                flaw: Cell::new(None),
                slack,
            },
            before: monitor.memory.mark(),
        }
    }

    /// Finds a state of a cheapest solution that both sides have.
    fn meet<P, R>(
        &mut self,
        backwards: &Backwards<P, R>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<S>, Interrupt>
    where
        P: Problem<C, State = S>,
        R: Reverse<S, C>,
    {
        let (
            Self { forward, backward, is_guided, is_backward_turn, meetings, .. },
            Backwards { problem, reverse, .. },
        ) = (self, backwards);
        let to_goal =
            |state: &S| usable(reverse.estimate_to_goal(state).unwrap_or_else(|| problem.estimate(state)));
        let from_start = |state: &S| usable(reverse.estimate_from_start(state));
        let ahead = is_guided.then_some(|state: &S| [to_goal(state), from_start(state)]);
        let behind = is_guided.then_some(|state: &S| [from_start(state), to_goal(state)]);
        if forward.visited().states().is_empty() {
            forward.add_starts(&rules(*problem, backward, ahead, C::ZERO, meetings), monitor)?;
            backward.add_starts(&rules(backwards, forward, behind, C::ZERO, meetings), monitor)?;
            backward.visited().states().iter().try_for_each(|goal| confirm_goal(*problem, goal))?;
        }
        loop {
            monitor.pause_point()?;
            if meetings.flaw.get() == Some(Reason::Inconsistent) {
                monitor.proved(C::ZERO);
                return Err(Reason::Inconsistent.into());
            }
            let (was_backward, totals) = (*is_backward_turn, [forward.bound(), backward.bound()]);
            let closed = if was_backward {
                backward.close_next(&rules(backwards, forward, behind, C::ZERO, meetings), monitor)
            } else {
                forward.close_next(&rules(*problem, backward, ahead, C::ZERO, meetings), monitor)
            };
            // Only finishing a total raises the bound, so a side keeps its turn until it has. Then the smaller goes on.
            let (ahead_size, behind_size) =
                (forward.visited().states().len(), backward.visited().states().len());
            let is_lopsided = ahead_size.max(behind_size) / MOST_IMBALANCE > ahead_size.min(behind_size);
            if totals != [forward.bound(), backward.bound()] || is_lopsided {
                *is_backward_turn = behind_size < ahead_size;
            }
            // The two least totals bound every path that has not been seen. With estimates they count it twice.
            let both = if *is_guided { mean } else { C::saturating_plus };
            let (bound, best) = (both(forward.bound(), backward.bound()), meetings.cost.get());
            let slack = forward.slack().joined(backward.slack());
            meetings.slack.set(slack);
            monitor.proved(slack.least(best, bound));
            let id = match closed {
                _ if best.is_some_and(|best| !slack.of_choices::<C>().exceeds(best, bound)) => break,
                _ if slack.rules_out(bound, problem.max_cost()) => break,
                Err(Reason::Overflow) if best.is_some() && !*is_guided => break,
                Ok(None) => break,
                Ok(Some(id)) => id,
                Err(reason) => return Err(reason.into()),
            };
            let side = if was_backward { backward.visited() } else { forward.visited() };
            let (state, cost) = (&side.states()[id], side.notes()[id].known_cost().unwrap_or(C::ZERO));
            let left = || match was_backward {
                _ if !*is_guided => C::ZERO,
                true => from_start(state),
                false => to_goal(state),
            };
            if best.is_some_and(|best| !slack.is_less(cost.saturating_plus(left()), best)) {
                monitor.tick()?;
            } else if was_backward {
                backward.expand(
                    id,
                    &rules(backwards, forward, behind, backward.bound(), meetings),
                    monitor,
                )?;
            } else {
                forward.expand(id, &rules(*problem, backward, ahead, forward.bound(), meetings), monitor)?;
            }
        }
        match (meetings.state.take(), meetings.flaw.get()) {
            (None, Some(flaw)) => Err(flaw.into()),
            (middle, _) => Ok(middle),
        }
    }

    fn solution<P>(
        &self,
        middle: &S,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Result<Solution<S, P::Label, C>, Reason>
    where
        P: Problem<C, State = S>,
    {
        monitor.proved(self.meetings.cost.get().unwrap_or(C::ZERO));
        let mut path = half(&self.forward, middle)?;
        path.extend(half(&self.backward, middle)?.into_iter().rev().skip(1));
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

#[inline(always)]
#[allow(clippy::type_complexity, reason = "an alias cannot name the key's type")]
fn rules<'a, C: Cost, P: Problem<C>, E>(
    problem: &'a P,
    other: &'a Side<P::State, C>,
    estimates: Option<E>,
    floor: C,
    meetings: &'a Meetings<P::State, C>,
) -> Rules<'a, P, Towards<'a, P::State, C, E>, impl Fn(&P::State) -> u64 + use<C, P, E>> {
    Rules { problem, order: Towards { other, estimates, floor, meetings }, key: hash }
}

/// The states from one side's starts to `middle`.
fn half<S: Clone + Eq + Hash, C: Cost>(side: &Side<S, C>, middle: &S) -> Result<Vec<S>, Reason> {
    let visited = side.visited();
    path_to(
        visited.find(middle).ok_or(Reason::MissingStep)?,
        |id| visited.notes()[id].parent,
        |id| &visited.states()[id],
    )
}
