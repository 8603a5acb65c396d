//! How good an engine's solutions are.

use std::fmt;
use std::str::FromStr;

use crate::problem::{Arithmetic, Cost};

/// How near to the optimum a solution is, in the measure of the engine's [`Promise`](crate::Promise).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Guarantee {
    /// None is better.
    Optimal,
    /// It is at most this many times the optimum.
    Within(Weight),
    /// It is the best that was found before a limit.
    BestFound,
    /// It is the first that was found, and may be any number of times the optimum.
    Any,
}

/// A factor from 1 to 1,000,000, to three decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weight {
    thousandths: u32,
}

/// A factor just below 1, which makes up for a few real operations that may have rounded up.
const ROUNDED_DOWN: f64 = 1.0 - 4.0 * f64::EPSILON;

/// A number that is no [`Weight`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a weight from 1 to 1000000, such as 1.5")]
pub struct BadWeight;

impl Weight {
    pub(crate) const TWO: Self = Self { thousandths: 2000 };

    /// `factor`, rounded down to three decimals.
    #[allow(clippy::cast_sign_loss, reason = "it is at least 1")]
    pub fn new(factor: f64) -> Result<Self, BadWeight> {
        (1.0..=1e6)
            .contains(&factor)
            .then_some(Self { thousandths: (factor * 1000.0 + 1e-6) as u32 })
            .ok_or(BadWeight)
    }

    /// The factor.
    pub fn get(self) -> f64 {
        f64::from(self.thousandths) / 1000.0
    }

    /// The product, rounded down. Of a cost with several parts it may keep only the first.
    pub(crate) fn times<C: Cost>(self, amount: C) -> C {
        if !C::IS_WHOLE {
            return amount
                .greater(C::from_real((amount.to_real() * self.get() * ROUNDED_DOWN).min(f64::MAX)));
        }
        let (amount, factor) = (amount.to_units(), u64::from(self.thousandths));
        C::from_units((amount / 1000).saturating_mul(factor).saturating_add(amount % 1000 * factor / 1000))
    }

    /// The quotient, as a lower bound: rounded up for whole numbers, and otherwise down.
    pub(crate) fn divide<C: Cost>(self, amount: C) -> C {
        if !C::IS_WHOLE {
            return C::from_real(amount.to_real() / self.get() * ROUNDED_DOWN);
        }
        C::from_units((u128::from(amount.to_units()) * 1000).div_ceil(self.thousandths.into()) as u64)
    }
}

impl FromStr for Weight {
    type Err = BadWeight;

    fn from_str(text: &str) -> Result<Self, BadWeight> {
        Self::new(text.trim().parse().map_err(|_| BadWeight)?)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Weight {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// An engine's name, with its weight and a problem's variant if it has them.
pub(crate) fn title(engine: &str, variant: Option<&str>, guarantee: Guarantee) -> String {
    let weight =
        if let Guarantee::Within(weight) = guarantee { format!(" ×{weight}") } else { String::new() };
    format!("{engine}{weight}{}", variant.map_or_else(String::new, |variant| format!(" ({variant})")))
}
