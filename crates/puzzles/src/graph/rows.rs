//! What rows of edges and rows of cases have in common.

use judge_io::{Cause, Splitter, Syntax, column_named};

/// The words by which a heading names the two ends.
const ENDS: [&[&str]; 2] = [
    &["from", "source", "src", "start", "origin", "tail"],
    &["to", "target", "dst", "dest", "destination", "end", "goal", "head"],
];

/// `line` without its comment, or `None` if that leaves no value. Names may hold a `#` that no space follows.
pub(super) fn content(line: &str) -> Option<&str> {
    let is_comment = |&at: &usize| {
        let (before, after) = (&line[..at], line[at..].trim_start_matches(['#', '%']));
        (before.trim().is_empty() || (before.ends_with([' ', '\t']) && line[at..].starts_with('#')))
            && (after.is_empty() || after.starts_with(' '))
            && before.matches('"').count() % 2 == 0
    };
    let text =
        &line[..line.match_indices(['#', '%']).map(|(at, _)| at).find(is_comment).unwrap_or(line.len())];
    let is_padding = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    (!text.chars().all(is_padding) && !text.starts_with("```")).then_some(text)
}

/// The separator to cut a row at. Tabs and spaces may both line up the columns of one file.
pub(super) fn syntax(text: &str, separator: u8) -> Syntax {
    Syntax::Columns(if separator == b'\t' && !text.contains('\t') { b' ' } else { separator })
}

/// The cells of one of a file's first lines.
pub(super) fn cells(text: &str, separator: u8) -> Result<Vec<String>, Cause> {
    let mut splitter = Splitter::default();
    let cells = splitter.split(text, syntax(text, separator), 0)?;
    Ok(cells.iter().flat_map(judge_io::Cells::words).map(str::to_owned).collect())
}

/// Which end a heading's cell names: 0 for the first, and 1 for the second.
pub(super) fn end_named(cell: &str) -> Option<usize> {
    column_named(cell, &ENDS)
}

/// The columns of the two ends, if a heading names each once.
pub(super) fn ends(heading: &[String]) -> Option<[usize; 2]> {
    let place = |end| {
        let mut places = (0..heading.len()).filter(|&place| end_named(&heading[place]) == Some(end));
        places.next().filter(|_| places.next().is_none())
    };
    Some([place(0)?, place(1)?])
}

/// One of a file's first lines, kept until they show its form.
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
}
