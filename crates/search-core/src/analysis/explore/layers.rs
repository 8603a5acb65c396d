//! Layer sizes, from a sweep that keeps no paths or edges.

use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Partial;
use crate::analysis::graph::{count_layer, walk_layers};
use crate::engines::breadth_first::{BreadthFirst, forward};
use crate::problem::{Cost, Problem, passable_steps};
use crate::run::{Limits, List, Monitor, Reason, Stats};
use crate::store::{Needs, Pending, Ranks, is_affordable, prefetch};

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
pub fn layers<P: Problem<C>, C: Cost>(problem: &P, limits: &Limits) -> Result<Layers, Partial> {
    count(problem, limits, |part, monitor| expand(problem, part, monitor))
}

/// [`layers()`] on the current `rayon` pool. Only a problem with a ranking gains from the threads.
#[cfg(feature = "rayon")]
pub fn par_layers<P, C: Cost>(problem: &P, limits: &Limits) -> Result<Layers, Partial>
where
    P: Problem<C, State: Send + Sync> + Sync,
{
    /// How many states a thread takes at a time, and how many such portions it gets between two
    /// reports to the monitor.
    const PORTION: usize = 1024;
    const PORTIONS: usize = 32;

    count(problem, limits, |LayerPart { seen, states: mut rest, found }, monitor| {
        while !rest.is_empty() {
            let allowed = usize::try_from(limits.nodes - monitor.expanded()).unwrap_or(usize::MAX);
            let size = rest.len().min(allowed).min(PORTION * PORTIONS * rayon::current_num_threads());
            if size <= PORTION || rayon::current_num_threads() == 1 {
                return expand(problem, LayerPart { seen, states: rest, found }, monitor);
            }
            let wave = rest.split_off(..size).unwrap_or_default();
            let parts =
                monitor.on_all_threads::<P::State, _>(size.div_ceil(PORTION), |portion, monitor| {
                    let (states, mut found) =
                        (&wave[portion * PORTION..size.min((portion + 1) * PORTION)], List::new());
                    monitor.memory.grow(&mut found, 2 * PORTION)?;
                    expand(problem, LayerPart { seen, states, found: &mut found }, monitor).map(|()| found)
                })?;
            let part_bytes = parts.iter().map(|part| part.capacity() * size_of::<P::State>()).sum();
            monitor.reserve(part_bytes)?;
            for mut part in parts {
                part.iter().try_for_each(|state| monitor.keep(state).map(drop))?;
                monitor.memory.grow(found, part.len())?;
                found.append(&mut part);
            }
            monitor.release(part_bytes);
        }
        Ok(())
    })
}

/// `expand` is given each whole layer of a ranked problem.
fn count<P: Problem<C>, C: Cost>(
    problem: &P,
    limits: &Limits,
    expand: impl Fn(LayerPart<P::State>, &mut Monitor<C>) -> Result<(), Reason>,
) -> Result<Layers, Partial> {
    let mut monitor = Monitor::new::<P::State>(limits);
    let mut sizes = List::new();
    let counted = if problem.max_cost().is_some() {
        let (graph, walked) = super::part::within_ceiling(problem, &mut monitor);
        sizes = graph.layers;
        walked
    } else if let Some(ranks) =
        problem.ranking().count().filter(|&ranks| is_affordable(ranks, 1, &monitor.memory))
    {
        count_ranked(problem, ranks, expand, &mut sizes, &mut monitor)
    } else {
        let mut search = BreadthFirst::new(Needs::Marks);
        search.visited.use_keys_of(problem);
        walk_layers(&mut search, problem, &mut forward(problem), &mut sizes, &mut monitor)
    };
    let (sizes, stats) = (sizes.to_vec(), monitor.stats().rounded());
    match counted {
        Ok(()) => Ok(Layers { sizes, stats }),
        Err(reason) => Err(Partial { reason, layers: sizes, stats }),
    }
}

fn count_ranked<P: Problem<C>, C: Cost>(
    problem: &P,
    ranks: usize,
    expand: impl Fn(LayerPart<P::State>, &mut Monitor<C>) -> Result<(), Reason>,
    sizes: &mut List<u64>,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    monitor.confirm(problem)?;
    let seen = &monitor.memory.zeroed(ranks.div_ceil(64))?;
    let (mut layer, mut next) = (List::new(), List::new());
    let ranks = problem.ranking();
    for start in problem.starts() {
        monitor.tick()?;
        mark(ranks.rank(&start), start, seen, &mut layer, monitor)?;
    }
    while count_layer(layer.len(), sizes, problem, monitor)? {
        expand(LayerPart { seen, states: &layer, found: &mut next }, monitor)?;
        layer.drain(..).for_each(|state| monitor.discard(&state));
        mem::swap(&mut layer, &mut next);
    }
    Ok(())
}

/// Some states of one layer. All others are remembered by a bit.
struct LayerPart<'a, S> {
    /// Shared by all threads.
    seen: &'a [AtomicU64],
    states: &'a [S],
    /// The next layer.
    found: &'a mut List<S>,
}

/// Expands the states of `part`, and keeps the successors that it is the first to mark.
fn expand<P: Problem<C>, C: Cost>(
    problem: &P,
    part: LayerPart<P::State>,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    // Each thread asks for the ranking, so that it need not be `Sync`.
    let (LayerPart { seen, states, found }, ranks, mut pending) = (part, problem.ranking(), Pending::new());
    for (place, state) in states.iter().enumerate() {
        monitor.expand()?;
        passable_steps(
            problem,
            state,
            #[inline(always)]
            |_, next| {
                monitor.generated(1);
                if pending.is_open() {
                    let rank = ranks.rank(&next);
                    prefetch(seen, rank / 64);
                    pending.push(rank as u64, next, (), monitor);
                }
            },
        );
        if pending.is_due() || place + 1 == states.len() {
            pending
                .flush(monitor, |rank, next, (), monitor| mark(rank as usize, next, seen, found, monitor))?;
        }
    }
    pending.free(monitor);
    Ok(())
}

#[inline(always)]
fn mark<S: std::hash::Hash>(
    rank: usize,
    state: S,
    seen: &[AtomicU64],
    found: &mut List<S>,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Reason> {
    let (word, bit) = (seen.get(rank / 64).ok_or(Reason::RankOutOfRange)?, 1 << (rank % 64));
    if word.load(Relaxed) & bit != 0 || word.fetch_or(bit, Relaxed) & bit != 0 {
        return Ok(());
    }
    monitor.keep(&state)?;
    monitor.memory.push(found, state)
}
