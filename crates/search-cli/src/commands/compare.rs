//! `shortest compare [FILE]`

use std::fs;
use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use search_core::{Comparison, compare};

use super::{EngineFor, Job};
use crate::args::{Compare, CompareFormat};
use crate::console::{Status, WRITING};
use crate::input::Input;
use crate::puzzles::Kit;
use crate::{plot, records};

const DEFAULT_TIME: Duration = Duration::from_secs(5);

impl<K: Kit> Job<'_, K> {
    pub(super) fn compare(mut self, args: &Compare) -> Result<()> {
        let is_svg = |path: &std::path::Path| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
        };
        ensure!(
            args.plot.as_deref().is_none_or(is_svg),
            "--plot writes SVG; expected a name that ends in .svg"
        );
        let input = Input::new(args.file.as_deref());
        input.protect_from(args.plot.as_deref())?;
        let mut engines = self.named_engines()?;
        let mut cases = input.all_cases(K::format(self.options), self.console)?;
        engines.iter().try_for_each(|&engine| self.require(engine, &cases[0]))?;
        if engines.is_empty() {
            engines = K::engines().to_vec();
        }

        let started = Instant::now();
        let table_bytes = self.prepare(&engines, &mut cases)?;
        if table_bytes > 0 {
            let (size, time) = (ByteSize(table_bytes as u64), started.elapsed());
            self.console
                .note(format_args!("{size} of tables took {time:.1?} to build, apart from the searches"));
        }
        let limits = self.limits(table_bytes).time(self.options.max_time.unwrap_or(DEFAULT_TIME));
        let comparison = compare(&engines, &cases, &limits);

        self.judge(&comparison);
        if let Some(path) = &args.plot {
            // The table is printed even if this fails, since it may have taken long to get.
            if let Err(error) = fs::write(path, plot::svg(&comparison)?) {
                self.console.note(format_args!("cannot write {}: {error}", path.display()));
                self.console.record(Status::Refused);
            }
        }
        print(&comparison, args.format).context(WRITING)
    }

    fn named_engines(&self) -> Result<Vec<EngineFor<K>>> {
        let mut engines: Vec<EngineFor<K>> = Vec::new();
        for name in &self.options.engines {
            let engine = self.engine_named(name)?;
            ensure!(engines.iter().all(|other| other.name() != engine.name()), "{name} is named twice");
            engines.push(engine);
        }
        Ok(engines)
    }

    fn judge(&mut self, comparison: &Comparison) {
        self.console.clear();
        for disagreement in comparison.disagreements() {
            self.console.note(disagreement);
            self.console.record(Status::Wrong);
        }
        for runs in comparison.cases().filter(|runs| runs.iter().all(|run| !run.answer.is_finished())) {
            self.console.note(format_args!("case {}: every engine stopped", runs[0].case + 1));
            self.console.record(Status::Stopped);
        }
    }
}

fn print(comparison: &Comparison, format: CompareFormat) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout());
    match format {
        CompareFormat::Table => writeln!(out, "{comparison}")?,
        CompareFormat::Csv => out.write_all(&records::compared_csv(comparison.runs())?)?,
        CompareFormat::Json => {
            comparison
                .runs()
                .iter()
                .try_for_each(|run| records::write_json(&mut out, &records::compared(run)))?;
        }
    }
    out.flush()
}
