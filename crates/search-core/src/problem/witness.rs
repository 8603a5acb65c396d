//! How a search learns of a failure that a wrapper hides.
//!
//! A problem that has failed gives no more steps, which looks just like a dead end. [`Problem::failure`](super::Problem::failure)
//! tells the two apart, but a user's wrapper may not forward that method. So our problems also report each failure to
//! the thread that called them, where the running search finds it. They report it again whenever they are asked for their
//! starts, which every wrapper that keeps those forwards, and which a search does on its own thread at its beginning and end.

use std::cell::Cell;
use std::ptr;

use super::Failure;
use super::failure::FailureCell;
use super::tentative::absorbs_failure;

thread_local! {
    /// The first incident since the innermost [`Witness`] of this thread began.
    static REPORTED: Cell<Option<Incident>> = const { Cell::new(None) };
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
        if !absorbs_failure() {
            let earlier = REPORTED.get().filter(|&earlier| earlier != self);
            REPORTED.set(Some(earlier.map_or(self, |earlier| Self::lasting(earlier.failure))));
        }
    }

    /// Takes back the report of the failure in `cell`, since the user's code has taken the error and deals with it.
    pub(super) fn withdraw(cell: &FailureCell) {
        REPORTED.set(REPORTED.get().filter(|&incident| incident != Self::of(cell, incident.failure)));
    }
}

/// While it lives, incidents on this thread are those of one search.
///
/// A problem's code may run a search of its own. That one neither sees the incidents of the outer search nor adds to them.
pub(crate) struct Witness {
    outer: Option<Incident>,
}

impl Witness {
    #[inline]
    pub(crate) fn begin() -> Self {
        Self { outer: REPORTED.take() }
    }
}

impl Drop for Witness {
    #[inline]
    fn drop(&mut self) {
        REPORTED.set(self.outer);
    }
}
