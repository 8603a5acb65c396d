//! Filling a pattern database: Dijkstra's algorithm back from the goals, one distance at a time, so that
//! threads can share the states at each.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::entries::Entries;
use crate::problem::{Problem, Ranking, Reverse, step_costs};
use crate::run::{Monitor, Reason};
use crate::store::{Pending, hash};

/// How many states a thread takes at a time.
const PORTION: usize = 4096;

/// States by the distance that they were given. One whose distance was lowered is still listed under the old one.
type Lists<S> = BTreeMap<u64, Vec<Vec<S>>>;

/// The same, from one portion.
type Offers<S> = Vec<(u64, Vec<S>)>;

pub(super) fn fill<P, T>(table: &mut T, problem: &P, monitor: &mut Monitor) -> Result<(), Reason>
where
    P: Problem<State: Send + Sync> + Sync,
    T: Entries<P::State> + Sync,
{
    let (mut lists, mut goals, key) = (Lists::new(), Offers::new(), key_of::<P, T>(problem));
    for goal in problem.reverse().ok_or(Reason::NotReversible)?.goals() {
        monitor.tick()?;
        if table.offer(key(&goal), 0)? {
            add(&mut goals, 0, goal, monitor)?;
        }
    }
    commit(table, goals, &mut lists, monitor)?;
    let cheapest_step = AtomicU64::new(u64::MAX);
    while let Some((distance, mut portions)) = lists.pop_first() {
        monitor.proved(distance);
        while !portions.is_empty() {
            let sweep = Sweep { table: &*table, problem, distance, cheapest_step: &cheapest_step };
            let wave = portions.split_off(portions.len().saturating_sub(wave_size()));
            let offers = sweep.expand_all(&wave, monitor)?;
            for portion in wave {
                for state in &portion {
                    monitor.discard(state);
                }
                monitor.memory.free(portion);
            }
            offers.into_iter().try_for_each(|offers| commit(table, offers, &mut lists, monitor))?;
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

#[inline(always)]
fn key_of<P: Problem, T: Entries<P::State>>(problem: &P) -> impl Fn(&P::State) -> u64 {
    let ranking = problem.ranking();
    #[inline(always)]
    move |state| {
        if T::IS_RANKED {
            ranking.as_ref().map_or(u64::MAX, |ranking| ranking.rank(state) as u64)
        } else {
            hash(state)
        }
    }
}

#[inline(always)]
fn add<S: std::hash::Hash>(
    offers: &mut Offers<S>,
    distance: u64,
    state: S,
    monitor: &mut Monitor,
) -> Result<(), Reason> {
    monitor.keep(&state)?;
    // Most problems have one cost or two.
    let is_open = |(other, states): &&mut (u64, Vec<S>)| *other == distance && states.len() < PORTION;
    if let Some((_, states)) = offers.iter_mut().rev().take(4).find(is_open) {
        return monitor.memory.push(states, state);
    }
    monitor.reserve(size_of::<S>())?;
    offers.push((distance, vec![state]));
    Ok(())
}

fn commit<S: std::hash::Hash, T: Entries<S>>(
    table: &mut T,
    offers: Offers<S>,
    lists: &mut Lists<S>,
    monitor: &mut Monitor,
) -> Result<(), Reason> {
    for (distance, mut states) in offers {
        let mut status = Ok(());
        states.retain(|state| {
            let is_kept = status
                .and_then(|()| table.commit(state, distance, monitor))
                .inspect_err(|&reason| status = Err(reason))
                == Ok(true);
            if !is_kept {
                monitor.discard(state);
            }
            is_kept
        });
        status?;
        // Small portions are joined, so that a thread is worth waking for one.
        let portions = lists.entry(distance).or_default();
        match portions.last_mut().filter(|last| last.len() + states.len() <= PORTION) {
            Some(last) => {
                monitor.memory.grow(last, states.len())?;
                last.append(&mut states);
                monitor.memory.free(states);
            }
            None => portions.push(states),
        }
    }
    Ok(())
}

/// The expansion of the states at one distance.
struct Sweep<'a, P, T> {
    table: &'a T,
    problem: &'a P,
    distance: u64,
    /// No step from a state in the table costs less. It spares asking again for the costs of most of them.
    cheapest_step: &'a AtomicU64,
}

impl<P: Problem<State: Send + Sync> + Sync, T: Entries<P::State> + Sync> Sweep<'_, P, T> {
    fn expand_all(
        &self,
        wave: &[Vec<P::State>],
        monitor: &mut Monitor,
    ) -> Result<Vec<Offers<P::State>>, Reason> {
        #[cfg(feature = "rayon")]
        if wave.len() > 1 && monitor.limits().nodes == u64::MAX {
            use rayon::prelude::*;

            use crate::run::Team;

            let team = Team::new::<P::State>(monitor);
            let shares = wave
                .par_iter()
                .map(|portion| team.work::<P::State, _>(|monitor| self.expand(portion, monitor)));
            let all = Team::collect(shares.collect(), monitor)?;
            for (_, states) in all.iter().flatten() {
                monitor.reserve(states.capacity() * size_of::<P::State>())?;
                states.iter().try_for_each(|state| monitor.keep(state).map(drop))?;
            }
            return Ok(all);
        }
        wave.iter().map(|portion| self.expand(portion, monitor)).collect()
    }

    fn expand(&self, states: &[P::State], monitor: &mut Monitor) -> Result<Offers<P::State>, Reason> {
        let Self { table, problem, distance, .. } = *self;
        let (reverse, key) = (problem.reverse().ok_or(Reason::NotReversible)?, key_of::<P, T>(problem));
        let (mut offers, mut pending) = (Offers::new(), Pending::new());
        for (place, state) in states.iter().enumerate() {
            // One whose distance has been lowered since is expanded again, to no effect.
            monitor.expand()?;
            let mut generated = 0;
            reverse.predecessors(
                state,
                #[inline(always)]
                |previous| {
                    generated += 1;
                    if pending.is_open() {
                        let key = key(&previous);
                        table.prefetch(key);
                        pending.push(key, previous, place, monitor);
                    }
                },
            );
            monitor.generated(generated);
            if pending.is_due() || place + 1 == states.len() {
                pending.flush(monitor, |key, previous, place, monitor| {
                    let known = table.get(key, &previous);
                    if known.is_some_and(|known| known <= distance) {
                        return Ok(());
                    }
                    let Some(step) = self.step_cost(reverse, &previous, &states[place], known) else {
                        return Ok(());
                    };
                    let total = distance.checked_add(step);
                    if known.is_some_and(|known| total.is_none_or(|total| known <= total)) {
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
    #[inline(always)]
    fn step_cost(
        &self,
        reverse: &impl Reverse<P::State>,
        from: &P::State,
        to: &P::State,
        known: Option<u64>,
    ) -> Option<u64> {
        let told = reverse.step_cost(from, to);
        // Where the problem tells some costs, the others of that state have not been seen.
        if told.is_some() && self.cheapest_step.load(Relaxed) > 0 {
            self.cheapest_step.store(0, Relaxed);
        }
        told.or_else(|| {
            if known.is_some_and(|known| known - self.distance <= self.cheapest_step.load(Relaxed)) {
                return None;
            }
            let costs = step_costs(self.problem, from, to);
            if costs.least < self.cheapest_step.load(Relaxed) {
                self.cheapest_step.fetch_min(costs.least, Relaxed);
            }
            costs.to_target
        })
    }
}
