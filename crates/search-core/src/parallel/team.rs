//! Several threads at work on one search, under its limits.

use std::borrow::Cow;

use web_time::Instant;

use super::pool::Pool;
use super::standby::{Results, share_out};
use crate::memory::Footprint;
use crate::problem::{Cost, Incident};
use crate::run::{Limits, Monitor, Reason};

type TeamJob<'a, C> = &'a (dyn Fn(usize, &mut Monitor<C>) -> Result<(), Reason> + Sync);

impl<C: Cost> Monitor<'_, C> {
    /// The limits of another thread that works for this search from now on, in so much `memory`.
    pub(super) fn limits_of_helper(&self, memory: usize) -> Limits {
        let Limits { time, cancel, .. } = self.limits().after(self.elapsed());
        Limits { time, memory, cancel, ..Limits::default() }
    }

    /// Runs `job` for each number below `count`, on the threads that are free, and gives the results in order.
    ///
    /// Each run has a monitor of its own. They share what is left of this search's time and memory, and their work is
    /// counted here. The caller must hand out no more expansions than the node limit leaves.
    pub(crate) fn on_all_threads<T: Send>(
        &mut self,
        count: usize,
        job: impl Fn(usize, &mut Monitor<C>) -> Result<T, Reason> + Sync,
    ) -> Result<Vec<T>, Reason> {
        let results = Results::new(count);
        self.run_team(count, &|number, monitor| job(number, monitor).map(|done| results.put(number, done)))?;
        Ok(results.in_order())
    }

    /// The part of that which is the same for every job, and so is compiled once.
    fn run_team(&mut self, count: usize, job: TeamJob<C>) -> Result<(), Reason> {
        self.memory.resident.iter_mut().for_each(|resident| resident.has_helpers = true);
        let states = if self.memory.resident.is_some() { Footprint::OnHeap } else { Footprint::Inline };
        let memory = self.memory.available();
        let (limits, began, pool) =
            (self.limits_of_helper(memory), Instant::now(), Pool::new(memory, states));
        let shares = share_out(count, |number| {
            let lease = pool.lease();
            let limits = Cow::Owned(limits.after(began.elapsed()));
            let mut monitor = Monitor::with(limits, states, Instant::now(), Some(&lease));
            let result = job(number, &mut monitor);
            // The memory that the run ends with stays counted.
            lease.hold(memory - monitor.available());
            (result, monitor.counts, Incident::reported())
        });
        for (_, work, incident) in &shares {
            self.counts.expanded += work.expanded;
            self.counts.generated += work.generated;
            incident.inspect(|incident| incident.report());
        }
        self.poll()?;
        shares.into_iter().try_for_each(|(result, ..)| result)
    }
}
