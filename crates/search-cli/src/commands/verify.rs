//! `shortest verify INPUT ANSWER`

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use judge_io::{Ruling, Verifier};
use search_core::Answer;

use super::Job;
use crate::args::Verify;
use crate::console::{Status, WRITING};
use crate::input::Input;
use crate::puzzles::Kit;

impl<K: Kit> Job<'_, K> {
    pub(super) fn verify(mut self, args: &Verify) -> Result<()> {
        let (input, answers) = (Input::new(Some(&args.input)), Input::new(Some(&args.answer)));
        ensure!(!(input.is_stdin() && answers.is_stdin()), "only one of the two files can be standard input");
        let engine = self.engine()?;
        let groups = input.cases(K::format(self.options), self.console)?;
        let mut verifier = Verifier::new(answers.open()?).map_err(|error| answers.locate(&error))?;
        let (mut judged, mut right) = (0, 0);
        for cases in groups {
            let mut cases = cases?;
            self.require(engine, &cases[0])?;
            let table_bytes = self.prepare(&[engine], &mut cases)?;
            let limits = self.limits(table_bytes);
            for case in &cases {
                judged += 1;
                let solve = || {
                    let report = engine.solve_within(case, &limits);
                    if self.options.stats {
                        self.console.stats(judged, &report.stats);
                    }
                    Answer::from(&report.outcome)
                };
                match verifier.judge(case, solve).map_err(|error| answers.locate(&error))? {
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
