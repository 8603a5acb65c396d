//! Whether a search runs faster alone or with helpers. That steers only its speed, so it is simply measured.
//!
//! The search runs in spells of one mode, which take turns. The mode that was the slower gets a short trial, and the
//! other a spell that grows for as long as it stays ahead.

use std::time::Duration;

use crate::problem::Cost;
use crate::run::Monitor;

/// A search that ends sooner never wakes a thread.
const WARM_UP: Duration = Duration::from_millis(3);
const TRIAL: Duration = Duration::from_millis(1);
/// A trial takes at least this many expansions, however slow they are.
const TRIAL_EXPANSIONS: u64 = 4;
/// The faster mode gets this many times the time of a trial at first, and then ever more up to the second number.
const FIRST_LEAD: u32 = 8;
const LONGEST_LEAD: u32 = 128;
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
    lead: u32,
    /// The time and the count of expansions at which this spell began, and the time that it gets.
    began: Duration,
    expanded: u64,
    length: Duration,
    /// The seconds for an expansion in the latest spell of each mode.
    alone: f64,
    helped: Option<f64>,
    /// While it is alone, the count of expansions up to which nothing changes.
    pub(super) next_look: u64,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self {
            mode: Mode::Alone,
            faster: Mode::Alone,
            lead: 1,
            began: Duration::ZERO,
            expanded: 0,
            length: WARM_UP,
            alone: 0.0,
            helped: None,
            next_look: FIRST_STRIDE,
        }
    }

    /// How long one thread takes for so many expansions.
    pub(super) fn time_of(&self, expansions: usize) -> Duration {
        Duration::from_secs_f64(self.alone * expansions as f64)
    }

    /// Ends the spell if its time is up.
    pub(super) fn update(&mut self, monitor: &Monitor<impl Cost>) {
        let (now, expanded) = (monitor.elapsed(), monitor.expanded());
        let (time, expansions) = (now.saturating_sub(self.began), expanded - self.expanded);
        let step = time.as_secs_f64() / expansions.max(1) as f64;
        if time < self.length || expansions < TRIAL_EXPANSIONS {
            #[allow(clippy::cast_sign_loss, reason = "no time is negative")]
            let rest = (self.length.saturating_sub(time).as_secs_f64() / step) as u64;
            self.next_look = expanded + rest.min(16 * expansions).clamp(1, LONGEST_STRIDE);
            return;
        }
        match self.mode {
            Mode::Alone => self.alone = step,
            Mode::Helped => self.helped = Some(step),
        }
        let other = if self.mode == Mode::Alone { Mode::Helped } else { Mode::Alone };
        (self.began, self.expanded, self.next_look) = (now, expanded, expanded + 1);
        if self.mode == self.faster {
            if self.mode == Mode::Helped || self.time_of(1) >= CHEAP_STEP {
                (self.mode, self.length) = (other, TRIAL);
            }
            return;
        }
        let faster = if self.helped.is_some_and(|helped| helped < self.alone) { Mode::Helped } else { Mode::Alone };
        self.lead = if faster == self.faster { (self.lead * 4).clamp(FIRST_LEAD, LONGEST_LEAD) } else { FIRST_LEAD };
        // A trial of plain steps runs long only if a table grows in it, which is no reason for a longer spell.
        let trial = time.min(TRIAL.max(self.time_of(TRIAL_EXPANSIONS as usize)) * 2);
        (self.mode, self.faster, self.length) = (faster, faster, trial * self.lead);
    }
}
