//! The nodes' names, each stored once.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use judge_io::Cause;
use judge_io::plumbing::plain;
use unicode_normalization::UnicodeNormalization;

use super::{GraphError, Node};
use crate::too_large::out_of_memory;

/// What to make of names that differ only in letter case, in leading zeros, in doubled spaces or in how Unicode encodes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// A case may spell a name in any such way, and a file that has two such names is refused, unless they are
    /// single letters. `7.0` and `7e+00` are the node `7`.
    #[default]
    Loose,
    /// They are different nodes.
    Exact,
}

pub(super) enum Names {
    /// The numbers from 1 to this.
    Numbered(u32),
    Listed(List),
}

#[derive(Default)]
pub(super) struct List {
    spelling: Spelling,
    /// All names, one after another, and where each ends.
    text: String,
    ends: Vec<usize>,
    /// How many names are not whole numbers.
    words: usize,
    /// It is hashed by [`Spelling::gist`], so that similar names are found together.
    nodes: HashTable<Slot>,
    hasher: RandomState,
}

/// A node with half of its hash, so that neither a growing table nor a near miss reads its name.
#[derive(Clone, Copy)]
struct Slot {
    node: Node,
    hash: u32,
}

fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Spelling {
    /// Numerical libraries write whole numbers as `7.0` or `1e+05`. `1.000` could be a thousand, and stays as it is.
    fn name(self, cell: &str) -> Cow<'_, str> {
        // The first test spares most names the slower searches.
        let is_real = cell.bytes().any(|byte| matches!(byte, b'+' | b'.'))
            && (cell.contains("e+")
                || cell.contains("E+")
                || cell.split_once('.').is_some_and(|(_, decimals)| decimals.len() != 3));
        match (self == Self::Loose && is_real).then(|| cell.parse::<f64>()) {
            Some(Ok(number)) if number.fract() == 0.0 && number.abs() < 2_f64.powi(53) => {
                number.to_string().into()
            }
            _ => cell.into(),
        }
    }

    /// What similar names have in common.
    fn gist(self, name: &str) -> Cow<'_, str> {
        match self {
            Self::Exact => name.into(),
            Self::Loose if is_digits(name) => name.trim_start_matches('0').into(),
            Self::Loose if name.is_ascii() && !name.contains("  ") => name.to_ascii_lowercase().into(),
            Self::Loose => {
                plain(name).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().nfc().collect()
            }
        }
    }
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl List {
    fn of(&self, Node(node): Node) -> &str {
        &self.text
            [node.checked_sub(1).map_or(0, |before| self.ends[before as usize])..self.ends[node as usize]]
    }

    /// The node with just this name, or else one with a similar name, if any.
    fn look_up(&self, name: &str, gist: &str, hash: u32) -> Result<Node, Option<Node>> {
        let find = |is_it: &dyn Fn(&str) -> bool| {
            self.nodes
                .find(widened(hash), |slot| slot.hash == hash && is_it(self.of(slot.node)))
                .map(|slot| slot.node)
        };
        find(&|other| other == name).ok_or_else(|| find(&|other| self.spelling.gist(other) == gist))
    }

    fn add(&mut self, cell: &str) -> Result<Node, Cause> {
        let name = &*self.spelling.name(cell);
        let gist = self.spelling.gist(name);
        let hash = self.hasher.hash_one(&gist) as u32;
        match self.look_up(name, &gist, hash) {
            Ok(node) => return Ok(node),
            Err(Some(similar)) if name.chars().count().max(self.of(similar).chars().count()) > 1 => {
                return Err(GraphError::SimilarNames {
                    first: self.of(similar).to_owned(),
                    second: name.to_owned(),
                }
                .into());
            }
            Err(_) => Cause::check_encoding(name)?,
        }
        if name.is_empty() || name.contains(char::is_control) {
            return Err(GraphError::BadName(name.to_owned()).into());
        }
        let node = Node(u32::try_from(self.ends.len() + 2).map_err(|_| GraphError::TooManyNodes)? - 2);
        self.text.try_reserve(name.len()).and(self.ends.try_reserve(1)).map_err(out_of_memory)?;
        self.nodes.try_reserve(1, |slot| widened(slot.hash)).map_err(out_of_memory)?;
        self.words += usize::from(!is_digits(name));
        self.text.push_str(name);
        self.ends.push(self.text.len());
        self.nodes.insert_unique(widened(hash), Slot { node, hash }, |slot| widened(slot.hash));
        Ok(node)
    }
}

