//! Symmetries, and the one position that stands for all of its images.
//!
//! A symmetry rearranges the slots and renames the pieces, so that moves become moves and the solved position stays as it
//! is. The images of a position are then all equally far from that.
//!
//! To make every image would be slow. So each slot and value has a row of random bytes, one for each symmetry, and the sum
//! of a position's rows gives each image a score that depends on that image alone. So all images have the same scores in
//! another order, and a hash that is blind to order serves for them all. For the representative, only those of the least
//! score are made, which is mostly one, and the first of them in the order of bytes is taken.

mod find;
mod fit;
mod image;

use std::hash::BuildHasher;

use crate::kernel::{Kernel, Lanes, Shuffle};
use crate::names::Turn;
use crate::position::{Bytes, Layout, SMALL};
use image::Image;

/// The most symmetries that are used, in all and times the rows. Those of a larger group are a subgroup.
const MOST: usize = 4 * SMALL;
const MOST_BYTES: usize = 4 << 20;

pub(crate) struct Symmetries {
    /// The first row of each slot, which has one for each of its values. They are padded to a multiple of four with a row of zeros.
    rows: Vec<u32>,
    /// There is none if the only symmetry is the one that changes nothing.
    blocks: Vec<Block>,
}

/// Up to 64 symmetries, each in a lane of its own, or in several if they are few.
struct Block {
    scores: Vec<Lanes>,
    makers: Vec<Maker>,
}

/// An [`Image`], as a kernel makes it.
struct Maker {
    shuffle: Shuffle,
    names: Vec<u8>,
}

impl Symmetries {
    pub(crate) fn find(moves: &[&Turn], layout: &Layout) -> Self {
        let counts = || (0..layout.solved.len()).map(|slot| layout.values(slot).count());
        let mut rows: Vec<u32> =
            counts().scan(0, |row, count| Some(std::mem::replace(row, *row + count as u32))).collect();
        let total: usize = counts().sum();
        let images = find::group(moves, layout, MOST.min(MOST_BYTES / total));
        let random = |row: usize| (foldhash::quality::FixedState::default().hash_one(row) >> 56) as u8;
        let maker = |Image { sources, names, .. }: &Image| Maker {
            shuffle: Shuffle::new(sources, layout),
            names: names.clone(),
        };
        let block = |own: &[Image]| {
            let mut scores = vec![Lanes([0; SMALL]); total + 1];
            // A few scores would be a poor hash. So a small group fills the lanes with copies of itself, each with other random bytes.
            let copies = (0..(SMALL / images.len()).max(1))
                .flat_map(|copy| own.iter().map(move |image| (copy, image)));
            for (lane, (copy, image)) in copies.enumerate() {
                for (slot, count) in counts().enumerate() {
                    let (from, to) = (rows[image.sources.0[slot].slot()] as usize, rows[slot] as usize);
                    for value in 0..count {
                        scores[from + value].0[lane] =
                            random(copy * total + to + usize::from(image.value(slot, value as u8, layout)));
                    }
                }
            }
            Block { scores, makers: own.iter().map(maker).collect() }
        };
        let blocks = images.chunks(SMALL).filter(|_| images.len() > 1).map(block).collect();
        rows.resize(rows.len().next_multiple_of(4), total as u32);
        Self { rows, blocks }
    }

    /// Whether there is any but the one that changes nothing.
    #[inline(always)]
    pub(crate) fn exist(&self) -> bool {
        !self.blocks.is_empty()
    }

    /// How many there are, with that one.
    pub(crate) fn count(&self) -> usize {
        self.blocks.iter().map(|block| block.makers.len()).sum::<usize>().max(1)
    }

    pub(crate) fn bytes(&self) -> usize {
        let makers = self
            .blocks
            .iter()
            .flat_map(|block| &block.makers)
            .map(|maker| maker.shuffle.bytes() + maker.names.len());
        makers.chain(self.blocks.iter().map(|block| size_of_val(&block.scores[..]))).sum()
    }

    /// The same for all images of `position`.
    #[inline(always)]
    pub(crate) fn hash(&self, position: &[u8], kernel: impl Kernel) -> u64 {
        let mut hash = [0; 2];
        for block in &self.blocks {
            hash = kernel.tally(&kernel.sums(&block.scores, &self.rows, position), hash);
        }
        bytemuck::cast(hash)
    }

    #[inline(always)]
    pub(crate) fn representative<B: Bytes>(
        &self,
        position: &B,
        layout: &Layout,
        kernel: impl Kernel,
    ) -> Option<B> {
        let mut best: Option<(u8, B)> = None;
        for Block { scores, makers } in &self.blocks {
            let sums = &kernel.sums(scores, &self.rows, position.as_ref()).0[..makers.len()];
            let least = sums.iter().copied().fold(u8::MAX, u8::min);
            for (Maker { shuffle, names }, _) in makers.iter().zip(sums).filter(|&(_, &sum)| sum == least) {
                let mut image = kernel.shuffled(position, shuffle);
                for (slot, value) in image.as_mut()[..layout.solved.len()].iter_mut().enumerate() {
                    *value = names[layout.place(slot, *value)];
                }
                if best.as_ref().is_none_or(|(sum, best)| (least, image.as_ref()) < (*sum, best.as_ref())) {
                    best = Some((least, image));
                }
            }
        }
        best.map(|(_, image)| image)
    }
}
