//! `verify INPUT ANSWER`

use std::io::{self, Read, Write};
use std::slice;

use anyhow::{Context, Result, ensure};
use judge_io::{Detail, Ruling, Verifier};
use search_core::findings::Answer;
use search_core::{Cost, Guarantee, Reason, Strategy};

use super::Job;
use super::group::Kind;
use crate::Case;
use crate::args::{AnswerFormat, Verify};
use crate::console::{Status, WRITING};
use crate::input::Input;

/// The answers, and the rulings so far.
pub struct Verification<'a> {
    answers: Input<'a>,
    verifier: Verifier<Box<dyn Read>>,
    judged: usize,
    right: usize,
}

impl<C: Cost> Job<'_, C> {
    pub(super) fn verify(mut self, args: &Verify, engine: &dyn Strategy) -> Result<()> {
        let (input, answers) = (Input::new(Some(&args.input)), Input::new(Some(&args.answer)));
        ensure!(input.path().or(answers.path()).is_some(), "only one of the two files can be standard input");
        ensure!(
            engine.guarantee() == Guarantee::Optimal,
            "verify needs an optimal engine, and {} is not",
            engine.name()
        );
        let detail = match args.format {
            AnswerFormat::Judge => Detail::Labels,
            AnswerFormat::Count => Detail::Count,
            AnswerFormat::Cost => Detail::Cost,
        };
        let mut groups = self.groups(input)?;
        let verifier = Verifier::new(answers.open()?).map_err(|error| answers.locate(&error))?;
        let verifier = verifier.measuring(engine.promise()).expecting(detail);
        let mut verification = Verification { answers, verifier, judged: 0, right: 0 };
        groups.try_for_each(|group| group?.verify(&mut self, &mut verification))?;
        if let Some(line) = verification.verifier.next_line() {
            self.say(Status::Wrong, &format!("the answers go on after the last case, at line {line}"))?;
        }
        self.say(Status::Answered, &format!("{} of {} right", verification.right, verification.judged))
    }

    fn say(&mut self, status: Status, line: &str) -> Result<()> {
        self.console.record(status);
        self.console.clear();
        writeln!(io::stdout(), "{line}").context(WRITING)
    }
}

pub fn case<P: Case<C>, C: Cost>(
    kind: &Kind<P, C>,
    case: &mut P,
    job: &mut Job<C>,
    verification: &mut Verification,
) -> Result<()> {
    verification.judged += 1;
    let (engine, number) = (kind.entrants[0].engine, verification.judged);
    kind.require(engine, case)?;
    let unprepared = kind.prepare(&kind.entrants[0], slice::from_mut(case), job)?;
    let solve = || {
        if let Some(unprepared) = unprepared {
            return Answer::Stopped(unprepared.reason);
        }
        let report = kind.engine(job).solve_within(case, &job.limits());
        if job.options.stats {
            job.console.stats(format_args!("case {number}"), &report.stats, Some(engine.promise()));
        }
        let is_unproved =
            report.solution().is_some_and(|best| engine.promise().measure(best) != report.stats.bound);
        if is_unproved { Answer::Stopped(Reason::Overestimate) } else { Answer::from(&report.outcome) }
    };
    let ruling = verification.verifier.judge(&kind.puzzle.style.of(case), solve);
    match ruling.map_err(|error| verification.answers.locate(&error))? {
        Ruling::Right => verification.right += 1,
        Ruling::Wrong(mistake) => job.say(Status::Wrong, &format!("case {number}: {mistake}"))?,
        Ruling::Unknown(reason) => {
            job.say(Status::Stopped, &format!("case {number}: not judged: {reason}"))?;
        }
    }
    Ok(())
}
