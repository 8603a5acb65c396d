//! The batched depth-first [walk](crate::engines::walk) on all threads, for `ParIdaStar` and `ParPerimeter`.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::engines::walk::{Finding, Guide, Walk};
use crate::problem::Cost;
use crate::run::{Interrupt, Monitor, Reason};

/// Walks beneath `roots`, with a guide of its own for each thread, and gives those guides back.
///
/// Each thread takes the next few roots, until a goal is known beneath an earlier one. So the first root with a goal is
/// found, as on one thread.
pub(super) fn on_all_threads<C: Cost, G: Guide + Send>(
    roots: Range<usize>,
    guide: impl Fn(&mut Monitor<C>) -> Result<G, Reason> + Sync,
    monitor: &mut Monitor<C>,
) -> Result<(Finding, Vec<G>), Reason> {
    let threads = rayon::current_num_threads();
    let (unclaimed, end) = (AtomicUsize::new(roots.start), AtomicUsize::new(roots.end));
    let work = |_, monitor: &mut Monitor<C>| {
        let (mut walk, mut guide, mut finding) = (Walk::new(), guide(monitor)?, Finding::Nothing);
        while finding == Finding::Nothing {
            // Portions shrink towards the end, so that the threads finish together.
            let size = (roots.end.saturating_sub(unclaimed.load(Relaxed)) / (8 * threads)).clamp(1, 32);
            let first = unclaimed.fetch_add(size, Relaxed);
            let portion = first..end.load(Relaxed).min(first + size);
            if portion.is_empty() {
                break;
            }
            walk.begin(portion, monitor);
            finding = walk.resume(&mut guide, monitor).map_err(Interrupt::into_reason)?;
            if finding != Finding::Nothing {
                end.fetch_min(first, Relaxed);
            }
        }
        Ok((finding, guide))
    };
    let (findings, guides): (Vec<_>, _) = monitor.on_all_threads(threads, work)?.into_iter().unzip();
    Ok((findings.into_iter().min().unwrap_or(Finding::Nothing), guides))
}
