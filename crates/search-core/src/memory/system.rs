//! What the kernel tells of the process's memory.
#![allow(unsafe_code)]
#![allow(clippy::useless_conversion, reason = "a C long has 32 bits on some targets")]

/// The process's resident bytes, where the system tells them.
pub(crate) fn resident_bytes() -> Option<i64> {
    memory_stats::memory_stats().and_then(|stats| stats.physical_mem.try_into().ok())
}

/// How many pages have been touched for the first time, and by whom.
#[derive(Clone, Copy)]
pub(super) struct PageFaults {
    pub(super) this_thread: i64,
    pub(super) all_threads: i64,
    pub(super) page_bytes: i64,
}

#[cfg(target_os = "linux")]
fn count(who: libc::c_int) -> Option<i64> {
    // SAFETY: `rusage` holds only integers, so zeros are valid, and the call writes only into it.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(who, &raw mut usage) == 0).then_some(i64::from(usage.ru_minflt))
    }
}

/// The page faults of this thread alone, which are quicker to get than all, or 0 where the system does not tell.
pub(crate) fn faults_of_thread() -> i64 {
    #[cfg(target_os = "linux")]
    return count(libc::RUSAGE_THREAD).unwrap_or(0);
    #[cfg(not(target_os = "linux"))]
    0
}

#[cfg(target_os = "linux")]
pub(super) fn page_faults() -> Option<PageFaults> {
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
