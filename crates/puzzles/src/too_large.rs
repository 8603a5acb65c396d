//! The refusal of a file that would not fit in memory.

use std::io::{self, ErrorKind};

use judge_io::Cause;

/// A map or a graph needs more memory than it may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it needs at least {} MiB, and the memory limit leaves {}", needed.div_ceil(1 << 20), allowed >> 20)]
pub struct TooLarge {
    /// The bytes that the part read so far calls for.
    pub needed: usize,
    /// The bytes that it may take.
    pub allowed: usize,
}

impl TooLarge {
    pub(crate) fn check(needed: usize, allowed: usize) -> Result<(), Self> {
        if needed > allowed { Err(Self { needed, allowed }) } else { Ok(()) }
    }
}

/// The refusal of a file for which the system has no memory, as under `ulimit -v`.
pub(crate) fn out_of_memory<E>(_: E) -> Cause {
    io::Error::new(ErrorKind::OutOfMemory, "the system refuses the memory that it needs").into()
}
