//! `compare [FILE]`

use std::io::{self, Write};
use std::path::Path;
use std::slice;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use search_core::{Scoreboard, Trial};

use super::{AnyEngine, Job};
use crate::Case;
use crate::args::{Compare, CompareFormat};
use crate::console::{Status, WRITING};
use crate::input::Input;
use crate::plot::Plot;
use crate::records::{RowWriter, Units};

const DEFAULT_TIME: Duration = Duration::from_secs(5);

impl<P: Case> Job<'_, P> {
    pub(super) fn compare(mut self, args: &Compare) -> Result<()> {
        let is_svg = |path: &Path| {
            path.as_os_str() == "-"
                || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
        };
        ensure!(
            args.plot.as_deref().is_none_or(is_svg),
            "--plot writes SVG; expected a name that ends in .svg"
        );
        let input = Input::new(args.file.as_deref());
        let picture = self.output(args.plot.as_deref(), input)?;
        // With the plot on standard output, the figures go to standard error.
        let mut out: Box<dyn Write> = match &picture {
            Some(picture) if picture.is_stdout() => Box::new(io::stderr()),
            _ => Box::new(io::stdout()),
        };
        let mut engines = self.named_engines()?;
        let heuristic = self.heuristics()?.pop();
        let (mut scoreboard, mut plot, mut rows) =
            (Scoreboard::default(), Plot::default(), RowWriter::new(args.format));
        let (mut count, mut table_time) = (0, Duration::ZERO);
        for cases in self.cases(input)? {
            for mut case in cases? {
                if count == 0 {
                    engines = self.entrants(engines, &case, &mut scoreboard)?;
                }
                let (started, is_informed) =
                    (Instant::now(), engines.iter().any(|engine| engine.uses_estimate()));
                let unprepared =
                    self.prepare(heuristic.filter(|_| is_informed), slice::from_mut(&mut case))?;
                table_time += started.elapsed();
                let limits = self.limits().time(self.options.max_time.unwrap_or(DEFAULT_TIME));
                let mut trial = Trial::new(count);
                for &engine in &engines {
                    match unprepared.filter(|_| engine.uses_estimate()) {
                        Some(unprepared) => trial.add_stopped(engine, unprepared.reason),
                        None => trial.run(engine, &case, &limits),
                    };
                }
                self.judge(&trial);
                scoreboard.add(&trial);
                plot.add(trial.runs());
                let cost_scale = case.cost_scale();
                rows.write(&mut out, trial.runs(), |run| Units { promise: run.promise, cost_scale })
                    .context(WRITING)?;
                count += 1;
            }
        }
        if self.table_bytes > 0 {
            let size = ByteSize(self.table_bytes as u64);
            self.console.note(format_args!(
                "{size} of tables took {table_time:.1?} to build, apart from the searches"
            ));
        }
        // The table comes first, since it may have taken long to get and the plot may fail.
        if args.format == CompareFormat::Table {
            writeln!(out, "{scoreboard}").context(WRITING)?;
        }
        picture.map_or(Ok(()), |picture| picture.write(&plot.svg()?))
    }

    fn named_engines(&self) -> Result<Vec<AnyEngine<P>>> {
        let mut engines: Vec<AnyEngine<P>> = Vec::new();
        for name in &self.options.engines {
            let engine = self.engine_named(name)?;
            ensure!(engines.iter().all(|other| other.name() != engine.name()), "{name} is named twice");
            engines.push(engine);
        }
        Ok(engines)
    }

    /// The engines that were named, or else all that apply to the first case.
    fn entrants(
        &self,
        named: Vec<AnyEngine<P>>,
        first: &P,
        scoreboard: &mut Scoreboard,
    ) -> Result<Vec<AnyEngine<P>>> {
        named.iter().try_for_each(|&engine| self.require(engine, first))?;
        if !named.is_empty() {
            return Ok(named);
        }
        let applies = |engine: &AnyEngine<P>| {
            engine.applies_to(first).map_err(|reason| scoreboard.leave_out(engine.name(), reason)).is_ok()
        };
        Ok(self.puzzle.engines.iter().copied().filter(applies).collect())
    }

    fn judge(&mut self, trial: &Trial) {
        self.console.clear();
        for disagreement in trial.disagreements() {
            self.console.note(disagreement);
            self.console.record(Status::Wrong);
        }
        if let [first, ..] = trial.runs()
            && trial.runs().iter().all(|run| !run.answer.is_finished())
        {
            self.console.note(format_args!("case {}: every engine stopped", first.case + 1));
            self.console.record(Status::Stopped);
        }
    }
}
