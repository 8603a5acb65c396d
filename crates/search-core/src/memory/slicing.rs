//! Getting and freeing memory a little at a time, for a search that runs in short slices.
//!
//! One huge page takes as long to get as several such slices do, and so does freeing a few megabytes of small pages. So while a
//! short slice runs, tables get small pages, and a large block that is dropped is only retired. The slices that follow free it
//! piece by piece. Both apply only to the mappings that [`Pages`](super::pages::Pages) makes on Linux.

use std::cell::RefCell;

use super::pages::LEAST_MAPPED;
use super::reuse::Block;

/// A slice of more expansions takes long enough to hide those delays.
const LONGEST: u64 = 1 << 14;
/// About so many bytes are freed in the time of one expansion.
const FREED_PER_EXPANSION: usize = 384;

thread_local! {
    /// While a short slice runs on this thread, the blocks that it has retired.
    static RETIRING: RefCell<Option<Vec<Block>>> = const { RefCell::new(None) };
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

    /// Runs a slice of so many `expansions`, and takes over the blocks that it retires.
    pub(crate) fn during<T>(&mut self, expansions: u64, slice: impl FnOnce() -> T) -> T {
        /// It ends the slice even if that panics.
        struct Ending<'a>(&'a mut Retired);

        impl Drop for Ending<'_> {
            fn drop(&mut self) {
                self.0.0.extend(replace_retiring(None).into_iter().flatten());
            }
        }

        let _ending = Ending(self);
        replace_retiring((cfg!(target_os = "linux") && expansions <= LONGEST).then(Vec::new));
        slice()
    }
}

fn replace_retiring(blocks: Option<Vec<Block>>) -> Option<Vec<Block>> {
    RETIRING.try_with(|retiring| retiring.replace(blocks)).ok()?
}

/// Ends the short slice on this thread, if there is one. A search that begins inside it must not leave its memory to the outer one.
pub(super) fn end_slice() {
    replace_retiring(None);
}

#[cfg(target_os = "linux")]
pub(super) fn is_in_short_slice() -> bool {
    RETIRING.try_with(|retiring| retiring.borrow().is_some()).unwrap_or(false)
}

/// Frees `block`, or retires it if that would hold up a short slice.
pub(super) fn discard(block: Block) {
    if block.bytes() > 2 * LEAST_MAPPED {
        let _ = RETIRING.try_with(|retiring| retiring.borrow_mut().as_mut().map(|blocks| blocks.push(block)));
    }
}
