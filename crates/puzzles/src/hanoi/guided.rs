//! A tower on four pegs, with a pattern database for its estimate.
//!
//! The discs are split in two sets. Each set needs at least the moves that it would take alone, and no move counts
//! for both, so the two add up. Only the order of sizes matters, so one table of a lower tower serves any set of
//! up to that many discs.

use std::sync::Arc;
use std::time::Duration;

use judge_io::{Format, Notation, Numbers};
use search_core::{Limits, PatternDatabase, Problem, Ranking, Reverse};
use web_time::Instant;

use super::{Hanoi, Move, Towers};

/// Lower towers are solved sooner than a table is built.
const LEAST_DISCS: u8 = 6;
/// A table has this many discs fewer than the tower, and so a sixteenth of its states.
const DISCS_LEFT_OUT: u8 = 2;

/// A table of two more discs has 16 times the states, and takes about this many times as long.
const GROWTH: u32 = 20;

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
    /// The fewest discs whose table a limit has stopped.
    too_high: Option<u8>,
}

/// The input: `pegs discs` for each case.
pub fn guided_format() -> impl Format<Case = Guided> {
    Numbers::new(["pegs", "discs"], |[pegs, discs]| Hanoi::new(pegs, discs).map(Guided::from))
        .also_called([&["rods", "poles", "towers", "posts", "k"], &["disks", "rings"]])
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

    /// The expansions that building them took.
    pub fn expanded(&self) -> u64 {
        self.built.iter().map(|table| table.moves.stats().expanded).sum()
    }

    /// Gives `case` the largest table that `limits` allow. Tables are built
    /// when first needed, from the smallest up, since each tells how long the next would take. On three pegs, where
    /// every search sees most of the space, it gets none.
    pub fn equip(&mut self, case: &mut Guided, limits: &Limits) {
        let (Hanoi { pegs, discs: all, .. }, began, held) = (case.tower, Instant::now(), self.bytes());
        case.table = None;
        if pegs != 4 || all < LEAST_DISCS {
            return;
        }
        let earlier = self.expanded();
        for discs in (all.div_ceil(2)..=all - DISCS_LEFT_OUT).filter(|discs| (all - discs) % 2 == 0) {
            if let Some(table) = self.built.iter().find(|table| table.discs == discs) {
                case.table = Some(Arc::clone(table));
                continue;
            }
            let expected =
                case.table.as_ref().map_or(Duration::ZERO, |last| last.moves.stats().elapsed * GROWTH);
            let time = limits.max_time().map(|time| time.saturating_sub(began.elapsed()));
            if self.too_high.is_some_and(|too_high| discs >= too_high)
                || limits
                    .max_nodes()
                    .is_some_and(|nodes| nodes < self.expanded() - earlier + 4_u64.pow(discs.into()))
                || time.is_some_and(|time| time <= expected)
            {
                break;
            }
            let Ok(lower) = Hanoi::new(4, discs.into()) else { break };
            let left = limits.clone().memory(limits.max_memory().saturating_sub(self.bytes() - held));
            let Ok(moves) = Table::new(lower, &time.into_iter().fold(left, Limits::time)) else {
                self.too_high = Some(discs);
                break;
            };
            case.table = Some(Arc::clone(self.built.push_mut(Arc::new(LowerTower { discs, moves }))));
        }
    }
}

impl Guided {
    /// Whether [`Tables::equip`] has given it a table.
    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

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

    fn has_unit_costs(&self) -> bool {
        true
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
