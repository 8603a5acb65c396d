//! A file that all cases share.

use std::fmt::Display;
use std::fs::File;
use std::path::Path;

use search_app::CaseError;

/// What `read` makes of the file. Its errors name the file.
pub fn load<T, E: Display>(path: &Path, read: impl FnOnce(File) -> Result<T, E>) -> Result<T, CaseError> {
    let file = File::open(path).map_err(|error| format!("cannot open {}: {error}", path.display()))?;
    read(file).map_err(|error| format!("{}, {error}", path.display()).into())
}
