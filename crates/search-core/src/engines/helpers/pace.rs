//! Whether a search runs faster alone or with helpers. That steers only its speed, so it is simply measured.
//!
//! The two modes take turns. The slower gets a short trial, and the faster a spell that grows for as long as it stays ahead.
//! Both are counted in laps, and judged by the median of their last three, since now and then a lap rebuilds a table.

use std::time::Duration;

use crate::problem::Cost;
use crate::run::Monitor;

/// A lap takes at least so long, and so many expansions.
const LAP: Duration = Duration::from_micros(800);
const LAP_EXPANSIONS: u64 = 2;
/// The laps of a trial. A search begins with one alone, so a shorter search never wakes a thread.
const TRIAL: u32 = 3;
const FIRST_SPELL: u32 = 24;
const LONGEST_SPELL: u32 = 384;
/// Handing an expansion to another core takes about this long.
const CHEAP_STEP: Duration = Duration::from_nanos(60);
/// The expansions before the first look at the clock, and the most between two.
const FIRST_STRIDE: u64 = 16;
const LONGEST_STRIDE: u64 = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Alone,
    Helped,
}

pub(super) struct Pace {
    pub(super) mode: Mode,
    faster: Mode,
    /// The laps that the faster mode got last, and those that are left to this one.
    spell: u32,
    laps_left: u32,
    /// The seconds that a trial of the helpers may still lose. It goes on meanwhile, since the system may take some
    /// milliseconds to give a thread that has slept a core of its own.
    allowance: f64,
    /// The time and the count of expansions at which this lap began.
    began: Duration,
    expanded: u64,
    /// For each mode, the seconds for an expansion in its latest laps.
    laps: [[f64; 3]; 2],
    /// While it is alone, the count of expansions up to which nothing changes.
    pub(super) next_look: u64,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self {
            mode: Mode::Alone,
            faster: Mode::Alone,
            spell: 0,
            laps_left: TRIAL,
            allowance: 0.0,
            began: Duration::ZERO,
            expanded: 0,
            laps: [[0.0; 3]; 2],
            next_look: FIRST_STRIDE,
        }
    }

    /// Whether the helpers are at work, or soon will be again.
    pub(super) fn needs_helpers(&self) -> bool {
        self.mode == Mode::Helped || self.faster == Mode::Helped
    }

    fn step(&self, mode: Mode) -> f64 {
        let [a, b, c] = self.laps[mode as usize];
        c.clamp(a.min(b), a.max(b))
    }

    /// How long one thread takes for so many expansions.
    pub(super) fn time_of(&self, expansions: usize) -> Duration {
        Duration::from_secs_f64(self.step(Mode::Alone) * expansions as f64)
    }

    /// Ends the lap if its time is up, and then perhaps the turn of this mode.
    pub(super) fn update(&mut self, monitor: &Monitor<impl Cost>) {
        let (now, expanded) = (monitor.elapsed(), monitor.expanded());
        let (time, expansions) = (now.saturating_sub(self.began), expanded - self.expanded);
        let step = time.as_secs_f64() / expansions.max(1) as f64;
        let is_over = time >= LAP && expansions >= LAP_EXPANSIONS;
        let rest = if is_over { LAP } else { LAP.saturating_sub(time) };
        #[allow(clippy::cast_sign_loss, reason = "no time is negative")]
        let stride = (rest.as_secs_f64() / step) as u64;
        self.next_look = expanded + stride.min(16 * expansions).clamp(1, LONGEST_STRIDE);
        if !is_over {
            return;
        }
        let laps = &mut self.laps[self.mode as usize];
        *laps = [laps[1], laps[2], step];
        (self.began, self.expanded, self.laps_left) = (now, expanded, self.laps_left - 1);
        if (self.mode, self.faster) == (Mode::Helped, Mode::Alone) {
            let loss = (step - self.step(Mode::Alone)) * expansions as f64;
            self.allowance -= loss.max(time.as_secs_f64() / 16.0);
            self.laps_left += u32::from(
                self.laps_left == 0
                    && self.allowance > 0.0
                    && self.step(Mode::Helped) >= self.step(Mode::Alone),
            );
        }
        if self.laps_left == 0 {
            (self.mode, self.laps_left) = self.next_turn();
        }
    }

    fn next_turn(&mut self) -> (Mode, u32) {
        match (self.mode, self.faster) {
            (Mode::Alone, Mode::Alone) if self.time_of(1) >= CHEAP_STEP => {
                self.allowance = LAP.as_secs_f64() * f64::from(self.spell.max(LONGEST_SPELL / 4)) / 64.0;
                (Mode::Helped, TRIAL)
            }
            (Mode::Alone, Mode::Alone) | (Mode::Helped, Mode::Helped) => (Mode::Alone, TRIAL),
            _ => {
                let faster =
                    if self.step(Mode::Helped) < self.step(Mode::Alone) { Mode::Helped } else { Mode::Alone };
                let spell = if faster == self.faster { 4 * self.spell } else { 0 };
                (self.faster, self.spell) = (faster, spell.clamp(FIRST_SPELL, LONGEST_SPELL));
                (faster, self.spell)
            }
        }
    }
}
