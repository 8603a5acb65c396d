//! Permutation groups as stabiliser chains, which tell a group's size and its members. The Schreier–Sims algorithm builds them.
//!
//! [`Chain::add`] is the form of Knuth (1991), whose chains are complete. [`Chain::sampled`] is the randomised form, which is
//! far quicker, and whose chains may lack some members. Neither ever holds an element that is no member.

use crate::permutation::{Permutation, random_products};

/// About how many stickers the chains of one job may move while they are made. A job that needs more is given up.
pub(crate) const EFFORT: usize = 600_000_000;
/// Keeping a sticker counts as moving so many, which bounds the memory.
const KEEPING: usize = 64;
/// A sampled chain is done once it holds so many random members in a row. One that is not complete lacks half of them or more.
const SAMPLES: usize = 32;

/// A permutation of stickers, of which a piece has one for each orientation.
pub(crate) type Stickers = Vec<u16>;

/// What `permutation` does to the stickers of `slots`, unless they are too many.
pub(crate) fn stickers(permutation: &Permutation, slots: &[usize]) -> Option<Stickers> {
    let (mut firsts, mut count) = (vec![0; permutation.0.len()], 0_u16);
    for &slot in slots {
        firsts[slot] = count;
        count = count.checked_add(permutation.0[slot].orientations.into())?;
    }
    let mut stickers = Vec::with_capacity(count.into());
    for source in slots.iter().map(|&slot| permutation.0[slot]) {
        let twists = (0..source.orientations).map(|twist| source.twisted(twist).twist);
        stickers.extend(twists.map(|twist| firsts[source.slot()] + u16::from(twist)));
    }
    Some(stickers)
}

/// A stabiliser chain. The group of each level keeps the base stickers of those before it in place.
#[derive(Default)]
pub(crate) struct Chain(Vec<Level>);

struct Level {
    base: usize,
    generators: Vec<Stickers>,
    /// For each sticker that the level's group can send the base to, one element that does, and its inverse.
    cosets: Vec<Option<Box<[Stickers; 2]>>>,
}

/// What is left of an element that the chain does not hold. It keeps the bases before `level` in place.
struct Residue {
    level: usize,
    element: Stickers,
}

/// A sticker that a level's base can be sent to, and one of that level's generators, by its place.
type Edge = (usize, usize);

/// `first`, and then `second`.
pub(crate) fn product(first: &[u16], second: &[u16]) -> Stickers {
    first.iter().map(|&sticker| second[usize::from(sticker)]).collect()
}

fn moved(element: &[u16]) -> Option<usize> {
    (0..element.len()).find(|&sticker| usize::from(element[sticker]) != sticker)
}

impl Chain {
    /// The chain of the group that `moves` make of the stickers of `slots`. There is a very small chance that it lacks some members.
    /// It is `None` once the effort is spent.
    pub(crate) fn sampled(moves: &[&Permutation], slots: &[usize], effort: &mut usize) -> Option<Self> {
        let (mut chain, mut held) = (Self::default(), 0);
        let mut products = (!moves.is_empty()).then(|| random_products(moves)).into_iter().flatten();
        while let Some(element) = products.next().filter(|_| held < SAMPLES) {
            held += 1;
            if let Some(Residue { level: last, element }) = chain.sift(0, stickers(&element, slots)?, effort)
            {
                held = 0;
                for level in 0..=last {
                    let mut waiting = chain.begin_adding(level, element.clone(), effort)?;
                    while let Some(edge) = waiting.pop() {
                        chain.0[level].follow(edge, &mut waiting, effort);
                    }
                    if *effort > EFFORT {
                        return None;
                    }
                }
            }
        }
        Some(chain)
    }

    /// The most memory that a chain takes, if it was made with so much `effort`.
    pub(crate) fn most_bytes(effort: usize) -> usize {
        effort / KEEPING * size_of::<u16>()
    }

    pub(crate) fn holds(&self, element: Stickers) -> bool {
        self.sift(0, element, &mut 0).is_none()
    }

    /// Of all products of a member and then `element`, the one that sends the bases to the least stickers, in their order.
    pub(crate) fn least_in_coset(&self, element: Stickers) -> Stickers {
        self.0.iter().fold(element, |element, Level { cosets, .. }| {
            let choices = cosets.iter().zip(&element).filter_map(|(coset, &to)| Some((to, coset.as_ref()?)));
            let (_, least) = choices.min_by_key(|&(to, _)| to).expect("a level has the coset of its base");
            product(&least[0], &element)
        })
    }

