//! Solving each case: the command without a name.

use std::io::{self, BufWriter, Stdout, Write};

use anyhow::{Context, Result};
use judge_io::{AnswerWriter, Detail, Notation};
use search_core::{Cost, Guarantee, Outcome, Promise, Report, Stats, solve_batch};

use super::Job;
use super::group::{Kind, Unprepared};
use crate::Case;
use crate::args::SolveFormat;
use crate::console::{Console, Status, WRITING};
use crate::input::Input;
use crate::puzzle::Suits;
use crate::records;
use crate::style::Style;

impl<C: Cost> Job<'_, C> {
    pub(super) fn solve(mut self, input: Input, format: SolveFormat) -> Result<()> {
        let mut answers = Answers { writer: Writer::new(format), shows_stats: self.options.stats, count: 0 };
        self.groups(input)?.try_for_each(|group| group?.solve(&mut self, &mut answers))
    }
}

pub fn cases<P: Case<C>, C: Cost>(
    kind: &Kind<P, C>,
    mut cases: &mut [P],
    job: &mut Job<C>,
    answers: &mut Answers,
) -> Result<()> {
    let Kind { puzzle, entrants } = kind;
    let (entrant, engine) = (&entrants[0], entrants[0].engine);
    kind.require(engine, &cases[0])?;
    let slow_hint = puzzle.slow_hint.filter(|_| engine.guarantee() == Guarantee::Optimal);
    let parallel = kind.form(Suits::IdleThreads, job).filter(|_| cases.len() < job.options.threads());
    let presentation = Presentation { style: &puzzle.style, hint: puzzle.hint, promise: engine.promise() };
    while !cases.is_empty() {
        let unprepared = kind.prepare(entrant, cases, job)?;
        let ready =
            &*cases.split_off_mut(..unprepared.map_or(cases.len(), |case| case.index)).unwrap_or_default();
        let engine = kind.engine(job);
        let limits = entrant.timed(job.options.limits(job.table_bytes), job.options, None);
        let limits = job.console.watch_with(limits, Some(engine.promise()), slow_hint);
        let mut write =
            |cases: &[P], reports: &[_]| answers.write(cases, reports, &presentation, job.console);
        match parallel {
            Some(engine) => {
                ready.chunks(1).try_for_each(|case| write(case, &[engine.solve_within(&case[0], &limits)]))
            }
            None => solve_batch(engine, ready, &limits, |first, reports| write(&ready[first..], reports)),
        }
        .context(WRITING)?;
        if let Some((Unprepared { reason, .. }, case)) = unprepared.zip(cases.split_off_mut(..1)) {
            write(case, &[Report { outcome: Outcome::Stopped(reason), stats: Stats::default() }])
                .context(WRITING)?;
        }
    }
    Ok(())
}

/// Writes the answers, and the notes that go with them.
pub struct Answers {
    writer: Writer,
    shows_stats: bool,
    count: usize,
}

/// What writing an answer needs of the puzzle and the engine. It can be sent to any thread.
struct Presentation<'a, P: Case<C>, C: Cost> {
    style: &'a Style<P, C>,
    hint: fn(&P) -> Option<String>,
    promise: Promise,
}

impl Answers {
    fn write<P: Case<C>, C: Cost>(
        &mut self,
        cases: &[P],
        reports: &[Report<P::State, P::Label, C>],
        &Presentation { style, hint, promise }: &Presentation<P, C>,
        console: &mut Console,
    ) -> io::Result<()> {
        console.clear();
        for (case, report) in cases.iter().zip(reports) {
            self.count += 1;
            match &mut self.writer {
                Writer::Text(writer) => style.write(writer, case, &report.outcome)?,
                Writer::Json(writer) => records::write_json(writer, &records::solved(report, promise))?,
            }
            let ruled_out = || ruled_out(promise, &style.of(case), report.stats.bound);
            let remark = match &report.outcome {
                Outcome::Solved(solution) if promise.measure(solution) == report.stats.bound => None,
                Outcome::Solved(_) => Some(format!("not proved shortest; {}", ruled_out())),
                Outcome::Unsolvable => hint(case),
                Outcome::Stopped(reason) => {
                    console.record(Status::Stopped);
                    Some(format!("{reason}; {}", ruled_out()))
                }
            };
            // A note follows its answer, when both go to one terminal.
            if let Some(remark) = remark {
                self.writer.flush()?;
                console.note(format_args!("case {}: {remark}", self.count));
            }
            if self.shows_stats {
                self.writer.flush()?;
                console.stats(format_args!("case {}", self.count), &report.stats, Some(promise));
            }
        }
        self.writer.flush()
    }
}

fn ruled_out<C: Cost>(promise: Promise, case: &impl Notation<C>, bound: C) -> String {
    match promise {
        Promise::FewestSteps => format!("no solution has fewer than {} steps", bound.to_real()),
        Promise::LeastCost => format!("no solution costs less than {}", case.cost_text(bound)),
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
