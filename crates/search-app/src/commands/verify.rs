//! `verify INPUT ANSWER`

use std::io::{self, Read, Write};
use std::slice;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use judge_io::{Detail, Mistake, Ruling, Verifier};
use search_core::findings::Answer;
use search_core::{Cost, Guarantee, Limits, Promise, Reason, Strategy, all_optimal};

use super::job::Job;
use super::kind::{Burden, Kind};
use crate::args::AnswerFormat;
use crate::case::Case;
use crate::console::{Status, WRITING};
use crate::input::Input;

/// The answers, and the rulings so far.
pub struct Verification<'a> {
    answers: Input<'a>,
    verifier: Verifier<Box<dyn Read>>,
    judged: usize,
    right: usize,
}

/// Refuses an engine that is not optimal, for `what` that needs one.
pub fn require_optimal(engine: &dyn Strategy, what: &str) -> Result<()> {
    ensure!(
        engine.guarantee() == Guarantee::Optimal,
        "{what} needs an optimal engine, and {} is not",
        engine.name()
    );
    Ok(())
}

fn say(job: &mut Job, status: Status, line: &str) -> Result<()> {
    job.console.record(status);
    job.console.clear();
    writeln!(io::stdout(), "{line}").context(WRITING)
}

impl<'a> Verification<'a> {
    pub fn new(answers: Input<'a>, format: AnswerFormat, promise: Promise) -> Result<Self> {
        let detail = match format {
            AnswerFormat::Judge => Detail::Labels,
            AnswerFormat::Count => Detail::Count,
            AnswerFormat::Cost => Detail::Cost,
        };
        let verifier = Verifier::new(answers.open()?).map_err(|error| answers.locate(&error))?;
        Ok(Self { answers, verifier: verifier.measuring(promise).expecting(detail), judged: 0, right: 0 })
    }

    /// Judges the next answer. So many cases are `waiting`, this one included.
    pub fn judge<P: Case<C>, C: Cost>(
        &mut self,
        kind: &Kind<P, C>,
        mut case: P,
        waiting: usize,
        job: &mut Job,
    ) -> Result<()> {
        self.judged += 1;
        let (engine, number) = (kind.entrants[0].engine, self.judged);
        kind.require(engine, &case)?;
        kind.entrants[0].learn(slice::from_ref(&case), job)?;
        let burden = kind
            .prepare(&kind.entrants[0], slice::from_mut(&mut case), waiting, job)?
            .map(|(_, burden)| burden);
        let (limits, began) = (Burden::remaining(burden, job.limits()), Instant::now());
        let mut least = None;
        let solve = || {
            let report = match &limits {
                Ok(limits) => kind.engine(1, job).solve_within(&case, limits),
                Err(reason) => return Answer::Stopped(*reason),
            };
            if job.options.stats {
                job.console.stats(format_args!("case {number}"), &report.stats, Some(engine.promise()));
            }
            let is_unproved =
                report.solution().is_some_and(|best| engine.promise().measure(best) != report.stats.bound);
            let answer = if is_unproved {
                Answer::Stopped(Reason::Overestimate)
            } else {
                Answer::from(&report.outcome)
            };
            kind.entrants[0].record(&case, &answer, &report.stats);
            least = kind.least_cost(engine, answer);
            answer
        };
        let ruling = self.verifier.judge(&kind.puzzle.style.of(&case), solve);
        let mut ruling = ruling.map_err(|error| self.answers.locate(&error))?;
        kind.cross_check(&case, least, number, job);
        // Equally cheap solutions may differ in their number of steps.
        if let Ruling::Wrong(Mistake::WrongCount { announced, fewest: Some(_) }) = ruling
            && engine.promise() == Promise::LeastCost
            && !kind.puzzle.basics.has_unit_costs
        {
            let left = |limits: Limits| {
                Burden::remaining(Some(Burden::Charged { time: began.elapsed(), nodes: 0 }), limits)
            };
            match limits.and_then(left).and_then(|limits| all_optimal(case, &limits)) {
                Ok(all) if all.has_length(announced) => ruling = Ruling::Right,
                Ok(_) => {}
                Err(reason) => ruling = Ruling::Unknown(reason),
            }
        }
        match ruling {
            Ruling::Right => self.right += 1,
            Ruling::Wrong(mistake) => say(job, Status::Wrong, &format!("case {number}: {mistake}"))?,
            Ruling::Unknown(reason) => {
                say(job, Status::Stopped, &format!("case {number}: not judged: {reason}"))?;
            }
        }
        Ok(())
    }

    pub fn finish(self, job: &mut Job) -> Result<()> {
        if let Some(line) = self.verifier.next_line() {
            say(job, Status::Wrong, &format!("the answers go on after the last case, at line {line}"))?;
        }
        say(job, Status::Answered, &format!("{} of {} right", self.right, self.judged))
    }
}
