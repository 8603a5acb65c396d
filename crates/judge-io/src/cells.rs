//! One line as cells.

use std::ops::Range;

use crate::Cause;

/// The values on one line, without separators, quotes or comment. There is at least one.
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a> {
    text: &'a str,
    spans: &'a [Range<usize>],
    line: u64,
}

impl<'a> Cells<'a> {
    /// `None` for a line that holds no value. `spans` is scratch space.
    #[inline]
    pub(crate) fn split(
        text: &'a str,
        line: u64,
        spans: &'a mut Vec<Range<usize>>,
    ) -> Result<Option<Self>, Cause> {
        find_cells(text, spans)?;
        Ok((!spans.is_empty()).then_some(Self { text, spans, line }))
    }

    /// The number of the line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether empty cells were dropped from the start or the end of the line.
    pub(crate) fn is_padded(&self) -> bool {
        let (before, after) =
            (&self.text[..self.spans[0].start], &self.text[self.spans[self.spans.len() - 1].end..]);
        before.contains([',', ';']) || after.split('#').next().unwrap_or(after).contains([',', ';'])
    }

    /// The text of each cell.
    #[inline]
    pub fn words(&self) -> impl ExactSizeIterator<Item = &'a str> {
        self.spans.iter().map(|span| &self.text[span.clone()])
    }

    /// Each cell as a whole number.
    #[inline]
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = Result<u64, Cause>> {
        let has_short_cell = self.words().any(|cell| cell.len() < 3);
        self.words().map(move |cell| {
            let refuse = |problem| Err(Cause::NotANumber { cell: cell.to_owned(), problem });
            if !cell.bytes().all(|byte| byte.is_ascii_digit()) {
                return refuse(match cell.parse::<f64>() {
                    Ok(number) if number < 0.0 => "is negative",
                    Ok(_) if cell.contains('.') => "has a decimal point",
                    _ => "is not a whole number",
                });
            }
            // In `1,000,000` these are not three numbers. In `007 011 006` they are.
            if cell.len() == 3 && cell.starts_with('0') && has_short_cell {
                return refuse("looks like the digits after a thousands separator");
            }
            cell.parse().or_else(|_| refuse("is too large"))
        })
    }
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
    spans.clear();
    let (mut kind, mut gap, mut marks) = (Gap::Nothing, Gap::Nothing, 0);
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        let span = match byte {
            b'#' if !SPREADSHEET_ERRORS.iter().any(|error| text[start..].starts_with(error)) => break,
            b' ' | b'\t' => {
                gap = gap.max(if byte == b' ' { Gap::Spaces } else { Gap::Tabs });
                continue;
            }
            b',' | b';' => {
                gap = if byte == b',' { Gap::Commas } else { Gap::Semicolons };
                marks += 1;
                continue;
            }
            b'"' => {
                let inside = text[at..].split_once('"').ok_or(Cause::StrayQuote)?.0;
                let first = at + inside.len() - inside.trim_start().len();
                at += inside.len() + 1;
                first..first + inside.trim().len()
            }
            _ => {
                while bytes
                    .get(at)
                    .is_some_and(|byte| !matches!(byte, b' ' | b'\t' | b',' | b';' | b'#' | b'"'))
                {
                    at += 1;
                }
                start..at
            }
        };
        if span.is_empty() {
            continue;
        }
        if !spans.is_empty() {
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
        (gap, marks) = (Gap::Nothing, 0);
    }
    Ok(())
}
