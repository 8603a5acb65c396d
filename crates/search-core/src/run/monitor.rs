//! The one object that every engine reports to. It counts the work and watches the clock.

use std::borrow::Cow;
use std::hash::Hash;
use std::mem::needs_drop;
use std::time::Duration;

use web_time::Instant;

use super::budget::SharedMemory;
use super::{Budget, Cancel, Interrupt, Limits, Reason, Stats, heap_bytes};
use crate::problem::{Cost, Incident, Problem, Witness};

/// The most expansions between two polls. Expansions can turn slow at any moment, so how quick the
/// earlier ones were is no reason to wait longer.
const LONGEST_STRIDE: u32 = 32;
/// The stride of a search that nothing but its own counts can stop.
const UNWATCHED_STRIDE: u32 = 1 << 20;
/// If two polls are further apart than this, the next comes after a single expansion.
const SLOW: Duration = Duration::from_micros(500);
/// Progress and batches need the time only roughly, so a search that is otherwise unwatched begins with this stride.
const FIRST_STRIDE: u32 = 256;
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);
/// One long list of successors is polled each time that this many have come.
const WIDE_STEP: u64 = 64;

/// Says whether a search's result is still wanted, now that it has run for so long.
type Wanted<'a> = &'a (dyn Fn(Duration) -> bool + Sync);

/// Counts a search's work and enforces its [`Limits`].
///
/// An [`Engine`](crate::Engine) calls [`expand`](Self::expand) before it lists a state's successors,
/// and passes the error on. [`Visited`](crate::Visited) and [`Frontier`](crate::Frontier) count their
/// own memory; for anything else that grows, the engine calls [`reserve`](Self::reserve).
pub struct Monitor<'a, C = u64> {
    pub(crate) memory: Budget<'a>,
    limits: Cow<'a, Limits>,
    wanted: Option<Wanted<'a>>,
    /// Its `elapsed` is the time spent up to the last pause.
    stats: Stats<C>,
    resumed: Instant,
    most_steps: usize,
    /// The counts of expansions at which the limits are next polled, and at which the search pauses.
    next_poll: u64,
    next_pause: u64,
    stride: u32,
    ticks_to_poll: u32,
    last_reading: Duration,
    last_progress: Duration,
    /// The bound at the last poll that found the search not cancelled.
    bound_before_cancel: C,
    /// A search that outlives the call that starts it has none here, and begins one for each of its slices.
    witness: Option<Witness>,
}

impl<'a, C: Cost> Monitor<'a, C> {
    /// A monitor for a search, by itself, of states of type `S`.
    #[inline]
    pub(crate) fn new<S>(limits: &'a Limits) -> Self {
        Self::with::<S>(Cow::Borrowed(limits), Instant::now(), None, None)
    }

    /// The same for a search that outlives the call that starts it.
    pub(crate) fn owning<S>(limits: Limits) -> Self {
        let mut monitor = Self::with::<S>(Cow::Owned(limits), Instant::now(), None, None);
        monitor.witness = None;
        monitor
    }

    #[inline]
    pub(super) fn with<S>(
        limits: Cow<'a, Limits>,
        began: Instant,
        shared: Option<&'a dyn SharedMemory>,
        wanted: Option<Wanted<'a>>,
    ) -> Self {
        let needs_clock = limits.time.is_some() || needs_drop::<S>();
        let stride = if needs_clock {
            1
        } else if limits.cancel.is_some() {
            LONGEST_STRIDE
        } else if limits.progress.is_some() || wanted.is_some() {
            FIRST_STRIDE
        } else {
            UNWATCHED_STRIDE
        };
        let may_be_over = limits.time.is_some() || limits.cancel.is_some() || limits.trace.is_some();
        Self {
            memory: Budget::new::<S>(limits.memory, shared),
            wanted,
            stats: Stats::default(),
            resumed: began,
            most_steps: limits.depth.unwrap_or(usize::MAX),
            next_poll: if may_be_over { 0 } else { limits.nodes.min(stride.into()) },
            next_pause: u64::MAX,
            stride,
            ticks_to_poll: stride,
            last_reading: Duration::ZERO,
            last_progress: Duration::ZERO,
            bound_before_cancel: C::ZERO,
            witness: Some(Witness::begin()),
            limits,
        }
    }

