//! Counts what the process holds: the blocks of its allocator, and the mappings that Rust code makes for itself.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::{c_int, c_long, c_void};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

static HELD: AtomicIsize = AtomicIsize::new(0);
static MOST: AtomicIsize = AtomicIsize::new(0);

fn count(taken: usize, given_back: usize) {
    let change = taken.cast_signed() - given_back.cast_signed();
    MOST.fetch_max(HELD.fetch_add(change, Relaxed) + change, Relaxed);
}

/// The most that was held at once during `work`, beyond what was held before.
pub fn most_held(work: impl FnOnce()) -> usize {
    let before = HELD.load(Relaxed);
    MOST.store(before, Relaxed);
    work();
    (MOST.load(Relaxed) - before).cast_unsigned()
}

/// It has no `realloc` of its own, so a block that grows is counted twice for a moment.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY, here and below: each call is passed on unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { System.dealloc(block, layout) }
    }
}

// These take the place of the C library's functions for all but that library itself.
#[unsafe(no_mangle)]
unsafe extern "C" fn mmap(
    at: *mut c_void,
    len: usize,
    access: c_int,
    kind: c_int,
    file: c_int,
    offset: c_long,
) -> c_long {
    count(len, 0);
    unsafe {
        libc::syscall(
            libc::SYS_mmap,
            at,
            len,
            c_long::from(access),
            c_long::from(kind),
            c_long::from(file),
            offset,
        )
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mremap(at: *mut c_void, old: usize, new: usize, flags: c_int) -> c_long {
    count(new, old);
    unsafe { libc::syscall(libc::SYS_mremap, at, old, new, c_long::from(flags)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn munmap(at: *mut c_void, len: usize) -> c_int {
    count(0, len);
    unsafe { libc::syscall(libc::SYS_munmap, at, len) as c_int }
}
