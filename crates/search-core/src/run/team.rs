//! Several threads at work on one search, under its limits.

use std::borrow::Cow;

use web_time::Instant;

use super::pool::Pool;
use super::{Limits, Monitor, Reason, Stats};
use crate::problem::Cost;

/// What is left of a search's time and memory, for threads to share during one spell of work.
pub(crate) struct Team {
    limits: Limits,
    formed: Instant,
    pool: Pool,
}

/// What one thread made, and what that took.
pub(crate) struct Share<T, C> {
    result: Result<T, Reason>,
    work: Stats<C>,
}

impl Team {
    /// The caller must hand out no more expansions than the node limit leaves.
    pub(crate) fn new<S>(monitor: &mut Monitor<impl Cost>) -> Self {
        monitor.memory.include_other_threads();
        let memory = monitor.memory.available();
        Self {
            limits: monitor.limits_of_helper(memory),
            formed: Instant::now(),
            pool: Pool::new::<S>(memory),
        }
    }

    /// Runs `job` on this thread, with a monitor of its own. The memory that it ends with stays counted.
    pub(crate) fn work<S, T, C: Cost>(
        &self,
        job: impl FnOnce(&mut Monitor<C>) -> Result<T, Reason>,
    ) -> Share<T, C> {
        let lease = self.pool.lease();
        let time = self.limits.time.map(|time| time.saturating_sub(self.formed.elapsed()));
        let limits = Limits { time, ..self.limits.clone() };
        let mut monitor = Monitor::with::<S>(Cow::Owned(limits), Instant::now(), Some(&lease), None);
        let result = job(&mut monitor);
        lease.hold(self.limits.memory - monitor.memory.available());
        Share { result, work: monitor.stats_at_pause() }
    }

    /// Counts the threads' work in the search's own monitor, and gives their results in order.
    pub(crate) fn collect<T, C: Cost>(
        shares: Vec<Share<T, C>>,
        monitor: &mut Monitor<C>,
    ) -> Result<Vec<T>, Reason> {
        for share in &shares {
            monitor.add_work(&share.work);
        }
        monitor.poll()?;
        shares.into_iter().map(|share| share.result).collect()
    }
}