impl Names {
    pub(super) fn new(spelling: Spelling) -> Self {
        Self::Listed(List { spelling, ..List::default() })
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Numbered(count) => *count as usize,
            Self::Listed(list) => list.ends.len(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Numbered(_) => 0,
            Self::Listed(list) => {
                list.text.len() + size_of_val(&list.ends[..]) + list.nodes.allocation_size()
            }
        }
    }

    pub(super) fn of(&self, node: Node) -> Cow<'_, str> {
        match self {
            Self::Numbered(_) => (node.0 + 1).to_string().into(),
            Self::Listed(list) => list.of(node).into(),
        }
    }

    pub(super) fn find(&self, cell: &str) -> Option<Node> {
        match self {
            Self::Numbered(count) => {
                let number: u32 =
                    cell.parse().or_else(|_| Spelling::Loose.name(&plain(cell)).parse()).ok()?;
                (1..=*count).contains(&number).then(|| Node(number - 1))
            }
            Self::Listed(list) => {
                let name = &*list.spelling.name(cell);
                let gist = list.spelling.gist(name);
                list.look_up(name, &gist, list.hasher.hash_one(&gist) as u32)
                    .map_or_else(|similar| similar, Some)
            }
        }
    }

    pub(super) fn are_numbers(&self) -> bool {
        !matches!(self, Self::Listed(List { words: 1.., .. }))
    }

    /// The nodes whose names stand in `text`, perhaps more than once.
    ///
    /// A word counts in any spelling. A name that has run together with other text counts if it is spelt exactly, and is
    /// neither a number nor a single letter.
    pub(super) fn named_in(&self, text: &str) -> impl Iterator<Item = Node> {
        const LONGEST: usize = 100;
        let has_letter = |part: &&str| part.contains(char::is_alphabetic);
        let words = text
            .split([' ', '\t', ',', ';', '"'])
            .chain(text.split(|c: char| !c.is_alphanumeric()).filter(has_letter));
        let parts = move |start| (start + 2..start + LONGEST).filter_map(move |end| text.get(start..end));
        let exact = |part| self.find(part).filter(|&node| self.of(node) == part);
        words
            .filter_map(|word| self.find(word))
            .chain((0..text.len()).flat_map(parts).filter(has_letter).filter_map(exact))
    }

    /// Refuses numbered nodes whose only other names are marks, such as `NA` for a missing value, or the arrow in `1 -> 2`.
    pub(super) fn refuse_marks(&self) -> Result<(), GraphError> {
        let Self::Listed(list @ List { spelling: Spelling::Loose, words: 1.., .. }) = self else {
            return Ok(());
        };
        let is_mark = |name: &str| {
            ["NA", "N/A", "#N/A", "NaN", "null", "None", "to"]
                .iter()
                .any(|mark| name.eq_ignore_ascii_case(mark))
                || !name.contains(char::is_alphanumeric)
                || (name.contains([':', '>', '→']) && !name.contains(char::is_alphabetic))
        };
        let mut words =
            (0..self.len() as u32).map(|node| list.of(Node(node))).filter(|name| !is_digits(name));
        let mark =
            words.next().filter(|&first| list.words < self.len() && is_mark(first) && words.all(is_mark));
        mark.map_or(Ok(()), |mark| Err(GraphError::MissingName(mark.to_owned())))
    }

    /// The node with this name, which a list gains if it is new.
    pub(super) fn add(&mut self, cell: &str) -> Result<Node, Cause> {
        match self {
            Self::Numbered(_) => {
                Ok(self.find(cell).ok_or_else(|| GraphError::UnknownNode(cell.to_owned()))?)
            }
            Self::Listed(list) => list.add(cell),
        }
    }
}
