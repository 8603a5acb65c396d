//! Counting the memory of a search, and refusing it at the limit.
//!
//! A search has one [`Budget`], in `budget.rs`. It keeps whatever can grow large in a [`List`], which grows only through
//! that budget (`growth.rs`) and gets its pages from `pages.rs`. What states own on the heap cannot be counted exactly. It
//! is guessed from their `Hash` (`footprint.rs`), and corrected by watching the process grow (`resident.rs`, `system.rs`).
//!
//! Two files only save time, and change no count. `reuse.rs` keeps a list's block for the thread's next search, and
//! `slicing.rs` spreads the cost of large blocks over the slices of a paused search.

mod budget;
mod footprint;
mod growth;
mod list;
mod pages;
mod resident;
mod reuse;
mod slicing;
mod system;

pub(crate) use budget::{Budget, Mark, OutOfMemory, SharedMemory};
pub use footprint::heap_bytes;
pub(crate) use footprint::{Footprint, heap_bytes_as};
pub(crate) use growth::try_with_capacity;
pub(crate) use list::List;
pub(crate) use resident::Resident;
pub(crate) use reuse::{SMALL_BLOCK, keep_at_most};
pub(crate) use slicing::{Retired, Slice, leave_slice, short_slice};
pub(crate) use system::{faults_of_thread, resident_bytes};
