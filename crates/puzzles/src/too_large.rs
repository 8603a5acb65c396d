//! The refusal of a file that would not fit in memory.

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
