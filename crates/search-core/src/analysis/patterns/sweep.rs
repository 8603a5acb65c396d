//! Filling a pattern database: Dijkstra's algorithm back from the goals, one distance at a time, so that
//! threads can share the states at each.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::entries::Entries;
use crate::memory::List;
use crate::problem::{Arithmetic, Cost, Failure, Problem, Ranking, Reverse, Slack, step_costs};
use crate::run::{Monitor, Reason, Tally};
use crate::store::{Pending, hash};

/// How many states a thread takes at a time.
const PORTION: usize = 4096;

/// States by the distance that they were given. One whose distance was lowered is still listed under the old one.
type Lists<S, C> = BTreeMap<ByDistance<C>, Vec<List<S>>>;

/// No distance is NaN, so they have an order.
#[derive(PartialEq, PartialOrd)]
struct ByDistance<C>(C);

impl<C: Cost> Eq for ByDistance<C> {}

#[allow(clippy::derive_ord_xor_partial_ord, reason = "without a slack, this is the order of the costs")]
impl<C: Cost> Ord for ByDistance<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        C::compare(self.0, other.0, 0.0)
    }
}

/// The states that the expansion of one portion has given a lower distance, grouped by that distance.
type Offers<S, C> = Vec<(C, List<S>)>;

pub(super) fn fill<P, T, C: Cost>(table: &mut T, problem: &P, monitor: &mut Monitor<C>) -> Result<(), Reason>
where
    P: Problem<C, State: Send + Sync> + Sync,
    T: Entries<P::State, C> + Sync,
{
    let (mut lists, mut goals, key) = (Lists::new(), Offers::new(), key_of::<P, T, C>(problem));
    for goal in problem.reverse().ok_or(Reason::NotReversible)?.goals() {
        monitor.tick()?;
        if table.offer(key(&goal), C::ZERO)? {
            add(&mut goals, C::ZERO, goal, monitor)?;
        }
    }
    let mut slack = Slack::of(problem, 0);
    commit(table, goals, &mut lists, slack, monitor)?;
    let cheapest_step = AtomicU64::new(u64::MAX);
    while let Some((ByDistance(distance), mut portions)) = lists.pop_first() {
        monitor.proved(distance);
        // Each step that costs something leads to another distance, so the slack need cover one more step for each.
        slack = slack.joined(Slack::default().covering(0));
        while !portions.is_empty() {
            let sweep = Sweep { table: &*table, problem, distance, slack, cheapest_step: &cheapest_step };
            let wave = portions.split_off(portions.len().saturating_sub(wave_size()));
            let offers = sweep.expand_all(&wave, monitor)?;
            for mut portion in wave {
                portion.iter().for_each(|state| monitor.discard(state));
                monitor.memory.free(&mut portion);
            }
            offers.into_iter().try_for_each(|offers| commit(table, offers, &mut lists, slack, monitor))?;
        }
    }
    Ok(())
}

/// The portions between two reports to the monitor.
fn wave_size() -> usize {
    #[cfg(feature = "rayon")]
    return 16 * rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}

/// The function that gives a state's key in the table.
fn key_of<P: Problem<C>, T: Entries<P::State, C>, C: Cost>(problem: &P) -> impl Fn(&P::State) -> u64 {
    let ranking = problem.ranking();
    move |state| {
        if T::IS_RANKED {
            ranking.as_ref().map_or(u64::MAX, |ranking| ranking.rank(state) as u64)
        } else {
            hash(state)
        }
    }
}

fn add<S: std::hash::Hash, C: Cost>(
    offers: &mut Offers<S, C>,
    distance: C,
    state: S,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    monitor.keep(&state)?;
    // Most problems have one cost or two.
    let is_open = |(other, states): &&mut (C, List<S>)| *other == distance && states.len() < PORTION;
    if let Some((_, states)) = offers.iter_mut().rev().take(4).find(is_open) {
        return monitor.push(states, state);
    }
    monitor.reserve(size_of::<S>())?;
    offers.push_mut((distance, List::with_capacity(1)?)).1.push(state);
    Ok(())
}