    /// How many stickers [`least_in_coset`](Self::least_in_coset) moves.
    pub(crate) fn coset_effort(&self) -> usize {
        self.0.iter().map(|level| level.cosets.len()).sum()
    }

    /// The natural logarithm of the number of its members.
    pub(crate) fn log_order(&self) -> f64 {
        self.0.iter().map(|level| (level.cosets.iter().flatten().count() as f64).ln()).sum()
    }

    /// Puts the bases back in their places one by one, from the level `first` on. Nothing is left of a member.
    fn sift(&self, first: usize, mut element: Stickers, effort: &mut usize) -> Option<Residue> {
        for (level, Level { base, cosets, .. }) in self.0.iter().enumerate().skip(first) {
            let target = usize::from(element[*base]);
            if target != *base {
                let Some(coset) = &cosets[target] else { return Some(Residue { level, element }) };
                for sticker in &mut element {
                    *sticker = coset[1][usize::from(*sticker)];
                }
                *effort += element.len();
            }
        }
        moved(&element).map(|_| Residue { level: self.0.len(), element })
    }

    /// Makes it the complete chain of the group with one more `generator`. It gives `None` once the effort is spent.
    pub(crate) fn add(&mut self, generator: Stickers, effort: &mut usize) -> Option<()> {
        self.add_at(0, generator, effort)
    }

    /// It calls itself once for each level, of which the effort allows a few hundred.
    fn add_at(&mut self, level: usize, generator: Stickers, effort: &mut usize) -> Option<()> {
        let size = generator.len();
        if self.sift(level, generator.clone(), effort).is_none() {
            return Some(());
        }
        let mut waiting = self.begin_adding(level, generator, effort)?;
        while let Some(edge) = waiting.pop() {
            *effort += 4 * size;
            if *effort > EFFORT {
                return None;
            } else if let Some(known) = self.0[level].follow(edge, &mut waiting, effort) {
                // Two ways to one sticker differ by an element that keeps the base in place, which the next level must have.
                let Level { generators, cosets, .. } = &self.0[level];
                let element = product(&cosets[edge.0].as_ref()?[0], &generators[edge.1]);
                self.add_at(level + 1, product(&element, &cosets[known].as_ref()?[1]), effort)?;
            }
        }
        Some(())
    }

    /// Gives `level`, which may be a new last one, another `generator`. The result has the edges that are now to be followed.
    fn begin_adding(&mut self, level: usize, generator: Stickers, effort: &mut usize) -> Option<Vec<Edge>> {
        let size = generator.len();
        if level == self.0.len() {
            let (base, identity) = (moved(&generator)?, (0..size as u16).collect::<Stickers>());
            let mut cosets = vec![None; size];
            cosets[base] = Some(Box::new([identity.clone(), identity]));
            self.0.push(Level { base, generators: Vec::new(), cosets });
            *effort += 6 * KEEPING * size;
        }
        let Level { generators, cosets, .. } = &mut self.0[level];
        let newest = generators.len();
        generators.push(generator);
        *effort += KEEPING * size;
        Some((0..size).filter(|&target| cosets[target].is_some()).map(|target| (target, newest)).collect())
    }
}

impl Level {
    /// Follows an edge, and gives the sticker at its end if that was known. A new one gets its coset, and its edges wait.
    fn follow(
        &mut self,
        (from, generator): Edge,
        waiting: &mut Vec<Edge>,
        effort: &mut usize,
    ) -> Option<usize> {
        let Self { generators, cosets, .. } = self;
        let (size, target) = (cosets.len(), usize::from(generators[generator][from]));
        if cosets[target].is_some() {
            return Some(target);
        }
        let element = product(&cosets[from].as_ref()?[0], &generators[generator]);
        let mut inverse = vec![0; size];
        (0..).zip(&element).for_each(|(sticker, &to)| inverse[usize::from(to)] = sticker);
        cosets[target] = Some(Box::new([element, inverse]));
        waiting.extend((0..generators.len()).map(|generator| (target, generator)));
        *effort += 2 * KEEPING * size;
        None
    }
}
