//! The one object that every engine reports to. It counts the work, and says when a limit is reached.
//!
//! Nodes, depth and memory are counted, and checked at once. The clock, cancellation and the size of the process would be too
//! slow to read at every expansion, so they are polled every few, which `polling.rs` arranges.

use std::borrow::Cow;
use std::hash::Hash;
use std::mem::needs_drop;

use web_time::Instant;

use super::polling::Polling;
use super::{Interrupt, Limits, Reason, Stats};
use crate::memory::{Budget, Footprint, List, SharedMemory, heap_bytes, keep_at_most, leave_slice};
use crate::problem::{Cost, Witness};

/// Counts a search's work and enforces its [`Limits`].
///
/// An [`Engine`](crate::Engine) calls [`expand`](Self::expand) before it lists a state's successors,
/// and passes the error on. [`Visited`](crate::Visited) and [`Frontier`](crate::Frontier) count their
/// own memory; for anything else that grows, the engine calls [`reserve`](Self::reserve).
pub struct Monitor<'a, C = u64> {
    pub(super) limits: Cow<'a, Limits>,
    /// The work so far. Its `elapsed` is the time up to the last pause, and `memory` has the peak.
    pub(crate) counts: Stats<C>,
    pub(crate) memory: Budget<'a>,
    pub(crate) polling: Polling<'a, C>,
    /// An engine whose bound is a cost clears this before it runs a search that counts steps.
    pub(crate) counts_steps_as_bound: bool,
    /// While this lives, an error in the problem's own code is recorded for this search, even if a wrapper of the problem
    /// does not pass it on.
    _witness: Option<Witness>,
}

opaque_debug!([C] Monitor<'_, C>);

impl<'a, C: Cost> Monitor<'a, C> {
    /// A monitor for a search of states of type `S`.
    pub(crate) fn new<S>(limits: &'a Limits) -> Self {
        Self::with(Cow::Borrowed(limits), Footprint::of::<S>(), Instant::now(), None)
    }

    /// A monitor for a search that outlives the call that starts it. Each later call begins a [`Witness`] of its own.
    pub(crate) fn owning<S>(limits: Limits) -> Self {
        Self { _witness: None, ..Self::with(Cow::Owned(limits), Footprint::of::<S>(), Instant::now(), None) }
    }

    /// A monitor for a search that `began` at a known time, and may have `shared` its memory limit with others.
    #[inline]
    pub(crate) fn with(
        limits: Cow<'a, Limits>,
        states: Footprint,
        began: Instant,
        shared: Option<&'a dyn SharedMemory>,
    ) -> Self {
        leave_slice();
        // No limit counts the blocks that a thread keeps, so they must be a negligible share of this one, even on many threads.
        keep_at_most(limits.memory / if shared.is_some() { 1024 } else { 256 }, states);
        let memory = Budget::new(limits.memory, states, shared);
        let polling = Polling::new(&limits, states, began);
        Self {
            limits,
            counts: Stats::default(),
            memory,
            polling,
            counts_steps_as_bound: true,
            _witness: Some(Witness::begin()),
        }
    }

    /// Counts one expansion, unless a limit or cancellation forbids it.
    #[inline]
    pub fn expand(&mut self) -> Result<(), Reason> {
        // `next_poll` is never above the node limit, so this one comparison serves that too.
        if self.counts.expanded >= self.polling.next_poll {
            self.poll_before_expansion()?;
        }
        self.counts.expanded += 1;
        Ok(())
    }

    /// Marks a place between two expansions where a [`Pausable`](super::Pausable) engine can be left and entered again.
    pub fn pause_point(&self) -> Result<(), Interrupt> {
        if self.counts.expanded >= self.polling.next_pause { Err(Interrupt::Paused) } else { Ok(()) }
    }

    /// [`pause_point`](Self::pause_point) and then [`expand`](Self::expand), in one comparison.
    #[inline]
    pub(crate) fn pause_or_expand(&mut self) -> Result<(), Interrupt> {
        if self.counts.expanded >= self.polling.next_poll {
            self.pause_point()?;
            self.poll_before_expansion()?;
        }
        self.counts.expanded += 1;
        Ok(())
    }

    /// Counts states that expansions produced.
    pub fn generated(&mut self, states: u64) {
        self.counts.generated += states;
    }

    /// Records that no solution is better than `bound`.
    pub fn proved(&mut self, bound: C) {
        self.counts.bound = bound;
    }

    /// Records that no solution has fewer steps than this.
    pub fn proved_steps(&mut self, steps: usize) {
        if self.counts_steps_as_bound {
            self.proved(C::of_steps(steps as u64));
        }
    }

    /// Checks the depth limit for a path of this many steps.
    pub fn descend(&self, steps: usize) -> Result<(), Reason> {
        if steps > self.polling.most_steps { Err(Reason::Depth) } else { Ok(()) }
    }

    /// Asks to go on with a loop that expands nothing, such as one over the starts. Call it on each
    /// turn: it costs a decrement, and looks at the clock and for cancellation now and then.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Reason> {
        self.polling.ticks_left -= 1;
        if self.polling.ticks_left == 0 { self.poll() } else { Ok(()) }
    }

    /// The limits of the search.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The work so far.
    pub fn stats(&self) -> Stats<C> {
        Stats { elapsed: self.elapsed(), ..self.stats_at_pause() }
    }

    /// The work so far, with the time as it stood at the last pause.
    pub(crate) fn stats_at_pause(&self) -> Stats<C> {
        Stats { peak_bytes: self.memory.peak, ..self.counts }
    }
}

/// Memory. Every request goes to the search's `Budget`, which refuses it with [`Reason::Memory`] at the limit.
impl<C: Cost> Monitor<'_, C> {
    /// Asks for `bytes` more memory.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Reason> {
        Ok(self.memory.reserve(bytes)?)
    }

    /// Gives back reserved memory.
    pub fn release(&mut self, bytes: usize) {
        self.memory.release(bytes);
    }

    /// The bytes that can still be reserved.
    pub fn available(&self) -> usize {
        self.memory.available()
    }

    /// Appends `item` to `list`, and asks for the memory if the list must grow. Hot loops call `memory.push`,
    /// which is always inlined.
    pub(crate) fn push<T>(&mut self, list: &mut List<T>, item: T) -> Result<(), Reason> {
        Ok(self.memory.push(list, item)?)
    }

    /// Asks to keep what `state` owns on the heap, and gives the bytes charged for it. A `Visited` set does that
    /// for its own states.
    #[inline]
    pub fn keep<S: Hash>(&mut self, state: &S) -> Result<usize, Reason> {
        let bytes = heap_bytes(state);
        self.keep_bytes::<S>(bytes).map(|()| bytes)
    }

    /// Asks to keep a state of type `S` that is known to own so many `bytes`.
    #[inline]
    pub(crate) fn keep_bytes<S>(&mut self, bytes: usize) -> Result<(), Reason> {
        if !needs_drop::<S>() {
            return Ok(());
        }
        // A poll also measures the process, which shows whether states own more than was guessed.
        self.tick()?;
        Ok(self.memory.reserve_owned(bytes)?)
    }

    /// Undoes [`keep`](Self::keep).
    #[inline]
    pub fn discard<S: Hash>(&mut self, state: &S) {
        if needs_drop::<S>() {
            self.memory.release_owned(heap_bytes(state));
        }
    }

    /// Runs `job`, which must free all that it allocates, and then gives that memory back.
    pub(crate) fn scoped<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.memory.mark();
        let result = job(self);
        self.memory.release_to(mark);
        result
    }
}
