//! One line as cells.

use std::ops::Range;

use crate::Cause;

/// How a line is cut into [`Cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// At spaces, tabs, commas or semicolons, one kind to a line. Brackets are dropped.
    Cells,
    /// Only at this separator, so that a cell may be empty or hold spaces.
    Columns(u8),
    /// Not at all. No line is a heading, and a comment is a line that begins with `#` and a space.
    WholeLine,
}

/// The values on one line, without separators, quotes or comment. There is at least one.
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a> {
    text: &'a str,
    spans: &'a [Range<usize>],
    line: u64,
    is_first: bool,
}

impl<'a> Cells<'a> {
    /// `None` for a line that holds no value. `spans` is scratch space.
    #[inline]
    pub(crate) fn split(
        text: &'a str,
        syntax: Syntax,
        line: u64,
        spans: &'a mut Vec<Range<usize>>,
    ) -> Result<Option<Self>, Cause> {
        spans.clear();
        match syntax {
            // The fence of a block that was copied from Markdown.
            _ if text.starts_with("```") => {}
            Syntax::Columns(separator) if text.contains(char::from(separator)) => {
                if !is_comment(text.trim_start()) {
                    spans.extend(columns(text, separator));
                    while spans.pop_if(|span| Range::is_empty(span)).is_some() {}
                }
            }
            Syntax::WholeLine => {
                let is_comment = text.trim() == "#" || text.trim_start().starts_with("# ");
                spans.extend(
                    Some(trimmed(text, 0..text.len(), &[' ', '\t']))
                        .filter(|span| !span.is_empty() && !is_comment),
                );
            }
            Syntax::Cells | Syntax::Columns(_) => find_cells(text, spans)?,
        }
        Ok((!spans.is_empty()).then_some(Self { text, spans, line, is_first: false }))
    }

    /// The number of the line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The text of each cell.
    #[inline]
    pub fn words(&self) -> impl ExactSizeIterator<Item = &'a str> + use<'a> {
        let text = self.text;
        self.spans.iter().map(move |span| &text[span.clone()])
    }

    /// Each cell as a whole number. It may be written as `3`, `3.0` or `3e0`.
    #[inline]
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = Result<u64, Cause>> {
        let has_short_cell = self.words().any(|cell| cell.len() < 3);
        self.words().map(move |cell| {
            // In `1,000,000` these are not three numbers. In `007 011 006` they are.
            if cell.len() == 3 && cell.starts_with('0') && has_short_cell && !cell.contains('.') {
                let problem = "looks like the digits after a thousands separator";
                return Err(Cause::NotANumber { cell: cell.to_owned(), problem });
            }
            whole_number(cell)
        })
    }

    pub(crate) fn marked_first(self) -> Self {
        Self { is_first: true, ..self }
    }

    /// Whether no line before this one had cells.
    pub(crate) fn is_first(&self) -> bool {
        self.is_first
    }

    /// The first cell and the others, if there are others.
    pub(crate) fn split_first(self) -> Option<(&'a str, Self)> {
        let (first, spans) = self.spans.split_first().filter(|(_, rest)| !rest.is_empty())?;
        Some((&self.text[first.clone()], Self { spans, ..self }))
    }

    pub(crate) fn lone_number(&self) -> Option<u64> {
        let [span] = self.spans else { return None };
        whole_number(&self.text[span.clone()]).ok()
    }

    /// How many cells come before the first break between rows, as in `[[1, 2], [3, 0]]` or `1 2 / 3 0`.
    pub(crate) fn group(&self) -> Option<usize> {
        let is_break = |[before, after]: &[Range<usize>; 2]| {
            self.text[before.end..after.start].contains([']', ')', '}', '/'])
        };
        self.spans.array_windows().position(is_break).map(|last| last + 1)
    }
}

#[inline]
pub(crate) fn whole_number(cell: &str) -> Result<u64, Cause> {
    cell.parse().or_else(|_| {
        unusual_number(cell).map_err(|problem| Cause::NotANumber { cell: cell.to_owned(), problem })
    })
}

