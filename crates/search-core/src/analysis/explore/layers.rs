//! Layer sizes, from a sweep that keeps no paths or edges.

use std::hash::Hash;
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Partial;
use crate::analysis::graph::{count_layer, walk_layers};
use crate::engines::breadth_first::{BreadthFirst, Rules, forward};
use crate::engines::rank_key;
use crate::problem::{Cost, Problem, Ranking};
use crate::run::{Interrupt, Limits, Monitor, Reason, Stats};
use crate::store::{StateSet, Visited, is_affordable, prefetch};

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
    use rayon::prelude::*;

    use crate::run::Team;

    /// How many states a thread takes at a time, and how many such portions it gets between two
    /// reports to the monitor.
    const PORTION: usize = 1024;
    const PORTIONS: usize = 32;

    count(problem, limits, |LayerPart { seen, states: mut rest, found }, monitor| {
        while !rest.is_empty() {
            let allowed =
                usize::try_from(limits.nodes - monitor.stats_at_pause().expanded).unwrap_or(usize::MAX);
            let size = rest.len().min(allowed).min(PORTION * PORTIONS * rayon::current_num_threads());
            if size <= PORTION || rayon::current_num_threads() == 1 {
                return expand(problem, LayerPart { seen, states: rest, found }, monitor);
            }
            let (wave, team) = (rest.split_off(..size).unwrap_or_default(), Team::new::<P::State>(monitor));
            let shares = wave.par_chunks(PORTION).map(|states| {
                team.work::<P::State, _, _>(|monitor| {
                    let mut found = Vec::new();
                    monitor.memory.grow(&mut found, 2 * PORTION)?;
                    expand(problem, LayerPart { seen, states, found: &mut found }, monitor).map(|()| found)
                })
            });
            let parts = Team::collect(shares.collect(), monitor)?;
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
    let mut sizes = Vec::new();
    let counted = if problem.max_cost().is_some() {
        let (graph, walked) = super::part::within_ceiling(problem, &mut monitor);
        sizes = graph.layers;
        walked
    } else if let Some(ranking) =
        problem.ranking().filter(|ranking| is_affordable(ranking.count(), 1, &monitor))
    {
        count_ranked(problem, ranking, expand, &mut sizes, &mut monitor)
    } else {
        let mut search = BreadthFirst::new(Visited::<P::State>::new());
        walk_layers(&mut search, problem, forward(problem), &mut sizes, &mut monitor)
    };
    let stats = monitor.stats().rounded();
    match counted {
        Ok(()) => Ok(Layers { sizes, stats }),
        Err(reason) => Err(Partial { reason, layers: sizes, stats }),
    }
}

fn count_ranked<P: Problem<C>, C: Cost>(
    problem: &P,
    ranking: impl Ranking<P::State>,
    expand: impl Fn(LayerPart<P::State>, &mut Monitor<C>) -> Result<(), Reason>,
    sizes: &mut Vec<u64>,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    monitor.confirm(problem)?;
    let seen = &monitor.memory.table(ranking.count().div_ceil(64))?;
    let (mut layer, mut next) = (Vec::new(), Vec::new());
    let rules = Rules { steps: forward(problem), key: rank_key(ranking), is_wanted: |_: &P::State| false };
    BreadthFirst::new(LayerPart { seen, states: &[], found: &mut layer }).add_starts(
        problem.starts(),
        &rules,
        monitor,
    )?;
    while count_layer(layer.len(), sizes, problem, monitor)? {
        expand(LayerPart { seen, states: &layer, found: &mut next }, monitor)?;
        layer.drain(..).for_each(|state| monitor.discard(&state));
        mem::swap(&mut layer, &mut next);
    }
    Ok(())
}

/// Expands the states of `part`, and keeps the successors that it is the first to mark.
fn expand<P: Problem<C>, C: Cost>(
    problem: &P,
    part: LayerPart<P::State>,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Reason> {
    // Each thread asks for the ranking, so that it need not be `Sync`.
    let key = rank_key(problem.ranking().ok_or(Reason::RankOutOfRange)?);
    let mut search = BreadthFirst::new(part);
    search.begin_layer();
    let rules = Rules { steps: forward(problem), key, is_wanted: |_: &P::State| false };
    search.expand_layer(&rules, monitor).map_err(Interrupt::into_reason)?;
    search.free_pending(monitor);
    Ok(())
}

/// A visited set that lists only some states of one layer, and remembers all others by a bit.
struct LayerPart<'a, S> {
    /// Shared by all threads.
    seen: &'a [AtomicU64],
    states: &'a [S],
    /// The next layer.
    found: &'a mut Vec<S>,
}

impl<S: Clone + Eq + Hash> StateSet for LayerPart<'_, S> {
    type State = S;
    type Note = ();

    const SKIPS_KNOWN_STEPS: bool = false;

    fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    fn state(&self, id: usize) -> &S {
        &self.states[id]
    }

    fn note(&self, _: usize) -> Option<&()> {
        None
    }

    #[inline(always)]
    fn add(
        &mut self,
        rank: u64,
        state: S,
        (): (),
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<&S>, Reason> {
        let (word, bit) =
            (self.seen.get(rank as usize / 64).ok_or(Reason::RankOutOfRange)?, 1 << (rank % 64));
        if word.load(Relaxed) & bit != 0 || word.fetch_or(bit, Relaxed) & bit != 0 {
            return Ok(None);
        }
        monitor.keep(&state)?;
        monitor.memory.push(self.found, state)?;
        Ok(self.found.last())
    }

    #[inline(always)]
    fn is_scattered(&self) -> bool {
        true
    }

    #[inline(always)]
    fn prefetch(&self, rank: u64) {
        prefetch(self.seen, rank as usize / 64);
    }
}
