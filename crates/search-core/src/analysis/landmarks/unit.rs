//! The unit in which the distances of landmarks are counted.
//!
//! Rounding a distance could make an estimate too high, or inconsistent. So distances are never rounded. The cost of each step is, down
//! to a whole number of units, before the distances are worked out. They are then the exact distances of a graph whose steps are no
//! dearer than the real ones, and the bounds that they give are admissible and consistent in the real graph too. A unit is a power of
//! two, so converting real costs rounds nothing either.

use crate::problem::{Arithmetic, Cost};

/// A longer distance counts as this many units, which keeps a bound consistent. An `f32` holds every whole number up to it.
pub(super) const MOST_UNITS: u64 = 1 << 24;

/// Distances up to about 2 to this power times the typical one are told apart.
const HEADROOM: i32 = 6;

#[derive(Clone, Copy)]
pub(super) struct Unit {
    /// The exponent, where costs are whole numbers.
    shift: u32,
    /// The power, where they are real.
    size: f64,
}

impl Unit {
    /// The unit for a space in which this distance is `typical`. That is a [`number`].
    pub(super) fn fitting(typical: f64) -> Self {
        let exponent = (typical.to_bits() >> 52) as i32 - 1023 + HEADROOM - MOST_UNITS.ilog2() as i32;
        // Within these ranges the most units are still a `u64` or a normal `f64`.
        let size = f64::from_bits(u64::from((exponent.clamp(-990, 990) + 1023).unsigned_abs()) << 52);
        Self { shift: exponent.clamp(0, 38).unsigned_abs(), size }
    }

    /// The whole units in `cost`, up to the most.
    pub(super) fn count<C: Cost>(self, cost: C) -> u64 {
        let units = if C::IS_WHOLE {
            cost.to_units() >> self.shift
        } else {
            u64::from_real(cost.to_real() / self.size)
        };
        units.min(MOST_UNITS)
    }

    /// The cost of so many `units`, which must not be above the most.
    #[inline]
    pub(super) fn cost<C: Cost>(self, units: u32) -> C {
        if C::IS_WHOLE {
            C::from_units(u64::from(units) << self.shift)
        } else {
            C::from_real(f64::from(units) * self.size)
        }
    }
}

/// The number that `cost` is underneath.
pub(super) fn number<C: Cost>(cost: C) -> f64 {
    if C::IS_WHOLE { cost.to_units() as f64 } else { cost.to_real() }
}
