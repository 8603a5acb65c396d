//! What rows of edges and rows of cases have in common: comments, cells, and telling a title from a row.

use judge_io::plumbing::{Splitter, columns_named, separator, uncommented, unquoted};
use judge_io::{Cause, Cells, Heading, Syntax};

use super::GraphError;
use super::costs::is_figure;

/// The words by which a heading names the two ends.
pub(super) const ENDS: [&str; 2] = [
    "from source src start origin tail departure fromnode fnode von",
    "to target dst dest destination end goal head arrival tonode tnode nach",
];
/// Those of `u,v` and `node1,node2`. Nodes have such names too, so these do not show that a line is a heading.
const SHORT_ENDS: [&str; 2] = ["u 1", "v 2"];
/// A line with one of these words speaks of the file.
const TITLE_WORDS: &str = "graph network map list example sample test data report edges roads routes trips journeys \
                           paths distances cases queries questions pairs";

/// A line, cut where a comment could begin. Names may hold a `#` that no space follows.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) text: &'a str,
    pub(super) comment: &'a str,
}

/// Whether `text` begins as a comment does. If no space follows the mark, it could be a row too.
pub(super) fn is_remark(text: &str) -> bool {
    text.trim_start().starts_with(['#', '%'])
}

impl<'a> Line<'a> {
    pub(super) fn new(number: u64, written: &'a str) -> Self {
        let after_marks = written.trim_start().trim_start_matches(['#', '%']);
        let is_comment = is_remark(written) && (after_marks.is_empty() || after_marks.starts_with(' '));
        let begins_comment = |&(at, byte): &(usize, u8)| {
            byte == b'#'
                && written[..at].ends_with([' ', '\t'])
                && written[at + 1..].chars().next().is_none_or(|next| next == ' ')
        };
        let end = unquoted(written).find(begins_comment).map_or(written.len(), |(at, _)| at);
        let (text, comment) =
            written.split_at(if is_comment || after_marks.starts_with("```") { 0 } else { end });
        Self { number, text, comment }
    }

    pub(super) fn is_empty(self) -> bool {
        self.text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
    }

    /// How to cut it in a file with this separator. Tabs and spaces may both line up the columns of one file.
    pub(super) fn syntax(self, separator: u8) -> Syntax {
        Syntax::Columns(if separator == b'\t' && !self.text.contains('\t') { b' ' } else { separator })
    }
}

/// A line near the top of a file, kept until it is known to be a title, a heading or a row.
#[derive(Clone)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) cells: Vec<String>,
    /// How many cells it has, with the empty ones at its end.
    pub(super) width: usize,
}

impl Row {
    pub(super) fn new(line: Line, separator: u8, splitter: &mut Splitter) -> Result<Self, Cause> {
        let split = splitter.split(line.text, line.syntax(separator), line.number);
        let split = split.map_err(|cause| cause.at(line.number))?;
        let cells = split.iter().flat_map(Cells::words).map(str::to_owned).collect();
        let width = split.map_or(0, |cells| cells.columns());
        Ok(Self { line: line.number, text: line.text.to_owned(), cells, width })
    }

    /// The comment of `line`, cut as the heading that it may be in a file from `numpy` or SNAP.
    pub(super) fn of_comment(line: Line) -> Option<Self> {
        let text = uncommented(line.comment);
        Self::new(Line { text, ..line }, separator(text), &mut Splitter::default()).ok()
    }

    pub(super) fn filled(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }

    /// The columns of the two ends, if it has no number, and a cell with one of the `words` for each.
    pub(super) fn ends(&self, words: [&str; 2]) -> Option<[usize; 2]> {
        let ends = columns_named(&self.cells, &words.map(|words| words.split(' ').collect::<Vec<_>>()))?;
        (!self.cells.iter().any(|cell| is_figure(cell))).then(|| [ends[0], ends[1]])
    }

    /// The columns of the two ends, in a line that is known to be a heading.
    pub(super) fn any_ends(&self) -> Option<[usize; 2]> {
        self.ends(ENDS).or_else(|| self.ends(SHORT_ENDS))
    }

    /// Whether it is plainly a title, above rows of `width` cells. It may be a phrase with a word for what a file holds.
    /// Or it has no digit where `rows_have_digits`, and not the number of cells of a heading, or of a row that lost one.
    pub(super) fn is_title(&self, width: usize, rows_have_digits: bool) -> bool {
        let is_title_word = |word: &str| TITLE_WORDS.split(' ').any(|own| word.eq_ignore_ascii_case(own));
        let (cells, has_digit) = (self.filled().len(), self.text.contains(|c: char| c.is_ascii_digit()));
        let is_phrase = cells == 1 || separator(&self.text) == b' ';
        Heading::of(&self.text).is_some()
            && ((is_phrase && self.text.split([' ', '\t', ',', ';', ':', '"']).any(is_title_word))
                || (rows_have_digits && !has_digit && !(2..=width).contains(&cells)))
    }

    pub(super) fn refusal(&self, error: GraphError) -> Cause {
        Cause::from(error).at(self.line)
    }
}
