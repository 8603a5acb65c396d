//! When a [`Monitor`] looks at the clock and for cancellation, and how it pauses.
//!
//! Reading the clock can take longer than an expansion. So the monitor polls once in a stride of expansions, and fits the
//! stride to how quick they are.

use std::time::Duration;

use web_time::Instant;

use super::{Cancel, Limits, Monitor, Reason};
use crate::memory::Footprint;
use crate::problem::{Cost, Problem, failure_of};

/// The most expansions between two polls. Expansions can turn slow at any moment, so how quick the
/// earlier ones were is no reason to wait longer.
const LONGEST_STRIDE: u32 = 32;
/// The stride of a search that nothing but its own counts can stop.
const UNWATCHED_STRIDE: u32 = 1 << 20;
/// Progress and batches need the time only roughly, so a search that is otherwise unwatched begins with this stride.
const FIRST_STRIDE: u32 = 256;
/// If two polls are further apart than this, the next comes after a single expansion.
const SLOW: Duration = Duration::from_micros(500);
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

/// Says whether a search's result is still wanted, now that it has run for so long.
type Wanted<'a> = &'a (dyn Fn(Duration) -> bool + Sync);

pub(crate) struct Polling<'a, C> {
    /// The count of expansions at which the limits are next polled. It is never above the node limit or `next_pause`.
    pub(super) next_poll: u64,
    /// The count of expansions at which the search pauses.
    pub(super) next_pause: u64,
    /// The calls of [`Monitor::tick`] until the next poll.
    pub(super) ticks_left: u32,
    /// The depth limit, in a form that takes one comparison.
    pub(super) most_steps: usize,
    /// Whether the search has been resumed and not paused since. At its next resumption, that means that it has panicked.
    is_resumed: bool,
    stride: u32,
    wanted: Option<Wanted<'a>>,
    /// When the search began, or went on after its last pause.
    resumed: Instant,
    last_reading: Duration,
    last_progress: Duration,
    /// The bound at the last poll that found the search not cancelled.
    bound_before_cancel: C,
}

impl<'a, C: Cost> Polling<'a, C> {
    #[inline]
    pub(super) fn new(limits: &Limits, states: Footprint, began: Instant) -> Self {
        // Measuring what states own needs the clock too.
        let stride = if limits.time.is_some() || states == Footprint::OnHeap {
            1
        } else if limits.cancel.is_some() {
            LONGEST_STRIDE
        } else if limits.progress.is_some() {
            FIRST_STRIDE
        } else {
            UNWATCHED_STRIDE
        };
        let polls_at_once = limits.time.is_some() || limits.cancel.is_some() || limits.trace.is_some();
        Self {
            next_poll: if polls_at_once { 0 } else { limits.nodes.min(stride.into()) },
            next_pause: u64::MAX,
            ticks_left: stride,
            most_steps: limits.depth.unwrap_or(usize::MAX),
            is_resumed: false,
            stride,
            wanted: None,
            resumed: began,
            last_reading: Duration::ZERO,
            last_progress: Duration::ZERO,
            bound_before_cancel: C::ZERO,
        }
    }

    /// Has a search that has not begun stop, as if it were cancelled, once it is no longer `wanted`.
    pub(crate) fn go_on_while(&mut self, wanted: Wanted<'a>) {
        self.stride = self.stride.min(FIRST_STRIDE);
        (self.wanted, self.ticks_left) = (Some(wanted), self.stride);
        self.next_poll = self.next_poll.min(self.stride.into());
    }
}

