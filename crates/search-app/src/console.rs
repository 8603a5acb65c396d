//! Standard error and the exit status: notes, statistics and progress.

use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use search_core::{Cost, Guarantee, Limits, Promise, Stats, Strategy};
use search_report::plumbing::bound;

use crate::doubt::Doubt;

/// The context of an error in writing to standard output.
pub const WRITING: &str = "cannot write the output";

/// Work shows its progress once it has lasted this long.
const PATIENCE: Duration = Duration::from_secs(1);
const SLOW: Duration = Duration::from_secs(10);
const REDRAW: Duration = Duration::from_millis(100);

/// How a run went. The worst that happened decides.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Answered,
    Stopped,
    Wrong,
    Refused,
}

pub struct Console {
    program: &'static str,
    status: Status,
    /// Present if there is a terminal to show progress on.
    line: Option<Arc<Mutex<ProgressLine>>>,
    ticker: OnceLock<()>,
    /// The last one that was noted.
    suspicion: String,
    /// What is written, once, when a search turns out [`SLOW`].
    pub slow_note: Option<&'static str>,
    noted_slow: Arc<Once>,
}

/// The one line of progress.
#[derive(Default)]
struct ProgressLine {
    spinner: Option<ProgressBar>,
    /// Work that may not report its own progress, and when it began.
    task: Option<(&'static str, Instant)>,
    /// What the search last reported.
    detail: String,
    tally: Option<Tally>,
}

/// How far a run through many cases has come.
#[derive(Clone, Copy)]
struct Tally {
    began: Instant,
    done: usize,
    total: usize,
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WIDTH: usize = 20;
        let Self { began, done, total } = *self;
        write!(f, "[{:-<WIDTH$}] {done}/{total} cases", "#".repeat(WIDTH * done / total.max(1)))?;
        if done == 0 {
            return Ok(());
        }
        write!(f, ", {:#} left", HumanDuration(began.elapsed().mul_f64((total - done) as f64 / done as f64)))
    }
}

impl ProgressLine {
    fn draw(&mut self) {
        let task = self.task.map(|(name, began)| format!("{name}, {:.0?}", began.elapsed()));
        let tally = self.tally.map(|tally| tally.to_string());
        let parts = tally.iter().chain(&task).chain([&self.detail]);
        let parts: Vec<&str> = parts.map(String::as_str).filter(|part| !part.is_empty()).collect();
        let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
        let spinner = self.spinner.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style));
        spinner.set_message(parts.join(": "));
        spinner.tick();
    }
}

fn lock(line: &Mutex<ProgressLine>) -> MutexGuard<'_, ProgressLine> {
    line.lock().unwrap_or_else(PoisonError::into_inner)
}

fn clear(line: Option<&Mutex<ProgressLine>>) {
    if let Some(mut line) = line.map(lock) {
        line.detail.clear();
        if let Some(spinner) = line.spinner.take() {
            spinner.finish_and_clear();
        }
    }
}

fn note(line: Option<&Mutex<ProgressLine>>, program: &str, message: impl Display) {
    clear(line);
    // With standard error gone, there is nowhere left to complain.
    let _ = io::stderr().write_all(format!("{program}: {message}\n").as_bytes());
}

impl Console {
    pub fn new(program: &'static str) -> Self {
        Self {
            program,
            status: Status::Answered,
            line: io::stderr().is_terminal().then(Arc::default),
            ticker: OnceLock::new(),
            suspicion: String::new(),
            slow_note: None,
            noted_slow: Arc::new(Once::new()),
        }
    }

    pub fn record(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn note(&self, message: impl Display) {
        note(self.line.as_deref(), self.program, message);
    }

    pub fn doubt(&mut self, case: usize, doubt: Doubt) {
        match doubt {
            Doubt::Suspicion(text) if text == self.suspicion => {}
            Doubt::Suspicion(text) => {
                self.note(format_args!("case {case}: {text}"));
                self.suspicion = text;
            }
            Doubt::Conflict(text) => {
                self.note(format_args!("case {case}: {text}"));
                self.record(Status::Wrong);
            }
        }
    }

    /// Without a `promise`, the work has no bound to show. [`measure_of_bound`] gives that of an engine.
    pub fn stats(&self, subject: fmt::Arguments, stats: &Stats<impl Cost>, promise: Option<Promise>) {
        let bound = promise.map_or_else(String::new, |promise| format!("bound {}, ", bound(stats, promise)));
        self.note(format_args!("{subject}: {bound}{}", describe(stats)));
    }

    /// Makes long searches show their progress.
    pub fn watch(&self, limits: Limits) -> Limits {
        self.watch_with(limits, None, None)
    }

    /// The same, with the bound that they have proved and some advice.
    pub fn watch_with(&self, limits: Limits, promise: Option<Promise>, hint: Option<&'static str>) -> Limits {
        let (line, program, slow_note, once) =
            (self.line.clone(), self.program, self.slow_note, Arc::clone(&self.noted_slow));
        if line.is_none() && slow_note.is_none() {
            return limits;
        }
        limits.progress(move |stats| {
            if let Some(text) = slow_note.filter(|_| stats.elapsed >= SLOW) {
                once.call_once(|| note(line.as_deref(), program, text));
            }
            if let Some(line) = line.as_deref().filter(|_| stats.elapsed >= PATIENCE) {
                let bound =
                    promise.map_or_else(String::new, |promise| format!("bound {}, ", bound(stats, promise)));
                let mut line = lock(line);
                line.detail =
                    hint.map_or_else(String::new, |hint| format!("({hint}) ")) + &bound + &describe(stats);
                line.draw();
            }
        })
    }

    /// Shows a bar for the cases, once they have taken long.
    pub fn count_cases(&self, done: usize, total: usize) {
        let Some(mut line) = self.line.as_deref().map(lock) else { return };
        let began = line.tally.map_or_else(Instant::now, |tally| tally.began);
        line.tally = Some(Tally { began, done, total });
        line.detail.clear();
        if began.elapsed() >= PATIENCE {
            line.draw();
        }
    }

    /// Runs `work`, and shows `name` if it takes long.
    pub fn while_busy<T>(&self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let Some(line) = &self.line else { return work() };
        self.ticker.get_or_init(|| {
            let line = Arc::downgrade(line);
            // If the thread cannot start, there is only no progress to see.
            let _ = thread::Builder::new().spawn(move || {
                while let Some(line) = line.upgrade() {
                    let mut line = lock(&line);
                    if line.task.is_some_and(|(_, began)| began.elapsed() >= PATIENCE / 4) {
                        line.draw();
                    }
                    drop(line);
                    thread::sleep(REDRAW);
                }
            });
        });
        lock(line).task = Some((name, Instant::now()));
        let result = work();
        lock(line).task = None;
        if lock(line).tally.is_none() {
            self.clear();
        }
        result
    }

    /// Takes the progress line off the terminal, before anything else is written there.
    pub fn clear(&self) {
        clear(self.line.as_deref());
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

/// What the bound of `engine` is about, unless it proves none.
pub fn measure_of_bound(engine: &dyn Strategy) -> Option<Promise> {
    (engine.guarantee() != Guarantee::Any).then(|| engine.promise())
}

fn describe(stats: &Stats<impl Cost>) -> String {
    let Stats { expanded, generated, peak_bytes, elapsed, .. } = *stats;
    format!("{expanded} expanded, {generated} generated, {}, {elapsed:.1?}", ByteSize(peak_bytes as u64))
}
