//! Problems made from closures that give their steps as `pathfinding` takes them.

use std::cell::RefCell;
use std::convert::Infallible;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::failure::FailureCell;
use super::{Cost, Failure, Fallible, Problem};

/// A [`Problem`] from a start, a closure that gives each next state with its cost, and a goal test.
///
/// A step's label is its cost, which may be any [`Cost`]: a number, a `Duration` or a tuple. A negative cost or a
/// NaN stops the search with a [`Failure`], and a step of infinite cost is not taken.
///
/// ```
/// use search_core::*;
///
/// let reach = weighted(1_u32, |&n| [(n + 1, 1), (n * 3, 2)], |&n| n == 10);
/// let best = Dijkstra.solve(&reach).into_solution().unwrap();
/// assert_eq!((best.cost(), best.states()), (5, &[1, 3, 9, 10][..]));
/// ```
///
/// The closures may keep scratch space, but must give the same answer on every call for a state. So the
/// problem is for one thread at a time, until it is [`shared`](Closures::shared).
pub fn weighted<S, K, C, I>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Closures<S, impl Source<S, Cost = K, Error = Infallible>>
where
    S: Clone + Eq + Hash,
    K: Cost<C>,
    C: Cost,
    I: IntoIterator<Item = (S, K)>,
{
    closures(start, move |state: &S| Ok::<I, Infallible>(successors(state)), is_goal)
}

/// The same for steps that all cost 1, given as bare states. Their label is `()`.
///
/// ```
/// use search_core::*;
///
/// let reach = unweighted(1_u32, |&n| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(Bfs.solve(&reach).into_solution().unwrap().into_states(), [1, 2, 4, 5, 10]);
/// ```
pub fn unweighted<S, I>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Closures<S, impl Source<S, Cost = (), Error = Infallible>>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    closures(start, move |state: &S| Ok::<_, Infallible>(without_costs(successors(state))), is_goal)
}

/// [`weighted`] for a closure that can fail. Its first error stops the search, and
/// [`try_solve`](crate::Engine::try_solve) or [`Fallible::take_error`] gives it back.
///
/// ```
/// use search_core::*;
///
/// let tolls = ["1", "2", "many"];
/// let road = try_weighted(0, |&at| tolls[at].parse::<u32>().map(|toll| [(at + 1, toll)]), |&at| at == 3);
/// assert_eq!(Dijkstra.try_solve(&road).unwrap_err().to_string(), "invalid digit found in string");
/// ```
pub fn try_weighted<S, K, C, I, E>(
    start: S,
    successors: impl FnMut(&S) -> Result<I, E>,
    is_goal: impl FnMut(&S) -> bool,
) -> Closures<S, impl Source<S, Cost = K, Error = E>>
where
    S: Clone + Eq + Hash,
    K: Cost<C>,
    C: Cost,
    I: IntoIterator<Item = (S, K)>,
{
    closures(start, successors, is_goal)
}

/// [`unweighted`] for a closure that can fail, as in [`try_weighted`].
pub fn try_unweighted<S, I, E>(
    start: S,
    mut successors: impl FnMut(&S) -> Result<I, E>,
    is_goal: impl FnMut(&S) -> bool,
) -> Closures<S, impl Source<S, Cost = (), Error = E>>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    closures(start, move |state: &S| successors(state).map(without_costs), is_goal)
}

#[inline(always)]
fn without_costs<S>(states: impl IntoIterator<Item = S>) -> impl Iterator<Item = (S, ())> {
    states.into_iter().map(|state| (state, ()))
}

/// A problem made by [`weighted`], [`unweighted`] or their fallible forms.
pub struct Closures<S, T: Source<S>> {
    start: S,
    source: T,
    failure: FailureCell,
    error: Mutex<Option<T::Error>>,
}

opaque_debug!([S, T: Source<S>] Closures<S, T>);

/// The user's closures, behind whatever lets them change their scratch space.
pub trait Source<S> {
    /// What a step costs.
    type Cost: Copy;
    /// What listing steps can fail with.
    type Error;
    /// The steps of a state. It borrows nothing, so that `emit` may ask for more steps.
    type Steps: IntoIterator<Item = (S, Self::Cost)>;

    /// Calls the closure for successors.
    fn steps(&self, state: &S) -> Result<Self::Steps, Self::Error>;

    /// Calls the goal test.
    fn is_goal(&self, state: &S) -> bool;
}

