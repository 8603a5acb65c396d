//! What the memory budget tells and asks the allocator and the kernel. None of it touches the
//! program's data.
#![allow(unsafe_code)]

/// Asks for huge pages behind a large vector, which saves most page faults and TLB misses.
#[inline]
pub(super) fn advise_huge_pages<T>(vec: &mut Vec<T>) {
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

/// Gives the allocator's idle pages back to the system. glibc otherwise keeps freed blocks for reuse.
///
/// This walks the whole program's heap, so it is only for when those pages threaten the limit.
///
/// Up to `bytes` of them may lie at the end of this thread's own heap, where glibc keeps up to 64 MiB whatever it is
/// told. Those are reached by allocating blocks that cover them, and discarding the blocks' pages.
pub(super) fn return_idle_pages(bytes: usize) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        /// A multiple of any size of page.
        const PAGE: usize = 64 << 10;
        // SAFETY: this touches only pages that no allocation is using.
        unsafe { libc::malloc_trim(0) };
        let sizes = std::iter::successors(Some(bytes.min(64 << 20)), |size| Some(size / 3 * 2));
        let cover = |size: usize| {
            let mut block: Vec<u8> = super::try_with_capacity(size).ok()?;
            let lead = block.as_ptr().addr().wrapping_neg() % PAGE;
            let start = block.as_mut_ptr().wrapping_add(lead);
            // SAFETY: these pages lie within the block, which holds nothing.
            unsafe { libc::madvise(start.cast(), (size - lead) / PAGE * PAGE, libc::MADV_DONTNEED) };
            Some(block)
        };
        let blocks: Vec<_> = sizes.take_while(|&size| size > 2 * PAGE).filter_map(cover).collect();
        // Freeing a large block that got a mapping of its own would make glibc keep more from now on.
        for mut block in blocks {
            block.shrink_to(1);
            std::hint::black_box(block);
        }
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    let _ = bytes;
}

/// Lets the allocator keep `bytes` for reuse. glibc keeps up to twice the largest block that has been freed, and a
/// search's memory is many smaller blocks. This one is never touched.
#[cold]
pub(super) fn keep_idle_pages(bytes: usize) {
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        drop(std::hint::black_box(super::try_with_capacity::<u8>(bytes)));
    }
}

/// How many pages have been touched for the first time, and by whom.
#[derive(Clone, Copy)]
pub(super) struct PageFaults {
    pub(super) this_thread: i64,
    pub(super) all_threads: i64,
    pub(super) page_bytes: i64,
}

#[cfg(target_os = "linux")]
#[allow(clippy::useless_conversion, reason = "a C long has 32 bits on some targets")]
pub(super) fn page_faults() -> Option<PageFaults> {
    let count = |who: libc::c_int| {
        // SAFETY: `rusage` holds only integers, so zeros are valid, and the call writes only into it.
        unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::getrusage(who, &raw mut usage) == 0).then_some(i64::from(usage.ru_minflt))
        }
    };
    // SAFETY: this only reads a constant of the system.
    let page_bytes = unsafe { libc::sysconf(libc::_SC_PAGESIZE) }.into();
    // A sandbox that does not count faults reports none.
    let all_threads = count(libc::RUSAGE_SELF).filter(|&faults| faults > 0)?;
    Some(PageFaults { this_thread: count(libc::RUSAGE_THREAD)?, all_threads, page_bytes })
}

#[cfg(not(target_os = "linux"))]
pub(super) fn page_faults() -> Option<PageFaults> {
    None
}
