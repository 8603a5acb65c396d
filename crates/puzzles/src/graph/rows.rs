//! What rows of edges and rows of cases have in common.

use judge_io::plumbing::columns_named;
use judge_io::{Cause, Syntax};

/// The words by which a heading names the two ends.
pub(super) const ENDS: [&[&str]; 2] = [
    &["from", "source", "src", "start", "origin", "tail", "departure", "fromnode", "fnode", "von"],
    &[
        "to",
        "target",
        "dst",
        "dest",
        "destination",
        "end",
        "goal",
        "head",
        "arrival",
        "tonode",
        "tnode",
        "nach",
    ],
];

/// A line, cut where a comment could begin. Names may hold a `#` that no space follows.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) text: &'a str,
    pub(super) comment: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn new(number: u64, written: &'a str) -> Self {
        let start = written.trim_start();
        let after_marks = start.trim_start_matches(['#', '%']);
        let is_remark =
            after_marks.len() < start.len() && (after_marks.is_empty() || after_marks.starts_with(' '));
        let (bytes, mut is_quoted) = (written.as_bytes(), false);
        let begins_comment = |&at: &usize| {
            is_quoted ^= bytes[at] == b'"';
            bytes[at] == b'#'
                && !is_quoted
                && at > 0
                && bytes[at - 1].is_ascii_whitespace()
                && bytes.get(at + 1).is_none_or(|&next| next == b' ')
        };
        let end = if is_remark || start.starts_with("```") {
            Some(0)
        } else {
            (0..bytes.len()).find(begins_comment)
        };
        let (text, comment) = written.split_at(end.unwrap_or(written.len()));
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

/// Refuses a comment that could be the heading of `width` columns in another order, as `numpy` writes one.
pub(super) fn refuse_reordering(line: Line, width: usize) -> Result<(), Cause> {
    let words: Vec<String> = line
        .comment
        .split([' ', '\t', ',', ';', '#', '%'])
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect();
    if words.len() == width && columns_named(&words, &ENDS).is_some_and(|ends| ends != [0, 1]) {
        return Err(Cause::case(super::GraphError::CommentedHeading).at(line.number));
    }
    Ok(())
}
