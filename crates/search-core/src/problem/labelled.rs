//! A problem made from closures that label their steps.

use std::hash::Hash;

use super::Problem;

/// A [`Problem`] for a one-off search: a start, its labelled successors, and a goal test.
///
/// Every step costs 1, until [`with_cost`](Problem::with_cost) says otherwise.
///
/// ```
/// use search_core::{Bfs, Engine, from_fn};
///
/// let problem = from_fn(1_u32, |&n| [("+1", n + 1), ("×2", n * 2)], |&n| n == 10);
/// let report = Bfs.solve(&problem);
/// assert_eq!(report.solution().unwrap().labels(), ["+1", "×2", "+1", "×2"]);
/// ```
pub fn from_fn<S, L, I>(
    start: S,
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> impl Problem<State = S, Label = L>
where
    S: Clone + Eq + Hash,
    L: Clone,
    I: IntoIterator<Item = (L, S)>,
{
    FromFn { start, successors, is_goal }
}

struct FromFn<S, F, G> {
    start: S,
    successors: F,
    is_goal: G,
}

impl<S, L, I, F, G> Problem for FromFn<S, F, G>
where
    S: Clone + Eq + Hash,
    L: Clone,
    I: IntoIterator<Item = (L, S)>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Label = L;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [self.start.clone()]
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    #[inline]
    fn successors(&self, state: &S, mut emit: impl FnMut(L, S)) {
        for (label, next) in (self.successors)(state) {
            emit(label, next);
        }
    }
}
