//! A tower on four pegs, with a pattern database for its estimate.
//!
//! The discs are split in two sets. Each set needs at least the moves that it would take alone, and no move counts
//! for both, so the two add up. Only the order of sizes matters, so one table of a lower tower serves any set of
//! up to that many discs.

use std::sync::Arc;

use judge_io::{Format, Notation, Numbers};
use search_core::{Limits, PatternDatabase, Problem, Ranking, Reverse};

use super::{Hanoi, Move, Towers};

/// Lower towers are solved sooner than a table is built.
const LEAST_DISCS: u8 = 6;
/// A table has this many discs fewer than the tower, and so a sixteenth of its states.
const DISCS_LEFT_OUT: u8 = 2;

type Table = PatternDatabase<Hanoi>;

/// A [`Hanoi`] that [`Tables::equip`] can give a far better estimate.
#[derive(Clone, Debug)]
pub struct Guided {
    tower: Hanoi,
    table: Option<Arc<LowerTower>>,
}

#[derive(Debug)]
struct LowerTower {
    discs: u8,
    moves: Table,
}

/// The tables built so far, to be shared by all towers of their height.
///
/// ```
/// use puzzles::hanoi::{Guided, Hanoi, Tables};
/// use search_core::{AStar, Engine, Limits};
///
/// let mut tower = Guided::from(Hanoi::new(4, 9)?);
/// Tables::default().equip(&mut tower, &Limits::default());
/// assert_eq!(AStar.solve(&tower).solution().unwrap().length(), 41);
/// # Ok::<(), puzzles::hanoi::HanoiError>(())
/// ```
#[derive(Debug, Default)]
pub struct Tables {
    built: Vec<Arc<LowerTower>>,
    /// The fewest discs whose table was stopped by a limit.
    too_high: Option<u8>,
}

/// The input: `pegs discs` for each case.
pub fn guided_format() -> impl Format<Case = Guided> {
    Numbers::new(["pegs", "discs"], |[pegs, discs]| Hanoi::new(pegs, discs).map(Guided::from))
        .also_called([&["rods", "poles", "towers", "posts"], &["disks", "rings"]])
}

impl From<Hanoi> for Guided {
    fn from(tower: Hanoi) -> Self {
        Self { tower, table: None }
    }
}

impl Tables {
    /// The memory that the tables hold.
    pub fn bytes(&self) -> usize {
        self.built.iter().map(|table| table.moves.bytes()).sum()
    }

    /// Gives `case` a table, which is built when first needed. If `limits` stop that, it gets a far smaller one.
    /// On three pegs, where every search sees most of the space, it gets none.
    pub fn equip(&mut self, case: &mut Guided, limits: &Limits) {
        let Hanoi { pegs, discs: all, .. } = case.tower;
        case.table = None;
        while pegs == 4 && all >= LEAST_DISCS && case.table.is_none() {
            let discs =
                (all - DISCS_LEFT_OUT).min(self.too_high.map_or(u8::MAX, |discs| discs.saturating_sub(2)));
            let Some(lower) = Hanoi::new(4, discs.into()).ok().filter(|_| 2 * discs >= all) else { return };
            case.table = self.built.iter().find(|table| table.discs == discs).cloned();
            if case.table.is_none() {
                match Table::new(lower, limits) {
                    Ok(moves) => self.built.push(Arc::new(LowerTower { discs, moves })),
                    Err(_) => self.too_high = Some(discs),
                }
            }
        }
    }
}

impl Guided {
    /// Takes its table away, which leaves the estimate of [`Hanoi`].
    pub fn unequip(&mut self) {
        self.table = None;
    }

    /// The better of two splits: with the table's worth of discs the smallest ones, or the largest.
    #[inline(always)]
    fn moves_left(&self, table: &LowerTower, Towers(pegs): Towers) -> u64 {
        let (many, few) = (2 * table.discs, 2 * (self.tower.discs - table.discs));
        let mask = |bits: u8| (1_u32 << bits) - 1;
        // Larger discs that stay on the last peg fill up the smaller set, and cost nothing.
        let moves = |pegs: u32, bits: u8| table.moves.estimate(&Towers((pegs | !mask(bits)) & mask(many)));
        (moves(pegs, many) + moves(pegs >> many, few)).max(moves(pegs >> few, many) + moves(pegs, few))
    }
}

impl Problem for Guided {
    type State = Towers;
    type Label = Move;

    fn starts(&self) -> impl IntoIterator<Item = Towers> {
        self.tower.starts()
    }

    #[inline(always)]
    fn is_goal(&self, towers: &Towers) -> bool {
        self.tower.is_goal(towers)
    }

    #[inline(always)]
    fn successors(&self, towers: &Towers, emit: impl FnMut(Move, Towers)) {
        self.tower.successors(towers, emit);
    }

    #[inline]
    fn estimate(&self, towers: &Towers) -> u64 {
        self.table
            .as_ref()
            .map_or_else(|| self.tower.estimate(towers), |table| self.moves_left(table, *towers))
    }

    #[inline]
    fn ranking(&self) -> Option<impl Ranking<Towers>> {
        self.tower.ranking()
    }

    fn reverse(&self) -> Option<&impl Reverse<Towers>> {
        self.tower.reverse()
    }
}

impl Notation for Guided {
    fn caption(&self, towers: &Towers) -> String {
        self.tower.caption(towers)
    }

    fn picture(&self, towers: &Towers) -> String {
        self.tower.picture(towers)
    }
}