/// A whole number as spreadsheets and numerical libraries write it.
#[cold]
fn unusual_number(cell: &str) -> Result<u64, &'static str> {
    let is_thousands = cell
        .split_once('.')
        .is_some_and(|(before, after)| before.len() <= 3 && before != "0" && after.len() == 3)
        && !cell.contains(['e', 'E']);
    match cell.parse::<f64>().ok().filter(|_| cell.contains(|c: char| c.is_ascii_digit())) {
        None if cell.contains([',', ' ', '\'']) && cell.starts_with(|c: char| c.is_ascii_digit()) => {
            Err("has a separator inside it")
        }
        None => Err("is not a number"),
        Some(number) if number < 0.0 => Err("is negative"),
        Some(_) if is_thousands => Err("may have a decimal point or a thousands separator"),
        Some(number) if number >= 2_f64.powi(53) => Err("is too large"),
        Some(number) if number.fract() > 0.0 => Err("has a fraction"),
        #[allow(clippy::cast_sign_loss, reason = "it is not negative")]
        Some(number) => Ok(number as u64),
    }
}

/// The cells between the separators that are outside quotes. The last may be followed by a comment.
pub(crate) fn columns(text: &str, separator: u8) -> Vec<Range<usize>> {
    let (mut spans, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, byte) in text.bytes().enumerate() {
        is_quoted ^= byte == b'"';
        if byte == separator && !is_quoted {
            spans.push(start..at);
            start = at + 1;
        }
    }
    spans.push(start..text[start..].find(" #").map_or(text.len(), |comment| start + comment));
    spans.into_iter().map(|span| trimmed(text, span, &[' ', '\t', '"'])).collect()
}

fn trimmed(text: &str, span: Range<usize>, padding: &[char]) -> Range<usize> {
    let start = span.end - text[span.clone()].trim_start_matches(padding).len();
    start..start + text[span].trim_matches(padding).len()
}

fn is_comment(text: &str) -> bool {
    text.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

/// What a spreadsheet writes in place of a value. A row that begins with one is not a comment.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// What stands between two cells. Each kind may be padded with those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Nothing,
    Spaces,
    Tabs,
    Commas,
    Semicolons,
}

impl Gap {
    fn name(self) -> &'static str {
        ["nothing", "spaces", "tabs", "commas", "semicolons"][self as usize]
    }
}

/// Empty cells at either end of the line are a spreadsheet's padding, and are dropped.
#[inline]
fn find_cells(text: &str, spans: &mut Vec<Range<usize>>) -> Result<(), Cause> {
    let bytes = text.as_bytes();
    let (mut kind, mut gap, mut marks) = (Gap::Nothing, Gap::Nothing, 0);
    let (mut at, mut depth, mut is_new_group) = (0, 0_usize, false);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        let span = match byte {
            b'#' if is_comment(&text[start..]) => break,
            b' ' | b'\t' => {
                gap = gap.max(if byte == b' ' { Gap::Spaces } else { Gap::Tabs });
                continue;
            }
            b',' | b';' => {
                gap = if byte == b',' { Gap::Commas } else { Gap::Semicolons };
                marks += 1;
                continue;
            }
            b'[' | b'{' | b'(' if byte != b'(' || !is_accountants_negative(&text[at..]) => {
                (depth, is_new_group) = (depth + 1, true);
                continue;
            }
            // A list may have been opened on an earlier line.
            b']' | b'}' | b')' => {
                (depth, is_new_group) = (depth.saturating_sub(1), true);
                continue;
            }
            b'/' if bytes.get(at) == Some(&b' ') => {
                is_new_group = true;
                continue;
            }
            b'"' => {
                let inside = text[at..].split_once('"').ok_or(Cause::StrayQuote)?.0;
                at += inside.len() + 1;
                trimmed(text, start + 1..at - 1, &[' ', '\t'])
            }
            _ => {
                let ends_word =
                    |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b'#' | b'"' | b']' | b'}');
                while bytes.get(at).is_some_and(|byte| !(ends_word(byte) || *byte == b')' && depth > 0)) {
                    at += 1;
                }
                start..at
            }
        };
        if span.is_empty() {
            continue;
        }
        if !spans.is_empty() && (!is_new_group || marks > 1) {
            if gap == Gap::Nothing {
                return Err(Cause::StrayQuote);
            } else if marks > 1 {
                return Err(Cause::EmptyCell { position: spans.len() + 1 });
            } else if kind != Gap::Nothing && kind != gap {
                return Err(Cause::MixedSeparators { first: kind.name(), second: gap.name() });
            }
            kind = gap;
        }
        spans.push(span);
        (gap, marks, is_new_group) = (Gap::Nothing, 0, false);
    }
    Ok(())
}

/// Whether the text after a `(` is one word and then the `)`. `(5)` is no list, and may mean −5.
fn is_accountants_negative(text: &str) -> bool {
    text.find([')', ' ', ',', ';', '(', '\t']).is_some_and(|end| text[end..].starts_with(')'))
}
