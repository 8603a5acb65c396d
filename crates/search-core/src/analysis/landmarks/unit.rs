//! The unit in which the distances of landmarks are counted.
//!
//! Rounding a distance could make an estimate too high, or inconsistent. So distances are never rounded. The cost of each step is, down
//! to a whole number of units, before the distances are worked out. They are then the exact distances of a graph whose steps are no
//! dearer than the real ones, and the bounds that they give are admissible and consistent in the real graph too. A unit is a power of
//! two, so converting real costs rounds nothing either.

use super::network::Network;
use crate::analysis::distances::Distances;
use crate::problem::{Arithmetic, Cost, Direction, Slack};
use crate::run::{Monitor, Reason};

/// A longer distance counts as this many units, which keeps a bound consistent. An `f32` holds every whole number up to it.
pub(super) const MOST_UNITS: u32 = 1 << 24;

/// Distances up to about 2 to this power times the median are told apart.
const HEADROOM: i32 = 6;

#[derive(Clone, Copy)]
pub(super) struct Unit {
    /// The exponent, where costs are whole numbers.
    shift: u32,
    /// The power, where they are real.
    size: f64,
}

impl Unit {
    /// A unit that suits the distances in `network`.
    pub(super) fn of(network: &Network<impl Cost>, monitor: &mut Monitor) -> Result<Self, Reason> {
        let typical = median_distance(network, monitor)?;
        // The upper bits of an `f64` are its exponent plus 1023.
        let exponent = (typical.to_bits() >> 52) as i32 - 1023 + HEADROOM - MOST_UNITS.ilog2().cast_signed();
        // Within these ranges the most units are still a `u64` or a normal `f64`.
        let size = f64::from_bits(u64::from((exponent.clamp(-990, 990) + 1023).unsigned_abs()) << 52);
        Ok(Self { shift: exponent.clamp(0, 38).unsigned_abs(), size })
    }

    /// The whole units in `cost`, up to the most.
    pub(super) fn count<C: Cost>(self, cost: C) -> u32 {
        let units = if C::IS_WHOLE {
            cost.to_units() >> self.shift
        } else {
            u64::from_real(cost.to_real() / self.size)
        };
        units.min(MOST_UNITS.into()) as u32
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
fn number<C: Cost>(cost: C) -> f64 {
    if C::IS_WHOLE { cost.to_units() as f64 } else { cost.to_real() }
}

/// The median of the distances to and from one state of each island, apart from those that are zero. A few huge costs do not move it.
fn median_distance(network: &Network<impl Cost>, monitor: &mut Monitor) -> Result<f64, Reason> {
    let is_root = |id| network.sample(network.island_of(id), 0) as usize == id;
    let mut sample = Vec::new();
    for direction in [Direction::Forward, Direction::Backward] {
        monitor.scoped(|monitor| {
            let distances =
                Distances::to_goals(network.neighbours(direction), &is_root, Slack::default(), monitor)?;
            // A thousand states are enough, since the unit decides only how good the bounds are.
            let states = (0..network.len()).step_by(network.len() / 1000 + 1);
            sample.extend(
                states.filter_map(|id| distances.get(id).map(number)).filter(|&distance| distance > 0.0),
            );
            Ok::<(), Reason>(())
        })?;
    }
    sample.sort_unstable_by(f64::total_cmp);
    Ok(sample.get(sample.len() / 2).copied().unwrap_or(1.0))
}
