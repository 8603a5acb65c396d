//! The types that costs may have.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::time::Duration;

use super::Failure;

/// A type that a step may cost. `Sum` is the type in which engines add such steps up, and compare them.
///
/// | a step costs | a path costs |
/// | --- | --- |
/// | any integer | `u64` |
/// | `f32` or `f64` | `f64` |
/// | `Duration`, or a type of your own | the same |
/// | a pair or a triple of these | a tuple, compared from the left |
///
/// Adding a step must never lower a total, nor change which of two totals is the less.
///
/// ```
/// use search_core::*;
///
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Cents(u32);
///
/// impl Cost for Cents {
///     const ZERO: Self = Cents(0);
///     const INFINITY: Self = Cents(u32::MAX);
///
///     fn plus(self, total: Self) -> Option<Self> { total.0.checked_add(self.0).map(Cents) }
///     fn to_real(self) -> f64 { self.0.into() }
///     fn from_real(real: f64) -> Self { Cents(real as u32) }
/// }
///
/// let fares = weighted(0, |&stop| [(stop + 1, Cents(90)), (stop + 3, Cents(250))], |&stop| stop == 4);
/// assert_eq!(Dijkstra.solve(&fares).into_solution()?.cost(), Cents(340));
/// # Ok::<(), NoSolution>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost that adds up to `{Sum}`",
    note = "integers add up to `u64` and real numbers to `f64`, so write `Problem<u64>` or `Problem<f64>`",
    note = "a tuple has two or three parts, and a real part needs a real literal, such as `0.0`",
    note = "a type of your own must implement `Cost`"
)]
pub trait Cost<Sum: Copy + PartialOrd = Self>: Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// The cost of a path without steps.
    const ZERO: Sum;
    /// A cost that no path exceeds. As an estimate it marks a dead end.
    const INFINITY: Sum;
    /// What the type is underneath. A single number gets quicker queues and smaller tables.
    const KIND: CostKind = CostKind::Other;
    /// The relative rounding error of one step, such as `f32::EPSILON`. It is 0 if the type is exact.
    const ROUNDING: f64 = 0.0;
    /// Whether paths cost `u64`. A library can then use code that it has compiled already, which spares its users the wait.
    #[doc(hidden)]
    const SUMS_TO_U64: bool = false;

    /// This cost added to `total`, or `None` if that is above every cost that the type can hold. A later part of a
    /// tuple stays at its greatest value instead, and an answer that has such a part is `Overflow`.
    fn plus(self, total: Sum) -> Option<Sum>;

    /// This cost as one number: the seconds of a `Duration`, or the first part of a tuple.
    fn to_real(self) -> f64;

    /// The reverse of [`to_real`](Self::to_real), rounded down, and with any later parts zero.
    fn from_real(real: f64) -> Sum;

    /// The `u64` that a [`CostKind::Whole`] type is underneath. Such a type must implement this, and no other is asked.
    fn to_units(self) -> u64 {
        const { assert!(!matches!(Self::KIND, CostKind::Whole), "a `Whole` cost must implement `to_units`") };
        u64::from_real(self.to_real())
    }

    /// The reverse of [`to_units`](Self::to_units), likewise.
    fn from_units(units: u64) -> Sum {
        const { assert!(!matches!(Self::KIND, CostKind::Whole), "a `Whole` cost must implement `from_units`") };
        Self::of_steps(units)
    }

    /// A number of steps, as the bound of an engine that counts them.
    #[doc(hidden)]
    fn of_steps(steps: u64) -> Sum {
        Self::from_real(steps as f64)
    }

    /// The cost of a step as a `Sum`, or `None` if it is infinite, so that the step cannot be taken.
    #[doc(hidden)]
    fn to_step(self) -> Result<Option<Sum>, Failure> {
        match self.plus(Self::ZERO) {
            _ if Self::ROUNDING > 0.0 && self.to_real() == f64::INFINITY => Ok(None),
            Some(step) if step >= Self::ZERO => Ok(Some(step)),
            Some(step) if step < Self::ZERO => Err(Failure::NegativeCost),
            Some(_) => Err(Failure::NotANumber),
            None => Err(Failure::HugeCost),
        }
    }

    /// The reverse of [`to_step`](Self::to_step), for whole numbers.
    #[doc(hidden)]
    fn from_step(_step: Sum) -> Option<Self> {
        None
    }

    /// An estimate as a `Sum`. A negative one counts as zero.
    #[doc(hidden)]
    fn to_estimate(self) -> Result<Sum, Failure> {
        match self.to_step() {
            Ok(estimate) => Ok(estimate.unwrap_or(Self::INFINITY)),
            Err(Failure::NegativeCost) => Ok(Self::ZERO),
            Err(Failure::HugeCost) => Ok(Self::INFINITY),
            Err(failure) => Err(failure),
        }
    }

    /// The order of two totals, where real numbers are equal if they differ by at most `slack` of their size.
    #[doc(hidden)]
    fn compare(a: Sum, b: Sum, slack: f64) -> Ordering
    where
        Sum: Cost,
    {
        if Self::KIND == CostKind::Real && (a.to_real() - b.to_real()).abs() <= slack * a.lesser(b).to_real()
        {
            return Ordering::Equal;
        }
        a.partial_cmp(&b).unwrap_or(Ordering::Equal)
    }

    /// The next bound that IDA* tries after `bound`, on its way to `total`. In a tuple it raises only the first part
    /// that does not tie, and sets the later ones to zero: from `(3, 9)` towards `(4, 7)` it gives `(4, 0)`.
    #[doc(hidden)]
    fn raise(bound: Sum, total: Sum, slack: f64) -> Sum
    where
        Sum: Cost,
    {
        if Self::compare(bound, total, slack).is_eq() { bound } else { total }
    }

    /// `total` with each real part multiplied by `factor`.
    #[doc(hidden)]
    fn scale_reals(total: Sum, factor: f64) -> Sum
    where
        Sum: Cost,
    {
        if Self::KIND == CostKind::Real { Self::from_real(total.to_real() * factor) } else { total }
    }

    /// Whether a later part of `total` has overflowed.
    #[doc(hidden)]
    fn is_saturated(_total: Sum) -> bool {
        false
    }
}

