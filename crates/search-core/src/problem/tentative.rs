//! Calls of a problem that the search may never need, and whose failures must therefore not count.
//!
//! A failure silences a problem for every thread, and cannot be taken back. So while a thread works ahead of a search,
//! our own problems note a failure here and not in themselves. The search meets it again if it does make that call.

use std::cell::Cell;

thread_local! {
    static IS_TENTATIVE: Cell<bool> = const { Cell::new(false) };
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

/// Takes note of a failure, and says so, if this thread's calls are tentative.
pub(super) fn absorbs_failure() -> bool {
    HAS_FAILED.set(HAS_FAILED.get() || IS_TENTATIVE.get());
    IS_TENTATIVE.get()
}

/// Says that a search begins or goes on. If that is inside a tentative call, its own failures must still count.
#[inline]
pub(crate) fn end_tentative_calls() {
    IS_TENTATIVE.set(false);
}

/// One thread's work ahead of a search.
#[cfg(feature = "rayon")]
pub(crate) struct Tentative {
    /// That of any work ahead which this is inside.
    had_failed: bool,
}

#[cfg(feature = "rayon")]
#[allow(clippy::unused_self, reason = "the value shows that the calls will end")]
impl Tentative {
    pub(crate) fn new() -> Self {
        Self { had_failed: HAS_FAILED.replace(false) }
    }

    /// Makes the calls that follow tentative.
    #[inline]
    pub(crate) fn begin(&self) {
        IS_TENTATIVE.set(true);
    }

    #[inline]
    pub(crate) fn has_failed(&self) -> bool {
        HAS_FAILED.get()
    }
}

#[cfg(feature = "rayon")]
impl Drop for Tentative {
    fn drop(&mut self) {
        end_tentative_calls();
        HAS_FAILED.set(self.had_failed);
    }
}
