//! What a search may spend, and how it is watched.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Stats;
use crate::problem::Cost;

/// Limits for a search. By default only memory is limited.
///
/// A search that reaches one is [`Stopped`](crate::Outcome::Stopped), never `Unsolvable`.
///
/// ```
/// use search_core::{Bfs, Engine, Limits, Outcome, Reason, from_fn};
///
/// let endless = from_fn(0_u64, |&n| [((), n + 1)], |_| false);
/// let report = Bfs.solve_within(&endless, &Limits::default().nodes(100));
/// assert_eq!(report.outcome, Outcome::Stopped(Reason::Nodes));
/// assert_eq!(report.stats.bound, 101);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Limits {
    pub(crate) nodes: u64,
    pub(crate) depth: Option<usize>,
    pub(crate) time: Option<Duration>,
    pub(crate) memory: usize,
    pub(crate) table_size: usize,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) progress: Option<Arc<Callback>>,
    pub(crate) trace: Option<Arc<Callback>>,
}

type Callback = dyn Fn(&Stats) + Send + Sync;

impl Default for Limits {
    fn default() -> Self {
        Self {
            nodes: u64::MAX,
            depth: None,
            time: None,
            memory: 2 << 30,
            table_size: 128 << 20,
            cancel: None,
            progress: None,
            trace: None,
        }
    }
}

impl Limits {
    /// Expands at most this many states.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Follows no path of more than this many steps.
    pub fn depth(self, steps: usize) -> Self {
        Self { depth: Some(steps), ..self }
    }

    /// Stops within 32 expansions of this much time. A call of the problem's own code, such as one of
    /// `successors`, is never interrupted, so each must end.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// The same limits with `factor` times the expansions and the time, for a part of a job or for several.
    pub fn scaled(self, factor: f64) -> Self {
        let nodes = self.max_nodes().map_or(u64::MAX, |nodes| u64::from_real(nodes as f64 * factor));
        let scale = |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * factor.max(0.0)).ok();
        Self { nodes, time: self.time.and_then(scale), ..self }
    }

    /// What is left of these limits once so much time is `spent`.
    pub(crate) fn after(&self, spent: Duration) -> Self {
        Self { time: self.time.map(|time| time.saturating_sub(spent)), ..self.clone() }
    }

    /// Keeps the engine's tables and states within this many bytes, 2 GiB by default.
    ///
    /// What states own on the heap is estimated from the bytes that `Hash` reads, and corrected by
    /// measuring how the process grows while the search runs.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Bounds the table of [`Iddfs`](crate::Iddfs) and [`IdaStar`](crate::IdaStar), which is 128 MiB
    /// by default and never more than half the memory limit. Size 0 gives the textbook algorithms.
    pub fn table_size(self, bytes: usize) -> Self {
        Self { table_size: bytes, ..self }
    }

    /// Stops within 32 expansions of `cancel` being triggered.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Calls `progress` about ten times a second, on the thread that searches. Where costs are not integers, the
    /// bound is rounded down to one, and [`Stats::real_bound`] has the rest.
    pub fn progress(self, progress: impl Fn(&Stats) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// Calls `trace` before every expansion on the thread that searches, with the counts and the bound so far.
    /// That slows the search, and is for recording it.
    pub fn trace(self, trace: impl Fn(&Stats) + Send + Sync + 'static) -> Self {
        Self { trace: Some(Arc::new(trace)), ..self }
    }
}

/// What an engine may want to know in advance. The [`Monitor`](crate::Monitor) enforces them all but the table's size.
impl Limits {
    /// The limit of [`nodes`](Self::nodes), if there is one.
    pub fn max_nodes(&self) -> Option<u64> {
        Some(self.nodes).filter(|&nodes| nodes < u64::MAX)
    }

    /// The limit of [`depth`](Self::depth).
    pub fn max_depth(&self) -> Option<usize> {
        self.depth
    }

    /// The limit of [`time`](Self::time).
    pub fn max_time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit of [`memory`](Self::memory).
    pub fn max_memory(&self) -> usize {
        self.memory
    }

    /// The limit of [`table_size`](Self::table_size).
    pub fn max_table_size(&self) -> usize {
        self.table_size
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("nodes", &self.nodes)
            .field("depth", &self.depth)
            .field("time", &self.time)
            .field("memory", &self.memory)
            .field("table_size", &self.table_size)
            .finish_non_exhaustive()
    }
}

/// A switch that stops searches, from another thread or from the problem's own code. Its clones are
/// the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every search whose [`Limits::cancel`] holds this switch, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
