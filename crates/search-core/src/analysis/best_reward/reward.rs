//! The types that rewards may have. Unlike costs, they may be negative.

use std::fmt::Debug;

use crate::problem::{Failure, Integer, Real};
use crate::run::Reason;

/// A type for the rewards of [`best_reward`](crate::best_reward()), and for its bound. Any integers add up to `i64`, and real numbers
/// to `f64`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a reward that adds up to `{Sum}`",
    note = "the rewards and `most_left` must both be integers, or both be real numbers"
)]
pub trait Reward<Sum: RewardSum>: Copy {
    /// The relative error of one rounding.
    #[doc(hidden)]
    const EPSILON: f64 = 0.0;

    /// The value as a `Sum`. An integer that is too large for that gives the greatest one.
    #[doc(hidden)]
    fn to_sum(self) -> Result<Sum, Reason>;

    /// The value as a bound. The greatest integer of any type stands for no bound.
    #[doc(hidden)]
    fn to_bound(self) -> Result<Sum, Reason> {
        self.to_sum()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Integer + TryInto<i64>> Reward<i64> for T {
    #[inline]
    fn to_sum(self) -> Result<i64, Reason> {
        TryInto::<i64>::try_into(self).or(if self > T::default() {
            Ok(i64::MAX)
        } else {
            Err(Reason::Overflow)
        })
    }

    #[inline]
    fn to_bound(self) -> Result<i64, Reason> {
        let is_greatest = |sum: i64| u64::try_from(sum).is_ok_and(|sum| T::try_from(sum + 1).is_err());
        self.to_sum().map(|sum| if is_greatest(sum) { i64::MAX } else { sum })
    }
}

#[diagnostic::do_not_recommend]
impl<T: Real> Reward<f64> for T {
    const EPSILON: f64 = T::EPSILON;

    #[inline]
    fn to_sum(self) -> Result<f64, Reason> {
        Some(self.into()).filter(|real: &f64| !real.is_nan()).ok_or(Failure::NotANumber.into())
    }
}

/// `i64` or `f64`.
pub trait RewardSum: Copy + Default + PartialOrd + Debug {
    /// The sum, unless it is too large for the type, or too far below zero. The greatest value of the type counts as too large.
    #[doc(hidden)]
    fn plus(self, other: Self) -> Option<Self>;

    /// A `u64` in the order of the values.
    #[doc(hidden)]
    fn key(self) -> u64;

    #[doc(hidden)]
    fn to_real(self) -> f64;
}

const SIGN: u64 = 1 << 63;

impl RewardSum for i64 {
    #[inline]
    fn plus(self, other: Self) -> Option<Self> {
        self.checked_add(other).filter(|&sum| sum.max(other) < Self::MAX)
    }

    #[inline]
    fn key(self) -> u64 {
        self.cast_unsigned() ^ SIGN
    }

    fn to_real(self) -> f64 {
        self as f64
    }
}

impl RewardSum for f64 {
    /// A step of infinite penalty has this sum too, and the search never goes on from there.
    #[inline]
    fn plus(self, other: Self) -> Option<Self> {
        Some(self + other).filter(|&sum| sum < Self::INFINITY)
    }

    /// The bits of positive numbers are in their order, and those of negative ones in the reverse order.
    #[inline]
    fn key(self) -> u64 {
        if self.is_sign_negative() { !self.to_bits() } else { self.to_bits() ^ SIGN }
    }

    fn to_real(self) -> f64 {
        self
    }
}
