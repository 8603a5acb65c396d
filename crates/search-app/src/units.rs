//! Times and sizes as options give them.

use std::time::Duration;

use bytesize::ByteSize;

/// Why a time or a size was refused.
#[derive(Debug, thiserror::Error)]
pub enum UnitError {
    #[error("a capital M means months; for minutes write {0}m")]
    Months(String),
    #[error("a bare number means bytes; write a unit, such as {0}MiB, or {0}B if you mean it")]
    Bytes(u64),
    #[error(transparent)]
    Time(#[from] humantime::DurationError),
    #[error("{0}")]
    Size(String),
}

pub fn time(text: &str) -> Result<Duration, UnitError> {
    let time = humantime::parse_duration(text)?;
    match text.split_once('M') {
        Some((before, _)) => Err(UnitError::Months(before.trim().to_owned())),
        None => Ok(time),
    }
}

/// A bare number below a megabyte is far likelier a slip than a wish.
pub fn bytes(text: &str) -> Result<usize, UnitError> {
    let size = text.parse::<ByteSize>().map_err(UnitError::Size)?.as_u64();
    if text.trim().parse::<f64>().is_ok() && (1..1 << 20).contains(&size) {
        return Err(UnitError::Bytes(size));
    }
    Ok(usize::try_from(size).unwrap_or(usize::MAX))
}
