//! `explore [FILE]`

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, ensure};
use judge_io::Notation;
use search_core::{Partial, Reason, TooLargeToDraw, explore, layers, par_layers};

use super::Job;
use crate::args::{Explore, ExploreFormat};
use crate::console::{Status, WRITING};
use crate::input::Input;
use crate::output::Output;
use crate::survey::Survey;
use crate::{Case, records};

impl<P: Case> Job<'_, P> {
    pub(super) fn explore(mut self, args: &Explore) -> Result<()> {
        let input = Input::new(args.file.as_deref());
        if let Some(picture) = self.output(args.dot.as_deref(), input)? {
            let case = self.only_case(input, "--dot draws")?;
            // Counting first spares a long exploration that could only end in a refusal.
            let counted = layers(&case, &self.limits().nodes(TooLargeToDraw::MOST_STATES as u64));
            ensure!(!matches!(counted, Err(Partial { reason: Reason::Nodes, .. })), TooLargeToDraw);
            return self.explore_case(1, &case, args, Some(&picture));
        }
        let mut number = 0;
        for cases in self.cases(input)? {
            for case in &cases? {
                number += 1;
                self.explore_case(number, case, args, None)?;
            }
        }
        Ok(())
    }

    fn explore_case(
        &mut self,
        number: usize,
        case: &P,
        args: &Explore,
        picture: Option<&Output>,
    ) -> Result<()> {
        let (limits, styled) = (self.limits(), self.puzzle.style.of(case));
        let surveyed = if args.layers_only {
            par_layers(case, &limits).map(Survey::of_layers)
        } else {
            match explore(case, &limits) {
                Ok(space) => {
                    if let Some(picture) = picture {
                        picture.write(&space.dot(|state| styled.sketch(state), ToString::to_string)?)?;
                    }
                    Ok(Survey::of_space(&styled, &space))
                }
                Err(partial) => Err(partial),
            }
        };
        let survey = surveyed.unwrap_or_else(|partial| {
            let undrawn = if picture.is_some() { "; no picture was written" } else { "" };
            self.console.note(format_args!("case {number}: {partial}{undrawn}"));
            self.console.record(Status::Stopped);
            Survey::of_part(partial)
        });
        self.console.clear();
        if !picture.is_some_and(Output::is_stdout) {
            print(number, &survey, args.format).context(WRITING)?;
        }
        if self.options.stats {
            self.console.stats(number, &survey.stats, None);
        }
        Ok(())
    }
}

fn print(number: usize, survey: &Survey, format: ExploreFormat) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout());
    match format {
        ExploreFormat::Text => write!(out, "{}case {number}\n{survey}", if number > 1 { "\n" } else { "" })?,
        ExploreFormat::Json => records::write_json(&mut out, survey)?,
    }
    out.flush()
}
