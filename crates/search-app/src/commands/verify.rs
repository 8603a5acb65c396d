//! `verify INPUT ANSWER`

use std::io::{self, Write};
use std::slice;

use anyhow::{Context, Result, ensure};
use judge_io::{Detail, Ruling, Verifier};
use search_core::Answer;

use super::Job;
use crate::Case;
use crate::args::{AnswerFormat, Verify};
use crate::console::{Status, WRITING};
use crate::input::Input;
use crate::records::Units;

impl<P: Case> Job<'_, P> {
    pub(super) fn verify(mut self, args: &Verify) -> Result<()> {
        let (input, answers) = (Input::new(Some(&args.input)), Input::new(Some(&args.answer)));
        ensure!(input.path().or(answers.path()).is_some(), "only one of the two files can be standard input");
        let engine = self.engine()?;
        let heuristic = self.heuristics()?.pop().filter(|_| engine.uses_estimate());
        let detail = match args.format {
            AnswerFormat::Judge => Detail::Labels,
            AnswerFormat::Count => Detail::Count,
            AnswerFormat::Cost => Detail::Cost,
        };
        let groups = self.cases(input)?;
        let verifier = Verifier::new(answers.open()?).map_err(|error| answers.locate(&error))?;
        let mut verifier = verifier.measuring(engine.promise()).expecting(detail);
        let (mut judged, mut right) = (0, 0);
        for cases in groups {
            for mut case in cases? {
                judged += 1;
                self.require(engine, &case)?;
                let unprepared = self.prepare(heuristic, slice::from_mut(&mut case))?;
                let solve = || {
                    if let Some(unprepared) = unprepared {
                        return Answer::Stopped(unprepared.reason);
                    }
                    let report = engine.solve_within(&case, &self.limits());
                    if self.options.stats {
                        let units = Units { promise: engine.promise(), cost_scale: case.cost_scale() };
                        self.console.stats(judged, &report.stats, Some(units));
                    }
                    Answer::from(&report.outcome)
                };
                match verifier
                    .judge(&self.puzzle.style.of(&case), solve)
                    .map_err(|error| answers.locate(&error))?
                {
                    Ruling::Right => right += 1,
                    Ruling::Wrong(mistake) => {
                        self.say(Status::Wrong, &format!("case {judged}: {mistake}"))?;
                    }
                    Ruling::Unknown(reason) => {
                        self.say(Status::Stopped, &format!("case {judged}: not judged: {reason}"))?;
                    }
                }
            }
        }
        if let Some(line) = verifier.next_line() {
            self.say(Status::Wrong, &format!("the answers go on after the last case, at line {line}"))?;
        }
        self.say(Status::Answered, &format!("{right} of {judged} right"))
    }

    fn say(&mut self, status: Status, line: &str) -> Result<()> {
        self.console.record(status);
        self.console.clear();
        writeln!(io::stdout(), "{line}").context(WRITING)
    }
}