    /// Counts one expansion, unless a limit or cancellation forbids it.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<(), Reason> {
        if self.stats.expanded >= self.next_poll {
            self.poll_before_expansion()?;
        }
        self.stats.expanded += 1;
        Ok(())
    }

    /// Counts states that expansions produced.
    pub fn generated(&mut self, states: u64) {
        self.stats.generated += states;
    }

    /// Records that no solution is better than `bound`.
    pub fn proved(&mut self, bound: C) {
        self.stats.bound = bound;
    }

    /// Records that no solution has fewer steps than this.
    pub fn proved_steps(&mut self, steps: usize) {
        self.proved(C::of_steps(steps as u64));
    }

    /// Asks to follow a path of this many steps.
    pub fn descend(&self, steps: usize) -> Result<(), Reason> {
        if steps > self.most_steps { Err(Reason::Depth) } else { Ok(()) }
    }

    /// Asks to go on with a loop that expands nothing, such as one over the starts. Call it on each
    /// turn: it costs a decrement, and looks at the clock and for cancellation now and then.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Reason> {
        self.ticks_to_poll -= 1;
        if self.ticks_to_poll == 0 { self.poll() } else { Ok(()) }
    }

    /// Asks for `bytes` more memory.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Reason> {
        self.memory.reserve(bytes)
    }

    /// Gives back reserved memory.
    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.memory.release(bytes);
    }

    /// The bytes that can still be reserved.
    #[inline]
    pub fn available(&self) -> usize {
        self.memory.available()
    }

    /// Runs `job`, which must free all that it allocates, and then gives that memory back.
    pub(crate) fn scoped<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.memory.mark();
        let result = job(self);
        self.memory.release_to(mark);
        result
    }

    /// Asks to keep what `state` owns on the heap, and gives the bytes charged for it. A `Visited` set does that
    /// for its own states.
    #[inline(always)]
    pub fn keep<S: Hash>(&mut self, state: &S) -> Result<usize, Reason> {
        let bytes = heap_bytes(state);
        self.keep_bytes::<S>(bytes).map(|()| bytes)
    }

    /// The same for a state that is known to own so many `bytes`.
    #[inline(always)]
    pub(crate) fn keep_bytes<S>(&mut self, bytes: usize) -> Result<(), Reason> {
        if !needs_drop::<S>() {
            return Ok(());
        }
        self.tick()?;
        self.memory.reserve_owned(bytes)
    }

    /// Undoes [`keep`](Self::keep).
    #[inline(always)]
    pub fn discard<S: Hash>(&mut self, state: &S) {
        if needs_drop::<S>() {
            self.memory.release_owned(heap_bytes(state));
        }
    }

    /// Asks to go on with a step that has given `successors` so far. Where the compiler can see that
    /// a problem gives few, this costs nothing.
    pub(crate) fn within_step(&mut self, successors: u64) -> Result<(), Reason> {
        if successors.is_multiple_of(WIDE_STEP) { self.poll() } else { Ok(()) }
    }

    /// Asks whether all that `problem` has said so far can be believed. Once it has failed, or may
    /// have seen the cancellation, it may have left successors out. What followed from that is no
    /// proof, so the bound is taken back too.
    #[inline]
    pub(crate) fn confirm<D: Cost>(&mut self, problem: &impl Problem<D>) -> Result<(), Reason> {
        if let Some(failure) = problem.failure().or_else(|| Some(Incident::reported()?.failure)) {
            self.stats.bound = C::ZERO;
            return Err(failure.into());
        }
        if self.is_cancelled() {
            self.stats.bound = self.bound_before_cancel;
            return Err(Reason::Cancelled);
        }
        Ok(())
    }

    /// [`confirm`](Self::confirm), for the end of a search.
    ///
    /// A wrapper may have called a failing problem on another thread, where this search could not hear of it. Our problems
    /// also report a failure when they are asked for their starts, so this asks once more.
    #[inline]
    pub(crate) fn confirm_at_end<D: Cost>(&mut self, problem: &impl Problem<D>) -> Result<(), Reason> {
        drop(problem.starts());
        self.confirm(problem)
    }

    /// The limits of the search.
    #[inline]
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The work so far.
    #[inline]
    pub fn stats(&self) -> Stats<C> {
        Stats { elapsed: self.elapsed(), ..self.stats_at_pause() }
    }

    pub(crate) fn expanded(&self) -> u64 {
        self.stats.expanded
    }

    #[inline]
    pub(crate) fn elapsed(&self) -> Duration {
        self.stats.elapsed + self.resumed.elapsed()
    }

    #[inline]
    fn is_cancelled(&self) -> bool {
        self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    #[cold]
    fn poll_before_expansion(&mut self) -> Result<(), Reason> {
        if self.stats.expanded >= self.limits.nodes {
            return Err(Reason::Nodes);
        }
        self.poll()?;
        if let Some(trace) = &self.limits.trace {
            trace(&self.stats_at_pause().rounded());
        }
        Ok(())
    }

    /// Checks every limit that does not follow from a count.
    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), Reason> {
        // After an error, the next tick must poll again.
        self.ticks_to_poll = 1;
        if self.stride != UNWATCHED_STRIDE {
            self.read_clock()?;
        }
        if self.is_cancelled() || self.wanted.is_some_and(|wanted| !wanted(self.last_reading)) {
            return Err(Reason::Cancelled);
        }
        self.bound_before_cancel = self.stats.bound;
        self.ticks_to_poll = self.stride;
        let stride = if self.limits.trace.is_some() { 0 } else { self.stride };
        self.next_poll =
            (self.stats.expanded + u64::from(stride)).min(self.limits.nodes).min(self.next_pause);
        Ok(())
    }

    fn read_clock(&mut self) -> Result<(), Reason> {
        let elapsed = self.elapsed();
        if self.limits.time.is_some_and(|limit| elapsed >= limit) {
            return Err(Reason::Time);
        }
        let is_slow = elapsed > self.last_reading + SLOW;
        self.stride =
            if is_slow { 1 } else { (self.stride * 4).min(self.memory.states_unmeasured(LONGEST_STRIDE)) };
        self.last_reading = elapsed;
        if let Some(progress) = &self.limits.progress
            && elapsed >= self.last_progress + PROGRESS_PERIOD
        {
            self.last_progress = elapsed;
            progress(&self.stats().rounded());
        }
        self.memory.measure(elapsed, self.stats.expanded)
    }
}

