//! The adapter that merges the states of one key.

use std::convert::identity;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

use crate::problem::{Cost, Dominance, Fallible, Problem, Reverse, forward};

/// A problem whose states count as one if they have the same key, made by [`Problem::merged_by`] or
/// [`Problem::fingerprinted`].
#[derive(Clone)]
#[must_use]
pub struct Merged<P, F> {
    pub(crate) inner: P,
    pub(crate) key: F,
    pub(crate) sharing: Sharing,
}

/// Which states may have the same key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sharing {
    /// Those that the user calls symmetric, with `merged_by`.
    Symmetric,
    /// Only equal ones, with `fingerprinted`.
    Equal,
}

opaque_debug!([P, F] Merged<P, F>, [S, T, K] Keying<S, T, K>);

/// A state of a [`Merged`] problem. It is compared by its key alone, and dereferences to the real state.
#[derive(Clone, Copy, Debug)]
pub struct Keyed<S, K> {
    /// The state as the problem gave it.
    pub state: S,
    key: K,
}

impl<S, K> Deref for Keyed<S, K> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.state
    }
}

impl<S, K: PartialEq> PartialEq for Keyed<S, K> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<S, K: Eq> Eq for Keyed<S, K> {}

impl<S, K: Hash> Hash for Keyed<S, K> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

/// Proof that the states `S` of a problem are `Keyed<T, K>`, for code that is generic in the problem and cannot see that.
///
/// Its two functions return their argument. Only [`Merged`] makes one, where `S` and `Keyed<T, K>` are the same type.
pub struct Keying<S, T, K> {
    as_keyed: fn(&S) -> &Keyed<T, K>,
    into_keyed: fn(S) -> Keyed<T, K>,
    pub(crate) sharing: Sharing,
    /// Whether this key or one inside it is that of `merged_by`.
    pub(crate) has_symmetry: bool,
    /// This forbids the compiler to shorten a lifetime in these types, which the unsafe code of the key list relies on.
    invariant: PhantomData<*mut (S, T, K)>,
}

impl<'a, S, T: 'a, K: 'a> Keying<S, T, K> {
    pub(crate) fn real(&self, state: &'a S) -> &'a T {
        &(self.as_keyed)(state).state
    }

    pub(crate) fn key(&self, state: &'a S) -> &'a K {
        &(self.as_keyed)(state).key
    }

    pub(crate) fn take_key(&self, state: S) -> K {
        (self.into_keyed)(state).key
    }
}

impl<P, F> Merged<P, F> {
    /// `state` with its key, to be looked up in a [`Reach`](crate::Reach) or a space.
    #[inline(always)]
    pub fn keyed<S, K>(&self, state: S) -> Keyed<S, K>
    where
        F: Fn(&S) -> K,
    {
        Keyed { key: (self.key)(&state), state }
    }
}

impl<C: Cost, P: Problem<C>, K: Clone + Eq + Hash, F: Fn(&P::State) -> K> Problem<C> for Merged<P, F> {
    type State = Keyed<P::State, K>;
    type Label = P::Label;

    forward!(inner: is_goal, cost, has_unit_costs, rounding, max_cost, estimate, known_unsolvable, failure);

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        self.inner.starts().into_iter().map(|start| self.keyed(start))
    }

    #[inline(always)]
    fn successors(&self, state: &Self::State, mut emit: impl FnMut(P::Label, Self::State)) {
        self.inner.successors(state, |label, next| emit(label, self.keyed(next)));
    }

    fn reverse(&self) -> Option<&impl Reverse<Self::State, C>> {
        self.inner.reverse().map(|_| self)
    }

    fn dominance(&self) -> Option<impl Dominance<Self::State>> {
        self.inner.dominance().map(OfRealStates)
    }

    fn unkeyed<'a>(&'a self, state: &'a Self::State) -> impl Eq + Hash {
        self.inner.unkeyed(&state.state)
    }

    fn keying(&self) -> Option<Keying<Self::State, impl Eq + Hash, impl Clone + Eq + Hash>> {
        Some(Keying {
            as_keyed: |state| state,
            into_keyed: identity::<Self::State>,
            sharing: self.sharing,
            has_symmetry: self.sharing == Sharing::Symmetric
                || self.inner.keying().is_some_and(|inner| inner.has_symmetry),
            invariant: PhantomData,
        })
    }
}

/// The dominance of the inner problem, which judges the real states inside the keyed ones.
struct OfRealStates<D>(D);

impl<S, K, D: Dominance<S>> Dominance<Keyed<S, K>> for OfRealStates<D> {
    type Key = D::Key;

    fn key(&self, keyed: &Keyed<S, K>) -> D::Key {
        self.0.key(&keyed.state)
    }

    fn is_as_good(&self, a: &Keyed<S, K>, b: &Keyed<S, K>) -> bool {
        self.0.is_as_good(&a.state, &b.state)
    }
}

/// The estimate back to the starts is dropped, since a state's twin may be nearer to them.
impl<C: Cost, P: Problem<C>, K, F: Fn(&P::State) -> K> Reverse<Keyed<P::State, K>, C> for Merged<P, F> {
    fn goals(&self) -> impl IntoIterator<Item = Keyed<P::State, K>> {
        self.inner.reverse().into_iter().flat_map(Reverse::goals).map(|goal| self.keyed(goal))
    }

    fn predecessors(&self, state: &Keyed<P::State, K>, mut emit: impl FnMut(Keyed<P::State, K>)) {
        if let Some(reverse) = self.inner.reverse() {
            reverse.predecessors(state, |previous| emit(self.keyed(previous)));
        }
    }

    forward!(reverse: is_undoable, is_complete);
    forward!(reverse rules_out(start: &Keyed<P::State, K>) -> bool);
}

impl<C: Cost, P: Fallible<C>, K: Clone + Eq + Hash, F: Fn(&P::State) -> K> Fallible<C> for Merged<P, F> {
    type Error = P::Error;

    forward!(inner: take_error);
}
