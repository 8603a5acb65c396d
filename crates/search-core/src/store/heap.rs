//! A binary heap in a counted list. Its order is given with each call, since that of real tuples depends on a slack.

use crate::memory::{Budget, List, OutOfMemory};

#[derive(Default)]
pub(crate) struct Heap<T> {
    pub(crate) items: List<T>,
}

impl<T: Copy> Heap<T> {
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        item: T,
        precedes: impl Fn(&T, &T) -> bool,
        memory: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        memory.push(&mut self.items, item)?;
        self.raise(self.items.len() - 1, item, precedes);
        Ok(())
    }

    /// Takes out the first item. Its gap sinks to the bottom, and the last item then rises from there. That takes one
    /// comparison a level and no branch on it, where sinking the last item would take two.
    #[inline(always)]
    pub(crate) fn pop(&mut self, precedes: impl Fn(&T, &T) -> bool) -> Option<T> {
        let last = self.items.pop()?;
        let Some(&first) = self.items.first() else { return Some(last) };
        let (heap, mut gap) = (&mut self.items[..], 0);
        while 2 * gap + 2 < heap.len() {
            let child = 2 * gap + 1 + usize::from(precedes(&heap[2 * gap + 2], &heap[2 * gap + 1]));
            (heap[gap], gap) = (heap[child], child);
        }
        if let Some(&only_child) = heap.get(2 * gap + 1) {
            (heap[gap], gap) = (only_child, 2 * gap + 1);
        }
        self.raise(gap, last, precedes);
        Some(first)
    }

    /// Makes a heap again, after the items or their order have changed.
    pub(super) fn put_in_order(&mut self, precedes: impl Fn(&T, &T) -> bool) {
        (1..self.items.len()).for_each(|place| self.raise(place, self.items[place], &precedes));
    }

    /// Puts `item` into the gap, or as far above it as it belongs.
    #[inline(always)]
    fn raise(&mut self, mut gap: usize, item: T, precedes: impl Fn(&T, &T) -> bool) {
        let heap = &mut self.items[..];
        while gap > 0 && precedes(&item, &heap[(gap - 1) / 2]) {
            (heap[gap], gap) = (heap[(gap - 1) / 2], (gap - 1) / 2);
        }
        heap[gap] = item;
    }
}
