//! Which title names which block. Collections put a title above its block or below it, with or without an empty line.

use std::cmp::Reverse;

/// The titles that have been read and not yet given to a block.
#[derive(Default)]
pub struct Titles {
    /// What a title begins with, the most wanted first.
    pub marks: Vec<&'static str>,
    /// The best title so far for the block that is being read or comes next, and for the one after that.
    own: Option<Title>,
    next: Option<Title>,
    /// The name of the last whole block.
    pub last: Option<String>,
    /// Whether any title has stood above its block.
    has_been_above: bool,
}

struct Title {
    text: String,
    /// Its place among the marks.
    mark: usize,
    /// Whether an empty line has followed it. Any later title then takes its place.
    is_apart: bool,
}

/// Where a line stands, seen from the block that is being read or comes next.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Side {
    #[default]
    Above,
    Below,
    /// Below it, after an empty line.
    FarBelow,
}

impl Title {
    /// The stronger of two claims wins: first a title that touches, and then the earlier mark.
    fn claim(&self) -> (bool, Reverse<usize>) {
        (!self.is_apart, Reverse(self.mark))
    }

    fn is_number(&self) -> bool {
        self.text.parse::<u64>().is_ok()
    }

    fn beats(&self, other: Option<&Self>) -> bool {
        other.is_none_or(|other| self.claim() > other.claim())
    }
}

impl Titles {
    /// The place of the mark that `line` begins with.
    pub fn mark_of(&self, line: &str) -> Option<usize> {
        let begins_line = |mark: &&str| {
            line.trim_start().get(..mark.len()).is_some_and(|own| own.eq_ignore_ascii_case(mark))
        };
        self.marks.iter().position(begins_line)
    }

    /// Takes a line that is no row, and may be a title.
    pub fn read(&mut self, line: &str, side: Side) {
        let Some(mark) = self.mark_of(line) else { return };
        // A mark may be repeated, as in `;;; 1`, and a line such as `;-----` is only decoration.
        let text =
            line.trim()[self.marks[mark].trim_end().len()..].trim_start_matches(self.marks[mark]).trim();
        let title = Title { text: text.to_owned(), mark, is_apart: false };
        if !text.contains(char::is_alphanumeric) {
            return;
        }
        self.has_been_above |= side == Side::Above;
        // The comments at the top of a collection may run into the number of its first block.
        let follows_remark =
            |own: &Title| title.claim() == own.claim() && title.is_number() && !own.is_number();
        let is_better = title.beats(self.own.as_ref())
            || side == Side::Above && self.own.as_ref().is_some_and(follows_remark);
        if side != Side::FarBelow && is_better {
            self.own = Some(title);
        } else if side != Side::Above && title.beats(self.next.as_ref()) {
            self.next = Some(title);
        }
    }

    /// Whether the block has no title yet, and one that stands apart below it would be its own.
    pub fn may_follow(&self) -> bool {
        !self.marks.is_empty() && self.own.is_none() && !self.has_been_above
    }

    /// Takes an empty line, which shows that the titles below a block do not touch the next.
    pub fn settle_below(&mut self) {
        self.own = self.own.take().or(self.next.take());
    }

    /// Gives the block that has just ended its name. A further title between it and the next block goes to that one.
    pub fn end_block(&mut self) {
        self.last = self.own.take().map(|title| title.text);
        self.own = self.next.take();
        self.has_been_above |= self.own.is_some();
    }

    /// Takes an empty line above a block, which sets its title so far apart from it.
    pub fn end_paragraph(&mut self) {
        if let Some(title) = &mut self.own {
            title.is_apart = true;
        }
    }
}
