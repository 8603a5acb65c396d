//! The Tower of Hanoi, on three or four pegs.

mod guided;

use std::fmt;

use judge_io::Notation;
use search_core::{Problem, Ranking, Reverse, rank_by};

pub use guided::{Guided, Tables, guided_format};

/// Move a tower from the first peg to the last, never putting a disc on a smaller one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hanoi {
    pegs: u8,
    discs: u8,
    /// The low bit of each disc's field in a [`Towers`].
    fields: u32,
}

/// The peg of each disc, in two bits, smallest disc lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Towers(u32);

/// A move. It displays like `1 A->C`, with the smallest disc as 1 and the first peg as A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// 0 for the smallest.
    pub disc: u8,
    /// The peg that it leaves, from 0.
    pub from: u8,
    /// The peg that it lands on.
    pub to: u8,
}

/// Why a tower was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HanoiError {
    /// The number of pegs is not 3 or 4.
    #[error("{0} pegs; expected 3 or 4, and then the number of discs")]
    Pegs(u64),
    /// There are more discs than [`Hanoi::MOST_DISCS`].
    #[error("{0} discs are too many; expected at most {most}", most = Hanoi::MOST_DISCS)]
    Discs(u64),
}

impl Hanoi {
    /// The tallest tower.
    pub const MOST_DISCS: u8 = 16;

    /// A tower of `discs` on the first of `pegs`.
    pub fn new(pegs: u64, discs: u64) -> Result<Self, HanoiError> {
        if !(3..=4).contains(&pegs) {
            return Err(HanoiError::Pegs(pegs));
        }
        if discs > Self::MOST_DISCS.into() {
            return Err(HanoiError::Discs(discs));
        }
        let fields = (0..discs).map(|disc| 1 << (2 * disc)).sum();
        Ok(Self { pegs: pegs as u8, discs: discs as u8, fields })
    }

    #[inline(always)]
    fn goal(self) -> Towers {
        Towers(self.fields * u32::from(self.pegs - 1))
    }

    /// The low bit of the field of each disc on `peg`.
    #[inline(always)]
    fn on_peg(self, towers: Towers, peg: u8) -> u32 {
        let differences = towers.0 ^ (self.fields * u32::from(peg));
        !(differences | differences >> 1) & self.fields
    }

    /// Between two pegs there is one move, of the smallest disc on either, unless both are bare.
    #[inline(always)]
    fn between(self, towers: Towers, a: u8, b: u8, emit: &mut impl FnMut(Move, Towers)) {
        let on_a = self.on_peg(towers, a);
        let discs = on_a | self.on_peg(towers, b);
        if discs != 0 {
            let smallest = discs & discs.wrapping_neg();
            let (from, to) = if on_a & smallest == 0 { (b, a) } else { (a, b) };
            let label = Move { disc: (smallest.trailing_zeros() / 2) as u8, from, to };
            emit(label, Towers(towers.0 ^ (smallest * u32::from(a ^ b))));
        }
    }
}

impl Problem for Hanoi {
    type State = Towers;
    type Label = Move;

    fn starts(&self) -> impl IntoIterator<Item = Towers> {
        [Towers(0)]
    }

    #[inline(always)]
    fn is_goal(&self, towers: &Towers) -> bool {
        *towers == self.goal()
    }

    #[inline(always)]
    fn successors(&self, &towers: &Towers, mut emit: impl FnMut(Move, Towers)) {
        self.between(towers, 0, 1, &mut emit);
        self.between(towers, 0, 2, &mut emit);
        self.between(towers, 1, 2, &mut emit);
        if self.pegs == 4 {
            self.between(towers, 0, 3, &mut emit);
            self.between(towers, 1, 3, &mut emit);
            self.between(towers, 2, 3, &mut emit);
        }
    }

    /// Each disc that is not on the last peg must move.
    #[inline]
    fn estimate(&self, &towers: &Towers) -> u64 {
        u64::from(self.discs) - u64::from(self.on_peg(towers, self.pegs - 1).count_ones())
    }

    /// The discs' pegs as the digits of a number in base `pegs`.
    #[inline]
    fn ranking(&self) -> Option<impl Ranking<Towers>> {
        let pegs = self.pegs;
        let count = usize::from(pegs).checked_pow(self.discs.into())?;
        Some(rank_by(
            count,
            move |&Towers(digits)| if pegs == 4 { digits } else { in_base_three(digits) } as usize,
        ))
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn reverse(&self) -> Option<&impl Reverse<Towers>> {
        Some(self)
    }
}

/// Joins neighbouring fields, four times over.
#[inline(always)]
fn in_base_three(digits: u32) -> u32 {
    let pairs = (digits & 0x3333_3333) + 3 * (digits >> 2 & 0x3333_3333);
    let fours = (pairs & 0x0f0f_0f0f) + 9 * (pairs >> 4 & 0x0f0f_0f0f);
    let eights = (fours & 0x00ff_00ff) + 81 * (fours >> 8 & 0x00ff_00ff);
    (eights & 0xffff) + 6561 * (eights >> 16)
}

impl Reverse<Towers> for Hanoi {
    fn goals(&self) -> impl IntoIterator<Item = Towers> {
        [self.goal()]
    }

    #[inline(always)]
    fn predecessors(&self, towers: &Towers, mut emit: impl FnMut(Towers)) {
        self.successors(towers, |_, previous| emit(previous));
    }

    #[inline(always)]
    fn step_cost(&self, _: &Towers, _: &Towers) -> Option<u64> {
        Some(1)
    }

    /// Each disc that is not on the first peg has moved.
    #[inline]
    fn estimate_from_start(&self, &towers: &Towers) -> u64 {
        u64::from(self.discs) - u64::from(self.on_peg(towers, 0).count_ones())
    }

    fn has_consistent_estimates(&self) -> bool {
        true
    }

    fn can_be_ranked(&self) -> bool {
        true
    }
}

fn peg_name(peg: u8) -> char {
    char::from(b'A'.saturating_add(peg))
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}->{}", u16::from(self.disc) + 1, peg_name(self.from), peg_name(self.to))
    }
}

impl Notation for Hanoi {
    fn caption(&self, towers: &Towers) -> String {
        self.picture(towers).replace('\n', "  ")
    }

    /// A row for each peg, with its discs from the bottom up.
    fn picture(&self, &towers: &Towers) -> String {
        let rows = (0..self.pegs).map(|peg| {
            let discs =
                (1..=self.discs).rev().filter(|disc| self.on_peg(towers, peg) >> (2 * (disc - 1)) & 1 == 1);
            discs.fold(format!("{}|", peg_name(peg)), |row, disc| format!("{row} {disc}"))
        });
        rows.collect::<Vec<_>>().join("\n")
    }
}
