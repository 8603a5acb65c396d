//! Telling a search that one state can do all that another can.

use std::hash::Hash;

/// Says which states make others needless, such as an earlier arrival at the same place.
///
/// States with equal keys compete. A search drops `b` if it has reached a state `a` for no more cost, and `a`
/// [is as good](Self::is_as_good) as `b`. It then says that `a` dominates `b`.
///
/// The promise is that for each way to finish from `b`, there is then one from `a` with no more steps and no greater total
/// cost. The total includes the cost so far. [`check`](crate::check()) tests that.
///
/// The steps matter. If waiting is a step of its own, an earlier state dominates its own successor, and the search can never
/// wait. So make the wait a part of the step that follows it.
///
/// [`Problem::with_dominance`](crate::Problem::with_dominance) makes one from two closures. A problem that implements this trait
/// itself returns `Some(self)` from [`Problem::dominance`](crate::Problem::dominance).
pub trait Dominance<S> {
    /// What two states must share to compete.
    type Key: Eq + Hash;

    /// The key of `state`. Equal states must have equal keys.
    fn key(&self, state: &S) -> Self::Key;

    /// Whether `a` can do all that `b` can. It is asked only about states with equal keys.
    ///
    /// It should be transitive, as `<=` is. Otherwise a search drops fewer states, and may store some more than once.
    fn is_as_good(&self, a: &S, b: &S) -> bool;
}

impl<S, D: Dominance<S> + ?Sized> Dominance<S> for &D {
    type Key = D::Key;

    #[inline]
    fn key(&self, state: &S) -> D::Key {
        D::key(self, state)
    }

    #[inline]
    fn is_as_good(&self, a: &S, b: &S) -> bool {
        D::is_as_good(self, a, b)
    }
}
