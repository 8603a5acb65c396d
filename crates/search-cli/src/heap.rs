//! The allocator's part in keeping the process within `--max-memory`.
#![allow(unsafe_code)]

/// Makes large blocks, such as long solutions, go back to the system as soon as they are freed. Left alone, glibc learns
/// to keep up to 64 MiB of them for each thread, where no limit can see them.
///
/// # Safety
///
/// No other thread may have started.
pub unsafe fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these set thresholds only, and the caller vouches for the threads.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 1 << 20);
    }
}
