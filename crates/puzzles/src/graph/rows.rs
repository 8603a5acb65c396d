//! What rows of edges and rows of cases have in common: comments, cells, and telling a title from a row.

use judge_io::plumbing::{
    Splitter, columns_named, is_spreadsheet_error, separator, uncommented, unquoted, words_of,
};
use judge_io::{Cause, Cells, Heading, Syntax};

use super::GraphError;
use super::costs::is_figure;

/// The words by which a heading names the two ends.
pub(super) const ENDS: [&str; 2] = [
    "from source src start origin tail departure dep sender fromnode fnode von",
    "to target dst dest destination end goal head arrival arr receiver recipient tonode tnode nach",
];
/// The words that name the ends in `u,v` and `node1,node2`. Nodes have such names too, so a line that has them need not
/// be a heading.
pub(super) const SHORT_ENDS: [&str; 2] = ["u 1", "v 2"];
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
    pub(super) fn new(number: u64, written: &'a str) -> Result<Self, GraphError> {
        if is_spreadsheet_error(written.trim_start()) {
            return Err(GraphError::Expected("a node, and not a spreadsheet's error value"));
        }
        let after_marks = written.trim_start().trim_start_matches(['#', '%']);
        let is_comment = is_remark(written) && (after_marks.is_empty() || after_marks.starts_with(' '));
        let begins_comment = |&(at, byte): &(usize, u8)| {
            byte == b'#'
                && written[..at].ends_with([' ', '\t'])
                && written[at + 1..].chars().next().is_none_or(|next| next == ' ')
        };
        // Most lines have no `#`, which is quicker to find out than where the quotes are.
        let comment = written.contains('#').then(|| unquoted(written).find(begins_comment)).flatten();
        let end = comment.map_or(written.len(), |(at, _)| at);
        let (text, comment) =
            written.split_at(if is_comment || after_marks.starts_with("```") { 0 } else { end });
        Ok(Self { number, text, comment })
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

    /// This comment as a heading of `width` cells, if it can be one. After the ends, several words may name one column.
    pub(super) fn with_cells(mut self, width: usize) -> Option<Self> {
        if self.cells.len() > width && width > 1 && self.any_ends().is_some_and(|[from, to]| from + to == 1) {
            let last = self.cells.split_off(width - 1).join(" ");
            self.cells.push(last);
        }
        // Two short words, as in `# v u`, are more likely an edge that was taken out.
        (self.cells.len() == width && (width > 2 || self.ends(ENDS).is_some()))
            .then_some(Self { width, ..self })
    }

    /// The columns of the two ends, if it has no number, and a cell with one of the `words` for each.
    pub(super) fn ends(&self, words: [&str; 2]) -> Option<[usize; 2]> {
        let ends = columns_named(&self.cells, &words.map(|words| words.split(' ').collect::<Vec<_>>()))?;
        // `From City,To City` is a heading, and `Origin Farm,West End` a pair of places.
        let [first, second] = [0, 1].map(|end| words_of(&self.cells[ends[end]]));
        let are_places = self.cells.len() == 2
            && first.len().min(second.len()) > 1
            && !first.iter().any(|word| second.contains(word));
        (!are_places && !self.cells.iter().any(|cell| is_figure(cell))).then(|| [ends[0], ends[1]])
    }

    /// The columns of the two ends, in a line that is known to be a heading. Judges use `v u` in either meaning.
    pub(super) fn any_ends(&self) -> Option<[usize; 2]> {
        self.ends(ENDS).or_else(|| self.ends(SHORT_ENDS).filter(|[from, to]| from < to))
    }

    /// Whether it is a phrase with a word for what a file holds, such as "Roads of the north".
    pub(super) fn has_title_word(&self) -> bool {
        let is_title_word = |word: &str| TITLE_WORDS.split(' ').any(|own| word.eq_ignore_ascii_case(own));
        let is_phrase = self.filled().len() == 1 || separator(&self.text) == b' ';
        is_phrase && self.text.split([' ', '\t', ',', ';', ':', '"']).any(is_title_word)
    }

    /// Whether its wording shows that it is a title, above rows of `width` cells.
    ///
    /// Without a title's word, it must lack the digits that the rows have. It must also be one cell, or more than a row.
    /// Anything between could be a heading, or a row that has lost a cell.
    pub(super) fn is_title(&self, width: usize, rows_have_digits: bool) -> bool {
        let is_unlike_rows = rows_have_digits
            && !self.text.contains(|c: char| c.is_ascii_digit())
            && !(2..=width).contains(&self.filled().len());
        Heading::of(&self.text).is_some() && (self.has_title_word() || is_unlike_rows)
    }

    pub(super) fn refusal(&self, error: GraphError) -> Cause {
        Cause::from(error).at(self.line)
    }
}
