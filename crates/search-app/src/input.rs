//! Named inputs, so that every message can say which file it is about.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use judge_io::InputError;

/// A reader of cases, and whether someone types them.
pub enum Text {
    Stored(Box<dyn Read>),
    Typed(Box<dyn Read>),
}

/// A file, or standard input.
#[derive(Clone, Copy)]
pub struct Input<'a>(Option<&'a Path>);

impl<'a> Input<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|path| path.as_os_str() != "-"))
    }

    /// `None` for standard input.
    pub fn path(self) -> Option<&'a Path> {
        self.0
    }

    pub fn is_typed(self) -> bool {
        self.0.is_none() && io::stdin().is_terminal()
    }

    pub fn open(self) -> Result<Box<dyn Read>> {
        Ok(match self.0 {
            Some(path) => {
                Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?)
            }
            None => Box::new(io::stdin()),
        })
    }

    pub fn locate(self, error: &InputError) -> anyhow::Error {
        anyhow!("{self}, {error}")
    }
}

impl fmt::Display for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.unwrap_or(Path::new("standard input")).display().fmt(f)
    }
}
