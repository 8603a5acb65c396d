//! The closures of a problem, behind whatever lets them change their scratch space.

use std::cell::RefCell;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The user's closures, as a [`Closures`](super::Closures) problem holds them.
pub trait Source<S> {
    /// What a step costs.
    type Cost: Copy;
    /// What listing steps can fail with.
    type Error;
    /// The steps of a state. It borrows nothing, so that `emit` may ask for more steps.
    type Steps: IntoIterator<Item = (S, Self::Cost)>;
    /// The closures themselves.
    type Code;

    /// Calls the closure for successors.
    fn steps(&self, state: &S) -> Result<Self::Steps, Self::Error>;

    /// Calls the goal test.
    fn is_goal(&self, state: &S) -> bool;

    /// A copy with scratch space of its own.
    #[must_use]
    fn copy(&self) -> Self
    where
        Self::Code: Clone;
}

/// The closures in a `RefCell`, which lets them be `FnMut` but keeps them to one thread at a time.
pub(super) struct Cells<F, G, H> {
    pub(super) code: RefCell<(F, G)>,
    /// Turns what the user's closure gives into a `Result` of states with costs.
    pub(super) as_steps: H,
}

/// Nothing implements this trait. `Cells` is `Sync` only if it does, which makes the compiler show this advice when a
/// user shares such a problem between threads. Otherwise the error would speak of a `RefCell` that the user never wrote.
#[diagnostic::on_unimplemented(
    message = "a problem made from closures is for one thread, until you call `per_thread()` or `shared()` on it",
    label = "threads need `weighted(..).per_thread()`, or `.shared()` if the closures cannot be cloned"
)]
trait MayBeShared {}

// SAFETY: `MayBeShared` is private and has no implementation, so this applies to no type.
#[allow(unsafe_code, reason = "it only words an error")]
unsafe impl<F, G, H> Sync for Cells<F, G, H> where Self: MayBeShared {}

impl<S, C, E, I, R, F, G, H> Source<S> for Cells<F, G, H>
where
    C: Copy,
    I: IntoIterator<Item = (S, C)>,
    F: FnMut(&S) -> R,
    G: FnMut(&S) -> bool,
    H: Fn(R) -> Result<I, E> + Copy,
{
    type Cost = C;
    type Error = E;
    type Steps = I;
    type Code = (F, G);

    #[inline(always)]
    fn steps(&self, state: &S) -> Result<I, E> {
        (self.as_steps)((self.code.borrow_mut().0)(state))
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        (self.code.borrow_mut().1)(state)
    }

    fn copy(&self) -> Self
    where
        (F, G): Clone,
    {
        Self { code: self.code.clone(), as_steps: self.as_steps }
    }
}

/// Implements [`Source`] for a wrapper of `T`. `$lend` passes a `T` to a closure, and `$wrap` makes another wrapper.
macro_rules! wrapper {
    ($wrapper:ty, [$($bounds:tt)*], $lend:expr, $wrap:expr) => {
        impl<S, T: $($bounds)*> Source<S> for $wrapper {
            type Cost = T::Cost;
            type Error = T::Error;
            type Steps = T::Steps;
            type Code = T::Code;

            fn steps(&self, state: &S) -> Result<T::Steps, T::Error> {
                $lend(self, |source: &T| source.steps(state))
            }

            fn is_goal(&self, state: &S) -> bool {
                $lend(self, |source: &T| source.is_goal(state))
            }

            fn copy(&self) -> Self
            where
                T::Code: Clone,
            {
                $wrap($lend(self, T::copy))
            }
        }
    };
}

pub(crate) use wrapper;

wrapper!(Mutex<T>, [Source<S>], locked, Mutex::new);

pub(crate) fn locked<T, R>(mutex: &Mutex<T>, call: impl FnOnce(&T) -> R) -> R {
    call(&lock(mutex))
}

/// Locks `mutex`, even if a thread panicked while it held the lock.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
