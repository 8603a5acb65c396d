//! Problems made from closures that give their steps as `pathfinding` takes them.

use std::any::TypeId;
use std::convert::Infallible;
use std::hash::Hash;
use std::sync::Mutex;

use super::failure::FailureCell;
use super::source::{Cells, Source, lock};
use super::{Cost, Failure, Fallible, Problem, Witness, forward};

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
/// problem is for one thread at a time, until it is [`shared`](Closures::shared) or copied `per_thread`.
pub fn weighted<S, K, C, I, F, G>(
    start: S,
    successors: F,
    is_goal: G,
) -> Closures<S, impl Source<S, Cost = K, Error = Infallible, Code = (F, G)>>
where
    F: FnMut(&S) -> I,
    G: FnMut(&S) -> bool,
    S: Clone + Eq + Hash,
    K: Cost<C>,
    C: Cost,
    I: IntoIterator<Item = (S, K)>,
{
    closures(start, (successors, is_goal), Ok::<I, Infallible>)
}

/// [`weighted`] for steps that all cost 1, given as bare states. Their label is `()`.
///
/// ```
/// use search_core::*;
///
/// let reach = unweighted(1_u32, |&n| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(Bfs.solve(&reach).into_solution().unwrap().into_states(), [1, 2, 4, 5, 10]);
/// ```
pub fn unweighted<S, I, F, G>(
    start: S,
    successors: F,
    is_goal: G,
) -> Closures<S, impl Source<S, Cost = (), Error = Infallible, Code = (F, G)>>
where
    F: FnMut(&S) -> I,
    G: FnMut(&S) -> bool,
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    closures(start, (successors, is_goal), |states| Ok::<_, Infallible>(without_costs(states)))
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
pub fn try_weighted<S, K, C, I, E, F, G>(
    start: S,
    successors: F,
    is_goal: G,
) -> Closures<S, impl Source<S, Cost = K, Error = E, Code = (F, G)>>
where
    F: FnMut(&S) -> Result<I, E>,
    G: FnMut(&S) -> bool,
    S: Clone + Eq + Hash,
    K: Cost<C>,
    C: Cost,
    I: IntoIterator<Item = (S, K)>,
{
    closures(start, (successors, is_goal), |steps| steps)
}

/// [`unweighted`] for a closure that can fail, as in [`try_weighted`].
pub fn try_unweighted<S, I, E, F, G>(
    start: S,
    successors: F,
    is_goal: G,
) -> Closures<S, impl Source<S, Cost = (), Error = E, Code = (F, G)>>
where
    F: FnMut(&S) -> Result<I, E>,
    G: FnMut(&S) -> bool,
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    closures(start, (successors, is_goal), |states: Result<I, E>| states.map(without_costs))
}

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

fn closures<S, F, G, H>(start: S, code: (F, G), as_steps: H) -> Closures<S, Cells<F, G, H>>
where
    Cells<F, G, H>: Source<S>,
{
    let source = Cells { code: code.into(), as_steps };
    Closures { start, source, failure: FailureCell::default(), error: Mutex::new(None) }
}

impl<S, T: Source<S>> Closures<S, T> {
    /// This problem behind a lock, so that threads can share it, as `solve_batch` and `search-app` need. They then take
    /// turns in its closures, so use `per_thread` for a search on all threads. A problem from
    /// [`from_fn`](crate::from_fn) needs neither.
    ///
    /// ```compile_fail,E0277
    /// let line = search_core::unweighted(0, |&n| [n + 1], |&n| n == 9); // needs `.shared()`
    /// std::thread::scope(|scope| drop(scope.spawn(|| search_core::check(&line).is_ok())));
    /// ```
    pub fn shared(self) -> Closures<S, impl Source<S, Cost = T::Cost, Error = T::Error>> {
        self.wrapped(Mutex::new)
    }

    /// This problem with its closures behind whatever `wrap` puts around them.
    pub(crate) fn wrapped<U: Source<S, Error = T::Error>>(self, wrap: fn(T) -> U) -> Closures<S, U> {
        let Self { start, source, failure, error } = self;
        Closures { start, source: wrap(source), failure, error }
    }

    /// What the user's closure gives for `state`, or `None` once the problem has failed.
    #[inline(always)]
    fn steps(&self, state: &S) -> Option<T::Steps> {
        if self.failure.report().is_some() {
            return None;
        }
        let fail = |error| {
            if !Witness::absorbs(Failure::Closure) {
                lock(&self.error).get_or_insert(error);
                self.failure.set(Failure::Closure);
            }
        };
        self.source.steps(state).map_err(fail).ok()
    }
}

impl<C: Cost, S: Clone + Eq + Hash, T: Source<S, Cost: Cost<C>>> Problem<C> for Closures<S, T> {
    type State = S;
    type Label = T::Cost;

    forward!(source: is_goal);

    fn starts(&self) -> impl IntoIterator<Item = S> {
        self.failure.report();
        [self.start.clone()]
    }

    #[inline(always)]
    fn successors(&self, state: &S, mut emit: impl FnMut(T::Cost, S)) {
        let Some(steps) = self.steps(state) else { return };
        // A plain loop keeps the engine's work in this function. A fold would hand that work down through the user's iterator
        // adapters, which the compiler often fails to inline.
        for (next, cost) in steps {
            if self.failure.admit(cost).is_some() {
                emit(cost, next);
            }
        }
    }

    #[inline(always)]
    fn cost(&self, _: &S, cost: &T::Cost) -> C {
        cost.to_step().ok().flatten().unwrap_or(C::INFINITY)
    }

    fn label_of_cost(&self, cost: C) -> Option<T::Cost> {
        T::Cost::from_step(cost)
    }

    fn has_unit_costs(&self) -> bool {
        TypeId::of::<T::Cost>() == TypeId::of::<()>()
    }

    fn rounding(&self) -> f64 {
        T::Cost::ROUNDING
    }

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
