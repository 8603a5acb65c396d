//! A file that a command writes. It is replaced whole or not at all, and is never one that is in use.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::{Builder, NamedTempFile};

use crate::console::WRITING;
use crate::input::Input;

pub enum Output {
    Stdout,
    /// A device or a pipe, which has no contents to lose.
    Special(PathBuf),
    File(PathBuf),
}

impl Output {
    /// Refuses a path that cannot be written or that would destroy something, before any long work.
    /// `others` may name more files that are read.
    pub fn new(path: &Path, input: Input, others: &[PathBuf]) -> Result<Self> {
        if path.as_os_str() == "-" {
            return Ok(Self::Stdout);
        }
        let cannot = || format!("cannot write {}", path.display());
        if let Ok(existing) = fs::metadata(path) {
            ensure!(!existing.is_dir(), "{}: it is a folder", cannot());
            if !existing.is_file() {
                return Ok(Self::Special(path.to_owned()));
            }
            OpenOptions::new().append(true).open(path).with_context(cannot)?;
            let own = Handle::from_path(path).ok();
            let is_own = |other: io::Result<Handle>| own.is_some() && other.ok() == own;
            let is_read = |file: &Path| file.is_file() && is_own(Handle::from_path(file));
            let is_input = input.path().map_or_else(|| is_own(Handle::stdin()), is_read);
            ensure!(
                !is_input && !others.iter().any(|file| is_read(file)),
                "{} would overwrite the input",
                path.display()
            );
            ensure!(
                !is_own(Handle::stdout()),
                "{} is standard output too; write - to send it there alone",
                path.display()
            );
        }
        // A symbolic link stays, and the file that it names is replaced.
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        draft_beside(&real).with_context(cannot)?;
        Ok(Self::File(real))
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self, Self::Stdout)
    }

    pub fn write(&self, text: &str) -> Result<()> {
        let (path, written) = match self {
            Self::Stdout => {
                return io::stdout()
                    .write_all(text.as_bytes())
                    .and_then(|()| io::stdout().flush())
                    .context(WRITING);
            }
            Self::Special(path) => (path, fs::write(path, text)),
            Self::File(path) => (path, replace(path, text)),
        };
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

/// A temporary file in the folder of `path`, with the permissions of any new file.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Builder::new().make_in(folder, |path| fs::File::create_new(path))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut draft = draft_beside(path)?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
