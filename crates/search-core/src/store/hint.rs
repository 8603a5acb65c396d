//! Hints to the processor, the allocator and the kernel. They change speed and never results, and they are the
//! library's only `unsafe` code.
#![allow(unsafe_code)]

/// Starts loading `items[index]` into the cache. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch accesses no memory as the program sees it, and never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}

/// Asks for huge pages behind a large vector, which saves most page faults and TLB misses.
#[inline]
pub(crate) fn huge_pages<T>(vec: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    if vec.capacity() * size_of::<T>() >= 4 << 20 {
        // The range starts at the page boundary before the vector. Advice on only part of the
        // allocator's mapping would split it, and turn a later `realloc` into a copy.
        let lead = vec.as_ptr().addr() % 4096;
        let start = vec.as_mut_ptr().cast::<u8>().wrapping_sub(lead);
        // SAFETY: this advice changes neither the contents nor the permissions of any page.
        unsafe { libc::madvise(start.cast(), lead + vec.capacity() * size_of::<T>(), libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = vec;
}

/// Gives the allocator's idle pages back to the system. glibc keeps freed blocks for reuse, and a
/// growing search never asks for those sizes again.
pub(crate) fn return_idle_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this touches only pages that no allocation is using.
    unsafe {
        libc::malloc_trim(0);
    }
}
