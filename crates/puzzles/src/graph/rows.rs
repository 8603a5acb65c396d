//! What rows of edges and rows of cases have in common.

use judge_io::Syntax;

/// The words by which a heading names the two ends.
pub(super) const ENDS: [&[&str]; 2] = [
    &["from", "source", "src", "start", "origin", "tail"],
    &["to", "target", "dst", "dest", "destination", "end", "goal", "head"],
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
