//! The one object that every engine reports to.

use std::time::{Duration, Instant};

use bytemuck::Zeroable;

use crate::store::hint;
use crate::{Limits, Reason, Stats};

/// The clock is read after at most this many expansions, and sooner if they are slow.
const LONGEST_STRIDE: u64 = 4096;
const CLOCK_PERIOD: Duration = Duration::from_millis(1);
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

/// Counts a search's work and enforces its [`Limits`].
///
/// An [`Engine`](crate::Engine) calls [`expand`](Self::expand) before it lists a state's successors
/// and [`reserve`](Self::reserve) before it allocates, and passes their errors on.
pub struct Monitor<'a> {
    limits: &'a Limits,
    neighbours: Option<&'a dyn Neighbours>,
    started: Instant,
    stats: Stats,
    bytes: usize,
    most_steps: usize,
    next_checkpoint: u64,
    stride: u64,
    last_reading: Duration,
    last_progress: Duration,
}

/// Other searches that run at the same time, under the same memory limit.
///
/// They can end a search but never steer it, so one that finishes did just what it would do alone.
pub(crate) trait Neighbours {
    /// Whether there is room for this search to hold `bytes` in all.
    fn allow(&self, bytes: usize) -> bool;
    /// Whether this search's result is still wanted, now that it has run for `elapsed`.
    fn wanted(&self, elapsed: Duration) -> bool;
}

impl<'a> Monitor<'a> {
    #[inline]
    pub(crate) fn new(limits: &'a Limits, neighbours: Option<&'a dyn Neighbours>) -> Self {
        let urgent = limits.time.is_some() || limits.cancel.is_some();
        let stride = if urgent { 1 } else { LONGEST_STRIDE / 8 };
        Self {
            limits,
            neighbours,
            started: Instant::now(),
            stats: Stats::default(),
            bytes: 0,
            most_steps: limits.depth.unwrap_or(usize::MAX),
            next_checkpoint: if urgent { 0 } else { stride.min(limits.nodes) },
            stride,
            last_reading: Duration::ZERO,
            last_progress: Duration::ZERO,
        }
    }

    /// Counts one expansion, unless the node limit, the time limit or cancellation forbids it.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<(), Reason> {
        if self.stats.expanded >= self.next_checkpoint {
            self.checkpoint()?;
        }
        self.stats.expanded += 1;
        Ok(())
    }

    /// Counts states that expansions produced.
    #[inline(always)]
    pub fn generated(&mut self, states: u64) {
        self.stats.generated += states;
    }

    /// Records that no solution is better than `bound`.
    #[inline(always)]
    pub fn proved(&mut self, bound: u64) {
        self.stats.bound = bound;
    }

    /// Asks to follow a path of this many steps.
    #[inline(always)]
    pub fn descend(&self, steps: usize) -> Result<(), Reason> {
        if steps > self.most_steps { Err(Reason::Depth) } else { Ok(()) }
    }

    /// Asks for `bytes` more memory.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Reason> {
        if bytes > self.available() || self.neighbours.is_some_and(|n| !n.allow(self.bytes + bytes)) {
            return Err(Reason::Memory);
        }
        self.bytes += bytes;
        self.stats.peak_bytes = self.stats.peak_bytes.max(self.bytes);
        Ok(())
    }

    /// Gives back reserved memory.
    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    #[inline]
    pub(crate) fn available(&self) -> usize {
        self.limits.memory - self.bytes
    }

    pub(crate) fn limits(&self) -> &'a Limits {
        self.limits
    }

    #[inline]
    pub(crate) fn stats(&self) -> Stats {
        Stats { elapsed: self.started.elapsed(), ..self.stats }
    }

    /// Counts up to `wanted` expansions at once and says how many: enough to be worth sharing among
    /// threads, and few enough that the limits stay prompt.
    #[cfg(feature = "explore")]
    pub(crate) fn expand_many(&mut self, wanted: usize) -> Result<usize, Reason> {
        self.expand()?;
        let more = (wanted as u64 - 1).min(16 * self.stride).min(self.limits.nodes - self.stats.expanded);
        self.stats.expanded += more;
        Ok(more as usize + 1)
    }

    /// Checks the time limit and cancellation now and then, in a loop that expands nothing.
    #[inline]
    pub(crate) fn poll_at(&mut self, turn: usize) -> Result<(), Reason> {
        if (turn as u64).is_multiple_of(LONGEST_STRIDE) { self.poll() } else { Ok(()) }
    }

    fn poll(&mut self) -> Result<(), Reason> {
        let stats = self.stats();
        let cancelled = self.limits.cancel.as_ref().is_some_and(crate::Cancel::is_cancelled);
        if cancelled || self.neighbours.is_some_and(|n| !n.wanted(stats.elapsed)) {
            return Err(Reason::Cancelled);
        }
        self.last_reading = stats.elapsed;
        if self.limits.time.is_some_and(|limit| stats.elapsed >= limit) {
            return Err(Reason::Time);
        }
        if let Some(progress) = &self.limits.progress
            && stats.elapsed >= self.last_progress + PROGRESS_PERIOD
        {
            self.last_progress = stats.elapsed;
            progress(&stats);
        }
        Ok(())
    }

    #[cold]
    fn checkpoint(&mut self) -> Result<(), Reason> {
        if self.stats.expanded >= self.limits.nodes {
            return Err(Reason::Nodes);
        }
        let due = self.last_reading + CLOCK_PERIOD;
        self.poll()?;
        self.stride = if self.last_reading < due {
            (self.stride * 8).min(LONGEST_STRIDE)
        } else if self.last_reading > due + 10 * CLOCK_PERIOD {
            self.stride.div_ceil(2)
        } else {
            self.stride
        };
        self.next_checkpoint = (self.stats.expanded + self.stride).min(self.limits.nodes);
        Ok(())
    }
}

