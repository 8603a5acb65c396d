//! Choosing an estimate, and sharing its tables among boards.

use std::sync::Arc;
use std::time::Duration;

use search_core::{Engine, IdaStar, Limits, Outcome, Reason};
use web_time::Instant;

use super::{Estimate, Frame, Patterns, Tiles};

/// Boards of up to this many cells are all easy.
const ALWAYS_EASY: usize = 10;
/// A board is easy if IDA* solves it with linear conflict in this many expansions, which take a small
/// part of the time that building the databases would.
const EASY_EXPANSIONS: u64 = 300_000;
/// Once easy boards have taken this many together, the databases are the cheaper way to go on.
const TRIAL_EXPANSIONS: u64 = 10 * EASY_EXPANSIONS;

/// About what a placing takes to build. It decides only whether to begin, and the clock ends a build that is slower.
const PLACING_TIME: Duration = Duration::from_nanos(150);

/// An estimate for [`Tiles`]. Each is stronger than the one before, and costs more to compute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heuristic {
    /// How many tiles are not at home.
    Misplaced,
    /// The sum of the tiles' distances from home.
    Manhattan,
    /// Manhattan, plus two slides for each tile that must leave its line to let another pass.
    LinearConflict,
    /// Additive pattern databases, for groups of up to six tiles. They take up to 32 MiB.
    PatternDatabases,
    /// Linear conflict until a board proves hard, or the easy ones many, and from then on pattern databases if they fit.
    #[default]
    Auto,
}

/// The pattern databases built so far, to be shared by all boards of their shape and goal.
///
/// ```
/// use puzzles::tiles::{Goal, Heuristic, Tables, Tiles};
///
/// let mut board = Tiles::new(&[8, 6, 7, 2, 5, 4, 3, 0, 1], None, Goal::BlankLast)?;
/// Tables::default().equip(&mut board, Heuristic::Auto)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Tables {
    built: Vec<(Arc<Frame>, Arc<Patterns>)>,
    memory: usize,
    trial_expansions: u64,
    /// The longest time that has proved too short for a build.
    too_short: Duration,
}

/// Pattern databases were asked for, and there is no memory for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("building the pattern databases needs {} MiB, and {shortage}", needed.div_ceil(1 << 20))]
pub struct NoRoom {
    /// The bytes needed.
    pub needed: usize,
    /// What denied them.
    pub shortage: Shortage,
}

/// Why memory was not to be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Shortage {
    /// It is more than [`Tables::within`] allows.
    #[error("the memory limit leaves less")]
    Limit,
    /// An allocation failed.
    #[error("the system gives less")]
    System,
}

impl Default for Tables {
    fn default() -> Self {
        Self::within(usize::MAX)
    }
}

impl Tables {
    /// Tables that take at most `bytes`, even while they are built.
    pub fn within(bytes: usize) -> Self {
        Self {
            built: Vec::new(),
            memory: bytes,
            trial_expansions: TRIAL_EXPANSIONS,
            too_short: Duration::ZERO,
        }
    }

    /// The memory that the tables hold.
    pub fn bytes(&self) -> usize {
        self.built.iter().map(|(frame, _)| Patterns::bytes(frame)).sum()
    }

    /// Gives `tiles` an estimate. Tables are built, on the current `rayon` pool, when first needed.
    pub fn equip(&mut self, tiles: &mut Tiles, heuristic: Heuristic) -> Result<(), NoRoom> {
        self.equip_within(tiles, heuristic, &Limits::default()).map(drop)
    }

    /// The same, but with linear conflict in place of tables that the time or the expansions of `limits` do not
    /// cover with a fifth to spare. It gives the expansions that it took.
    pub fn equip_within(
        &mut self,
        tiles: &mut Tiles,
        heuristic: Heuristic,
        limits: &Limits,
    ) -> Result<u64, NoRoom> {
        tiles.estimate = match heuristic {
            Heuristic::Misplaced => Estimate::Misplaced,
            Heuristic::Manhattan => Estimate::Manhattan,
            _ => Estimate::LinearConflict,
        };
        if !matches!(heuristic, Heuristic::PatternDatabases | Heuristic::Auto) {
            return Ok(0);
        }
        let frame = &Arc::clone(&tiles.frame);
        if let Some((_, patterns)) = self.built.iter().find(|(other, _)| other.is_same(frame)) {
            tiles.estimate = Estimate::Patterns(Arc::clone(patterns));
            return Ok(0);
        }
        let needed = self.bytes() + Patterns::bytes_to_build(frame);
        let (is_auto, placings) = (heuristic == Heuristic::Auto, Patterns::placings(frame));
        if needed > self.memory {
            return if is_auto { Ok(0) } else { Err(NoRoom { needed, shortage: Shortage::Limit }) };
        }
        let time = limits.max_time().map(|time| time / 5 * 4);
        if limits.max_nodes().is_some_and(|nodes| nodes / 5 * 4 < placings)
            || time.is_some_and(|time| time <= self.too_short.max(PLACING_TIME * placings as u32))
        {
            return Ok(0);
        }
        let (deadline, untried) =
            (time.and_then(|time| Instant::now().checked_add(time)), self.trial_expansions);
        if is_auto && self.is_easy(tiles) {
            return Ok(untried - self.trial_expansions);
        }
        match Patterns::build(frame, deadline).map(Arc::new) {
            Ok(patterns) => {
                self.built.push((Arc::clone(frame), Arc::clone(&patterns)));
                tiles.estimate = Estimate::Patterns(patterns);
            }
            // Later boards must not try again.
            Err(Reason::Time) => self.too_short = time.unwrap_or_default(),
            Err(_) if is_auto => self.memory = needed - 1,
            Err(_) => return Err(NoRoom { needed, shortage: Shortage::System }),
        }
        Ok(untried - self.trial_expansions + placings)
    }

    fn is_easy(&mut self, tiles: &Tiles) -> bool {
        if tiles.frame.cells <= ALWAYS_EASY {
            return true;
        }
        let trial = Limits::default().nodes(EASY_EXPANSIONS.min(self.trial_expansions)).table_size(0);
        let report = IdaStar.solve_within(tiles, &trial);
        self.trial_expansions -= report.stats.expanded;
        !matches!(report.outcome, Outcome::Stopped(_))
    }
}
