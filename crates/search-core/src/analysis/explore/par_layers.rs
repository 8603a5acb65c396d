//! Layer sizes, counted on all threads.

use super::layers::{LayerPart, count, expand};
use super::{Layers, Partial};
use crate::memory::List;
use crate::problem::{Cost, Problem};
use crate::run::Limits;

/// [`layers()`](super::layers()) on the current `rayon` pool. Only a problem with a ranking gains from the threads.
pub fn par_layers<P, C: Cost>(problem: &P, limits: &Limits) -> Result<Layers, Partial>
where
    P: Problem<C, State: Send + Sync> + Sync,
{
    /// How many states a thread takes at a time, and how many such portions it gets between two
    /// reports to the monitor.
    const PORTION: usize = 1024;
    const PORTIONS: usize = 32;

    count(problem, limits, &|LayerPart { seen, states: mut rest, found }, monitor| {
        while !rest.is_empty() {
            let allowed = usize::try_from(limits.nodes - monitor.counts.expanded).unwrap_or(usize::MAX);
            let size = rest.len().min(allowed).min(PORTION * PORTIONS * rayon::current_num_threads());
            if size <= PORTION || rayon::current_num_threads() == 1 {
                return expand(problem, LayerPart { seen, states: rest, found }, monitor);
            }
            let wave = rest.split_off(..size).unwrap_or_default();
            let parts = monitor.on_all_threads(size.div_ceil(PORTION), |portion, monitor| {
                let (states, mut found) =
                    (&wave[portion * PORTION..size.min((portion + 1) * PORTION)], List::new());
                monitor.memory.grow(&mut found, 2 * PORTION)?;
                expand(problem, LayerPart { seen, states, found: &mut found }, monitor).map(|()| found)
            })?;
            // The threads' lists were counted by their own monitors, and now become this search's.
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
