//! Symmetries, and the one position that stands for all of its images.
//!
//! A symmetry rearranges the slots and renames the pieces, so that moves become moves and the solved position stays as it
//! is. The images of a position are then all equally far from that.
//!
//! To make every image would be slow. So each slot and value has a row of random bytes, one for each symmetry, and the sum
//! of a position's rows gives each image a score that depends on that image alone. Only those of the least score are
//! made, which is mostly one, and the first of them in the order of bytes is the representative.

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

/// Up to 64 symmetries, one in each lane.
struct Block {
    scores: Vec<Lanes>,
    unused: Lanes,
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
        let maker = |Image { sources, names, .. }: &Image| {
            let mut names = names.clone();
            names.resize(names.len().next_multiple_of(16), 0);
            Maker { shuffle: Shuffle::new(sources, layout), names }
        };
        let block = |images: &[Image]| {
            let mut scores = vec![Lanes([0; SMALL]); total + 1];
            for (slot, count) in counts().enumerate() {
                for (lane, image) in images.iter().enumerate() {
                    let (from, to) = (rows[image.sources.0[slot].slot()] as usize, rows[slot] as usize);
                    for value in 0..count {
                        scores[from + value].0[lane] =
                            random(to + usize::from(image.value(slot, value as u8, layout)));
                    }
                }
            }
            let unused = Lanes(std::array::from_fn(|lane| if lane < images.len() { 0 } else { u8::MAX }));
            Block { scores, unused, makers: images.iter().map(maker).collect() }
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

    /// Some must [`exist`](Self::exist).
    #[inline(always)]
    pub(crate) fn representative<B: Bytes>(&self, position: &B, layout: &Layout, kernel: impl Kernel) -> B {
        let (mut least, mut first, mut tied) = (u16::MAX, 0, [0_u64; MOST / SMALL]);
        for (place, block) in self.blocks.iter().enumerate() {
            let found = kernel.least_sum(&block.scores, &self.rows, position.as_ref(), &block.unused);
            let (sum, used) = (u16::from(found.sum), u64::MAX >> (SMALL - block.makers.len()));
            first = if sum < least { place } else { first };
            tied[place] = if sum <= least { found.lanes & used } else { 0 };
            least = least.min(sum);
        }
        let mut best = self.image(position, first, &mut tied[first], layout, kernel);
        for (block, lanes) in tied.iter_mut().enumerate().take(self.blocks.len()).skip(first) {
            while *lanes != 0 {
                let other = self.image(position, block, lanes, layout, kernel);
                if other.as_ref() < best.as_ref() {
                    best = other;
                }
            }
        }
        best
    }

    /// The image by the first of the `lanes` of a block, which it takes from them.
    #[inline(always)]
    fn image<B: Bytes>(
        &self,
        position: &B,
        block: usize,
        lanes: &mut u64,
        layout: &Layout,
        kernel: impl Kernel,
    ) -> B {
        let Maker { shuffle, names } = &self.blocks[block].makers[lanes.trailing_zeros() as usize];
        *lanes &= *lanes - 1;
        kernel.renamed(kernel.shuffled(position, shuffle), names, &layout.firsts)
    }
}
