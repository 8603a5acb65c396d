//! The kernel for processors with AVX2.
#![allow(unsafe_code, clippy::wildcard_imports, reason = "the names of intrinsics say where they are from")]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Change, FACTORS, Kernel, Lanes, Portable, Shuffle};
use crate::position::{Bytes, SMALL};

/// The proof that the processor has it.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    /// Runs `job`. Whatever is inlined into that, this kernel included, is compiled for AVX2.
    #[inline(always)]
    #[allow(clippy::unused_self, reason = "it is the proof")]
    pub(crate) fn run<T>(self, job: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn enabled<T>(job: impl FnOnce() -> T) -> T {
            job()
        }
        // SAFETY: the processor has AVX2.
        unsafe { enabled(job) }
    }
}

pub(super) struct ShuffleLanes {
    /// For each quarter of the old bytes, the place in it of each new byte. Those from elsewhere have the top bit set.
    picks: [Lanes; 4],
    steps: Lanes,
    moduli: Lanes,
    /// Whether the pieces leave half of the bytes at zero.
    is_short: bool,
}

impl ShuffleLanes {
    pub(super) fn new(changes: &[Change], slots: usize) -> Self {
        let zeros = Lanes([0; SMALL]);
        let (mut sources, mut steps, mut moduli) = (std::array::from_fn(|slot| slot as u8), zeros, zeros);
        for change in changes.iter().filter(|_| slots <= SMALL) {
            let to = usize::from(change.to);
            (sources[to], steps.0[to], moduli.0[to]) = (change.from as u8, change.step, change.modulus);
        }
        let picks =
            |quarter| Lanes(sources.map(|from: u8| if from / 16 == quarter { from % 16 } else { 0x80 }));
        Self { picks: [0, 1, 2, 3].map(picks), steps, moduli, is_short: slots <= SMALL / 2 }
    }
}

#[inline(always)]
fn halves(bytes: &[u8; SMALL]) -> [__m256i; 2] {
    cast(*bytes)
}

