//! Layer sizes, from a sweep that keeps no paths or edges.

use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Partial;
use crate::store::{BATCH, Entry, HashedStore, Inbox, Store, affordable_ranking, hash, heap_bytes, hint};
use crate::{Limits, Monitor, Problem, Ranking, Reason, Stats};

/// The layers of a whole space, counted by [`layers()`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers {
    /// How many states lie 0, 1, 2, … steps from the starts.
    pub sizes: Vec<u64>,
    /// The work done.
    pub stats: Stats,
}

impl Layers {
    /// The number of reachable states.
    pub fn states(&self) -> u64 {
        self.sizes.iter().sum()
    }
}

/// Counts the states at each distance from the starts, searching on through goals.
///
/// With a ranking it keeps only a bit array and two layers. Without one it keeps every state.
///
/// ```
/// use search_core::{Limits, from_fn, layers};
///
/// let bits = from_fn(0_u8, |&n| [0, 1, 2, 3].map(|bit| (bit, n ^ (1 << bit))), |_| false);
/// assert_eq!(layers(&bits, &Limits::default())?.sizes, [1, 4, 6, 4, 1]);
/// # Ok::<(), search_core::Partial>(())
/// ```
pub fn layers<P: Problem>(problem: &P, limits: &Limits) -> Result<Layers, Partial> {
    sweep(problem, limits, |wave, seen| vec![discover(problem, wave, seen)])
}

/// [`layers()`] on the current `rayon` pool. Only a problem with a ranking gains from the threads.
#[cfg(feature = "rayon")]
pub fn par_layers<P>(problem: &P, limits: &Limits) -> Result<Layers, Partial>
where
    P: Problem<State: Send + Sync> + Sync,
{
    use rayon::prelude::*;

    sweep(problem, limits, |wave, seen| {
        if wave.len() <= PORTION {
            return vec![discover(problem, wave, seen)];
        }
        wave.par_chunks(PORTION).map(|portion| discover(problem, portion, seen)).collect()
    })
}

/// How many states a thread takes at a time.
const PORTION: usize = 1024;

/// What expanding some states turned up.
struct Discovery<S> {
    new: Vec<S>,
    generated: u64,
}

type Discovered<S> = Result<Discovery<S>, Reason>;

fn sweep<P: Problem>(
    problem: &P,
    limits: &Limits,
    expand: impl Fn(&[P::State], &[AtomicU64]) -> Vec<Discovered<P::State>>,
) -> Result<Layers, Partial> {
    let mut monitor = Monitor::new(limits, None);
    let mut sizes = Vec::new();
    let swept = match affordable_ranking(problem, 1, &monitor) {
        Some(ranking) => sweep_ranked(problem, &ranking, expand, &mut sizes, &mut monitor),
        None => sweep_hashed(problem, &mut sizes, &mut monitor),
    };
    let stats = monitor.stats();
    match swept {
        Ok(()) => Ok(Layers { sizes, stats }),
        Err(reason) => Err(Partial { reason, layers: sizes, stats }),
    }
}

fn sweep_hashed<P: Problem>(problem: &P, sizes: &mut Vec<u64>, monitor: &mut Monitor) -> Result<(), Reason> {
    let (mut store, mut inbox) = (HashedStore::new(), Inbox::new());
    for start in problem.starts() {
        store.intern(hash(&start), &start, monitor)?;
    }
    let mut layer = 0..store.states().len();
    while !layer.is_empty() {
        monitor.push(sizes, layer.len() as u64)?;
        monitor.descend(sizes.len())?;
        while !layer.is_empty() {
            for id in layer.by_ref().take(BATCH) {
                monitor.expand()?;
                problem.successors(&store.states()[id], |_, next| inbox.add(&store, next, (), monitor));
            }
            inbox.deliver(monitor, |key, next, (), monitor| {
                store.intern(key, next, monitor).map(|_: Entry| ())
            })?;
        }
        layer.end = store.states().len();
    }
    Ok(())
}

/// A layer is expanded in waves, and the monitor hears of each before the next.
fn sweep_ranked<P: Problem>(
    problem: &P,
    ranking: &impl Ranking<P::State>,
    expand: impl Fn(&[P::State], &[AtomicU64]) -> Vec<Discovered<P::State>>,
    sizes: &mut Vec<u64>,
    monitor: &mut Monitor,
) -> Result<(), Reason> {
    let seen = monitor.table(ranking.count().div_ceil(64))?;
    let (mut layer, mut next) = (Vec::new(), Vec::new());
    for start in problem.starts() {
        if mark(&seen, ranking.rank(&start))? {
            monitor.reserve(heap_bytes(&start))?;
            monitor.push(&mut layer, start)?;
        }
    }
    while !layer.is_empty() {
        monitor.push(sizes, layer.len() as u64)?;
        monitor.descend(sizes.len())?;
        let mut rest = &layer[..];
        while let Some(first) = rest.first() {
            // A wave's discoveries are counted only once they exist, so it stays small beside the limit.
            let affordable =
                monitor.limits().memory / 1024 / (size_of::<P::State>() + heap_bytes(first)).max(1);
            let wave;
            (wave, rest) = rest.split_at(monitor.expand_many(rest.len().min(affordable.max(1)))?);
            for discovery in expand(wave, &seen) {
                let Discovery { mut new, generated } = discovery?;
                monitor.generated(generated);
                monitor.reserve(new.iter().map(heap_bytes).sum())?;
                monitor.grow(&mut next, new.len())?;
                next.append(&mut new);
            }
        }
        monitor.release(layer.drain(..).map(|state| heap_bytes(&state)).sum());
        mem::swap(&mut layer, &mut next);
    }
    Ok(())
}

/// Expands `states`, and keeps the successors that it is the first to mark.
fn discover<P: Problem>(problem: &P, states: &[P::State], seen: &[AtomicU64]) -> Discovered<P::State> {
    // Each thread asks for the ranking, so that it need not be `Sync`.
    let ranking = problem.ranking().ok_or(Reason::RankOutOfRange)?;
    let mut discovery = Discovery { new: Vec::with_capacity(states.len().min(PORTION) * 2), generated: 0 };
    let mut waiting = Vec::with_capacity(BATCH * 4);
    for batch in states.chunks(BATCH) {
        for state in batch {
            problem.successors(
                state,
                #[inline(always)]
                |_, next| {
                    let rank = ranking.rank(&next);
                    hint::prefetch(seen, rank / 64);
                    waiting.push((rank, next));
                },
            );
        }
        discovery.generated += waiting.len() as u64;
        for (rank, next) in waiting.drain(..) {
            if mark(seen, rank)? {
                discovery.new.push(next);
            }
        }
    }
    Ok(discovery)
}

/// Sets a bit, and says whether it was clear.
#[inline(always)]
fn mark(seen: &[AtomicU64], rank: usize) -> Result<bool, Reason> {
    let (word, bit) = (seen.get(rank / 64).ok_or(Reason::RankOutOfRange)?, 1 << (rank % 64));
    Ok(word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0)
}
