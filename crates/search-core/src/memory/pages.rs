//! Where the tables of a search get their memory.
//!
//! A large table is a mapping of its own. It grows without being copied, may ask for huge pages, and goes back to the
//! system when it is dropped, all without any effect on the program's allocator. Small tables come from that allocator.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
use std::{alloc::Layout, ptr::NonNull};

#[cfg(not(target_os = "linux"))]
pub(super) use allocator_api2::alloc::Global as Pages;
#[cfg(target_os = "linux")]
use allocator_api2::alloc::{AllocError, Allocator, Global};

#[cfg(target_os = "linux")]
use super::slicing::short_slice;

/// Smaller blocks are quicker from the allocator. Freeing a larger one would make glibc keep more memory from then on.
pub(super) const LEAST_MAPPED: usize = 120 << 10;
const PAGE: usize = 4096;
pub(super) const HUGE_PAGE: usize = 2 << 20;

#[cfg(target_os = "linux")]
pub(crate) struct Pages;

#[cfg(target_os = "linux")]
fn is_mapped(layout: Layout) -> bool {
    layout.size() >= LEAST_MAPPED && layout.align() <= PAGE
}

/// Whether a block is copied as it goes from `old` to `new` bytes, so that both exist for a moment. A mapping is normally
/// moved without a copy. But one that is to become a huge page is copied, since its old small pages would prevent that.
pub(super) fn is_copied(old: usize, new: usize) -> bool {
    let becomes_huge = old <= HUGE_PAGE / 2 && new.div_ceil(PAGE).is_multiple_of(HUGE_PAGE / PAGE);
    old.min(new) < LEAST_MAPPED || cfg!(target_os = "linux") && becomes_huge
}

// SAFETY: the layout of a block alone decides whether it is mapped, and each block has just the size that was asked for.
// So every block is resized and freed by whoever made it. Mappings are zeroed, and aligned to at least 4096 bytes.
#[cfg(target_os = "linux")]
unsafe impl Allocator for Pages {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        if !is_mapped(layout) {
            return Global.allocate(layout);
        }
        let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: a new mapping affects no other memory.
        unsafe { mapping(libc::mmap(std::ptr::null_mut(), layout.size(), access, kind, -1, 0), layout) }
    }

    fn allocate_zeroed(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        if is_mapped(layout) { self.allocate(layout) } else { Global.allocate_zeroed(layout) }
    }

    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the caller gives a block of ours with its layout.
        unsafe {
            if is_mapped(layout) {
                libc::munmap(block.as_ptr().cast(), layout.size());
            } else {
                Global.deallocate(block, layout);
            }
        }
    }

    unsafe fn grow(&self, block: NonNull<u8>, old: Layout, new: Layout) -> Result<NonNull<[u8]>, AllocError> {
        // SAFETY: the caller gives a block of ours with its layout. It is freed only once its bytes have a new place.
        unsafe {
            match [old, new].map(is_mapped) {
                [true, true] if !is_copied(old.size(), new.size()) || short_slice().is_some() => mapping(
                    libc::mremap(block.as_ptr().cast(), old.size(), new.size(), libc::MREMAP_MAYMOVE),
                    new,
                ),
                [false, false] if new.size() >= old.size() => Global.grow(block, old, new),
                _ => self.allocate(new).inspect(|moved| {
                    block.copy_to_nonoverlapping(moved.cast(), old.size().min(new.size()));
                    self.deallocate(block, old);
                }),
            }
        }
    }

    unsafe fn shrink(
        &self,
        block: NonNull<u8>,
        old: Layout,
        new: Layout,
    ) -> Result<NonNull<[u8]>, AllocError> {
        // SAFETY: our `grow` serves either direction.
        unsafe { self.grow(block, old, new) }
    }
}

/// The block that `mmap` or `mremap` has just returned. Huge pages spare it most page faults and misses of the TLB.
#[cfg(target_os = "linux")]
unsafe fn mapping(start: *mut libc::c_void, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
    let block = NonNull::new(start).filter(|_| start != libc::MAP_FAILED).ok_or(AllocError)?;
    if layout.size() > HUGE_PAGE - PAGE {
        let advice = if short_slice().is_some() { libc::MADV_NOHUGEPAGE } else { libc::MADV_HUGEPAGE };
        // SAFETY: the mapping is ours, and this advice changes neither its contents nor its permissions.
        unsafe { libc::madvise(start, layout.size(), advice) };
    }
    Ok(NonNull::slice_from_raw_parts(block.cast(), layout.size()))
}