// SAFETY, of each block below: the processor has AVX2, and none of these instructions takes a pointer.
impl Avx2 {
    /// One half of the new bytes, which come from the first `QUARTERS` of the old.
    #[inline(always)]
    #[allow(clippy::unused_self, reason = "it is the proof")]
    fn shuffled_half<const HALF: usize, const QUARTERS: usize>(
        self,
        old: &[u8; SMALL],
        lanes: &ShuffleLanes,
    ) -> __m256i {
        unsafe {
            let mut values = _mm256_setzero_si256();
            for quarter in 0..QUARTERS {
                let source = _mm256_broadcastsi128_si256(cast(old.as_chunks::<16>().0[quarter]));
                values = _mm256_or_si256(
                    values,
                    _mm256_shuffle_epi8(source, halves(&lanes.picks[quarter].0)[HALF]),
                );
            }
            let (step, modulus) = (halves(&lanes.steps.0)[HALF], halves(&lanes.moduli.0)[HALF]);
            let wraps = _mm256_cmpeq_epi8(_mm256_max_epu8(values, _mm256_sub_epi8(modulus, step)), values);
            let is_wild = _mm256_cmpeq_epi8(_mm256_max_epu8(values, modulus), values);
            let step = _mm256_sub_epi8(step, _mm256_and_si256(wraps, modulus));
            _mm256_add_epi8(values, _mm256_andnot_si256(is_wild, step))
        }
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn shuffled<B: Bytes>(self, position: &B, shuffle: &Shuffle) -> B {
        let Some(old) = position.small() else { return Portable.shuffled(position, shuffle) };
        let lanes = &shuffle.vectors;
        let new = if lanes.is_short {
            [self.shuffled_half::<0, 2>(old, lanes), cast([0_u8; SMALL / 2])]
        } else {
            [self.shuffled_half::<0, 4>(old, lanes), self.shuffled_half::<1, 4>(old, lanes)]
        };
        B::from_small(cast(new))
    }

    #[inline(always)]
    fn sums(self, table: &[Lanes], rows: &[u32], values: &[u8]) -> Lanes {
        unsafe {
            let mut sums = [_mm256_setzero_si256(); 2];
            let ((rows, _), (values, _)) = (rows.as_chunks::<4>(), values.as_chunks::<4>());
            let end =
                _mm_set1_epi32((table.len().checked_sub(1).expect("a table has rows") as u32).cast_signed());
            for (&rows, &values) in rows.iter().zip(values) {
                let places = _mm_add_epi32(cast(rows), _mm_cvtepu8_epi32(_mm_cvtsi32_si128(cast(values))));
                for place in cast::<_, [u32; 4]>(_mm_min_epu32(places, end)) {
                    // SAFETY: no place is beyond the last.
                    let terms = halves(&table.get_unchecked(place as usize).0);
                    sums = [_mm256_add_epi8(sums[0], terms[0]), _mm256_add_epi8(sums[1], terms[1])];
                }
            }
            Lanes(cast(sums))
        }
    }

    #[inline(always)]
    fn tally(self, lanes: &Lanes, hash: [i32; 2]) -> [i32; 2] {
        unsafe {
            let mut sums = [_mm256_setzero_si256(); 2];
            for half in halves(&lanes.0) {
                for bytes in [_mm256_and_si256(half, _mm256_set1_epi16(0xFF)), _mm256_srli_epi16::<8>(half)] {
                    let once = _mm256_mullo_epi16(bytes, cast([FACTORS[0]; 16]));
                    let mixed = _mm256_xor_si256(once, _mm256_srli_epi16::<7>(once));
                    let twice = _mm256_mullo_epi16(mixed, cast([FACTORS[1]; 16]));
                    sums[0] = _mm256_add_epi32(sums[0], _mm256_madd_epi16(once, twice));
                    sums[1] = _mm256_add_epi32(sums[1], _mm256_madd_epi16(twice, twice));
                }
            }
            let pairs = _mm256_add_epi32(
                _mm256_unpacklo_epi32(sums[0], sums[1]),
                _mm256_unpackhi_epi32(sums[0], sums[1]),
            );
            let pairs = _mm_add_epi32(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256::<1>(pairs));
            let pairs = _mm_add_epi32(pairs, _mm_srli_si128::<8>(pairs));
            cast(_mm_cvtsi128_si64(_mm_add_epi32(pairs, _mm_cvtsi64_si128(cast(hash)))))
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_agrees_with_its_portable_twin(
            slots in 1..=SMALL,
            random in prop::collection::vec(any::<u8>(), 6 * SMALL),
        ) {
            let Some(avx2) = Avx2::detect() else { return Ok(()) };
            let rows: Vec<Lanes> = random.as_chunks().0.iter().copied().map(Lanes).collect();
            let position = |mask: u8| std::array::from_fn::<_, SMALL, _>(|slot| if slot < slots { rows[0].0[slot] & mask } else { 0 });

            let change = |to: usize| {
                let [from, step, modulus] = [1, 2, 3].map(|row| rows[row].0[to]);
                Change { to: to as u16, from: u16::from(from) % slots as u16, step: step.checked_rem(modulus).unwrap_or(0), modulus }
            };
            let changes: Vec<Change> = (0..slots).map(change).filter(|change| change.step % 5 > 0).collect();
            let shuffle = Shuffle { vectors: ShuffleLanes::new(&changes, slots), changes };
            prop_assert_eq!(avx2.shuffled(&position(255), &shuffle), Portable.shuffled(&position(255), &shuffle));

            prop_assert_eq!(avx2.sums(&rows, &[0, 2, 4, 1], &position(1)).0, Portable.sums(&rows, &[0, 2, 4, 1], &position(1)).0);
            prop_assert_eq!(avx2.tally(&rows[4], [1, -2]), Portable.tally(&rows[4], [1, -2]));
        }
    }
}
