//! A guess at the heap memory that a state owns, from the bytes that its `Hash` reads.

use std::hash::{Hash, Hasher};
use std::mem::needs_drop;

/// Whether the states of a search own memory on the heap, which must then be guessed and measured.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Footprint {
    Inline,
    OnHeap,
}

impl Footprint {
    pub(crate) const fn of<S>() -> Self {
        if needs_drop::<S>() { Self::OnHeap } else { Self::Inline }
    }
}

/// About how much heap memory `state` owns, judged by what its `Hash` reads. It is zero, at no cost, for a type that owns nothing.
#[inline]
pub fn heap_bytes<S: Hash>(state: &S) -> usize {
    heap_bytes_as::<S>(state)
}

/// [`heap_bytes`] for one `part` of a state of type `S`.
#[inline]
pub(crate) fn heap_bytes_as<S>(part: &impl Hash) -> usize {
    if !needs_drop::<S>() {
        return 0;
    }
    let mut measurer = Measurer::default();
    part.hash(&mut measurer);
    measurer.total(size_of::<S>())
}

/// What a typical allocator spends on a block of `bytes`.
fn block(bytes: usize) -> usize {
    (bytes + 8).next_multiple_of(16).max(32)
}

/// A hasher that only measures its input. A string or a slice of integers reaches it in one piece, and is taken for one
/// block on the heap. Other collections reach it as loose integers, one at a time.
#[derive(Default)]
struct Measurer {
    blocks: usize,
    block_bytes: usize,
    loose_bytes: usize,
}

impl Measurer {
    fn total(&self, inline_bytes: usize) -> usize {
        // Each block has a pointer, a capacity and a length somewhere. If those and the loose
        // integers cannot be inside the state, they fill a block of their own.
        let holders = self.blocks * size_of::<Vec<u8>>();
        let outer = holders + self.loose_bytes.saturating_sub(self.blocks * size_of::<usize>());
        let inside = self.blocks > 0 && outer <= inline_bytes;
        self.block_bytes + if inside { 0 } else { block(outer) }
    }
}

macro_rules! loose {
    ($($method:ident: $integer:ty),*) => {$(
        #[inline]
        fn $method(&mut self, _: $integer) {
            self.loose_bytes += size_of::<$integer>();
        }
    )*};
}

impl Hasher for Measurer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.blocks += 1;
        self.block_bytes += block(bytes.len());
    }

    loose!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128, write_usize: usize);

    fn finish(&self) -> u64 {
        0
    }
}

#[cfg(test)]
mod tests {
    use super::heap_bytes;

    #[test]
    fn follows_what_a_state_owns() {
        assert_eq!(heap_bytes(&[0_u64; 100]), 0);
        assert_eq!(heap_bytes(&"word".to_owned()), 32);
        assert_eq!(heap_bytes(&vec![0_u32; 100]), 416);
        assert_eq!(heap_bytes(&vec![(0_u16, 0_u16); 100]), 416);
        assert_eq!(heap_bytes(&vec![vec![0_u8; 3]; 4]), 4 * 32 + 112);
    }
}
