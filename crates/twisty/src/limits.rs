//! How large a puzzle and a scramble may be.

pub(crate) const MOST_PIECES: usize = 4096;
pub(crate) const MOST_ORIENTATIONS: usize = 127;
/// A piece in an orientation is one byte.
pub(crate) const MOST_VALUES: usize = 255;
pub(crate) const MOST_MOVES: usize = 1024;
/// Each power of a move has a copy of its name, so names are limited to this many bytes.
pub(crate) const LONGEST_NAME: usize = 255;
/// The most that the moves times the pieces may be.
pub(crate) const MOST_SIZE: usize = 1 << 20;
/// How deep the brackets of cube notation may be nested, and how often a group may be repeated.
pub(crate) const DEEPEST_NESTING: usize = 100;
pub(crate) const MOST_REPEATS: u32 = 1_000_000;
