//! The dominance of a case, for states that are given by their numbers.

use std::hash::{Hash, Hasher};

use search_core::Dominance;

use super::Numbered;

pub(super) struct ByNumber<'a, C>(pub(super) &'a dyn Numbered<C>);

/// It stands for the key of a state, whose type only the case knows.
pub(super) struct KeyOf<'a, C> {
    state: u32,
    case: &'a dyn Numbered<C>,
}

impl<'a, C> Dominance<u32> for ByNumber<'a, C> {
    type Key = KeyOf<'a, C>;

    fn key(&self, &state: &u32) -> Self::Key {
        KeyOf { state, case: self.0 }
    }

    fn is_as_good(&self, &a: &u32, &b: &u32) -> bool {
        self.0.is_as_good(a, b)
    }
}

impl<C> PartialEq for KeyOf<'_, C> {
    fn eq(&self, other: &Self) -> bool {
        self.case.share_key(self.state, other.state)
    }
}

impl<C> Eq for KeyOf<'_, C> {}

impl<C> Hash for KeyOf<'_, C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.case.hash_key(self.state, hasher);
    }
}