/// Allocation that is counted, and refused before it passes the limit.
impl Monitor<'_> {
    #[inline(always)]
    pub(crate) fn push<T>(&mut self, vec: &mut Vec<T>, item: T) -> Result<(), Reason> {
        if vec.len() == vec.capacity() {
            self.grow(vec, 1)?;
        }
        vec.push(item);
        Ok(())
    }

    /// Makes room for `additional` items. Large vectors grow by a quarter, and near the limit by half
    /// of what is left, so that several of them can use all of it between them.
    #[cold]
    pub(crate) fn grow<T>(&mut self, vec: &mut Vec<T>, additional: usize) -> Result<(), Reason> {
        let size = size_of::<T>().max(1);
        let needed = additional.saturating_sub(vec.capacity() - vec.len());
        if needed == 0 {
            return Ok(());
        }
        let usual = (vec.capacity() / 4).max(vec.capacity().min((1 << 20) / size)).max(256 / size);
        let extra = usual.min(self.available() / 2 / size).max(needed);
        self.reserve(extra.saturating_mul(size))?;
        let old = vec.capacity();
        vec.try_reserve_exact(old - vec.len() + extra).map_err(|_| Reason::Memory)?;
        self.vacated(old * size);
        hint::huge_pages(vec);
        Ok(())
    }

    /// An array of zeros whose pages cost nothing until they are touched.
    #[inline]
    pub(crate) fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Reason> {
        self.reserve(len.saturating_mul(size_of::<T>()))?;
        bytemuck::try_zeroed_vec(len).map_err(|()| Reason::Memory)
    }

    /// An array of zeros that will be used all over.
    pub(crate) fn table<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Reason> {
        let mut table = self.zeroed(len)?;
        hint::huge_pages(&mut table);
        Ok(table)
    }

    /// Replaces `table` by a larger one that is blank, and never holds both. After an error the old
    /// one remains, unless the system itself refused.
    pub(crate) fn resize_table<T: Clone>(
        &mut self,
        table: &mut Vec<T>,
        len: usize,
        blank: T,
    ) -> Result<(), Reason> {
        self.reserve((len - table.len()) * size_of::<T>())?;
        let old = size_of_val(&table[..]);
        *table = Vec::new();
        self.vacated(old);
        table.try_reserve_exact(len).map_err(|_| Reason::Memory)?;
        hint::huge_pages(table);
        table.resize(len, blank);
        Ok(())
    }

    /// Follows the freeing or moving of a block. Near the limit, its pages must not linger uncounted.
    fn vacated(&self, bytes: usize) {
        if bytes >= 1 << 20 && self.bytes >= self.limits.memory / 4 {
            hint::return_idle_pages();
        }
    }

    pub(crate) fn free<T>(&mut self, vec: Vec<T>) {
        let bytes = vec.capacity() * size_of::<T>();
        drop(vec);
        self.release(bytes);
        self.vacated(bytes);
    }
}