/// What a [`Cost`] is underneath.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostKind {
    /// A `u64`, which [`Cost::to_units`] gives exactly.
    Whole,
    /// An `f64`, which [`Cost::to_real`] gives exactly.
    Real,
    /// Anything else. It is only added and compared.
    Other,
}

/// A type for an estimate or a ceiling, where paths cost `C`. That is any type that a step may cost there, and
/// any number where `C` is a number.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an estimate or a ceiling where paths cost `{C}`"
)]
pub trait CostBound<C: Cost>: Copy {
    /// Its [`Cost::ROUNDING`].
    #[doc(hidden)]
    const ERROR: f64 = 0.0;

    /// This value as an estimate, which rounding must not raise.
    #[doc(hidden)]
    fn to_bound(self) -> Result<C, Failure>;

    /// This value as a ceiling, which rounding must not lower.
    #[doc(hidden)]
    fn to_ceiling(self) -> Result<C, Failure>;
}

impl<C: Cost, K: Cost<C>> CostBound<C> for K {
    const ERROR: f64 = K::ROUNDING;

    fn to_bound(self) -> Result<C, Failure> {
        self.to_estimate()
    }

    fn to_ceiling(self) -> Result<C, Failure> {
        if self.to_step() == Err(Failure::NegativeCost) {
            Err(Failure::NegativeCeiling)
        } else {
            self.to_estimate()
        }
    }
}

/// A primitive integer. All integers share one implementation of `Cost`, and so do both real types. That lets the compiler tell
/// what a literal such as `1` or `0.5` adds up to before it has chosen the literal's type.
pub trait Integer:
    TryInto<u64> + TryFrom<u64> + Default + Copy + PartialOrd + Debug + Send + Sync + 'static
{
}

