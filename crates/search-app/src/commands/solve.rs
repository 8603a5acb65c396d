//! Solving each case: the command without a name.

use std::io::{self, BufWriter, Stdout, Write};

use anyhow::{Context, Result};
use judge_io::{AnswerWriter, Detail, Notation};
use search_core::{Outcome, Promise, Report, Stats, solve_batch};

use super::{Job, Unprepared};
use crate::Case;
use crate::args::SolveFormat;
use crate::console::{Console, Status, WRITING};
use crate::input::Input;
use crate::records::{self, Units};
use crate::style::Style;

impl<P: Case> Job<'_, P> {
    pub(super) fn solve(mut self, input: Input, format: SolveFormat) -> Result<()> {
        let engine = self.engine()?;
        let heuristic = self.heuristics()?.pop().filter(|_| engine.uses_estimate());
        let mut answers = Answers {
            writer: Writer::new(format),
            promise: engine.promise(),
            hint: self.puzzle.hint,
            shows_stats: self.options.stats,
            count: 0,
        };
        for cases in self.cases(input)? {
            let mut cases = &mut cases?[..];
            self.require(engine, &cases[0])?;
            while !cases.is_empty() {
                let unprepared = self.prepare(heuristic, cases)?;
                let ready = cases
                    .split_off_mut(..unprepared.map_or(cases.len(), |case| case.index))
                    .unwrap_or_default();
                let units = ready
                    .first()
                    .map(|case| Units { promise: engine.promise(), cost_scale: case.cost_scale() });
                let limits = self.console.watch_with(self.options.limits(self.table_bytes), units);
                let (style, console) = (&self.puzzle.style, &mut *self.console);
                let ready = &*ready;
                solve_batch(engine, ready, &limits, |first, reports| {
                    answers.write(&ready[first..], reports, style, console)
                })
                .context(WRITING)?;
                if let Some((Unprepared { reason, .. }, case)) = unprepared.zip(cases.split_off_mut(..1)) {
                    let report = Report { outcome: Outcome::Stopped(reason), stats: Stats::default() };
                    answers.write(case, &[report], style, console).context(WRITING)?;
                }
            }
        }
        Ok(())
    }
}

/// Writes the answers, and the notes that go with them.
struct Answers<P> {
    writer: Writer,
    promise: Promise,
    hint: fn(&P) -> Option<String>,
    shows_stats: bool,
    count: usize,
}

impl<P: Case> Answers<P> {
    fn write(
        &mut self,
        cases: &[P],
        reports: &[Report<P::State, P::Label>],
        style: &Style<P>,
        console: &mut Console,
    ) -> io::Result<()> {
        console.clear();
        for (case, report) in cases.iter().zip(reports) {
            self.count += 1;
            let units = || Units { promise: self.promise, cost_scale: case.cost_scale() };
            match &mut self.writer {
                Writer::Text(writer) => style.write(writer, case, &report.outcome)?,
                Writer::Json(writer) => records::write_json(writer, &records::solved(report, units()))?,
            }
            let remark = match report.outcome {
                Outcome::Solved(_) => None,
                Outcome::Unsolvable => (self.hint)(case),
                Outcome::Stopped(reason) => {
                    console.record(Status::Stopped);
                    Some(format!("{reason}; {}", self.ruled_out(&style.of(case), report.stats.bound)))
                }
            };
            // A note follows its answer, when both go to one terminal.
            if let Some(remark) = remark {
                self.writer.flush()?;
                console.note(format_args!("case {}: {remark}", self.count));
            }
            if self.shows_stats {
                self.writer.flush()?;
                console.stats(self.count, &report.stats, Some(units()));
            }
        }
        self.writer.flush()
    }

    fn ruled_out(&self, case: &impl Notation, bound: u64) -> String {
        match self.promise {
            Promise::FewestSteps => format!("no solution has fewer than {bound} steps"),
            Promise::LeastCost => format!("no solution costs less than {}", case.cost_text(bound)),
        }
    }
}

enum Writer {
    Text(AnswerWriter<Stdout>),
    Json(BufWriter<Stdout>),
}

impl Writer {
    fn new(format: SolveFormat) -> Self {
        let text = |detail| Self::Text(AnswerWriter::new(io::stdout(), detail));
        match format {
            SolveFormat::Judge => text(Detail::Labels),
            SolveFormat::Count => text(Detail::Count),
            SolveFormat::Cost => text(Detail::Cost),
            SolveFormat::Steps => text(Detail::Pictures),
            SolveFormat::Json => Self::Json(BufWriter::new(io::stdout())),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Text(writer) => writer.flush(),
            Self::Json(writer) => writer.flush(),
        }
    }
}
