//! Several threads at work on one search, under its limits.

use std::borrow::Cow;

use web_time::Instant;

use super::pool::Pool;
use super::share_out;
use crate::problem::{Cost, Incident};
use crate::run::{Limits, Monitor, Reason};

impl<C: Cost> Monitor<'_, C> {
    /// The limits of another thread that works for this search from now on, in so much `memory`.
    pub(super) fn limits_of_helper(&self, memory: usize) -> Limits {
        let time = self.limits().time.map(|time| time.saturating_sub(self.elapsed()));
        Limits { time, memory, cancel: self.limits().cancel.clone(), ..Limits::default() }
    }

    /// Runs `job` for each number below `count`, on the threads that are free, and gives the results in order.
    ///
    /// Each run has a monitor of its own. They share what is left of this search's time and memory, and their work is
    /// counted here. The caller must hand out no more expansions than the node limit leaves. `S` is the type of the states.
    pub(crate) fn on_all_threads<S, T: Send>(
        &mut self,
        count: usize,
        job: impl Fn(usize, &mut Monitor<C>) -> Result<T, Reason> + Sync,
    ) -> Result<Vec<T>, Reason> {
        self.memory.resident.iter_mut().for_each(|resident| resident.has_helpers = true);
        let memory = self.memory.available();
        let (limits, began, pool) = (self.limits_of_helper(memory), Instant::now(), Pool::new::<S>(memory));
        let shares = share_out(count, |number| {
            let lease = pool.lease();
            let time = limits.time.map(|time| time.saturating_sub(began.elapsed()));
            let limits = Cow::Owned(Limits { time, ..limits.clone() });
            let mut monitor = Monitor::with::<S>(limits, Instant::now(), Some(&lease));
            let result = job(number, &mut monitor);
            // The memory that the run ends with stays counted.
            lease.hold(memory - monitor.available());
            (result, monitor.counts, Incident::reported())
        });
        for (_, work, incident) in &shares {
            self.counts.expanded += work.expanded;
            self.counts.generated += work.generated;
            incident.iter().for_each(|incident| incident.report());
        }
        self.poll()?;
        shares.into_iter().map(|(result, ..)| result).collect()
    }
}
