//! Several threads at work on one search, under its limits.

use std::borrow::Cow;

use web_time::Instant;

use super::pool::Pool;
use super::{Limits, Monitor, Reason, share_out};
use crate::problem::{Cost, Incident};

impl<C: Cost> Monitor<'_, C> {
    /// Runs `job` for each number below `count`, on the threads that are free, and gives the results in order.
    ///
    /// Each run has a monitor of its own. They share what is left of this search's time and memory, and their work is
    /// counted here. The caller must hand out no more expansions than the node limit leaves. `S` is the type of the states.
    pub(crate) fn on_all_threads<S, T: Send>(
        &mut self,
        count: usize,
        job: impl Fn(usize, &mut Monitor<C>) -> Result<T, Reason> + Sync,
    ) -> Result<Vec<T>, Reason> {
        self.memory.include_other_threads();
        let memory = self.memory.available();
        let (limits, began, pool) = (self.limits_of_helper(memory), Instant::now(), Pool::new::<S>(memory));
        let shares = share_out(count, |number| {
            let lease = pool.lease();
            let time = limits.time.map(|time| time.saturating_sub(began.elapsed()));
            let limits = Cow::Owned(Limits { time, ..limits.clone() });
            let mut monitor = Monitor::with::<S>(limits, Instant::now(), Some(&lease), None);
            let result = job(number, &mut monitor);
            // The memory that the run ends with stays counted.
            lease.hold(memory - monitor.memory.available());
            (result, monitor.stats_at_pause(), Incident::reported())
        });
        for (_, work, incident) in &shares {
            self.add_work(work);
            if let Some(incident) = incident {
                incident.report();
            }
        }
        self.poll()?;
        shares.into_iter().map(|(result, ..)| result).collect()
    }
}
