//! `explore [FILE]`

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, ensure};
use judge_io::Notation;
use search_core::findings::TooLargeToDraw;
use search_core::{Cost, Partial, Reason, explore, layers, par_layers};

use super::job::Job;
use super::kind::Kind;
use crate::args::{Explore, ExploreFormat};
use crate::case::Case;
use crate::console::{Status, WRITING};
use crate::doubt::Doubt;
use crate::input::Input;
use crate::output::Output;
use crate::records;
use crate::setup::Setup;
use crate::survey::Survey;

pub struct Exploration<'a> {
    args: &'a Explore,
    picture: Option<Output>,
    count: usize,
}

impl<'a> Exploration<'a> {
    pub fn new(args: &'a Explore, input: Input, job: &Job) -> Result<Self> {
        let picture = args.dot.as_deref().map(|path| job.output(path, input)).transpose()?;
        Ok(Self { args, picture, count: 0 })
    }

    pub fn survey<P: Case<C>, C: Cost>(&mut self, kind: &Kind<P, C>, case: P, job: &mut Job) -> Result<()> {
        let (limits, Setup { style, cross_check, .. }) = (job.limits(), &kind.puzzle);
        if self.picture.is_some() {
            // Counting first spares a long exploration that could only end in a refusal.
            let counted = layers(&case, &job.limits().nodes(TooLargeToDraw::MOST_STATES as u64));
            ensure!(!matches!(counted, Err(Partial { reason: Reason::Nodes, .. })), TooLargeToDraw);
        }
        // An exploration that stops does not give the case back, so this is asked first.
        let doubt = cross_check(&case, None);
        if self.args.layers_only {
            return self.report(par_layers(&case, &limits).map(Survey::of_layers), doubt, job);
        }
        let space = match explore(case, &limits) {
            Ok(space) => space,
            Err(partial) => return self.report(Err(partial), doubt, job),
        };
        let (styled, optimal) = (style.of(space.problem()), space.optimal());
        if let Some(picture) = &self.picture {
            picture.write(&space.dot(|state| styled.sketch(state), ToString::to_string)?)?;
        }
        let doubt = cross_check(space.problem(), Some(optimal.cost().unwrap_or(C::INFINITY)));
        self.report(Ok(Survey::of_space(&styled, &space, &optimal)), doubt, job)
    }

    /// Writes what was found out about the next case.
    fn report(
        &mut self,
        surveyed: Result<Survey, Partial>,
        doubt: Option<Doubt>,
        job: &mut Job,
    ) -> Result<()> {
        self.count += 1;
        let (args, picture, number) = (self.args, self.picture.as_ref(), self.count);
        let survey = surveyed.unwrap_or_else(|partial| {
            let undrawn = if picture.is_some() { "; no picture was written" } else { "" };
            job.console.note(format_args!("case {number}: {partial}{undrawn}"));
            job.console.record(Status::Stopped);
            Survey::of_part(partial)
        });
        job.console.clear();
        if !picture.is_some_and(Output::is_stdout) {
            print(number, &survey, args.format).context(WRITING)?;
        }
        if let Some(doubt) = doubt {
            job.console.doubt(number, doubt);
        }
        if job.options.stats {
            job.console.stats(format_args!("case {number}"), &survey.stats, None);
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
