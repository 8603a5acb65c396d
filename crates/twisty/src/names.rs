//! Moves with their powers, and the names by which scrambles call them.

use std::collections::HashMap;

use crate::error::{Error, short_enough};
use crate::limits::{MOST_MOVES, MOST_SIZE};
use crate::permutation::Permutation;

/// The mark of an inverse, and what keyboards and word processors put in its place.
pub(crate) const PRIMES: [char; 6] = ['\'', '’', '‘', '′', '´', '`'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// A step of a solution.
    Move,
    /// It turns the whole puzzle, which no move need be able to undo.
    Rotation,
    Alias,
}

impl Role {
    /// The rule of `.tws` files: rotations are `x`, `y` and `z`, and capitals or underscores that are followed by `v`.
    pub(crate) fn by_name(name: &str) -> Self {
        let is_axis = matches!(name.as_bytes(), [b'x'..=b'z'] | [b'x'..=b'z', b'2' | b'\'']);
        let is_grip = |grip: &str| {
            !grip.is_empty() && grip.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
        };
        if is_axis || name.strip_suffix('v').is_some_and(is_grip) { Self::Rotation } else { Self::Move }
    }
}

/// One power of what was declared. All but the identity follow each other in order.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub(crate) name: String,
    pub(crate) effect: Permutation,
    pub(crate) role: Role,
    pub(crate) power: usize,
    /// The power that changes nothing.
    pub(crate) order: usize,
}

impl Turn {
    /// The place of its own power `times`, if it stands at `place`. The identity has none.
    pub(crate) fn place_of_power(&self, place: usize, times: usize) -> Option<usize> {
        let power = self.power * (times % self.order) % self.order;
        (power > 0).then(|| place + power - self.power)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Turns {
    all: Vec<Turn>,
    /// A move that changes nothing has a name and no place.
    places: HashMap<String, Option<usize>>,
}

impl Turns {
    pub(crate) fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub(crate) fn moves(&self) -> Vec<&Turn> {
        self.all.iter().filter(|turn| turn.role == Role::Move).collect()
    }

    /// What was declared in this `role`, without its powers.
    pub(crate) fn declared(&self, role: Role) -> impl Iterator<Item = &Turn> {
        self.all.iter().filter(move |turn| turn.role == role && turn.power == 1)
    }

    /// Powers go up to half a turn, and the rest count back from a whole one: `U U2 U2' U'`.
    pub(crate) fn add(&mut self, name: &str, effect: &Permutation, role: Role) -> Result<(), Error> {
        short_enough(name)?;
        if name.is_empty() || name.contains(char::is_whitespace) || is_comment(name) {
            return Err(Error::BadName { name: name.to_owned() });
        }
        let most = MOST_MOVES.min(MOST_SIZE / effect.0.len().max(1));
        let room = most.saturating_sub(self.all.len().max(self.places.len()));
        let powers = std::iter::successors(Some(effect.clone()), |power| Some(power.then(effect)));
        let powers: Vec<_> = powers.take_while(|power| !power.is_identity()).take(room + 1).collect();
        if powers.len().max(1) > room {
            return Err(Error::TooManyMoves { name: name.to_owned(), most });
        }
        if powers.is_empty() {
            return self.name(name, None);
        }
        let order = powers.len() + 1;
        for (power, effect) in (1..).zip(powers) {
            let (times, mark) = if 2 * power <= order { (power, "") } else { (order - power, "'") };
            let name = if times == 1 { format!("{name}{mark}") } else { format!("{name}{times}{mark}") };
            self.all.push(Turn { name: name.clone(), effect, role, power, order });
            self.name(&name, Some(self.all.len() - 1))?;
        }
        Ok(())
    }

    /// A name may come again for the same effect, as where both `U` and `U'` are declared.
    fn name(&mut self, name: &str, place: Option<usize>) -> Result<(), Error> {
        let known = *self.places.entry(name.to_owned()).or_insert(place);
        let effect = |place: Option<usize>| place.map(|place| &self.all[place].effect);
        if effect(known) == effect(place) { Ok(()) } else { Err(Error::Repeated { name: name.to_owned() }) }
    }

    /// The names in a scramble, up to any comment. Brackets only group them.
    pub(crate) fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let words =
            text.lines().flat_map(|line| line.split_whitespace().take_while(|word| !is_comment(word)));
        let parts = |word: &'a str| {
            let is_name = self.places.contains_key(word);
            word.split(move |c| !is_name && matches!(c, ',' | ';' | '(' | ')'))
        };
        words.flat_map(parts).filter(|word| !word.is_empty())
    }

    /// What `word` names, unless that changes nothing. Any power may be written, such as `U3` or `U2'`.
    pub(crate) fn find(&self, word: &str) -> Result<Option<&Turn>, Error> {
        let place = self.place(word).or_else(|| self.place(&word.replace(PRIMES, "'")));
        place.map(|place| place.map(|place| &self.all[place])).ok_or_else(|| self.unknown(word))
    }

    #[allow(clippy::option_option, reason = "as in `places`, and a word may be unknown")]
    fn place(&self, word: &str) -> Option<Option<usize>> {
        if let Some(&place) = self.places.get(word) {
            return Some(place);
        }
        let unmarked = Some(word.strip_suffix('\'').unwrap_or(word)).filter(|rest| !rest.ends_with('\''))?;
        let (name, digits) = unmarked.split_at(unmarked.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let times = if digits.is_empty() { 1 } else { digits.parse().ok()? };
        // If names have numbers of their own, as `T` and `T1` might, an unknown `T7` is no power.
        let is_numbered = |turn: &Turn| turn.power == 1 && turn.name.ends_with(|c: char| c.is_ascii_digit());
        let place = if self.all.iter().any(is_numbered) {
            self.places.get(unmarked).map(|&place| (place, 1))
        } else {
            self.places.get(name).map(|&place| (place, times))
        };
        let (place, times) = place?;
        Some(place.and_then(|place| {
            let turn = &self.all[place];
            let times = times % turn.order;
            turn.place_of_power(place, if unmarked == word { times } else { turn.order - times })
        }))
    }

    pub(crate) fn unknown(&self, word: &str) -> Error {
        const SHOWN: usize = 12;
        let name = word.to_owned();
        if let Some(turn) = self.all.iter().find(|turn| turn.name.eq_ignore_ascii_case(word)) {
            return Error::OtherCase { name, other: turn.name.clone() };
        }
        let declared =
            self.all.iter().filter(|turn| turn.power == 1).map(|turn| turn.name.escape_debug().to_string());
        let mut known: Vec<String> = declared.take(SHOWN + 1).collect();
        known.iter_mut().skip(SHOWN).for_each(|name| "…".clone_into(name));
        Error::UnknownMove { name, known: known.join(" ") }
    }
}

pub(crate) fn is_comment(word: &str) -> bool {
    word.starts_with('#') || word.starts_with("//") || word.starts_with("```")
}
