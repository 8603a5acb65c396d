//! `shortest explore [FILE]`

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use judge_io::Notation;
use search_core::{Limits, Partial, Reason, Space, TooLargeToDraw, explore, layers, par_layers};

use super::Job;
use crate::args::{Explore, ExploreFormat};
use crate::console::{Status, WRITING};
use crate::input::Input;
use crate::puzzles::Kit;
use crate::records;
use crate::survey::Survey;

impl<K: Kit> Job<'_, K> {
    pub(super) fn explore(mut self, args: &Explore) -> Result<()> {
        let input = Input::new(args.file.as_deref());
        if args.dot.is_some() {
            input.protect_from(args.dot.as_deref())?;
            let cases = input.all_cases(K::format(self.options), self.console)?;
            ensure!(cases.len() == 1, "--dot draws one case, and the input has {}", cases.len());
            // Counting first spares a long exploration that could only end in a refusal.
            let counted = layers(&cases[0], &self.limits(0).nodes(TooLargeToDraw::MOST_STATES as u64));
            ensure!(!matches!(counted, Err(Partial { reason: Reason::Nodes, .. })), TooLargeToDraw);
            return self.explore_case(1, &cases[0], args, &self.limits(0));
        }
        let (mut number, limits) = (0, self.limits(0));
        for cases in input.cases(K::format(self.options), self.console)? {
            for case in &cases? {
                number += 1;
                self.explore_case(number, case, args, &limits)?;
            }
        }
        Ok(())
    }

    fn explore_case(
        &mut self,
        number: usize,
        case: &K::Puzzle,
        args: &Explore,
        limits: &Limits,
    ) -> Result<()> {
        let surveyed = if args.layers_only {
            par_layers(case, limits).map(Survey::of_layers)
        } else {
            match explore(case, limits) {
                Ok(space) => {
                    args.dot.iter().try_for_each(|path| draw(case, &space, path))?;
                    Ok(Survey::of_space(case, &space))
                }
                Err(partial) => Err(partial),
            }
        };
        let survey = surveyed.unwrap_or_else(|partial| {
            let undrawn = if args.dot.is_some() { "; no picture was written" } else { "" };
            self.console.note(format_args!("case {number}: {partial}{undrawn}"));
            self.console.record(Status::Stopped);
            Survey::of_part(partial)
        });
        self.console.clear();
        print(number, &survey, args.format).context(WRITING)?;
        if self.options.stats {
            self.console.stats(number, &survey.stats);
        }
        Ok(())
    }
}

fn draw<P: Notation>(case: &P, space: &Space<P>, path: &Path) -> Result<()> {
    let dot = space.dot(|state| case.sketch(state), ToString::to_string)?;
    fs::write(path, dot).with_context(|| format!("cannot write {}", path.display()))
}

fn print(number: usize, survey: &Survey, format: ExploreFormat) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout());
    match format {
        ExploreFormat::Text => write!(out, "{}case {number}\n{survey}", if number > 1 { "\n" } else { "" })?,
        ExploreFormat::Json => records::write_json(&mut out, survey)?,
    }
    out.flush()
}