/// `f32` or `f64`.
pub trait Real: Into<f64> + Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// The relative error of one rounding.
    const EPSILON: f64;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {}

        impl CostBound<f64> for $integer {
            fn to_bound(self) -> Result<f64, Failure> {
                self.to_estimate().map(|whole| if whole == u64::MAX { f64::INFINITY } else { whole as f64 })
            }

            fn to_ceiling(self) -> Result<f64, Failure> {
                CostBound::<u64>::to_ceiling(self).and(self.to_bound())
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

/// Rounds down, but not because of a rounding error: `0.29 × 100` is just below 29, and counts as 29.
fn whole_part(real: f64) -> u64 {
    u64::from_real(real + (real * 4e-15).min(0.01))
}

macro_rules! reals {
    ($($real:ty: $sure_bits:literal),*) => {$(
        impl Real for $real {
            const EPSILON: f64 = <$real>::EPSILON as f64;
        }

        impl CostBound<u64> for $real {
            const ERROR: f64 = <$real as Real>::EPSILON;

            fn to_bound(self) -> Result<u64, Failure> {
                // The rounding error of a large number can be more than 1, so the bits that may be wrong are taken off.
                self.to_estimate().map(|real| match whole_part(real) {
                    whole if real == f64::INFINITY => whole,
                    whole => whole - (whole >> $sure_bits),
                })
            }

            fn to_ceiling(self) -> Result<u64, Failure> {
                CostBound::<f64>::to_ceiling(self).map(whole_part)
            }
        }
    )*};
}

reals!(f32: 22, f64: 46);

#[diagnostic::do_not_recommend]
impl<T: Integer> Cost<u64> for T {
    const ZERO: u64 = 0;
    const INFINITY: u64 = u64::MAX;
    const KIND: CostKind = CostKind::Whole;
    const SUMS_TO_U64: bool = true;

    fn plus(self, total: u64) -> Option<u64> {
        total.checked_add(self.try_into().ok()?)
    }

    fn to_real(self) -> f64 {
        self.to_units() as f64
    }

    #[allow(clippy::cast_sign_loss, reason = "the conversion saturates")]
    fn from_real(real: f64) -> u64 {
        real as u64
    }

    fn to_units(self) -> u64 {
        self.to_estimate().unwrap_or(0)
    }

    fn from_units(units: u64) -> u64 {
        units
    }

    fn of_steps(steps: u64) -> u64 {
        steps
    }

    fn to_step(self) -> Result<Option<u64>, Failure> {
        let failure = if self < T::default() { Failure::NegativeCost } else { Failure::HugeCost };
        self.try_into().map(Some).map_err(|_| failure)
    }

    fn from_step(step: u64) -> Option<T> {
        T::try_from(step).ok()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Real> Cost<f64> for T {
    const ZERO: f64 = 0.0;
    const INFINITY: f64 = f64::INFINITY;
    const KIND: CostKind = CostKind::Real;
    const ROUNDING: f64 = T::EPSILON;

    fn plus(self, total: f64) -> Option<f64> {
        Some(total + self.into()).filter(|&sum| sum < f64::INFINITY)
    }

    fn to_real(self) -> f64 {
        self.into()
    }

    fn from_real(real: f64) -> f64 {
        real
    }

    fn to_step(self) -> Result<Option<f64>, Failure> {
        match self.into() {
            step @ 0.0..f64::INFINITY => Ok(Some(step)),
            f64::INFINITY => Ok(None),
            ..0.0 => Err(Failure::NegativeCost),
            _ => Err(Failure::NotANumber),
        }
    }
}

/// The label of a step of [`unweighted`](crate::unweighted), which costs 1.
impl Cost<u64> for () {
    const ZERO: u64 = 0;
    const INFINITY: u64 = u64::MAX;

    fn plus(self, total: u64) -> Option<u64> {
        total.checked_add(1)
    }

    fn to_real(self) -> f64 {
        1.0
    }

    fn from_real(real: f64) -> u64 {
        u64::from_real(real)
    }

    fn from_step(_: u64) -> Option<()> {
        Some(())
    }
}

impl Cost for Duration {
    const ZERO: Self = Self::ZERO;
    const INFINITY: Self = Self::MAX;

    fn plus(self, total: Self) -> Option<Self> {
        total.checked_add(self)
    }

    fn to_real(self) -> f64 {
        self.as_secs_f64()
    }

    fn from_real(seconds: f64) -> Self {
        Self::new(u64::from_real(seconds), u64::from_real(seconds.fract() * 1e9) as u32)
    }
}

macro_rules! tuples {
    ($($Step:ident $Sum:ident $index:tt),*) => {
        impl<A: Cost<X>, X: Cost, $($Step: Cost<$Sum>, $Sum: Cost),*> Cost<(X, $($Sum),*)> for (A, $($Step),*) {
            const ZERO: (X, $($Sum),*) = (X::ZERO, $($Sum::ZERO),*);
            const INFINITY: (X, $($Sum),*) = (X::INFINITY, $($Sum::INFINITY),*);
            const ROUNDING: f64 = A::ROUNDING$(.max($Step::ROUNDING))*;

            fn plus(self, total: (X, $($Sum),*)) -> Option<(X, $($Sum),*)> {
                Some((self.0.plus(total.0)?, $(self.$index.plus(total.$index).unwrap_or($Sum::INFINITY)),*))
            }

            fn to_real(self) -> f64 {
                self.0.to_real()
            }

            fn from_real(real: f64) -> (X, $($Sum),*) {
                (X::from_real(real), $($Sum::ZERO),*)
            }

            fn to_step(self) -> Result<Option<(X, $($Sum),*)>, Failure> {
                let parts = (self.0.to_step()?, $(self.$index.to_step()?),*);
                Ok(parts.0.and_then(|first| Some((first, $(parts.$index?),*))))
            }

            fn to_estimate(self) -> Result<(X, $($Sum),*), Failure> {
                let parts = (self.0.to_estimate()?, $(self.$index.to_estimate()?),*);
                Ok(if parts.0 == X::INFINITY { Self::INFINITY } else { parts })
            }

            fn compare(a: (X, $($Sum),*), b: (X, $($Sum),*), slack: f64) -> Ordering {
                X::compare(a.0, b.0, slack)$(.then_with(|| $Sum::compare(a.$index, b.$index, slack)))*
            }

            fn raise(bound: (X, $($Sum),*), total: (X, $($Sum),*), slack: f64) -> (X, $($Sum),*) {
                let ties = [X::compare(bound.0, total.0, slack), $($Sum::compare(bound.$index, total.$index, slack)),*].map(Ordering::is_eq);
                let later = ((), $(ties[..$index].iter().all(|&tie| tie).then(|| $Sum::raise(bound.$index, total.$index, slack))),*);
                (X::raise(bound.0, total.0, slack), $(later.$index.unwrap_or($Sum::ZERO)),*)
            }

            fn scale_reals(total: (X, $($Sum),*), factor: f64) -> (X, $($Sum),*) {
                (X::scale_reals(total.0, factor), $($Sum::scale_reals(total.$index, factor)),*)
            }

            fn is_saturated(total: (X, $($Sum),*)) -> bool {
                X::is_saturated(total.0) $(|| total.$index == $Sum::INFINITY || $Sum::is_saturated(total.$index))*
            }
        }
    };
}

tuples!(B Y 1);
tuples!(B Y 1, C Z 2);

/// What engines do with costs, besides adding them.
pub(crate) trait Arithmetic: Cost {
    /// Whether no part of the cost is a real number.
    const IS_EXACT: bool = Self::ROUNDING == 0.0;
    const IS_WHOLE: bool = matches!(Self::KIND, CostKind::Whole);
    const IS_REAL: bool = matches!(Self::KIND, CostKind::Real);
    const IS_NUMBER: bool = Self::IS_WHOLE || Self::IS_REAL;
    /// Whether the order is loose: the cost has several parts, and one is real. Two real parts that differ only by
    /// rounding then tie, and a later part decides. So the order of two costs depends on the [`Slack`](super::Slack).
    const HAS_LOOSE_ORDER: bool = !Self::IS_EXACT && !Self::IS_NUMBER;

    fn lesser(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    fn greater(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    fn saturating_plus(self, other: Self) -> Self {
        self.plus(other).unwrap_or(Self::INFINITY)
    }

    /// The difference of two numbers, or zero if it is negative.
    fn saturating_minus(self, other: Self) -> Self {
        if Self::IS_WHOLE {
            Self::from_units(self.to_units().saturating_sub(other.to_units()))
        } else {
            Self::from_real((self.to_real() - other.to_real()).max(0.0))
        }
    }

    /// A `u64` that never falls as the cost rises. For a single number it loses nothing, so `from_key` undoes it.
    /// The bits of a real number that is not negative are in the order of the numbers.
    fn key(self) -> u64 {
        if Self::IS_WHOLE { self.to_units() } else { self.to_real().to_bits() }
    }

    fn from_key(key: u64) -> Self {
        if Self::IS_WHOLE { Self::from_units(key) } else { Self::from_real(f64::from_bits(key)) }
    }
}

impl<C: Cost> Arithmetic for C {}
