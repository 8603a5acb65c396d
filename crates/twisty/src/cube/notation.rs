//! Scrambles as cubers write them, with repeated groups, commutators and conjugates.
//!
//! Nothing is written out: each bracket becomes the permutation that its moves make, and a repeat is a power of that. So the time
//! grows only with the length of the text.

use super::error::CubeError;
use super::{Cube, Size};
use crate::error::Error;
use crate::limits::{DEEPEST_NESTING, MOST_REPEATS};
use crate::names::{PRIMES, is_comment};
use crate::permutation::Permutation;

/// The characters that end a move's name, beside spaces.
pub(crate) const PUNCTUATION: [char; 7] = ['(', ')', '[', ']', ',', ';', ':'];
/// The signs that may stand before the number of a repeat.
const TIMES: [char; 3] = ['*', '×', '^'];

/// A scramble so far. Its brackets may stay open from one line to the next.
pub(crate) struct Algorithm<'a> {
    cube: &'a Cube,
    /// The moves since the last bracket that is still open, or since the separator in it.
    current: Sequence,
    open: Vec<Bracket>,
}

struct Sequence {
    effect: Permutation,
    /// The number of its moves and groups.
    items: usize,
    /// How many of those are wide moves in lower case.
    lower_case: usize,
}

struct Bracket {
    sign: char,
    /// What stood before it.
    outer: Sequence,
    /// The part before its comma or colon, once that has come.
    first: Option<(Permutation, Separator)>,
}

#[derive(Clone, Copy)]
enum Separator {
    /// `[A, B]` is `A B A' B'`.
    Commutator,
    /// `[A: B]` is `A B A'`.
    Conjugate,
}

impl Sequence {
    fn new(cube: &Cube) -> Self {
        Self { effect: cube.model.identity(), items: 0, lower_case: 0 }
    }

    fn push(&mut self, effect: &Permutation) {
        self.effect = self.effect.then(effect);
        self.items += 1;
    }
}

impl<'a> Algorithm<'a> {
    pub(crate) fn new(cube: &'a Cube) -> Self {
        Self { cube, current: Sequence::new(cube), open: Vec::new() }
    }

    /// Reads further lines.
    pub(crate) fn read(&mut self, text: &str) -> Result<(), Error> {
        for line in text.lines() {
            let line = line.split_once("//").map_or(line, |(moves, _)| moves);
            for mut rest in line.split_whitespace().take_while(|word| !is_comment(word)) {
                while let Some(sign) = rest.chars().next() {
                    let length = rest.find(PUNCTUATION).unwrap_or(rest.len()).max(sign.len_utf8());
                    let (word, after) = rest.split_at(length);
                    rest = after;
                    match sign {
                        '(' | '[' => self.begin(sign)?,
                        ')' | ']' => rest = self.end(sign, rest)?,
                        ',' if self.is_in_square_brackets() => self.separate(Separator::Commutator)?,
                        ':' => self.separate(Separator::Conjugate)?,
                        ';' if self.is_in_square_brackets() => return Err(CubeError::BadSeparator.into()),
                        ',' | ';' => {}
                        // No rotation needs a number above 2, so this is more likely to mean "times".
                        _ if times_x(word).is_some_and(|times| times > 2) => {
                            return Err(CubeError::RepeatOrRotation { word: word.to_owned() }.into());
                        }
                        _ => self.turn(word)?,
                    }
                }
            }
        }
        Ok(())
    }

    /// What it makes of the puzzle's permutation `start`, as the cube is then held.
    pub(crate) fn applied_to(self, start: &Permutation) -> Result<Permutation, CubeError> {
        match self.open.last() {
            Some(open) => Err(CubeError::Unmatched { bracket: open.sign }),
            None => Ok(self.cube.held_after(start, &self.current.effect)),
        }
    }