opaque_debug!([C] Monitor<'_, C>);

/// Pausing.
impl<C: Cost> Monitor<'_, C> {
    /// Marks a place between two expansions where a [`Pausable`](super::Pausable) engine can be left and entered again.
    pub fn pause_point(&self) -> Result<(), Interrupt> {
        if self.stats.expanded >= self.next_pause { Err(Interrupt::Paused) } else { Ok(()) }
    }

    /// [`pause_point`](Self::pause_point) and then [`expand`](Self::expand), for the price of one.
    #[inline(always)]
    pub(crate) fn pause_or_expand(&mut self) -> Result<(), Interrupt> {
        if self.stats.expanded >= self.next_poll {
            self.pause_point()?;
            self.poll_before_expansion()?;
        }
        self.stats.expanded += 1;
        Ok(())
    }

    /// Stops the clock.
    pub(crate) fn pause(&mut self) {
        self.stats.elapsed = self.elapsed();
        self.memory.pause();
    }

    /// Starts the clock again, for so many expansions.
    pub(crate) fn resume(&mut self, expansions: u64) {
        self.memory.resume();
        self.next_pause = self.stats.expanded.saturating_add(expansions);
        self.next_poll = self.next_poll.min(self.next_pause);
        self.resumed = Instant::now();
    }

    /// The statistics, with the time as it stood at the last pause.
    #[inline]
    pub(crate) fn stats_at_pause(&self) -> Stats<C> {
        Stats { peak_bytes: self.memory.peak(), ..self.stats }
    }

    #[cfg(feature = "rayon")]
    pub(crate) fn nodes_left(&self) -> u64 {
        self.limits.nodes - self.stats.expanded
    }

    /// The limits of another thread that works for this search from now on, in so much `memory`.
    #[cfg(feature = "rayon")]
    pub(crate) fn limits_of_helper(&self, memory: usize) -> Limits {
        let time = self.limits.time.map(|time| time.saturating_sub(self.elapsed()));
        Limits { time, memory, cancel: self.limits.cancel.clone(), ..Limits::default() }
    }

    /// Counts work that other threads did for this search.
    #[cfg(feature = "rayon")]
    pub(super) fn add_work(&mut self, work: &Stats<C>) {
        self.stats.expanded += work.expanded;
        self.stats.generated += work.generated;
    }
}
