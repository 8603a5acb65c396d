//! The empty blocks that a thread keeps from one search for the next.
//!
//! A fresh page costs as much as expanding dozens of states, so a program of many short searches would spend much of its
//! time getting memory and giving it back. A [`List`](super::List) that is dropped therefore leaves its block here, and the next
//! list of such items to need one takes it. The budget charges a list for the capacity that it has asked for, whatever its block could
//! hold. So nothing that a search counts depends on what it finds here.
//!
//! A block has one owner at a time, and holds no item. That makes it safe to search inside another search, to panic, and to
//! move a paused search to another thread.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::cell::RefCell;
use std::ptr::NonNull;

use allocator_api2::alloc::Allocator;

use super::Footprint;
use super::pages::{LEAST_MAPPED, Pages};
use super::slicing::{is_in_slice, unless_retired};

/// An allocator is as quick with smaller blocks.
const LEAST_BLOCK: usize = 1 << 10;
/// Any list may take a block of up to this size. A paused search takes no larger one. Since only larger ones are retired or
/// rebuilt in slices, it then pauses in the same places whatever the thread has kept, unless its problem runs searches too.
pub(crate) const SMALL_BLOCK: usize = 32 << 10;
/// A larger block may be at most this many times what a list has asked for. A list may outlive its search, as those of a `Reach`
/// do, and a thousand small ones must not each hold on to megabytes.
const MOST_SURPLUS: usize = 16;
const MOST_BYTES: usize = 4 << 20;
/// This is enough for the lists of a search from both ends.
const MOST_BLOCKS: usize = 24;

/// Memory from [`Pages`] for `capacity` items of the layout `item`. It is freed when it is dropped.
pub(super) struct Block {
    pub(super) start: NonNull<u8>,
    pub(super) capacity: usize,
    pub(super) item: Layout,
}

impl Block {
    pub(super) fn bytes(&self) -> usize {
        self.capacity * self.item.size()
    }

    /// The layout of a block of `capacity` such items, which must not exceed this one's.
    fn layout(&self, capacity: usize) -> Layout {
        Layout::from_size_align(capacity * self.item.size(), self.item.align())
            .expect("it has been allocated")
    }

    /// This block without at least its last `bytes`, which must not be all that it has.
    pub(super) fn shrunk_by(mut self, bytes: usize) -> Self {
        let capacity = self.capacity.saturating_sub(bytes.div_ceil(self.item.size())).max(1);
        // SAFETY: `Pages` allocated it with its present layout, and the new one is no larger.
        if let Ok(start) =
            unsafe { Pages.shrink(self.start, self.layout(self.capacity), self.layout(capacity)) }
        {
            (self.start, self.capacity) = (start.cast(), capacity);
        }
        self
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: a block is made only from a vector in `Pages`, which allocated it with this layout.
        unsafe { Pages.deallocate(self.start, self.layout(self.capacity)) }
    }
}

// SAFETY: a block is the only owner of its memory, and holds no item.
unsafe impl Send for Block {}
// SAFETY: the same.
unsafe impl Sync for Block {}

#[derive(Default)]
struct Kept {
    /// The oldest comes first.
    blocks: Vec<Block>,
    bytes: usize,
    most_bytes: usize,
    least_block: usize,
}

impl Kept {
    /// Frees the oldest blocks until the rest are within both limits.
    fn trim(&mut self) {
        while self.blocks.len() > MOST_BLOCKS || self.bytes > self.most_bytes {
            self.bytes -= self.blocks.remove(0).bytes();
        }
    }
}

thread_local!(static KEPT: RefCell<Kept> = RefCell::default());

/// Runs `job` on this thread's blocks. While the thread ends they may be gone, and `job` is then just dropped.
fn with_kept<T>(job: impl FnOnce(&mut Kept) -> T) -> Option<T> {
    KEPT.try_with(|kept| job(&mut kept.borrow_mut())).ok()
}

/// Says what this thread may keep from now on, since a search of such `states` begins: so many `bytes`, or 4 MiB if that is less.
pub(crate) fn keep_at_most(bytes: usize, states: Footprint) {
    with_kept(|kept| {
        // A block among the states' own could keep the allocator from giving their memory back. A mapping lies apart.
        kept.least_block = if states == Footprint::OnHeap { LEAST_MAPPED } else { LEAST_BLOCK };
        kept.most_bytes = bytes.min(MOST_BYTES);
        kept.trim();
    });
}

/// Keeps `block` for a later list, or else frees it.
pub(super) fn keep(block: Block) {
    let Some(block) = unless_retired(block) else { return };
    with_kept(|kept| {
        if (kept.least_block..=kept.most_bytes).contains(&block.bytes()) {
            kept.bytes += block.bytes();
            kept.blocks.push(block);
            kept.trim();
        }
    });
}

/// The largest block for such items that suits a list of this `capacity`.
pub(super) fn take(item: Layout, capacity: usize) -> Option<Block> {
    with_kept(|Kept { blocks, bytes, .. }| {
        let least = capacity.saturating_mul(item.size());
        let sizes =
            least..=SMALL_BLOCK.max(if is_in_slice() { 0 } else { least.saturating_mul(MOST_SURPLUS) });
        let fits = |&place: &usize| blocks[place].item == item && sizes.contains(&blocks[place].bytes());
        let place = (0..blocks.len()).filter(fits).max_by_key(|&place| blocks[place].capacity)?;
        *bytes -= blocks[place].bytes();
        Some(blocks.remove(place))
    })?
}
