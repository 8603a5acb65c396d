//! The vector in which a search keeps all that can grow large.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use allocator_api2::alloc::Allocator;
use allocator_api2::vec::Vec;
use bytemuck::Zeroable;

use super::Reason;
use super::pages::Pages;

/// A vector in [`Pages`]. It grows through the [`Budget`](super::Budget), which counts it.
///
/// A destructor that is generic in `T` would keep a user's problem borrowed until the end of its scope, which the
/// standard `Vec` avoids by unstable means. So the vector is kept without its type, and the marker tells the compiler
/// that only its items are dropped.
pub(crate) struct List<T>(Untyped, PhantomData<(T, Invariant<T>)>);

/// The items must keep the very type whose destructor was noted.
type Invariant<T> = fn(T) -> T;

/// The bytes of a vector, and the function that drops a vector of its type.
struct Untyped(Bytes, unsafe fn(Bytes));

type Bytes = MaybeUninit<[usize; 3]>;

impl Drop for Untyped {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: `List::of` paired the function with the bytes.
        unsafe { self.1(self.0) }
    }
}

impl<T> List<T> {
    #[inline]
    fn of(vec: Vec<T, Pages>) -> Self {
        unsafe fn drop_as<T>(mut bytes: Bytes) {
            // SAFETY: the caller gives the bytes of such a vector, and never uses them again.
            unsafe { bytes.as_mut_ptr().cast::<Vec<T, Pages>>().drop_in_place() }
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
        Self(Untyped(bytes, drop_as::<T>), PhantomData)
    }

    #[inline]
    pub(crate) fn new() -> Self {
        Self::of(Vec::new_in(Pages))
    }

    #[inline]
    pub(crate) fn with_capacity(capacity: usize) -> Result<Self, Reason> {
        let mut vec = Vec::new_in(Pages);
        vec.try_reserve_exact(capacity).map_err(|_| Reason::Memory)?;
        Ok(Self::of(vec))
    }

    /// `len` zeros, with space for at least `capacity`.
    pub(super) fn zeroed(len: usize, capacity: usize) -> Result<Self, Reason>
    where
        T: Zeroable,
    {
        let capacity = capacity.max(len);
        let layout = Layout::array::<T>(capacity).map_err(|_| Reason::Memory)?;
        let block = Pages.allocate_zeroed(layout).map_err(|_| Reason::Memory)?;
        // SAFETY: `Pages` made the block for `capacity` items, and zeros are valid items.
        Ok(Self::of(unsafe { Vec::from_raw_parts_in(block.cast().as_ptr(), len, capacity, Pages) }))
    }

    /// Empties it into `receive`, up to the first error. For a few items that is much quicker than `drain`.
    #[inline(always)]
    pub(crate) fn try_drain<E>(&mut self, mut receive: impl FnMut(T) -> Result<(), E>) -> Result<(), E> {
        let (items, len) = (self.as_mut_ptr(), self.len());
        // SAFETY: the list gives up its items first, and each is then read or dropped once. A panic leaks the rest.
        unsafe {
            self.set_len(0);
            for place in 0..len {
                if let Err(error) = receive(items.add(place).read()) {
                    std::ptr::slice_from_raw_parts_mut(items.add(place + 1), len - place - 1).drop_in_place();
                    return Err(error);
                }
            }
        }
        Ok(())
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for List<T> {
    type Target = Vec<T, Pages>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        // SAFETY: the bytes are those of such a vector.
        unsafe { &*self.0.0.as_ptr().cast() }
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        // SAFETY: the same.
        unsafe { &mut *self.0.0.as_mut_ptr().cast() }
    }
}
