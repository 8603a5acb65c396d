//! `shortest [FILE]`

use std::io::{self, BufWriter, Stdout, Write};

use anyhow::{Context, Result};
use judge_io::{AnswerWriter, Detail, Notation};
use search_core::{Outcome, Report, solve_batch};

use super::Job;
use crate::args::SolveFormat;
use crate::console::{Status, WRITING};
use crate::input::Input;
use crate::puzzles::Kit;
use crate::records;

impl<K: Kit> Job<'_, K> {
    pub(super) fn solve(mut self, input: Input, format: SolveFormat) -> Result<()> {
        let engine = self.engine()?;
        let mut output = Output::new(format);
        let mut answered = 0;
        for cases in input.cases(K::format(self.options), self.console)? {
            let mut cases = cases?;
            self.require(engine, &cases[0])?;
            let table_bytes = self.prepare(&[engine], &mut cases)?;
            let (limits, console, show_stats) =
                (self.limits(table_bytes), &mut *self.console, self.options.stats);
            let delivered = solve_batch(engine, &cases, &limits, |first, reports| {
                console.clear();
                for (case, report) in cases[first..].iter().zip(reports) {
                    answered += 1;
                    output.write(case, report)?;
                    let remark = match report.outcome {
                        Outcome::Solved(_) => None,
                        Outcome::Unsolvable => K::hint(case).map(str::to_owned),
                        Outcome::Stopped(reason) => {
                            console.record(Status::Stopped);
                            Some(format!("{reason}; no solution has fewer than {} steps", report.stats.bound))
                        }
                    };
                    // A note follows its answer, when both go to one terminal.
                    if let Some(remark) = remark {
                        output.flush()?;
                        console.note(format_args!("case {answered}: {remark}"));
                    }
                    if show_stats {
                        output.flush()?;
                        console.stats(answered, &report.stats);
                    }
                }
                output.flush()
            });
            delivered.context(WRITING)?;
        }
        Ok(())
    }
}

enum Output {
    Text(AnswerWriter<Stdout>),
    Json(BufWriter<Stdout>),
}

impl Output {
    fn new(format: SolveFormat) -> Self {
        let text = |detail| Self::Text(AnswerWriter::new(io::stdout(), detail));
        match format {
            SolveFormat::Judge => text(Detail::Labels),
            SolveFormat::Count => text(Detail::Count),
            SolveFormat::Steps => text(Detail::Pictures),
            SolveFormat::Json => Self::Json(BufWriter::new(io::stdout())),
        }
    }

    fn write<P: Notation>(&mut self, case: &P, report: &Report<P::State, P::Label>) -> io::Result<()> {
        match self {
            Self::Text(writer) => writer.write(case, &report.outcome),
            Self::Json(writer) => records::write_json(writer, &records::solved(report)),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Text(writer) => writer.flush(),
            Self::Json(writer) => writer.flush(),
        }
    }
}
