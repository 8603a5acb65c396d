//! Bidirectional A* with errors, BAE* (Sadhukhan, 2013).

use std::cell::Cell;
use std::hash::Hash;

use super::best_first::{BestFirst, Node, Order, Rules, Total};
use crate::problem::{Backwards, DEAD_END, Problem, Reverse};
use crate::run::{Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Visited, hash, path_to};

/// Best-first search from the starts and the goals at once: least cost. It needs [`Problem::reverse`].
///
/// If the problem says that its two estimates are [consistent](Reverse::has_consistent_estimates), this is
/// BAE*: each side adds to a state's total how far the other estimate falls short of the cost so far. That often
/// saves most of A*'s expansions. If a step shows that they are not consistent, it stops. Without that promise
/// it leaves the estimates alone, and is bidirectional Dijkstra.
#[derive(Clone, Copy, Debug, Default)]
pub struct BidirectionalAStar;

super::builtin!(BidirectionalAStar, "bidirectional-astar", LeastCost, uses_estimate: true, applies_to: super::needs_reverse);

/// A side gives up its turn once it has this many times the states of the other.
const MOST_IMBALANCE: usize = 16;

type Side<S> = BestFirst<Visited<S, Node>>;

pub struct Work<S: Clone + Eq + Hash>(Option<Sides<S>>);

impl<S: Clone + Eq + Hash> Default for Work<S> {
    fn default() -> Self {
        Self(None)
    }
}

struct Sides<S: Clone + Eq + Hash> {
    forward: Side<S>,
    backward: Side<S>,
    is_backward_turn: bool,
    meetings: Meetings<S>,
}

struct Meetings<S> {
    /// The cost of the cheapest path through a state that both sides have, and that state.
    cost: Cell<Option<u64>>,
    state: Cell<Option<S>>,
    /// What spoils the answer, should there be no better one: an overflow. An inconsistency always does.
    flaw: Cell<Option<Reason>>,
}

/// The order of one side, which also watches for the other side's states.
struct Towards<'a, S: Clone + Eq + Hash, E> {
    other: &'a Side<S>,
    /// The estimate of what is left for this side, and of what it has covered, if they can be used.
    estimates: Option<E>,
    /// The total being expanded. With consistent estimates no successor's is lower.
    floor: u64,
    meetings: &'a Meetings<S>,
}

impl<P: Problem, E: Fn(&P::State) -> [u64; 2]> Order<P> for Towards<'_, P::State, E> {
    const TUNES_SMALL_SETS: bool = false;

    fn total(&self, _: &P, state: &P::State, cost: Option<u64>) -> Total {
        let Meetings { cost: best, state: middle, flaw } = self.meetings;
        let other = self.other.visited();
        if let Some(rest) = other.find(state).and_then(|id| other.notes()[id].known_cost()) {
            match cost.and_then(|cost| cost.checked_add(rest)) {
                Some(whole) if best.get().is_none_or(|best| whole < best) => {
                    best.set(Some(whole));
                    middle.set(Some(state.clone()));
                }
                Some(_) => {}
                None => flaw.set(flaw.get().or(Some(Reason::Overflow))),
            }
        }
        let Some([left, covered]) = self.estimates.as_ref().map(|estimates| estimates(state)) else {
            return Total::of(cost, 0);
        };
        let total = match cost.map(|cost| (cost, cost.checked_sub(covered))) {
            _ if left == DEAD_END => return Total::DeadEnd,
            Some((cost, Some(error))) => Total::of(cost.checked_add(error), left),
            Some((_, None)) => Total::At(0),
            None => Total::Overflow,
        };
        if matches!(total, Total::At(total) if total < self.floor) || cost.is_some_and(|cost| cost < covered)
        {
            flaw.set(Some(Reason::Inconsistent));
        }
        total
    }

    /// Neither side's total is a bound by itself.
    fn bound(&self, _: u64) -> Option<u64> {
        None
    }
}

impl<P: Problem> Pausable<P> for BidirectionalAStar {
    type Work = Work<P::State>;

