//! Layer sizes, from a sweep that keeps no paths or edges.

use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Partial;
use crate::analysis::graph::count_layer;
use crate::engines::bfs::BreadthFirst;
use crate::memory::List;
use crate::problem::{Cost, Problem};
use crate::run::{Interrupt, Limits, Monitor, Promise, Reason, Searched, Stats};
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
    count(problem, limits, &|part, monitor| expand(problem, part, monitor))
}

/// Expands a whole layer of a ranked problem.
type ExpandLayer<'a, S, C> = &'a dyn Fn(LayerPart<S>, &mut Monitor<C>) -> Result<(), Reason>;

pub(super) fn count<P: Problem<C>, C: Cost>(
    problem: &P,
    limits: &Limits,
    expand: ExpandLayer<P::State, C>,
) -> Result<Layers, Partial> {
    let (mut monitor, mut sizes) = (Monitor::new::<P::State>(limits), List::new());
    let counted = count_into(&mut sizes, problem, expand, &mut monitor)
        .and_then(|()| monitor.confirm_merging(problem, Searched::everywhere(Promise::FewestSteps)));
    let (sizes, stats) = (sizes.to_vec(), monitor.stats().rounded());
    match counted {
        Ok(()) => Ok(Layers { sizes, stats }),
        Err(reason) => Err(Partial { reason, layers: sizes, stats }),
    }
}

/// Adds each layer to `sizes` as soon as it is complete.
fn count_into<P: Problem<C>, C: Cost>(
    sizes: &mut List<u64>,
    problem: &P,
    expand: ExpandLayer<P::State, C>,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    if problem.max_cost().is_some() {
        let (graph, walked) = super::ceiling::within_ceiling(problem, monitor);
        sizes.extend_from_slice(&graph.layers);
        return walked;
    }
    monitor.confirm(problem)?;
    let ranks = &problem.ranking();
    let Some(count) = ranks.count().filter(|&count| is_affordable(count, 1, &monitor.memory)) else {
        // These are the layers of an ordinary breadth-first search.
        let mut search = BreadthFirst::new(Needs::Marks);
        search.visited.states.use_keys_of(problem);
        search.add_starts(problem, ranks, monitor)?;
        while count_layer(search.queued(), sizes, problem, monitor)? {
            search.begin_layer();
            search.expand_up_to(search.layer_end, problem, ranks, monitor).map_err(Interrupt::into_reason)?;
        }
        return Ok(());
    };
    // This counts the layers with a bit for each rank. Unlike the loop of `Bfs`, it keeps only the states of the last two layers.
    let seen = &monitor.memory.zeroed(count.div_ceil(64))?;
    let (mut layer, mut next) = (List::new(), List::new());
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
pub(super) struct LayerPart<'a, S> {
    /// Shared by all threads.
    pub(super) seen: &'a [AtomicU64],
    pub(super) states: &'a [S],
    /// The next layer.
    pub(super) found: &'a mut List<S>,
}

/// Expands the states of `part`, and keeps the successors that it is the first to mark.
pub(super) fn expand<P: Problem<C>, C: Cost>(
    problem: &P,
    part: LayerPart<P::State>,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    // Each thread asks for the ranking, so that it need not be `Sync`.
    let (LayerPart { seen, states, found }, ranks, mut pending) = (part, problem.ranking(), Pending::new());
    for (place, state) in states.iter().enumerate() {
        monitor.expand()?;
        monitor.each_successor(
            problem,
            state,
            #[inline(always)]
            |_, next, monitor| {
                let rank = ranks.rank(&next);
                prefetch(seen, rank / 64);
                pending.push(rank as u64, next, (), monitor)
            },
        )?;
        if pending.is_due() || place + 1 == states.len() {
            pending.flush(0, monitor, |rank, next, (), monitor| {
                mark(rank as usize, next, seen, found, monitor)
            })?;
        }
    }
    pending.free(monitor);
    Ok(())
}

/// Marks `rank`, and adds its `state` to those `found` if this is the first to do so.
fn mark<S: std::hash::Hash>(
    rank: usize,
    state: S,
    seen: &[AtomicU64],
    found: &mut List<S>,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Reason> {
    let (word, bit) = (seen.get(rank / 64).ok_or(Reason::RankOutOfRange)?, 1 << (rank % 64));
    // Most states are known, and reading is much quicker than the locked instruction.
    if word.load(Relaxed) & bit != 0 || word.fetch_or(bit, Relaxed) & bit != 0 {
        return Ok(());
    }
    monitor.keep(&state)?;
    monitor.push(found, state)
}
