//! The vector in which a search keeps all that can grow large.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use allocator_api2::alloc::Allocator;
use allocator_api2::vec::Vec;
use bytemuck::Zeroable;

use super::OutOfMemory;
use super::pages::Pages;
use super::reuse::{self, Block};

/// A vector in [`Pages`]. It grows through the [`Budget`](super::Budget), which counts it.
///
/// It is `allocator_api2::Vec` in all but its destructor. The compiler assumes that a destructor which is generic in `T` reads
/// whatever `T` borrows. So a user whose states are `&str` could not change or move the text while a finished search or a
/// `Space` was still in scope. The standard `Vec` is excused from that by an unstable attribute. Here the vector is stored
/// as plain bytes beside a function that drops it, and the marker tells the compiler that only items of `T` are dropped.
pub(crate) struct List<T> {
    vec: Untyped,
    /// The capacity that it has asked for, and is charged for. A [reused](reuse) block may hold more.
    capacity: usize,
    marker: PhantomData<(T, Invariant<T>)>,
}

/// This forbids the compiler to shorten a lifetime in `T`, so the items keep the very type that the stored function drops.
type Invariant<T> = fn(T) -> T;

/// The bytes of a vector, and the function that drops a vector of its type.
struct Untyped(Bytes, unsafe fn(Bytes));

type Bytes = MaybeUninit<[usize; 3]>;

impl Drop for Untyped {
    fn drop(&mut self) {
        // SAFETY: `List::of` paired the function with the bytes.
        unsafe { self.1(self.0) }
    }
}

impl<T> List<T> {
    fn of(vec: Vec<T, Pages>, capacity: usize) -> Self {
        unsafe fn drop_as<T>(bytes: Bytes) {
            // SAFETY: the caller gives the bytes of such a vector, and never uses them again.
            let mut vec = unsafe { bytes.as_ptr().cast::<Vec<T, Pages>>().read() };
            // The items go first, since their own destructors may search.
            vec.clear();
            let (start, _, capacity) = vec.into_raw_parts();
            if let Some(start) = NonNull::new(start.cast()).filter(|_| capacity > 0 && size_of::<T>() > 0) {
                reuse::keep(Block { start, capacity, item: Layout::new::<T>() });
            }
        }
        const {
            assert!(
                size_of::<Vec<T, Pages>>() == size_of::<Bytes>()
                    && align_of::<Vec<T, Pages>>() == align_of::<Bytes>()
            );
        };
        let mut bytes = Bytes::uninit();
        // SAFETY: the bytes have the vector's size and alignment.
        unsafe { bytes.as_mut_ptr().cast::<Vec<T, Pages>>().write(vec) };
        Self { vec: Untyped(bytes, drop_as::<T>), capacity, marker: PhantomData }
    }

    pub(crate) fn new() -> Self {
        Self::of(Vec::new_in(Pages), if size_of::<T>() == 0 { usize::MAX } else { 0 })
    }

    pub(crate) fn with_capacity(capacity: usize) -> Result<Self, OutOfMemory> {
        let mut list = Self::new();
        list.grow_to(capacity).map(|()| list)
    }

    #[inline(always)]
    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// The items that its block could hold.
    pub(crate) fn room(&self) -> usize {
        (**self).capacity()
    }

    /// Raises its capacity, without asking the budget. If its block is too small, it moves to one that the thread has kept.
    pub(crate) fn grow_to(&mut self, capacity: usize) -> Result<(), OutOfMemory> {
        if self.room() < capacity
            && let Some(block) = reuse::take(Layout::new::<T>(), capacity).map(ManuallyDrop::new)
        {
            // SAFETY: `Pages` made the block for so many items of this layout, and the vector is now its only owner.
            let mut vec =
                unsafe { Vec::from_raw_parts_in(block.start.cast().as_ptr(), 0, block.capacity, Pages) };
            vec.append(self);
            **self = vec;
        }
        let additional = capacity - self.len();
        self.try_reserve_exact(additional).map_err(|_| OutOfMemory)?;
        self.capacity = self.capacity.max(capacity);
        Ok(())
    }

    /// Drops its items, and frees its block instead of leaving it to the thread.
    pub(crate) fn free(&mut self) {
        **self = Vec::new_in(Pages);
        *self = Self::new();
    }

    /// `len` zeros, with space for at least `capacity`.
    pub(super) fn zeroed(len: usize, capacity: usize) -> Result<Self, OutOfMemory>
    where
        T: Zeroable,
    {
        let capacity = capacity.max(len);
        let layout = Layout::array::<T>(capacity).map_err(|_| OutOfMemory)?;
        let block = Pages.allocate_zeroed(layout).map_err(|_| OutOfMemory)?;
        // SAFETY: `Pages` made the block for `capacity` items, and zeros are valid items.
        Ok(Self::of(unsafe { Vec::from_raw_parts_in(block.cast().as_ptr(), len, capacity, Pages) }, capacity))
    }

    /// Appends `count` zeros, for which it must have room. That is several times as quick as `resize`.
    pub(crate) fn extend_zeroed(&mut self, count: usize)
    where
        T: Zeroable,
    {
        let (len, zeros) = (self.len(), &mut self.spare_capacity_mut()[..count]);
        // SAFETY: the slice is within the block, and zeros are valid items.
        unsafe {
            zeros.as_mut_ptr().write_bytes(0, count);
            self.set_len(len + count);
        }
    }

    /// Appends `item` to a list that is known to have space for it.
    #[inline(always)]
    pub(crate) fn push_reserved(&mut self, item: T) {
        assert!(self.push_within_capacity(item).is_ok(), "space has been made");
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for List<T> {
    type Target = Vec<T, Pages>;

    fn deref(&self) -> &Self::Target {
        // SAFETY: the bytes are those of such a vector.
        unsafe { &*self.vec.0.as_ptr().cast() }
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        // SAFETY: the same.
        unsafe { &mut *self.vec.0.as_mut_ptr().cast() }
    }
}