    fn resume(&self, Work(work): &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        let reverse = problem.reverse().ok_or(Reason::NotReversible)?;
        let (backwards, is_guided) = (Backwards { problem, reverse }, reverse.has_consistent_estimates());
        let to_goal =
            |state: &P::State| reverse.estimate_to_goal(state).unwrap_or_else(|| problem.estimate(state));
        let ahead =
            is_guided.then_some(|state: &P::State| [to_goal(state), reverse.estimate_from_start(state)]);
        let behind =
            is_guided.then_some(|state: &P::State| [reverse.estimate_from_start(state), to_goal(state)]);
        let is_new = work.is_none();
        let Sides { forward, backward, is_backward_turn, meetings } = work.get_or_insert_with(|| Sides {
            forward: Side::new(Visited::new(), monitor),
            backward: Side::new(Visited::new(), monitor),
            is_backward_turn: false,
            meetings: Meetings { cost: Cell::new(None), state: Cell::new(None), flaw: Cell::new(None) },
        });
        if is_new {
            forward.add_starts(&rules(problem, backward, ahead, 0, meetings), monitor)?;
            backward.add_starts(&rules(&backwards, forward, behind, 0, meetings), monitor)?;
        }
        loop {
            monitor.pause_point()?;
            if meetings.flaw.get() == Some(Reason::Inconsistent) {
                monitor.proved(0);
                return Err(Reason::Inconsistent.into());
            }
            let (was_backward, totals) = (*is_backward_turn, [forward.bound(), backward.bound()]);
            let closed = if was_backward {
                backward.close_next(&rules(&backwards, forward, behind, 0, meetings), monitor)
            } else {
                forward.close_next(&rules(problem, backward, ahead, 0, meetings), monitor)
            };
            // Only finishing a total raises the bound, so a side keeps its turn until it has. Then the smaller goes on.
            let (ahead_size, behind_size) =
                (forward.visited().states().len(), backward.visited().states().len());
            let is_lopsided = ahead_size.max(behind_size) / MOST_IMBALANCE > ahead_size.min(behind_size);
            if totals != [forward.bound(), backward.bound()] || is_lopsided {
                *is_backward_turn = behind_size < ahead_size;
            }
            // The two least totals bound every path that has not been seen. With estimates they count it twice.
            let sum = u128::from(forward.bound()) + u128::from(backward.bound());
            let bound = u64::try_from(if is_guided { sum.div_ceil(2) } else { sum }).unwrap_or(u64::MAX);
            let best = meetings.cost.get();
            monitor.proved(bound.min(best.unwrap_or(u64::MAX)));
            let id = match closed {
                _ if best.is_some_and(|best| best <= bound) => break,
                Err(Reason::Overflow) if best.is_some() && !is_guided => break,
                Ok(None) => break,
                Ok(Some(id)) => id,
                Err(reason) => return Err(reason.into()),
            };
            let side = if was_backward { backward.visited() } else { forward.visited() };
            let (state, cost) = (&side.states()[id], side.notes()[id].known_cost().unwrap_or(0));
            let left = || {
                if was_backward {
                    behind.map(|both| both(state)[0])
                } else {
                    ahead.map(|both| both(state)[0])
                }
            };
            if best.is_some_and(|best| cost.saturating_add(left().unwrap_or(0)) >= best) {
                monitor.tick()?;
            } else if was_backward {
                backward.expand(
                    id,
                    &rules(&backwards, forward, behind, backward.bound(), meetings),
                    monitor,
                )?;
            } else {
                forward.expand(id, &rules(problem, backward, ahead, forward.bound(), meetings), monitor)?;
            }
        }
        let Some(middle) = meetings.state.take() else {
            return Ok(meetings.flaw.get().map_or(Ok(None), Err)?);
        };
        monitor.proved(meetings.cost.get().unwrap_or(0));
        let mut path = half(forward, &middle)?;
        path.extend(half(backward, &middle)?.into_iter().rev().skip(1));
        monitor.descend(path.len() - 1)?;
        Ok(Some(Solution::played(problem, path, Promise::LeastCost)?))
    }
}

#[inline(always)]
#[allow(clippy::type_complexity, reason = "an alias cannot name the key's type")]
fn rules<'a, P: Problem, E>(
    problem: &'a P,
    other: &'a Side<P::State>,
    estimates: Option<E>,
    floor: u64,
    meetings: &'a Meetings<P::State>,
) -> Rules<'a, P, Towards<'a, P::State, E>, impl Fn(&P::State) -> u64 + use<P, E>> {
    Rules { problem, order: Towards { other, estimates, floor, meetings }, key: hash }
}

/// The states from one side's starts to `middle`.
fn half<S: Clone + Eq + Hash>(side: &Side<S>, middle: &S) -> Result<Vec<S>, Reason> {
    let visited = side.visited();
    path_to(
        visited.find(middle).ok_or(Reason::MissingStep)?,
        |id| visited.notes()[id].parent,
        |id| &visited.states()[id],
    )
}
