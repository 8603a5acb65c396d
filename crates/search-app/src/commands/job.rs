//! What every command has: the options, the console, and what is left of the memory.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use search_core::Limits;

use crate::args::Options;
use crate::console::Console;
use crate::input::Input;
use crate::output::Output;

/// One run of the program.
pub struct Job<'a> {
    pub options: &'a Options,
    /// The values of the puzzle's own options.
    pub files: &'a [PathBuf],
    pub console: &'a mut Console,
    /// What the puzzle has loaded from them.
    pub held_bytes: usize,
    /// What the puzzle's tables hold so far.
    pub table_bytes: usize,
    /// What an engine that learns, such as `landmarks`, holds so far.
    pub engine_bytes: usize,
}

impl Job<'_> {
    pub fn output(&self, path: &Path, input: Input) -> Result<Output> {
        Output::new(path, input, self.files)
    }

    /// The same for a file whose name must have one of these endings, so that a slip replaces no other.
    pub fn output_ending_in(
        &self,
        endings: &[&str],
        option: &str,
        path: &Path,
        input: Input,
    ) -> Result<Output> {
        let has_ending = |ending: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        ensure!(
            path.as_os_str() == "-" || endings.iter().any(has_ending),
            "{option} writes {}; expected a name that ends in .{}",
            endings[0].to_uppercase(),
            endings[0]
        );
        self.output(path, input)
    }

    /// The limits of a search, beside the tables and `other_bytes`.
    pub fn limits_beside(&self, other_bytes: usize) -> Limits {
        self.options.limits(self.held_bytes + self.table_bytes + self.engine_bytes + other_bytes)
    }

    /// The limits of a search that shows its progress.
    pub fn limits(&self) -> Limits {
        self.console.watch(self.limits_beside(0))
    }
}
