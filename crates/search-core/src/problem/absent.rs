//! The type of an optional part that a problem does not have.

use super::{Cost, Dominance, Ranking, Reverse};

/// The ranking, the reverse, the dominance or the key of a problem that has none. This type has no values.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Absent {}

/// Whether `T` has any values, as [`Absent`] does not.
///
/// The compiler makes no code for what `if const { may_exist::<T>() }` rules out. So a program does not wait for
/// the compilation of searches that its problem can never run.
pub(crate) const fn may_exist<T>() -> bool {
    size_of::<Option<T>>() > 0
}

impl<S> Ranking<S> for Absent {
    fn count(&self) -> usize {
        match *self {}
    }

    fn rank(&self, _: &S) -> usize {
        match *self {}
    }
}

impl<S> Dominance<S> for Absent {
    type Key = ();

    fn key(&self, _: &S) {}

    fn is_as_good(&self, _: &S, _: &S) -> bool {
        match *self {}
    }
}

impl<S, C: Cost> Reverse<S, C> for Absent {
    fn goals(&self) -> impl IntoIterator<Item = S> {
        []
    }

    fn predecessors(&self, _: &S, _: impl FnMut(S)) {}
}
