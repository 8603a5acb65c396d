//! A hint to the processor, which changes speed and never results.
#![allow(unsafe_code)]

/// Starts loading `items[index]` into the cache. Any index is harmless.
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    load::<false>(items.as_ptr().wrapping_add(index).cast());
}

/// [`prefetch`] for hundreds of requests in a row. On x86-64 they go to the outer caches, since the innermost may drop some
/// of so many.
pub(crate) fn prefetch_far<T>(items: &[T], index: usize) {
    load::<true>(items.as_ptr().wrapping_add(index).cast());
}

fn load<const IS_FAR: bool>(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch accesses no memory as the program sees it, and never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T2, _mm_prefetch};
        if IS_FAR { _mm_prefetch::<_MM_HINT_T2>(address) } else { _mm_prefetch::<_MM_HINT_T0>(address) }
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults here either. The intrinsic for this instruction is not stable.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
