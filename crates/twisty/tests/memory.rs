//! The memory of phases, as the system sees it. This is a program of its own, so that no other test adds to it.

#![cfg(target_os = "linux")]

use search_core::{Engine, Limits};
use twisty::Phases;

/// The largest resident set so far, in bytes.
fn peak() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    kib.unwrap().trim().parse::<usize>().unwrap() << 10
}

#[test]
fn tables_and_a_search_beside_them_keep_within_the_memory_limit() {
    let (cube, memory) = (twisty::cube(), 64 << 20);
    let (case, before) = (cube.scramble("((M' U)4 x y')3").unwrap(), peak());
    let phases = Phases::within(&cube, memory).unwrap();
    assert!(peak() - before <= memory / 4 * 3);
    assert!(
        phases.solve_within(&case, &Limits::default().memory(memory - phases.bytes())).solution().is_some()
    );
    assert!(peak() - before <= memory);
}
