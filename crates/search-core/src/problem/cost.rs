//! Costs as users have them, turned into the `u64` that engines add up.

use std::collections::{HashSet, VecDeque};
use std::hash::Hash;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{DEAD_END, Failure};

/// A type that costs and estimates may have: any integer, `f32` or `f64`.
pub trait Cost: Copy + sealed::Convert {}

pub(super) mod sealed {
    use super::Failure;

    pub trait Convert: Sized {
        const IS_REAL: bool = false;

        /// Whether a step of this cost can be taken. One of infinite cost cannot.
        fn is_passable(&self) -> Result<bool, Failure>;

        /// A passable cost, rounded up. `scale` stands for 1, and matters only to real numbers.
        fn to_cost(self, scale: f64) -> u64;

        /// An estimate, rounded down. A negative one counts as 0.
        fn to_estimate(self, scale: Option<f64>) -> Result<u64, Failure>;

        fn to_real(self) -> f64;
    }
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {}

        #[allow(clippy::cast_lossless, clippy::cast_sign_loss, unused_comparisons, reason = "one body serves every integer")]
        impl sealed::Convert for $integer {
            #[inline(always)]
            fn is_passable(&self) -> Result<bool, Failure> {
                u64::try_from(*self).map(|_| true).map_err(|_| if *self < 0 { Failure::NegativeCost } else { Failure::HugeCost })
            }

            #[inline(always)]
            fn to_cost(self, _: f64) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn to_estimate(self, scale: Option<f64>) -> Result<u64, Failure> {
                match (u64::try_from(self.max(0)).unwrap_or(DEAD_END), scale) {
                    (estimate, Some(_)) if estimate != DEAD_END => (estimate as f64).to_estimate(scale),
                    (estimate, _) => Ok(estimate),
                }
            }

            fn to_real(self) -> f64 {
                self as f64
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

/// The whole part of a scaled number that is not negative, and the rest.
///
/// `0.1 × 10⁹` is not quite a whole number in binary. So a rest within rounding error of 0 or 1 counts as
/// exact, and decimal costs tie where they should.
#[inline(always)]
#[allow(clippy::cast_sign_loss, reason = "it is not negative")]
fn split(scaled: f64) -> (u64, bool) {
    let tolerance = (scaled * 4e-15).min(0.01);
    // A signed conversion is a single instruction.
    let whole = if scaled < 9e18 { (scaled + tolerance) as i64 as u64 } else { scaled as u64 };
    (whole, scaled - whole.cast_signed() as f64 > tolerance)
}

macro_rules! real_costs {
    ($($real:ty),*) => {$(
        impl Cost for $real {}

        impl sealed::Convert for $real {
            const IS_REAL: bool = true;

            #[inline(always)]
            fn is_passable(&self) -> Result<bool, Failure> {
                match *self {
                    0.0.. => Ok(self.is_finite()),
                    ..0.0 => Err(Failure::NegativeCost),
                    _ => Err(Failure::NotANumber),
                }
            }

            #[inline(always)]
            fn to_cost(self, scale: f64) -> u64 {
                let (whole, has_rest) = split(self.to_real() * scale);
                whole.saturating_add(has_rest.into())
            }

            #[inline(always)]
            fn to_estimate(self, scale: Option<f64>) -> Result<u64, Failure> {
                match self {
                    <$real>::INFINITY => Ok(DEAD_END),
                    0.0.. => {
                        // A large number's rounding error is more than 1, and must not raise it.
                        let whole = split(self.to_real() * scale.unwrap_or(1.0)).0;
                        Ok(whole - (whole >> 46))
                    }
                    ..0.0 => Ok(0),
                    _ => Err(Failure::NotANumber),
                }
            }

            #[inline(always)]
            fn to_real(self) -> f64 {
                self.into()
            }
        }
    )*};
}

real_costs!(f32, f64);

/// The power of ten that gives a typical step nine digits. That leaves room for paths that cost ten
/// thousand million such steps.
///
/// The typical step is the median of the first few that cost something. `steps` lists the cost and the
/// result of each step from a state.
pub(super) fn choose_scale<S: Clone + Eq + Hash>(
    starts: impl IntoIterator<Item = S>,
    mut steps: impl FnMut(&S, &mut dyn FnMut(f64, S)),
) -> f64 {
    const SAMPLES: usize = 16;
    const MOST_STATES: usize = 4096;
    let (mut queue, mut costs): (VecDeque<S>, _) = (starts.into_iter().take(SAMPLES).collect(), Vec::new());
    let mut expanded = HashSet::new();
    while let Some(state) =
        queue.pop_front().filter(|_| costs.len() < SAMPLES && expanded.len() < MOST_STATES)
    {
        if expanded.insert(state.clone()) {
            steps(&state, &mut |cost, next| {
                if (0.0..f64::INFINITY).contains(&cost) && costs.len() < MOST_STATES {
                    costs.extend(Some(cost).filter(|&cost| cost > 0.0));
                    if queue.len() < MOST_STATES {
                        queue.push_back(next);
                    }
                }
            });
        }
    }
    costs.sort_by(f64::total_cmp);
    let typical = costs.get(costs.len().saturating_sub(1) / 2).copied().unwrap_or(1.0);
    10_f64.powi((8 - typical.log10().floor() as i32).clamp(-300, 300))
}

/// The first failure of a problem, which may be shared among threads.
#[derive(Default)]
pub(super) struct FailureCell(AtomicU8);

impl FailureCell {
    const KINDS: [Failure; 4] =
        [Failure::NegativeCost, Failure::HugeCost, Failure::NotANumber, Failure::Closure];

    #[inline(always)]
    pub(super) fn get(&self) -> Option<Failure> {
        Self::KINDS.get(usize::from(self.0.load(Relaxed).checked_sub(1)?)).copied()
    }

    #[cold]
    pub(super) fn set(&self, failure: Failure) {
        let code = Self::KINDS.iter().position(|&kind| kind == failure).map_or(0, |index| index as u8 + 1);
        // An earlier failure stands.
        let _ = self.0.compare_exchange(0, code, Relaxed, Relaxed);
    }

    pub(super) fn clear(&self) {
        self.0.store(0, Relaxed);
    }

    /// Whether a step of this cost is to be taken. One that is refused is recorded as the failure.
    #[inline(always)]
    pub(super) fn admits(&self, cost: &impl sealed::Convert) -> bool {
        cost.is_passable().unwrap_or_else(|failure| {
            self.set(failure);
            false
        })
    }
}
