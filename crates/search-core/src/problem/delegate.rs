//! For problems that wrap another, and leave most of it as it is.

/// Implements these methods of [`Problem`](super::Problem), for costs `C`, by the problem in the field `$inner`, or
/// for `*` by the problem that a reference refers to.
macro_rules! delegate {
    ($inner:tt: $($method:ident),+) => {$( crate::problem::delegate!(@$method $inner); )+};
    (in $self:ident *) => { **$self };
    (in $self:ident $field:tt) => { $self.$field };
    (@starts $inner:tt) => { crate::problem::delegate!($inner starts() -> impl IntoIterator<Item = Self::State>); };
    (@is_goal $inner:tt) => { crate::problem::delegate!($inner is_goal(state: &Self::State) -> bool); };
    (@cost $inner:tt) => { crate::problem::delegate!($inner cost(from: &Self::State, label: &Self::Label) -> C); };
    (@has_unit_costs $inner:tt) => { crate::problem::delegate!($inner has_unit_costs() -> bool); };
    (@move_rule $inner:tt) => { crate::problem::delegate!($inner move_rule(history: u32, label: &Self::Label) -> Option<u32>); };
    (@symmetric_hash $inner:tt) => { crate::problem::delegate!($inner symmetric_hash(state: &Self::State) -> Option<u64>); };
    (@representative $inner:tt) => { crate::problem::delegate!($inner representative(state: &Self::State) -> Option<Self::State>); };
    (@rounding $inner:tt) => { crate::problem::delegate!($inner rounding() -> f64); };
    (@max_cost $inner:tt) => { crate::problem::delegate!($inner max_cost() -> Option<C>); };
    (@estimate $inner:tt) => { crate::problem::delegate!($inner estimate(state: &Self::State) -> C); };
    (@ranking $inner:tt) => { crate::problem::delegate!($inner ranking() -> Option<impl crate::Ranking<Self::State>>); };
    (@keying $inner:tt) => {
        crate::problem::delegate!($inner keying() -> Option<crate::problem::Keying<Self::State, impl Eq + std::hash::Hash, impl Clone + Eq + std::hash::Hash>>);

        fn unkeyed<'a>(&'a self, state: &'a Self::State) -> impl Eq + std::hash::Hash {
            crate::problem::delegate!(in self $inner).unkeyed(state)
        }
    };
    (@known_unsolvable $inner:tt) => { crate::problem::delegate!($inner known_unsolvable() -> bool); };
    (@failure $inner:tt) => { crate::problem::delegate!($inner failure() -> Option<crate::Failure>); };
    ($inner:tt $method:ident($($name:ident: $type:ty),*) -> $result:ty) => {
        #[inline(always)]
        fn $method(&self, $($name: $type),*) -> $result {
            crate::problem::delegate!(in self $inner).$method($($name),*)
        }
    };
}

pub(crate) use delegate;
