//! Bidirectional A* with errors, BAE* (Sadhukhan, 2013).

use std::cell::Cell;
use std::hash::Hash;
use std::ops::ControlFlow;

use super::astar::{BestFirst, Order, Rules, Total};
use super::promises::{confirm_from_both_ends, confirm_goal, confirm_steps};
use crate::memory::Mark;
use crate::problem::{Arithmetic, Cost, Directed, Direction, Problem, Reverse, Slack, usable};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Needs, ROOT, Ranks, Visited};

/// Best-first search from the starts and the goals at once: least cost. It needs [`Problem::reverse`].
///
/// If the problem says that its two estimates are [consistent](Reverse::has_consistent_estimates), this is
/// BAE*: each side adds to a state's total how far the other estimate falls short of the cost so far. That often
/// saves most of A*'s expansions. If a step shows that they are not consistent, it stops. Without that promise,
/// or with costs that are not [single numbers](crate::CostKind) and so cannot be subtracted, it leaves the
/// estimates alone, and is bidirectional Dijkstra.
#[derive(Clone, Copy, Debug, Default)]
pub struct BidirectionalAStar;

super::builtin!(BidirectionalAStar, "bidirectional-astar", LeastCost, uses_estimate: true, applies_to: super::needs_reverse, is_guided_on: reads_own_estimate);

/// Whether the estimates can guide a search. They must be consistent, and costs must be numbers that can be subtracted.
fn can_be_guided<S, C: Cost>(reverse: &impl Reverse<S, C>) -> bool {
    C::IS_NUMBER && reverse.has_consistent_estimates()
}

/// Whether a search would read the problem's own estimate, and neither do without nor take the reverse's in its place.
fn reads_own_estimate<C: Cost>(problem: &impl Problem<C>) -> bool {
    problem.reverse().is_some_and(|reverse| {
        let has_stand_in = |start| reverse.estimate_to_goal(&start).is_some();
        can_be_guided(reverse) && !problem.starts().into_iter().take(1).any(has_stand_in)
    })
}

/// A side gives up its turn once it has this many times the states of the other.
const MOST_IMBALANCE: usize = 16;

/// A search from both ends under way.
pub struct Sides<S, C> {
    forward: BestFirst<S, C>,
    backward: BestFirst<S, C>,
    turn: Direction,
    meetings: Meetings<S, C>,
    /// The memory that was in use before the two sides began.
    before: Mark,
}

opaque_debug!([S, C] Sides<S, C>);

/// What the two sides have found out together. Each side's [`Rules`] write to it through a shared reference.
struct Meetings<S, C> {
    /// Whether the estimates are used.
    is_guided: bool,
    /// The cost of the cheapest path through a state that both sides have, and that state.
    cost: Cell<Option<C>>,
    state: Cell<Option<S>>,
    /// `Overflow` if a path through both sides overflowed, which matters only if no other is found. `Inconsistent` if a
    /// step has belied the estimates, which always ends the search.
    flaw: Cell<Option<Reason>>,
    /// It covers a path through both sides.
    slack: Cell<Slack>,
}

/// The rules of one side, which also watch for the other side's states.
struct SideRules<'a, P: Problem<C>, C: Cost, R, K> {
    directed: Directed<'a, P, R>,
    ranks: &'a K,
    other: &'a BestFirst<P::State, C>,
    meetings: &'a Meetings<P::State, C>,
    /// The total being expanded. With consistent estimates no successor's is lower.
    floor: C,
}

impl<P: Problem<C>, C: Cost, R: Reverse<P::State, C>, K> SideRules<'_, P, C, R, K> {
    /// The estimate of what is left for this side, and that of what it has covered.
    fn estimates(&self, state: &P::State) -> [C; 2] {
        let Directed { direction, problem, reverse, .. } = self.directed;
        let to_goal = usable(reverse.estimate_to_goal(state).unwrap_or_else(|| problem.estimate(state)));
        let from_start = usable(reverse.estimate_from_start(state));
        if direction == Direction::Forward { [to_goal, from_start] } else { [from_start, to_goal] }
    }
}

