//! Named inputs, so that every message can say which file it is about.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use judge_io::{Cases, Format, InputError};

use crate::console::Console;

/// A file, or standard input.
#[derive(Clone, Copy)]
pub struct Input<'a>(Option<&'a Path>);

impl<'a> Input<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|path| path.as_os_str() != "-"))
    }

    pub fn is_stdin(self) -> bool {
        self.0.is_none()
    }

    pub fn open(self) -> Result<Box<dyn Read>> {
        Ok(match self.0 {
            Some(path) => {
                Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?)
            }
            None => Box::new(io::stdin()),
        })
    }

    /// The cases, in the groups in which they arrive.
    pub fn cases<F: Format>(
        self,
        format: F,
        console: &Console,
    ) -> Result<impl Iterator<Item = Result<Vec<F::Case>>> + use<'a, F>> {
        if self.is_stdin() && io::stdin().is_terminal() {
            console.note(format_args!("type {}", format.expected()));
        }
        Ok(Cases::new(self.open()?, format).map(move |cases| cases.map_err(|error| self.locate(&error))))
    }

    pub fn all_cases<F: Format>(self, format: F, console: &Console) -> Result<Vec<F::Case>> {
        let groups = self.cases(format, console)?.collect::<Result<Vec<_>>>()?;
        Ok(groups.into_iter().flatten().collect())
    }

    pub fn locate(self, error: &InputError) -> anyhow::Error {
        anyhow!("{}, {error}", self.0.unwrap_or(Path::new("standard input")).display())
    }

    /// Refuses to let `output` overwrite this input.
    pub fn protect_from(self, output: Option<&Path>) -> Result<()> {
        let real = |path: Option<&Path>| path.and_then(|path| fs::canonicalize(path).ok());
        ensure!(
            real(self.0).is_none() || real(self.0) != real(output),
            "the picture would overwrite the input"
        );
        Ok(())
    }
}