    fn turn(&mut self, word: &str) -> Result<(), Error> {
        let model = &self.cube.model;
        match model.turns.find(word) {
            Ok(Some(turn)) => self.current.push(&turn.effect),
            Ok(None) => self.current.push(&model.identity()),
            Err(_)
                if self.cube.size == Size::Pocket && Cube::of(Size::Full).model.turns.find(word).is_ok() =>
            {
                return Err(CubeError::NoMiddleLayer { word: word.to_owned() }.into());
            }
            Err(Error::UnknownMove { name, .. }) if self.cube.size == Size::Full => {
                return Err(CubeError::UnknownMove { word: name }.into());
            }
            Err(error) => return Err(error),
        }
        self.current.lower_case += usize::from(word.starts_with(['u', 'r', 'f', 'd', 'l', 'b']));
        Ok(())
    }

    fn is_in_square_brackets(&self) -> bool {
        self.open.last().is_some_and(|bracket| bracket.sign == '[')
    }

    /// Ends the current sequence, and gives it.
    fn take(&mut self) -> Sequence {
        std::mem::replace(&mut self.current, Sequence::new(self.cube))
    }

    fn begin(&mut self, sign: char) -> Result<(), CubeError> {
        let outer = self.take();
        self.open.push(Bracket { sign, outer, first: None });
        if self.open.len() > DEEPEST_NESTING { Err(CubeError::TooDeep) } else { Ok(()) }
    }

    fn separate(&mut self, separator: Separator) -> Result<(), CubeError> {
        let part = self.take();
        let is_free =
            |bracket: &&mut Bracket| bracket.sign == '[' && bracket.first.is_none() && part.items > 0;
        self.open.last_mut().filter(is_free).ok_or(CubeError::BadSeparator)?.first =
            Some((part.effect, separator));
        Ok(())
    }

    /// Closes the last bracket with `sign`, and repeats it as the beginning of `rest` says. It gives what is left of that.
    fn end<'t>(&mut self, sign: char, rest: &'t str) -> Result<&'t str, CubeError> {
        let opening = if sign == ')' { '(' } else { '[' };
        let Bracket { outer, first, .. } = self
            .open
            .pop_if(|bracket| bracket.sign == opening)
            .ok_or(CubeError::Unmatched { bracket: sign })?;
        let Sequence { effect: last, items, lower_case } = std::mem::replace(&mut self.current, outer);
        let group = match first {
            None if sign == ']' && (items == 1 || items > 0 && items == lower_case) => {
                return Err(CubeError::MovesOrRotations);
            }
            None => last,
            Some(_) if items == 0 => return Err(CubeError::BadSeparator),
            Some((first, separator)) => {
                let conjugate = first.then(&last).then(&first.inverse());
                match separator {
                    Separator::Commutator => conjugate.then(&last.inverse()),
                    Separator::Conjugate => conjugate,
                }
            }
        };
        let after = rest
            .trim_start_matches(|c: char| c.is_ascii_digit() || PRIMES.contains(&c) || TIMES.contains(&c));
        let word = after.split(PUNCTUATION).next().unwrap_or(after);
        let suffix = &rest[..rest.len() - after.len()];
        if times_x(word).is_some() || (word == "x" && suffix.ends_with(|c: char| c.is_ascii_digit())) {
            return Err(CubeError::RepeatOrRotation { word: [suffix, word].concat() });
        }
        self.current.push(&repeated(&group, suffix)?);
        Ok(after)
    }
}

/// The number in a word such as `x3`.
fn times_x(word: &str) -> Option<u64> {
    word.strip_prefix('x')?.parse().ok()
}

/// `group` with a `suffix` such as `3`, `'`, `3'` or `*3`, which may be empty.
fn repeated(group: &Permutation, suffix: &str) -> Result<Permutation, CubeError> {
    let unprimed = suffix.strip_suffix(PRIMES).or(suffix.strip_prefix(PRIMES));
    let number = unprimed.unwrap_or(suffix);
    let times =
        if number.is_empty() { Some(1) } else { number.strip_prefix(TIMES).unwrap_or(number).parse().ok() };
    let times = times.filter(|&times| times <= MOST_REPEATS);
    let power = group.power(times.ok_or_else(|| CubeError::BadRepeat { suffix: suffix.to_owned() })?);
    Ok(if unprimed.is_some() { power.inverse() } else { power })
}
