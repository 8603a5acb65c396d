//! The default memory limit, which must fit the container that the program runs in.

use std::sync::OnceLock;

use search_core::Limits;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The limit without `--max-memory`.
pub fn default_memory() -> usize {
    static BYTES: OnceLock<usize> = OnceLock::new();
    *BYTES.get_or_init(|| fitting(container_bytes()))
}

/// The memory at which Linux kills a process of this one's control group. It is never more than the machine has.
fn container_bytes() -> Option<u64> {
    let (mut system, process) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, nothing);
    Some(system.process(process)?.cgroup_limits()?.total_memory)
}

/// A quarter of the container is left for its other processes, and for states that own more than was counted.
fn fitting(container_bytes: Option<u64>) -> usize {
    let share = container_bytes.and_then(|bytes| usize::try_from(bytes / 4 * 3).ok());
    share.unwrap_or(usize::MAX).min(Limits::default().max_memory())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_default_limit_fits_the_container() {
        let limits = [Some(256 << 20), Some(2 << 30), Some(64 << 30), None].map(super::fitting);
        assert_eq!(limits, [192 << 20, 1536 << 20, 2 << 30, 2 << 30]);
    }
}
