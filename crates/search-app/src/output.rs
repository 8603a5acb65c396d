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
    Stderr,
    /// A device, a pipe, or a descriptor that the shell has opened. It is only added to.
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
        let real = follow_links(path).with_context(cannot)?;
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
            if is_own(Handle::stderr()) {
                return Ok(Self::Stderr);
            } else if is_descriptor(&real) {
                return Ok(Self::Special(real));
            }
        }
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
            Self::Stderr => return io::stderr().write_all(text.as_bytes()).context(WRITING),
            Self::Special(path) => (
                path,
                OpenOptions::new()
                    .append(true)
                    .open(path)
                    .and_then(|mut file| file.write_all(text.as_bytes())),
            ),
            Self::File(path) => (path, replace(path, text)),
        };
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Whether `path` is a name such as `/dev/fd/3`.
fn is_descriptor(path: &Path) -> bool {
    fs::canonicalize(folder(path))
        .is_ok_and(|folder| folder.starts_with("/proc") || folder.starts_with("/dev/fd"))
}

/// The file that a symbolic link names, even if that does not exist yet. It is the one to replace, and the link stays.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path = folder(&path).join(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A temporary file in the folder of `path`, with the permissions of any new file.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    Builder::new().make_in(folder(path), |path| fs::File::create_new(path))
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
