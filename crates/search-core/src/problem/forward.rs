//! Forwarding the methods of [`Problem`] to another problem, which every wrapper needs.

use super::{Cost, Fallible, Problem, Reverse};

/// Implements the listed methods of [`Problem`], for costs `C`, by calling those of another problem.
///
/// `forward!(inner: cost, estimate)` calls them on the field `inner`, and `forward!(*: …)` on what a reference refers to.
/// `forward!(change: …)` is for `Adapted`, and calls them on its change. `forward!(reverse: …)` implements methods of
/// [`Reverse`] by asking the reverse of the field `inner`. A method that is not listed keeps the trait's default, so a wrapper
/// promises only what it names.
macro_rules! forward {
    ($to:tt: $($method:ident),+) => {$( forward!(@$method $to); )+};

    // The signature of each method.
    (@starts $to:tt) => { forward!($to starts() -> impl IntoIterator<Item = Self::State>); };
    (@is_goal $to:tt) => { forward!($to is_goal(state: &Self::State) -> bool); };
    (@cost $to:tt) => { forward!($to cost(from: &Self::State, label: &Self::Label) -> C); };
    (@estimate $to:tt) => { forward!($to estimate(state: &Self::State) -> C); };
    (@ranking $to:tt) => { forward!($to ranking() -> Option<impl crate::Ranking<Self::State>>); };
    (@dominance $to:tt) => { forward!($to dominance() -> Option<impl crate::Dominance<Self::State>>); };
    (@max_cost $to:tt) => { forward!($to max_cost() -> Option<C>); };
    (@rounding $to:tt) => { forward!($to rounding() -> f64); };
    (@known_unsolvable $to:tt) => { forward!($to known_unsolvable() -> bool); };
    (@failure $to:tt) => { forward!($to failure() -> Option<crate::Failure>); };
    (@has_unit_costs $to:tt) => { forward!($to has_unit_costs() -> bool); };
    (@label_of_cost $to:tt) => { forward!($to label_of_cost(cost: C) -> Option<Self::Label>); };
    (@is_unknown_state $to:tt) => { forward!($to is_unknown_state(state: &Self::State) -> bool); };
    (@move_rule $to:tt) => { forward!($to move_rule(history: u32, label: &Self::Label) -> Option<u32>); };
    (@representative $to:tt) => { forward!($to representative(state: &Self::State) -> Option<Self::State>); };
    (@symmetric_hash $to:tt) => { forward!($to symmetric_hash(state: &Self::State) -> Option<u64>); };
    (@take_error $to:tt) => { forward!($to take_error() -> Option<Self::Error>); };
    (@$flag:ident reverse) => { forward!(reverse $flag() -> bool); };
    (@keying $to:tt) => {
        forward!($to keying() -> Option<crate::problem::adapters::Keying<Self::State, impl Eq + std::hash::Hash, impl Clone + Eq + std::hash::Hash>>);

        fn unkeyed<'a>(&'a self, state: &'a Self::State) -> impl Eq + std::hash::Hash {
            forward!(call self $to unkeyed(state))
        }
    };

    // The call that is a method's whole body.
    (call $self:ident * $method:ident($($name:ident),*)) => { (**$self).$method($($name),*) };
    (call $self:ident change $method:ident($($name:ident),*)) => { $self.change.$method(&$self.inner, $($name),*) };
    (call $self:ident reverse $method:ident($($name:ident),*)) => { $self.inner.reverse().is_some_and(|reverse| reverse.$method($($name),*)) };
    (call $self:ident $field:tt $method:ident($($name:ident),*)) => { $self.$field.$method($($name),*) };

    // One method with its signature written out, which also serves other traits than `Problem`.
    ($to:tt $method:ident($($name:ident: $type:ty),*) -> $result:ty) => {
        #[inline(always)]
        fn $method(&self, $($name: $type),*) -> $result {
            forward!(call self $to $method($($name),*))
        }
    };
}

pub(crate) use forward;

/// A reference to a problem is a problem, so that whatever owns one can borrow it instead.
impl<C: Cost, P: Problem<C>> Problem<C> for &P {
    type State = P::State;
    type Label = P::Label;

    forward!(*: starts, is_goal, cost, estimate, ranking, dominance, max_cost, rounding, known_unsolvable, failure);
    forward!(*: has_unit_costs, label_of_cost, move_rule, representative, symmetric_hash, keying, is_unknown_state);
    forward!(* successors(state: &P::State, emit: impl FnMut(P::Label, P::State)) -> ());

    fn reverse(&self) -> Option<&impl Reverse<P::State, C>> {
        P::reverse(self)
    }
}

impl<C: Cost, P: Fallible<C>> Fallible<C> for &P {
    type Error = P::Error;

    forward!(*: take_error);
}
