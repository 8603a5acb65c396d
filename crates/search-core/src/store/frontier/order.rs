//! The order of a frontier's entries, and the two sorts that are quicker than a general one. Both put the best entry last, and
//! keep equal entries in the order given.

use std::mem;

use super::Queued;

/// The widest range of costs that is sorted by counting.
const WIDEST_RANGE: usize = 1024;

#[derive(Clone, Copy, Default)]
pub(super) struct Item {
    pub(super) total: u64,
    /// The cost with its bits flipped, so that the least comes first here too.
    pub(super) tie: u64,
    pub(super) id: u32,
}

impl Item {
    pub(super) fn queued(self) -> Queued {
        Queued { total: self.total, id: self.id as usize }
    }

    /// The least goes first. As one number it is compared without a branch.
    #[inline(always)]
    pub(super) fn key(&self) -> u128 {
        u128::from(self.total) << 64 | u128::from(self.tie)
    }

    #[inline(always)]
    pub(super) fn precedes(&self, other: &Self) -> bool {
        self.key() < other.key()
    }
}

/// One step of an insertion sort: moves `item`, which is the last of `items`, beneath all that precede it.
#[inline(always)]
pub(super) fn place_last(item: Item, items: &mut [Item]) {
    let mut gap = items.len() - 1;
    while let Some(&above) = items.get(gap.wrapping_sub(1)).filter(|above| above.precedes(&item)) {
        (items[gap], gap) = (above, gap - 1);
    }
    items[gap] = item;
}

/// Sorts `items` in linear time if they share one total and their costs lie close together, and says whether it did.
///
/// A large A* search with small whole costs has such buckets. A sort by comparisons would slow it down by up to a fifth.
pub(super) fn sort_by_counting(items: &mut [Item]) -> bool {
    let (best, worst) = items.iter().fold((u64::MAX, 0), |(a, b), item| (item.tie.min(a), item.tie.max(b)));
    let total = items[0].total;
    if worst - best >= WIDEST_RANGE as u64 || items.iter().any(|item| item.total != total) {
        return false;
    }
    // The count of each cost is turned into the place where its items begin.
    let mut places = [0_u32; WIDEST_RANGE];
    for item in items.iter() {
        places[(worst - item.tie) as usize] += 1;
    }
    places[..=(worst - best) as usize].iter_mut().fold(0, |start, count| start + mem::replace(count, start));
    // The totals are all known, so their fields can take the sorted costs and ids. That spares a second list.
    for from in 0..items.len() {
        let (excess, id) = (worst - items[from].tie, items[from].id);
        items[places[excess as usize] as usize].total = excess << 32 | u64::from(id);
        places[excess as usize] += 1;
    }
    for item in items {
        *item = Item { total, tie: worst - (item.total >> 32), id: item.total as u32 };
    }
    true
}
