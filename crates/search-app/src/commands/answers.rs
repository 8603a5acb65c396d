//! Writing the answers of solving, and the notes that go with them.

use std::io::{self, BufWriter, Stdout, Write};
use std::num::NonZero;

use judge_io::{AnswerWriter, Detail, Notation};
use search_core::{Cost, Outcome, Promise, Report, Solution, Strategy, compare_costs};

use crate::args::{Args, SolveFormat};
use crate::case::Case;
use crate::console::{Console, Status, measure_of_bound};
use crate::records::{self, Place};
use crate::setup::{CrossCheck, Setup};
use crate::style::Style;

pub struct Answers {
    /// How many solutions each case gets, if not just the best.
    pub solutions: Option<NonZero<usize>>,
    format: SolveFormat,
    writer: Writer,
    shows_stats: bool,
    /// The cases that have been answered.
    pub count: usize,
}

/// What writing an answer needs of the puzzle and the engine. It can be sent to any thread.
pub struct Presentation<'a, P: Case<C>, C: Cost> {
    style: &'a Style<P, C>,
    hint: fn(&P) -> Option<String>,
    cross_check: CrossCheck<P, C>,
    promise: Promise,
    /// What the engine's bound is about, unless it proves none.
    measure_of_bound: Option<Promise>,
    /// Whether what the engine proves is proved of the cost.
    proves_cost: bool,
}

impl<'a, P: Case<C>, C: Cost> Presentation<'a, P, C> {
    pub fn new(puzzle: &'a Setup<P, C>, engine: &dyn Strategy) -> Self {
        let promise = engine.promise();
        let proves_cost = puzzle.basics.counts_cost(promise);
        Self {
            style: &puzzle.style,
            hint: puzzle.hint,
            cross_check: puzzle.cross_check,
            promise,
            measure_of_bound: measure_of_bound(engine),
            proves_cost,
        }
    }

    /// Whether the engine counts steps, though the steps of `case` may have other costs. A solution whose cost equals its
    /// length shows nothing, since a longer one may have free steps. One whose cost differs belies a promise of unit costs.
    fn ignores_costs(&self, case: &P, solution: &Solution<P::State, P::Label, C>) -> bool {
        let is_length = solution.cost() == C::of_steps(solution.length() as u64);
        self.promise == Promise::FewestSteps && !(is_length && (self.proves_cost || case.has_unit_costs()))
    }
}

impl Answers {
    pub fn new(args: &Args) -> Self {
        let format = args.format.unwrap_or(SolveFormat::Judge);
        Self {
            solutions: args.solutions,
            format,
            writer: Writer::new(format),
            shows_stats: args.options.stats,
            count: 0,
        }
    }

    /// Writes the answers of the next few cases.
    pub fn write<P: Case<C>, C: Cost>(
        &mut self,
        cases: &[P],
        reports: &[Report<P::State, P::Label, C>],
        presentation: &Presentation<P, C>,
        console: &mut Console,
    ) -> io::Result<()> {
        console.clear();
        for (case, report) in cases.iter().zip(reports) {
            self.count += 1;
            self.write_one(case, report, None, presentation, console)?;
        }
        self.writer.flush()
    }

    /// Writes one of several solutions, with the least cost as the report's bound. The first begins a case.
    pub fn write_ranked<P: Case<C>, C: Cost>(
        &mut self,
        case: &P,
        report: &Report<P::State, P::Label, C>,
        rank: usize,
        presentation: &Presentation<P, C>,
        console: &mut Console,
    ) -> io::Result<()> {
        console.clear();
        if rank == 1 && self.count > 0 && self.format != SolveFormat::Json {
            writeln!(io::stdout())?;
        }
        self.count += usize::from(rank == 1);
        self.write_one(case, report, Some(rank), presentation, console)?;
        self.writer.flush()
    }

    fn write_one<P: Case<C>, C: Cost>(
        &mut self,
        case: &P,
        report: &Report<P::State, P::Label, C>,
        rank: Option<usize>,
        presentation @ &Presentation { style, hint, cross_check, promise, measure_of_bound, proves_cost }: &Presentation<P, C>,
        console: &mut Console,
    ) -> io::Result<()> {
        let bound = report.stats.bound;
        let proved = report.solution().filter(|solution| match rank {
            None => promise.measure(solution) == bound,
            Some(_) => compare_costs(case, solution.cost(), bound, solution.length()).is_eq(),
        });
        match &mut self.writer {
            Writer::Text(writer) => style.write(writer, case, &report.outcome)?,
            Writer::Json(writer) => {
                let is_optimal = proved.is_some_and(|solution| !presentation.ignores_costs(case, solution));
                let place = rank.map(|rank| Place { case: self.count, rank });
                records::write_solved(writer, report, promise, is_optimal, place)?;
            }
        }
        let (is_first, ruled_out) =
            (rank.is_none_or(|rank| rank == 1), || ruled_out(promise, &style.of(case), bound));
        let remark = match &report.outcome {
            Outcome::Solved(_) if rank.is_some() => None,
            Outcome::Solved(_) if proved.is_none() => Some(format!("not proved shortest{}", ruled_out())),
            Outcome::Solved(solution) => (self.format == SolveFormat::Cost
                && presentation.ignores_costs(case, solution))
            .then(|| {
                "that is the cost of a solution with the fewest steps, and may not be the least".to_owned()
            }),
            Outcome::Unsolvable => hint(case),
            Outcome::Stopped(reason) => {
                console.record(Status::Stopped);
                Some(if is_first {
                    format!("{reason}{}", ruled_out())
                } else {
                    format!("{reason}; there may be more solutions")
                })
            }
        };
        let least = match report.outcome {
            Outcome::Unsolvable => Some(C::INFINITY),
            _ => proved.filter(|_| proves_cost).map(Solution::cost),
        };
        let doubt = if is_first { cross_check(case, least) } else { None };
        // A note follows its answer, when both go to one terminal.
        if remark.is_some() || doubt.is_some() || self.shows_stats {
            self.writer.flush()?;
        }
        if let Some(remark) = remark {
            console.note(format_args!("case {}: {remark}", self.count));
        }
        if let Some(doubt) = doubt {
            console.doubt(self.count, doubt);
        }
        if self.shows_stats {
            console.stats(format_args!("case {}", self.count), &report.stats, measure_of_bound);
        }
        Ok(())
    }
}

/// What the `bound` adds to a note. One of zero rules nothing out.
fn ruled_out<C: Cost>(promise: Promise, case: &impl Notation<C>, bound: C) -> String {
    match promise {
        _ if bound == C::ZERO => String::new(),
        Promise::FewestSteps => format!("; no solution has fewer than {} steps", bound.to_real()),
        Promise::LeastCost => format!("; no solution costs less than {}", case.cost_text(bound)),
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
