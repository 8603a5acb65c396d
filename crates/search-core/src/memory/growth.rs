//! Making, growing and freeing lists within a [`Budget`]. If the system refuses the memory, that is an error like the limit's.

use bytemuck::Zeroable;

use super::pages::{HUGE_PAGE, is_copied};
use super::{Budget, List, OutOfMemory};

/// A list begins with about so many bytes.
const FIRST_BYTES: usize = 1000;

impl Budget<'_> {
    /// Appends `item`, and first grows the list if it is full.
    #[inline(always)]
    pub(crate) fn push<T>(&mut self, list: &mut List<T>, item: T) -> Result<(), OutOfMemory> {
        if list.len() >= list.capacity() {
            self.grow(list, 1)?;
        }
        list.push_reserved(item);
        Ok(())
    }

    /// Makes space for `additional` items.
    #[cold]
    #[inline(never)]
    pub(crate) fn grow<T>(&mut self, list: &mut List<T>, additional: usize) -> Result<(), OutOfMemory> {
        let (needed, capacity) = (list.len().saturating_add(additional), list.capacity());
        if needed <= capacity {
            return Ok(());
        }
        list.grow_to(self.reserve_growth(capacity, needed, size_of::<T>())?)
    }

    /// Chooses and charges the new capacity of a list whose items have `size` bytes.
    ///
    /// Small lists double, and large ones grow by a quarter. Near the limit a list takes only half of what is left, so that
    /// the other lists can still grow. If the list has to be copied, both blocks exist for a moment and both must fit.
    fn reserve_growth(&mut self, capacity: usize, needed: usize, size: usize) -> Result<usize, OutOfMemory> {
        let bytes = capacity * size;
        let step = (bytes / 4).max(bytes.min(self.spare()).min(1 << 20)).max(FIRST_BYTES);
        let usual = self.in_huge_pages(bytes.saturating_add(step));
        let fitting =
            |copied| (usual.min(bytes + self.available().saturating_sub(copied) / 2) / size).max(needed);
        let copied = |grown: usize| if is_copied(bytes, grown.saturating_mul(size)) { bytes } else { 0 };
        let grown = fitting(copied(fitting(0)));
        let copied = copied(grown);
        self.reserve((grown - capacity).saturating_mul(size).saturating_add(copied))?;
        self.release(copied);
        Ok(grown)
    }

    /// Rounds `bytes` up to whole huge pages where memory is plentiful, since one huge page is quicker to get than half as
    /// much in small pages. The waste is not repaid in a search that is already large, or whose states own memory, so
    /// there only large blocks are rounded.
    fn in_huge_pages(&self, bytes: usize) -> usize {
        let is_repaid = self.used < 16 * HUGE_PAGE && self.resident.is_none();
        let least = if is_repaid { HUGE_PAGE / 2 + 1 } else { 2 * HUGE_PAGE };
        let is_worthwhile = cfg!(target_os = "linux") && bytes >= least && self.spare() >= 32 * HUGE_PAGE;
        bytes.checked_next_multiple_of(HUGE_PAGE).filter(|_| is_worthwhile).unwrap_or(bytes)
    }

    /// Chooses and charges the capacity for a table of `len` items of `size` bytes.
    pub(crate) fn reserve_table(&mut self, len: usize, size: usize) -> Result<usize, OutOfMemory> {
        let bytes = len.checked_mul(size).ok_or(OutOfMemory)?;
        let capacity =
            self.in_huge_pages(bytes).min(self.available()).checked_div(size).unwrap_or(0).max(len);
        self.reserve(capacity * size).map(|()| capacity)
    }

    /// A list of zeros whose pages cost nothing until they are touched.
    pub(crate) fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<List<T>, OutOfMemory> {
        List::zeroed(len, self.reserve_table(len, size_of::<T>())?)
    }

    /// A list of `len` copies of `blank`.
    pub(crate) fn filled<T: Clone>(&mut self, len: usize, blank: T) -> Result<List<T>, OutOfMemory> {
        let mut list = List::with_capacity(self.reserve_table(len, size_of::<T>())?)?;
        list.resize(len, blank);
        Ok(list)
    }

    /// Leaves `list` empty, and gives its memory back.
    pub(crate) fn free<T>(&mut self, list: &mut List<T>) {
        self.release(list.capacity() * size_of::<T>());
        list.free();
    }
}

/// An empty vector with space for `len` items, unless the system refuses it. It is for solutions, which no limit counts.
#[inline]
pub(crate) fn try_with_capacity<T>(len: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut vec = Vec::new();
    vec.try_reserve_exact(len).map_err(|_| OutOfMemory)?;
    Ok(vec)
}
