//! Getting and freeing memory a little at a time, for a search that runs in short slices.
//!
//! One huge page takes as long to get as several such slices do, and so does freeing a few megabytes of small pages. So while a
//! short slice runs, tables get small pages, and a large block that is dropped is only retired. The slices that follow free it
//! piece by piece. Both happen only on Linux, where [`Pages`](super::pages::Pages) makes mappings of its own.
//!
//! A list is dropped without any word to its search. So the slice that is running is noted for the thread.

use std::cell::{Cell, RefCell};

use super::pages::LEAST_MAPPED;
use super::reuse::Block;

/// A slice of more expansions takes long enough to hide those delays.
const LONGEST: u64 = 1 << 14;
/// About so many bytes are freed in the time of one expansion.
const FREED_PER_EXPANSION: usize = 384;

thread_local! {
    /// The expansions of the slice that is running on this thread, if any.
    static EXPANSIONS: Cell<Option<u64>> = const { Cell::new(None) };
    /// The blocks that it has retired.
    static RETIRING: RefCell<Vec<Block>> = const { RefCell::new(Vec::new()) };
}

/// While it lives, a slice runs on this thread.
pub(crate) struct Slice;

impl Slice {
    /// If this is inside a slice of another search, what that has retired is freed at once.
    pub(crate) fn begin(expansions: u64) -> Self {
        Self::take_retired();
        EXPANSIONS.set(Some(expansions));
        Self
    }

    /// Hands over the blocks that have been retired so far.
    pub(crate) fn take_retired() -> Retired {
        Retired(RETIRING.try_with(RefCell::take).unwrap_or_default())
    }
}

impl Drop for Slice {
    /// After a panic there may still be retired blocks, which are then freed at once.
    fn drop(&mut self) {
        leave_slice();
        Self::take_retired();
    }
}

/// Treats the rest of the running slice as no slice. A search that begins inside it must not leave its memory to the outer one.
pub(crate) fn leave_slice() {
    EXPANSIONS.set(None);
}

/// The expansions of the running slice, if there is one and it is short.
pub(crate) fn short_slice() -> Option<usize> {
    EXPANSIONS.get().filter(|&expansions| expansions <= LONGEST).map(|expansions| expansions as usize)
}

pub(super) fn is_in_slice() -> bool {
    EXPANSIONS.get().is_some()
}

/// Retires `block` if freeing it would hold up a short slice, and otherwise gives it back.
pub(super) fn unless_retired(block: Block) -> Option<Block> {
    if cfg!(target_os = "linux") && block.bytes() > 2 * LEAST_MAPPED && short_slice().is_some() {
        return RETIRING.try_with(|retiring| retiring.borrow_mut().push(block)).ok().and(None);
    }
    Some(block)
}

/// The blocks that a search has retired and not yet freed.
#[derive(Default)]
pub(crate) struct Retired(Vec<Block>);

impl Retired {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Frees as much as suits a slice of so many `expansions`, and says whether nothing is left.
    pub(crate) fn free_some(&mut self, expansions: u64) -> bool {
        let mut bytes = (expansions.min(LONGEST) as usize * FREED_PER_EXPANSION).max(LEAST_MAPPED);
        while let Some(block) = self.0.pop() {
            if expansions <= LONGEST && block.bytes() > bytes + 2 * LEAST_MAPPED {
                self.0.push(block.shrunk_by(bytes));
                return false;
            }
            bytes = bytes.saturating_sub(block.bytes());
        }
        true
    }
}