impl<P: Problem<C>, C: Cost, R: Reverse<P::State, C>, K: Ranks<P::State>> Rules<P::State, C>
    for SideRules<'_, P, C, R, K>
{
    fn problem(&self) -> &impl Problem<C, State = P::State> {
        &self.directed
    }

    fn ranks(&self) -> &impl Ranks<P::State> {
        self.ranks
    }

    /// It is asked about each path that is the best so far to its state, so this is also where the sides meet.
    fn total(&self, _: Order, state: &P::State, cost: Option<C>) -> Total<C> {
        let Meetings { is_guided, cost: best, state: middle, flaw, slack } = self.meetings;
        let (other, slack) = (&self.other.visited, slack.get());
        if let Some(rest) = other.find_with(state, self.ranks).and_then(|id| other.notes()[id].known_cost()) {
            match cost.and_then(|cost| cost.plus(rest)) {
                whole if slack.exceeds_ceiling(&self.directed, whole.unwrap_or(C::INFINITY)) => {}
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
        let [left, covered] = self.estimates(state);
        let plain = Total::of(cost, left);
        let (Total::At { least, .. }, Some(cost)) = (plain, cost) else { return plain };
        // BAE* adds the error of the other side's estimate, which is known for the path so far.
        let total = least.plus(cost.saturating_minus(covered));
        if total.is_some_and(|total| slack.surely_exceeds(self.floor, total))
            || slack.surely_exceeds(covered, cost)
        {
            flaw.set(Some(Reason::Inconsistent));
        }
        total.map_or(Total::Overflow, |total| Total::At { total, least })
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for BidirectionalAStar {
    type Work = Option<Box<Sides<P::State, C>>>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        super::with_reverse(problem.reverse(), |reverse| {
            let mut is_guided = can_be_guided(reverse);
            let (ranks, failure) = (&super::ranking_of_both_sides(problem), &Cell::new(None));
            let directed = |direction| Directed { direction, problem, reverse, failure };
            loop {
                let sides = work.get_or_insert_with(|| Box::new(Sides::new(problem, is_guided, monitor)));
                let met = sides.meet(directed, ranks, monitor);
                failure.get().map_or(Ok(()), |failure| Err(Reason::from(failure)))?;
                // A guided total counts the cost twice, so it overflows sooner than the cost does.
                if matches!(met, Err(Interrupt::Stopped(Reason::Overflow))) && sides.meetings.is_guided {
                    let before = sides.before;
                    (*work, is_guided) = (None, false);
                    monitor.memory.release_to(before);
                    continue;
                }
                let [ahead, behind] = [&sides.forward.visited, &sides.backward.visited];
                let solution_through = |middle| {
                    monitor.proved(sides.meetings.cost.get().unwrap_or(C::ZERO));
                    let id = |side: &Visited<_, _>| side.find_with(&middle, ranks).ok_or(Reason::MissingStep);
                    let path =
                        behind.follow_back(ahead.path_to(id(ahead)?, problem)?, id(behind)?, problem)?;
                    monitor.descend(path.len() - 1)?;
                    Solution::played(problem, path, Promise::LeastCost)
                };
                let found = met?.map(solution_through).transpose()?;
                if found.is_none() && ahead.notes().iter().any(|path| path.parent != ROOT) {
                    confirm_steps(problem, monitor)?;
                }
                return Ok(confirm_from_both_ends(problem, found, Promise::LeastCost, monitor)?);
            }
        })
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Sides<S, C> {
    fn new(problem: &impl Problem<C, State = S>, is_guided: bool, monitor: &Monitor<C>) -> Self {
        let side = || BestFirst::to_goal(problem, Order::OneSide, Needs::CheckedIds, monitor);
        let ((cost, state, flaw), slack) = (Default::default(), Cell::new(Slack::of(problem, 0)));
        let (meetings, before) = (Meetings { is_guided, cost, state, flaw, slack }, monitor.memory.mark());
        Self { forward: side(), backward: side(), turn: Direction::Forward, meetings, before }
    }

    /// The search in the direction of `directed`, and its rules.
    fn side<'a, P: Problem<C, State = S>, R, K>(
        &'a mut self,
        directed: Directed<'a, P, R>,
        ranks: &'a K,
    ) -> (&'a mut BestFirst<S, C>, SideRules<'a, P, C, R, K>) {
        let (own, other) = match directed.direction {
            Direction::Forward => (&mut self.forward, &self.backward),
            Direction::Backward => (&mut self.backward, &self.forward),
        };
        (own, SideRules { directed, ranks, other, meetings: &self.meetings, floor: C::ZERO })
    }

    /// Finds a state of a cheapest solution that both sides have.
    fn meet<'p, P: Problem<C, State = S> + 'p, R: Reverse<S, C> + 'p>(
        &mut self,
        directed: impl Fn(Direction) -> Directed<'p, P, R>,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<S>, Interrupt> {
        self.forward.visited.grow_in_slices(ranks, monitor)?;
        self.backward.visited.grow_in_slices(ranks, monitor)?;
        if self.forward.visited.len() == 0 {
            for direction in [Direction::Forward, Direction::Backward] {
                let (own, side) = self.side(directed(direction), ranks);
                own.add_starts(&side, monitor)?;
            }
            let (problem, goals) = (directed(Direction::Forward).problem, &self.backward.visited);
            (0..goals.len()).try_for_each(|id| confirm_goal(problem, &goals.states[id]))?;
        }
        loop {
            monitor.pause_point()?;
            if self.meetings.flaw.get() == Some(Reason::Inconsistent) {
                monitor.proved(C::ZERO);
                return Err(Reason::Inconsistent.into());
            }
            if self.step(directed(self.turn), ranks, monitor)?.is_break() {
                break;
            }
        }
        match (self.meetings.state.take(), self.meetings.flaw.get()) {
            (None, Some(flaw)) => Err(flaw.into()),
            (middle, _) => Ok(middle),
        }
    }

    /// Expands the best state of the side whose turn it is, unless nothing can beat the best meeting.
    fn step(
        &mut self,
        directed: Directed<impl Problem<C, State = S>, impl Reverse<S, C>>,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<C>,
    ) -> Result<ControlFlow<()>, Reason> {
        let [ahead, behind] = [&self.forward, &self.backward].map(|side| side.visited.len());
        let (own, mut side) = self.side(directed, ranks);
        let (other, meetings, last_total) = (side.other, side.meetings, own.open.bound);
        let closed = own.open.close_next(own.visited.notes_mut(), monitor);
        side.floor = own.open.bound;

        // The two least totals bound every path that has not been seen. With estimates they count it twice.
        let both = if meetings.is_guided { mean } else { C::saturating_plus };
        let (bound, best) = (both(own.open.bound, other.open.bound), meetings.cost.get());
        let slack = own.open.slack.joined(other.open.slack);
        meetings.slack.set(slack);
        monitor.proved(slack.least(best, bound));
        // The slack covers the longest paths so far. A real cost must tie with the bound by the steps of its own path, which may be fewer.
        let ties_by_own_steps = |best| {
            let middle = meetings.state.take();
            let depth = |side: &BestFirst<S, C>| {
                Some(side.open.depth(side.visited.find_with(middle.as_ref()?, ranks)?))
            };
            let steps = depth(own).unwrap_or(0) + depth(other).unwrap_or(0);
            meetings.state.set(middle);
            // The other half of what they allow is for the rounding of the sums.
            !Slack::of_rounding::<C>(0.0, steps / 2).exceeds(best, bound)
        };
        let is_best =
            |best| !slack.of_choices::<C>().exceeds(best, bound) && (!C::IS_REAL || ties_by_own_steps(best));
        let is_settled = best.is_some_and(is_best)
            || slack.rules_out(bound, side.directed.max_cost())
            || closed == Err(Reason::Overflow) && best.is_some() && !meetings.is_guided;
        let Some(id) = (if is_settled { None } else { closed? }) else { return Ok(ControlFlow::Break(())) };

        // A state that cannot lead to a better meeting is not expanded.
        let (state, cost) =
            (&own.visited.states[id], own.visited.notes()[id].known_cost().unwrap_or(C::ZERO));
        let left = || if meetings.is_guided { side.estimates(state)[0] } else { C::ZERO };
        if best.is_some_and(|best| !slack.is_less(cost.saturating_plus(left()), best)) {
            monitor.tick()?;
        } else {
            own.relax_steps(id, &side, monitor)?;
        }

        // Only finishing a total raises the bound, so a side keeps its turn until it has. Then the smaller goes on.
        if own.open.bound != last_total || ahead.max(behind) / MOST_IMBALANCE > ahead.min(behind) {
            self.turn = if behind < ahead { Direction::Backward } else { Direction::Forward };
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// The mean of two costs. That of whole numbers is rounded up.
fn mean<C: Cost>(a: C, b: C) -> C {
    if C::IS_WHOLE {
        C::from_units((u128::from(a.to_units()) + u128::from(b.to_units())).div_ceil(2) as u64)
    } else {
        C::from_real(a.to_real().midpoint(b.to_real()))
    }
}
