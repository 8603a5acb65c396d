//! How a search learns of a failure that a wrapper hides.
//!
//! A problem that has failed gives no more steps, which looks just like a dead end. [`Problem::failure`](super::Problem::failure)
//! tells the two apart, but a user's wrapper may not forward that method. So our problems also report each failure to
//! the thread that called them, where the running search finds it. They report it again whenever they are asked for their
//! starts, which every wrapper that keeps those forwards, and which a search does on its own thread at its beginning and end.

use std::cell::Cell;
use std::ptr;

use super::failure::FailureCell;
use super::{Cost, Failure, Problem};

thread_local! {
    /// The first incident since the innermost [`Witness`] of this thread began.
    static REPORTED: Cell<Option<Incident>> = const { Cell::new(None) };
    /// Whether that witness is [speculative](Witness::speculate).
    static IS_SPECULATIVE: Cell<bool> = const { Cell::new(false) };
}

/// A failure that has kept a problem from giving its steps.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Incident {
    pub(crate) failure: Failure,
    /// The address of the cell that holds the failure, if clearing that cell settles the incident.
    cell: Option<usize>,
}

impl Incident {
    pub(super) fn of(cell: &FailureCell, failure: Failure) -> Self {
        Self { failure, cell: Some(ptr::from_ref(cell).addr()) }
    }

    /// An incident that cannot be withdrawn.
    pub(super) fn lasting(failure: Failure) -> Self {
        Self { failure, cell: None }
    }

    /// The incident that the running search has to answer for, if any.
    #[inline]
    pub(crate) fn reported() -> Option<Self> {
        REPORTED.get()
    }

    /// Tells the search that runs on this thread. If a second problem fails, the first failure stays, and can no
    /// longer be withdrawn, since the second would be lost with it.
    #[cold]
    pub(crate) fn report(self) {
        if !Witness::absorbs(self.failure) {
            let earlier = REPORTED.get().filter(|&earlier| earlier != self);
            REPORTED.set(Some(earlier.map_or(self, |earlier| Self::lasting(earlier.failure))));
        }
    }

    /// Takes back the report of the failure in `cell`, since the user's code has taken the error and deals with it.
    pub(super) fn withdraw(cell: &FailureCell) {
        REPORTED.set(REPORTED.get().filter(|&incident| incident != Self::of(cell, incident.failure)));
    }
}

/// What has gone wrong in `problem`, whether it says so itself or a wrapper has hidden that.
#[inline]
pub(crate) fn failure_of<C: Cost>(problem: &impl Problem<C>) -> Option<Failure> {
    problem.failure().or_else(|| Some(Incident::reported()?.failure))
}

/// While it lives, incidents on this thread are those of one search.
///
/// A problem's code may run a search of its own. That one neither sees the incidents of the outer search nor adds to them.
pub(crate) struct Witness {
    /// The thread's state for the enclosing search, if there is one. It is put back when this one ends.
    outer_incident: Option<Incident>,
    is_outer_speculative: bool,
}

impl Witness {
    #[inline]
    pub(crate) fn begin() -> Self {
        Self { outer_incident: REPORTED.take(), is_outer_speculative: IS_SPECULATIVE.take() }
    }

    /// Says that, until the current witness ends, this thread asks about states that the search may never expand.
    ///
    /// A failure at such a state must not count. But a problem that records a failure gives no more steps on any thread.
    /// So it is reported only to this witness, and the search meets it again if it does expand that state.
    pub(crate) fn speculate() {
        IS_SPECULATIVE.set(true);
    }

    /// Whether the current witness is speculative, and has taken `failure`, so that the problem must not record it.
    pub(super) fn absorbs(failure: Failure) -> bool {
        if IS_SPECULATIVE.get() {
            REPORTED.set(Some(Incident::lasting(failure)));
        }
        IS_SPECULATIVE.get()
    }
}

impl Drop for Witness {
    #[inline]
    fn drop(&mut self) {
        REPORTED.set(self.outer_incident);
        IS_SPECULATIVE.set(self.is_outer_speculative);
    }
}
