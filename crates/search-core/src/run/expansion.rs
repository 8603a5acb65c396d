//! Listing a state's successors in a way that counts them, and can stop.
//!
//! [`Problem::successors`] calls a closure that cannot return an error. So the first error is kept, the remaining
//! successors are only counted, and the error is returned once the problem has finished its list.

use super::{Monitor, Reason};
use crate::problem::{Cost, Problem, passable_steps, priced_steps};

/// A very long list of successors is polled each time that this many have come. Where the compiler can see that a
/// problem gives few, that costs nothing.
const POLL_PERIOD: u64 = 64;

/// The number of successors that one expansion has given, and the first error among them.
pub(crate) struct Tally<E> {
    generated: u64,
    status: Result<(), E>,
}

impl<E: From<Reason>> Tally<E> {
    pub(crate) fn new() -> Self {
        Self { generated: 0, status: Ok(()) }
    }

    /// Counts a successor, and says whether to work on it. If so, the result of that must be given to [`note`](Self::note).
    #[inline(always)]
    pub(crate) fn admits_next(&mut self) -> bool {
        self.generated += 1;
        self.status.is_ok()
    }

    #[inline(always)]
    pub(crate) fn note(&mut self, result: Result<(), E>, monitor: &mut Monitor<impl Cost>) {
        if let Err(error) = result {
            std::hint::cold_path();
            self.status = Err(error);
        } else if self.generated.is_multiple_of(POLL_PERIOD) {
            self.status = monitor.poll().map_err(E::from);
        }
    }

    /// Adds the count to the monitor's, and gives the first error.
    pub(crate) fn finish(self, monitor: &mut Monitor<impl Cost>) -> Result<(), E> {
        monitor.generated(self.generated);
        self.status
    }
}

impl<M: Cost> Monitor<'_, M> {
    /// Calls `visit` with the label and the result of each step from `from`, up to the first error.
    #[inline(always)]
    pub(crate) fn each_successor<P: Problem<C>, C: Cost, E: From<Reason>>(
        &mut self,
        problem: &P,
        from: &P::State,
        mut visit: impl FnMut(P::Label, P::State, &mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut tally = Tally::new();
        passable_steps(
            problem,
            from,
            #[inline(always)]
            |label, next| {
                if tally.admits_next() {
                    tally.note(visit(label, next, self), self);
                }
            },
        );
        tally.finish(self)
    }

    /// Calls `visit` with the cost and the result of each step from `from`, up to the first error. A negative cost or a
    /// NaN is an error too.
    #[inline(always)]
    pub(crate) fn each_priced_successor<P: Problem<C>, C: Cost>(
        &mut self,
        problem: &P,
        from: &P::State,
        mut visit: impl FnMut(C, P::State, &mut Self) -> Result<(), Reason>,
    ) -> Result<(), Reason> {
        let mut tally = Tally::new();
        let (counting, monitor) = (&mut tally, &mut *self);
        let priced = priced_steps(
            problem,
            from,
            #[inline(always)]
            move |_, next, cost| {
                if counting.admits_next() {
                    counting.note(visit(cost, next, monitor), monitor);
                }
            },
        );
        priced.map_err(Reason::from).and(tally.finish(self))
    }
}