fn commit<S: std::hash::Hash, C: Cost, T: Entries<S, C>>(
    table: &mut T,
    offers: Offers<S, C>,
    lists: &mut Lists<S, C>,
    slack: Slack,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    for (distance, mut states) in offers {
        let mut is_least = Ok(true);
        states.retain(|state| {
            is_least = is_least.and_then(|_| table.commit(state, distance, slack, monitor));
            if is_least != Ok(true) {
                monitor.discard(state);
            }
            is_least == Ok(true)
        });
        is_least?;
        // Small portions are joined, so that a thread is worth waking for one.
        let portions = lists.entry(ByDistance(distance)).or_default();
        match portions.last_mut().filter(|last| last.len() + states.len() <= PORTION) {
            Some(last) => {
                monitor.memory.grow(last, states.len())?;
                last.append(&mut states);
                monitor.memory.free(&mut states);
            }
            None => portions.push(states),
        }
    }
    Ok(())
}

/// The expansion of the states at one distance.
struct Sweep<'a, P, T, C> {
    table: &'a T,
    problem: &'a P,
    distance: C,
    slack: Slack,
    /// A lower bound on the cost of every step from a state in the table, as a key. Finding the cost of a step means listing
    /// all successors, and this spares that for a known state whose distance no step could lower.
    cheapest_step: &'a AtomicU64,
}

impl<P: Problem<C, State: Send + Sync> + Sync, T: Entries<P::State, C> + Sync, C: Cost> Sweep<'_, P, T, C> {
    fn expand_all(
        &self,
        wave: &[List<P::State>],
        monitor: &mut Monitor<C>,
    ) -> Result<Vec<Offers<P::State, C>>, Reason> {
        #[cfg(feature = "rayon")]
        if wave.len() > 1 && monitor.limits().nodes == u64::MAX {
            let all = monitor
                .on_all_threads(wave.len(), |portion, monitor| self.expand(&wave[portion], monitor))?;
            for (_, states) in all.iter().flatten() {
                monitor.reserve(states.capacity() * size_of::<P::State>())?;
                states.iter().try_for_each(|state| monitor.keep(state).map(drop))?;
            }
            return Ok(all);
        }
        wave.iter().map(|portion| self.expand(portion, monitor)).collect()
    }

    fn expand(&self, states: &[P::State], monitor: &mut Monitor<C>) -> Result<Offers<P::State, C>, Reason> {
        let Self { table, problem, distance, slack, .. } = *self;
        let (reverse, key) = (problem.reverse().ok_or(Reason::NotReversible)?, key_of::<P, T, C>(problem));
        let (mut offers, mut pending) = (Offers::new(), Pending::new());
        for (place, state) in states.iter().enumerate() {
            // One whose distance has been lowered since is expanded again, to no effect.
            monitor.expand()?;
            let mut tally = Tally::new();
            reverse.predecessors(
                state,
                #[inline(always)]
                |previous| {
                    if tally.admits_next() {
                        let key = key(&previous);
                        table.prefetch(key);
                        tally.note(pending.push(key, previous, place, monitor), monitor);
                    }
                },
            );
            tally.finish(monitor)?;
            if pending.is_due() || place + 1 == states.len() {
                pending.flush(0, monitor, |key, previous, place, monitor| {
                    let known = table.get(key, &previous);
                    if known.is_some_and(|known| !slack.is_less(distance, known)) {
                        return Ok(());
                    }
                    let Some(step) = self.step_cost(reverse, &previous, &states[place], known)? else {
                        return Ok(());
                    };
                    let total = step.plus(distance);
                    if known.is_some_and(|known| total.is_none_or(|total| !slack.is_less(total, known))) {
                        return Ok(());
                    }
                    let total = total.ok_or(Reason::Overflow)?;
                    if table.offer(key, total)? { add(&mut offers, total, previous, monitor) } else { Ok(()) }
                })?;
            }
        }
        pending.free(monitor);
        Ok(offers)
    }

    /// The cost of the step, unless there is none or it cannot lower the `known` distance of `from`.
    fn step_cost(
        &self,
        reverse: &impl Reverse<P::State, C>,
        from: &P::State,
        to: &P::State,
        known: Option<C>,
    ) -> Result<Option<C>, Failure> {
        if let Some(told) = reverse.step_cost(from, to) {
            // The other steps of this state have not been listed, and may be cheaper than any so far.
            if self.cheapest_step.load(Relaxed) > 0 {
                self.cheapest_step.store(0, Relaxed);
            }
            return told.to_step();
        }
        let gap = |known: C| known.saturating_minus(self.distance).key();
        if C::IS_WHOLE && known.is_some_and(|known| gap(known) <= self.cheapest_step.load(Relaxed)) {
            return Ok(None);
        }
        let costs = step_costs(self.problem, from, to)?;
        if costs.least.key() < self.cheapest_step.load(Relaxed) {
            self.cheapest_step.fetch_min(costs.least.key(), Relaxed);
        }
        Ok(costs.to_target)
    }
}