struct Cells<F, G> {
    successors: RefCell<F>,
    is_goal: RefCell<G>,
}

/// Nothing implements this. It puts our advice in place of the compiler's, which would be about `RefCell`.
#[diagnostic::on_unimplemented(
    message = "a problem made from closures is for one thread, until you call `shared()` on it",
    label = "threads need `weighted(..).shared()` or `unweighted(..).shared()`"
)]
trait Shared {}

// SAFETY: `Shared` is private and has no implementation, so this applies to no type.
#[allow(unsafe_code, reason = "it only words an error")]
unsafe impl<F, G> Sync for Cells<F, G> where Self: Shared {}

impl<S, C, E, I, F, G> Source<S> for Cells<F, G>
where
    C: Copy,
    I: IntoIterator<Item = (S, C)>,
    F: FnMut(&S) -> Result<I, E>,
    G: FnMut(&S) -> bool,
{
    type Cost = C;
    type Error = E;
    type Steps = I;

    #[inline(always)]
    fn steps(&self, state: &S) -> Result<I, E> {
        self.successors.borrow_mut()(state)
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        self.is_goal.borrow_mut()(state)
    }
}

impl<S, T: Source<S>> Source<S> for Mutex<T> {
    type Cost = T::Cost;
    type Error = T::Error;
    type Steps = T::Steps;

    fn steps(&self, state: &S) -> Result<T::Steps, T::Error> {
        lock(self).steps(state)
    }

    fn is_goal(&self, state: &S) -> bool {
        lock(self).is_goal(state)
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[inline]
fn closures<S: Clone + Eq + Hash, F, G>(start: S, successors: F, is_goal: G) -> Closures<S, Cells<F, G>>
where
    Cells<F, G>: Source<S>,
{
    let source = Cells { successors: RefCell::new(successors), is_goal: RefCell::new(is_goal) };
    Closures { start, source, failure: FailureCell::default(), error: Mutex::new(None) }
}

impl<S, T: Source<S>> Closures<S, T> {
    /// This problem behind a lock, so that threads can share it, as `solve_batch` and `search-app` need. That
    /// costs some nanoseconds a step. A problem from [`from_fn`](crate::from_fn) needs no lock.
    ///
    /// ```compile_fail,E0277
    /// let line = search_core::unweighted(0, |&n| [n + 1], |&n| n == 9); // needs `.shared()`
    /// std::thread::scope(|scope| drop(scope.spawn(|| search_core::check(&line).is_ok())));
    /// ```
    pub fn shared(self) -> Closures<S, impl Source<S, Cost = T::Cost, Error = T::Error>> {
        let Self { start, source, failure, error } = self;
        Closures { start, source: Mutex::new(source), failure, error }
    }

    /// None, once the problem has failed.
    #[inline(always)]
    fn steps(&self, state: &S) -> Option<T::Steps> {
        if self.failure.get().is_some() {
            return None;
        }
        let fail = |error| {
            lock(&self.error).get_or_insert(error);
            self.failure.set(Failure::Closure);
        };
        self.source.steps(state).map_err(fail).ok()
    }
}

impl<C: Cost, S: Clone + Eq + Hash, T: Source<S, Cost: Cost<C>>> Problem<C> for Closures<S, T> {
    type State = S;
    type Label = T::Cost;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [self.start.clone()]
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        self.source.is_goal(state)
    }

    #[inline(always)]
    fn successors(&self, state: &S, mut emit: impl FnMut(T::Cost, S)) {
        let Some(steps) = self.steps(state) else { return };
        // Chains, filters and arrays unroll under `for_each`, where a `for` loop would step through them.
        steps.into_iter().for_each(
            #[inline(always)]
            |(next, cost)| {
                if self.failure.admit(cost).is_some() {
                    emit(cost, next);
                }
            },
        );
    }

    #[inline(always)]
    fn cost(&self, _: &S, cost: &T::Cost) -> C {
        cost.to_step().ok().flatten().unwrap_or(C::INFINITY)
    }

    fn rounding(&self) -> f64 {
        T::Cost::ROUNDING
    }

    #[inline(always)]
    fn failure(&self) -> Option<Failure> {
        self.failure.get()
    }
}

impl<C: Cost, S: Clone + Eq + Hash, T: Source<S, Cost: Cost<C>>> Fallible<C> for Closures<S, T> {
    type Error = T::Error;

    fn take_error(&self) -> Option<T::Error> {
        lock(&self.error).take().inspect(|_| self.failure.clear())
    }
}
