//! Many stacks of entries in one vector, so that a new stack allocates nothing.
//!
//! A stack is a linked list of chunks, of which all but the top one are full. It is known by the place of its top entry: the
//! number of that entry's chunk times [`CHUNK`], plus its slot there.

use std::iter::successors;

use crate::memory::{Budget, List, OutOfMemory};

/// The entries of a chunk. So many are also quicker to sort by insertion than to spread over buckets.
pub(super) const CHUNK: usize = 16;

/// An id and the key that it waits under. There are many, so it has no padding.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Entry {
    pub(super) key: u64,
    pub(super) id: u32,
}

/// The place of a stack's top entry.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Top(u32);

impl Top {
    /// It looks like the last slot of a chunk, so one test tells whether a stack needs another.
    pub(super) const EMPTY: Self = Self(u32::MAX);

    fn chunk(self) -> usize {
        self.0 as usize / CHUNK
    }

    fn slot(self) -> usize {
        self.0 as usize % CHUNK
    }
}

struct Chunk {
    entries: [Entry; CHUNK],
    /// The rest of its stack.
    beneath: Top,
}

pub(super) struct Chunks {
    chunks: List<Chunk>,
    /// The stack of chunks that are not in use. The one on top was used last, and so is likely to be in the cache.
    unused: Top,
}

impl Chunks {
    #[inline]
    pub(super) fn new() -> Self {
        Self { chunks: List::new(), unused: Top::EMPTY }
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        top: &mut Top,
        entry: Entry,
        memory: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let mut place = top.0 as usize + 1;
        if place.is_multiple_of(CHUNK) {
            if self.unused == Top::EMPTY {
                self.add_chunk(memory)?;
            }
            place = self.unused.chunk() * CHUNK;
            self.unused = std::mem::replace(&mut self.chunks[place / CHUNK].beneath, *top);
        }
        self.chunks[place / CHUNK].entries[place % CHUNK] = entry;
        *top = Top(place as u32);
        Ok(())
    }

    #[inline(never)]
    fn add_chunk(&mut self, memory: &mut Budget) -> Result<(), OutOfMemory> {
        let end = u32::try_from((self.chunks.len() + 1) * CHUNK).map_err(|_| OutOfMemory)?;
        if self.chunks.is_empty() {
            // A search that needs a chunk soon needs several.
            memory.grow(&mut self.chunks, 16)?;
        }
        memory.push(&mut self.chunks, Chunk { entries: [Entry::default(); CHUNK], beneath: Top::EMPTY })?;
        self.unused = Top(end - 1);
        Ok(())
    }

    /// The entries of a stack's top chunk, and the stack beneath that, unless it is empty.
    #[inline]
    pub(super) fn split(&mut self, top: Top) -> Option<(&mut [Entry], Top)> {
        self.chunks
            .get_mut(top.chunk())
            .map(|chunk| (chunk.entries.split_at_mut(top.slot() + 1).0, chunk.beneath))
    }

    /// Gives back the top chunk of a stack, which must not be empty.
    #[inline]
    pub(super) fn free(&mut self, top: Top) {
        self.chunks[top.chunk()].beneath = std::mem::replace(&mut self.unused, top);
    }

    /// The entries of a stack, from the top down.
    pub(super) fn entries(&self, top: Top) -> impl Iterator<Item = &Entry> {
        let chunk = |top: Top| Some((self.chunks.get(top.chunk())?, top.slot()));
        successors(chunk(top), move |(last, _)| chunk(last.beneath))
            .flat_map(|(chunk, slot)| chunk.entries[..=slot].iter().rev())
    }
}
