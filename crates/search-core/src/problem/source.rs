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

/// For one thread at a time.
pub(super) struct Cells<F, G, H> {
    code: RefCell<(F, G)>,
    /// Turns what the user's closure gives into a `Result` of states with costs.
    as_steps: H,
}

impl<F, G, H> Cells<F, G, H> {
    pub(super) fn new(code: (F, G), as_steps: H) -> Self {
        Self { code: RefCell::new(code), as_steps }
    }
}

/// Nothing implements this. It puts our advice in place of the compiler's, which would be about `RefCell`.
#[diagnostic::on_unimplemented(
    message = "a problem made from closures is for one thread, until you call `per_thread()` or `shared()` on it",
    label = "threads need `weighted(..).per_thread()`, or `.shared()` if the closures cannot be cloned"
)]
trait Shared {}

// SAFETY: `Shared` is private and has no implementation, so this applies to no type.
#[allow(unsafe_code, reason = "it only words an error")]
unsafe impl<F, G, H> Sync for Cells<F, G, H> where Self: Shared {}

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

            #[inline]
            fn steps(&self, state: &S) -> Result<T::Steps, T::Error> {
                $lend(self, |source: &T| source.steps(state))
            }

            #[inline]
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

wrapper!(Mutex<T>, [Source<S>], locked, Mutex::new);

fn locked<T, R>(mutex: &Mutex<T>, call: impl FnOnce(&T) -> R) -> R {
    call(&lock(mutex))
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Each thread copies the original when it first needs it.
#[cfg(feature = "rayon")]
pub(super) struct PerThread<T: Send> {
    original: Mutex<T>,
    copies: thread_local::ThreadLocal<Apart<Spare<T>>>,
}

#[cfg(feature = "rayon")]
type Spare<T> = std::cell::Cell<Option<Box<Apart<T>>>>;

/// Every call writes to a copy and to its place, so those of two threads must not share a cache line.
#[cfg(feature = "rayon")]
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

#[cfg(feature = "rayon")]
impl<T: Send> PerThread<T> {
    pub(super) fn new(original: T) -> Self {
        Self { original: Mutex::new(original), copies: thread_local::ThreadLocal::new() }
    }

    /// The copy is out of its place meanwhile. So a closure that waits for the pool, and is given another search of this
    /// problem to run, finds none there and makes a further one. After a panic it is not put back.
    #[inline]
    fn lend<S, R>(&self, call: impl FnOnce(&T) -> R) -> R
    where
        T: Source<S, Code: Clone>,
    {
        let place = &self.copies.get_or_default().0;
        let copy = place.take().unwrap_or_else(|| Box::new(Apart(locked(&self.original, T::copy))));
        let result = call(&copy.0);
        place.set(Some(copy));
        result
    }
}

#[cfg(feature = "rayon")]
wrapper!(PerThread<T>, [Source<S, Code: Clone> + Send], PerThread::lend, PerThread::new);
