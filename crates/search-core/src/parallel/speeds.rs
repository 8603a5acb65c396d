//! Whether a search runs faster alone or with helpers. That steers only its speed, so it is simply measured.
//!
//! The two modes take turns. The slower gets a short trial, and the faster a turn that grows for as long as it stays ahead.
//! Turns are counted in samples, and judged by the median of their last three, since now and then a table is rebuilt.

use std::cell::Cell;
use std::time::Duration;

/// A sample takes at least so long.
const SAMPLE: Duration = Duration::from_micros(800);
/// The samples of a trial. A search begins with one alone, so a shorter search never wakes a thread.
const TRIAL: u32 = 3;
const FIRST_TURN: u32 = 24;
const LONGEST_TURN: u32 = 384;
/// The system may take some milliseconds to give a thread that has slept a core of its own. So a trial of the helpers
/// goes on, for up to a first turn, until they are ahead or have lost this many seconds.
const ALLOWANCE: f64 = 1.5e-3;
/// Handing an expansion to another core takes about this long, so quicker ones are never shared.
const CHEAP_STEP: Duration = Duration::from_nanos(60);
/// The expansions before the first look at the clock. A later stride is at most this many times the sample so far.
const FIRST_STRIDE: u64 = 16;
const LONGEST_STRIDE: u64 = 4096;
/// The expansions for which a test can force sharing. On a long path, a round for every state would take minutes.
const MOST_FORCED: u64 = 128;

thread_local! {
    static ALWAYS_SHARES: Cell<bool> = const { Cell::new(false) };
}

/// Makes every later search by `ParBfs`, `ParDijkstra` or `ParAStar` on this thread work in rounds for its first
/// expansions, however slow that is. It lets tests reach that code with small problems.
pub fn always_share_on_this_thread() {
    ALWAYS_SHARES.set(true);
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    Alone,
    Shared,
}

/// The timings of one search, and the mode that they have chosen.
#[derive(Default)]
pub(super) struct Speeds {
    pub(super) always_shares: bool,
    pub(super) mode: Mode,
    faster: Mode,
    /// The samples of the faster mode's latest turn, and those that the present turn has had.
    turn: u32,
    samples: u32,
    /// The seconds that this turn has taken longer than it would have alone.
    loss: f64,
    /// The time and the count of expansions before this sample.
    elapsed: Duration,
    expanded: u64,
    /// For each mode, the seconds for an expansion in its latest samples.
    steps: [[f64; 3]; 2],
    /// While it is alone, the count of expansions up to which nothing changes.
    pub(super) next_look: u64,
}

impl Speeds {
    pub(super) fn new() -> Self {
        let always_shares = ALWAYS_SHARES.get();
        let mode = if always_shares { Mode::Shared } else { Mode::Alone };
        Self { always_shares, mode, turn: TRIAL, next_look: FIRST_STRIDE, ..Self::default() }
    }

    /// Whether the helpers are at work, or soon will be again.
    pub(super) fn needs_helpers(&self) -> bool {
        self.mode == Mode::Shared || self.faster == Mode::Shared
    }

    /// The seconds for one expansion in `mode`: the median of its last three samples.
    fn step(&self, mode: Mode) -> f64 {
        let [a, b, c] = self.steps[mode as usize];
        c.clamp(a.min(b), a.max(b))
    }

    /// How long one thread takes for so many expansions.
    pub(super) fn time_of(&self, expansions: usize) -> Duration {
        Duration::from_secs_f64(self.step(Mode::Alone) * expansions as f64)
    }

    /// Takes the search's time and count of expansions. It ends the sample if its time is up, and then perhaps the turn.
    pub(super) fn update(&mut self, elapsed: Duration, expanded: u64) {
        let (time, expansions) = (elapsed.saturating_sub(self.elapsed), expanded - self.expanded);
        let step = time.as_secs_f64() / expansions.max(1) as f64;
        let is_over = time >= SAMPLE && expansions > 0;
        let rest = if is_over { SAMPLE } else { SAMPLE.saturating_sub(time) };
        #[allow(clippy::cast_sign_loss, reason = "no time is negative")]
        let stride = (rest.as_secs_f64() / step) as u64;
        self.next_look = expanded + stride.min(FIRST_STRIDE * expansions).clamp(1, LONGEST_STRIDE);
        self.always_shares &= expanded < MOST_FORCED;
        if is_over && !self.always_shares {
            let steps = &mut self.steps[self.mode as usize];
            *steps = [steps[1], steps[2], step];
            self.loss += (step - self.step(Mode::Alone)) * expansions as f64;
            (self.elapsed, self.expanded, self.samples) = (elapsed, expanded, self.samples + 1);
            if let Some(mode) = self.next_turn() {
                (self.mode, self.samples, self.loss) = (mode, 0, 0.0);
            }
        }
    }

    /// Whose turn it is, if this one is over.
    fn next_turn(&mut self) -> Option<Mode> {
        if self.mode == self.faster {
            let is_worth_trying = self.mode == Mode::Alone && self.time_of(1) >= CHEAP_STEP;
            let next = if is_worth_trying { Mode::Shared } else { Mode::Alone };
            return (self.samples >= self.turn).then_some(next);
        }
        let faster =
            if self.step(Mode::Shared) < self.step(Mode::Alone) { Mode::Shared } else { Mode::Alone };
        let may_catch_up = (self.mode, faster) == (Mode::Shared, Mode::Alone) && self.loss < ALLOWANCE;
        if self.samples < if may_catch_up { FIRST_TURN } else { TRIAL } {
            return None;
        }
        let turn = if faster == self.faster { 4 * self.turn } else { 0 };
        (self.faster, self.turn) = (faster, turn.clamp(FIRST_TURN, LONGEST_TURN));
        Some(faster)
    }
}