impl<C: Cost> Monitor<'_, C> {
    #[cold]
    pub(super) fn poll_before_expansion(&mut self) -> Result<(), Reason> {
        if self.counts.expanded >= self.limits.nodes {
            return Err(Reason::Nodes);
        }
        self.poll()?;
        if let Some(trace) = &self.limits.trace {
            trace(&self.stats_at_pause().rounded());
        }
        Ok(())
    }

    /// Checks every limit that does not follow from a count, and sets the time of the next poll.
    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), Reason> {
        // After an error, the next tick must poll again.
        self.polling.ticks_left = 1;
        if self.polling.stride != UNWATCHED_STRIDE {
            self.read_clock()?;
        }
        if self.is_cancelled() || self.polling.wanted.is_some_and(|wanted| !wanted(self.polling.last_reading))
        {
            return Err(Reason::Cancelled);
        }
        let Self { polling, counts, limits, .. } = self;
        (polling.bound_before_cancel, polling.ticks_left) = (counts.bound, polling.stride);
        let stride = if limits.trace.is_some() { 0 } else { polling.stride };
        polling.next_poll = (counts.expanded + u64::from(stride)).min(limits.nodes).min(polling.next_pause);
        Ok(())
    }

    fn read_clock(&mut self) -> Result<(), Reason> {
        let (elapsed, polling) = (self.elapsed(), &mut self.polling);
        if self.limits.time.is_some_and(|limit| elapsed >= limit) {
            return Err(Reason::Time);
        }
        let longest = if elapsed > polling.last_reading + SLOW { 1 } else { LONGEST_STRIDE };
        polling.stride = (polling.stride * 4).min(self.memory.states_unmeasured(longest));
        polling.last_reading = elapsed;
        if let Some(progress) = &self.limits.progress
            && elapsed >= polling.last_progress + PROGRESS_PERIOD
        {
            polling.last_progress = elapsed;
            progress(&self.stats().rounded());
        }
        Ok(self.memory.measure(elapsed, self.counts.expanded)?)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.counts.elapsed + self.polling.resumed.elapsed()
    }

    fn is_cancelled(&self) -> bool {
        self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// Asks whether all that `problem` has said so far can be believed. Once it has failed, or may
    /// have seen the cancellation, it may have left successors out. What followed from that is no
    /// proof, so the bound is taken back too.
    #[inline]
    pub(crate) fn confirm<D: Cost>(&mut self, problem: &impl Problem<D>) -> Result<(), Reason> {
        if let Some(failure) = failure_of(problem) {
            self.counts.bound = C::ZERO;
            return Err(failure.into());
        }
        self.confirm_not_cancelled()
    }

    #[inline]
    pub(crate) fn confirm_not_cancelled(&mut self) -> Result<(), Reason> {
        if self.is_cancelled() {
            self.counts.bound = self.polling.bound_before_cancel;
            return Err(Reason::Cancelled);
        }
        Ok(())
    }

    /// [`confirm`](Self::confirm), for the end of a search.
    ///
    /// A wrapper may have called a failing problem on another thread, where this search could not hear of it. Our problems
    /// also report a failure when they are asked for their starts, so this asks once more.
    pub(crate) fn confirm_at_end<D: Cost>(&mut self, problem: &impl Problem<D>) -> Result<(), Reason> {
        drop(problem.starts());
        self.confirm(problem)
    }

    /// Stops the clock.
    pub(crate) fn pause(&mut self) {
        (self.counts.elapsed, self.polling.is_resumed) = (self.elapsed(), false);
        self.memory.pause();
    }

    /// Has the search pause after so many more expansions.
    pub(crate) fn pause_after(&mut self, expansions: u64) {
        self.polling.next_pause = self.counts.expanded.saturating_add(expansions);
        self.polling.next_poll = self.polling.next_poll.min(self.polling.next_pause);
    }

    /// Starts the clock again, and has the search pause after so many more expansions. It is an error if the last call panicked.
    pub(crate) fn resume(&mut self, expansions: u64) -> Result<(), Reason> {
        self.memory.resume();
        self.pause_after(expansions);
        self.polling.resumed = Instant::now();
        if std::mem::replace(&mut self.polling.is_resumed, true) { Err(Reason::Panicked) } else { Ok(()) }
    }
}
