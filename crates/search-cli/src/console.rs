//! Standard error and the exit status: notes, statistics and progress.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressStyle};
use search_core::{Limits, Stats};

/// The context of an error in writing to standard output.
pub const WRITING: &str = "cannot write the output";

/// How a run went. The worst that happened decides.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Answered,
    Stopped,
    Wrong,
    Refused,
}

#[derive(Default)]
pub struct Console {
    status: Status,
    spinner: Arc<Mutex<Option<ProgressBar>>>,
}

impl Console {
    pub fn record(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn note(&self, message: impl Display) {
        self.clear();
        // With standard error gone, there is nowhere left to complain.
        let _ = io::stderr().write_all(format!("shortest: {message}\n").as_bytes());
    }

    pub fn stats(&self, case: usize, stats: &Stats) {
        self.note(format_args!("case {case}: {}", describe(stats)));
    }

    /// Makes searches that last over a second show their progress, if there is a terminal to see it.
    pub fn watch(&self, limits: Limits) -> Limits {
        if !io::stderr().is_terminal() {
            return limits;
        }
        let spinner = Arc::clone(&self.spinner);
        limits.progress(move |stats| {
            if stats.elapsed >= Duration::from_secs(1) {
                let style =
                    ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
                let mut spinner = spinner.lock().unwrap_or_else(PoisonError::into_inner);
                let spinner = spinner.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style));
                spinner.set_message(describe(stats));
                spinner.tick();
            }
        })
    }

    /// Takes the progress line off the terminal, before anything else is written there.
    pub fn clear(&self) {
        if let Some(spinner) = self.spinner.lock().unwrap_or_else(PoisonError::into_inner).take() {
            spinner.finish_and_clear();
        }
    }

    pub fn finish(self) -> ExitCode {
        self.clear();
        ExitCode::from(match self.status {
            Status::Answered => 0,
            Status::Wrong => 1,
            Status::Refused => 2,
            Status::Stopped => 3,
        })
    }
}

fn describe(stats: &Stats) -> String {
    let Stats { expanded, generated, peak_bytes, elapsed, bound, .. } = *stats;
    let peak = ByteSize(peak_bytes as u64);
    format!("bound {bound}, {expanded} expanded, {generated} generated, {peak}, {elapsed:.1?}")
}
