//! One line as cells.

use std::ops::Range;

use crate::Cause;

/// How a line is cut into [`Cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// At the line's [separator](crate::plumbing::separator), and at brackets, which are dropped.
    Cells,
    /// Only at this separator, so that a cell may be empty.
    Columns(u8),
    /// Not at all: the one cell is the line as written. No line is a heading or a comment.
    WholeLine,
}

/// The values on one line, without separators or quotes. There is at least one.
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a> {
    text: &'a str,
    spans: &'a [Span],
    columns: usize,
    line: u64,
}

#[derive(Debug)]
struct Span {
    range: Range<usize>,
    /// Cells in one pair of brackets have the same.
    group: usize,
}

impl<'a> Cells<'a> {
    /// The number of the line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// How many cells the line has, with the empty ones at its end.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The text of each cell.
    #[inline]
    pub fn words(&self) -> impl ExactSizeIterator<Item = &'a str> + use<'a> {
        let text = self.text;
        self.spans.iter().map(move |span| &text[span.range.clone()])
    }

    /// Each cell as a whole number. It may be written as `3`, `3.0` or `3e0`.
    #[inline]
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = Result<u64, Cause>> {
        let has_short_cell = self.spans.iter().any(|span| span.range.len() < 3);
        self.words().map(move |cell| {
            // In `1,000,000` these are not three numbers. In `007 011 006` they are.
            let is_padded = cell.len() == 3 && cell.starts_with('0') && !cell.contains('.');
            if is_padded && has_short_cell {
                return Err(not_a_number(cell, "looks like the digits after a thousands separator"));
            }
            whole_number(cell)
        })
    }

    pub(crate) fn first(&self) -> &'a str {
        &self.text[self.spans[0].range.clone()]
    }

    /// The line without its first cell, and without its last, if it has several.
    pub(crate) fn shortened(self) -> Option<[Self; 2]> {
        let last = self.spans.len() - 1;
        (last > 0).then(|| [&self.spans[1..], &self.spans[..last]].map(|spans| Self { spans, ..self }))
    }

    pub(crate) fn lone_number(&self) -> Option<u64> {
        (self.spans.len() == 1).then(|| whole_number(self.first()).ok())?
    }

    /// The rows of a line such as `[[1, 2], [3, 0]]` or `1 2 / 3 0`.
    pub(crate) fn groups(self) -> impl Iterator<Item = Self> {
        self.spans.chunk_by(|a, b| a.group == b.group).map(move |spans| Self { spans, ..self })
    }
}

/// `cell` as a whole number. It may be written as `3`, `3.0` or `3e0`.
#[inline]
pub fn whole_number(cell: &str) -> Result<u64, Cause> {
    cell.parse().or_else(|_| unusual_number(cell).map_err(|problem| not_a_number(cell, problem)))
}

#[cold]
fn not_a_number(cell: &str, problem: &'static str) -> Cause {
    Cause::NotANumber { cell: cell.to_owned(), problem }
}

/// A whole number as spreadsheets and numerical libraries write it.
#[cold]
fn unusual_number(cell: &str) -> Result<u64, &'static str> {
    let is_thousands = cell
        .split_once('.')
        .is_some_and(|(before, after)| before.len() <= 3 && before != "0" && after.len() == 3)
        && !cell.contains(['e', 'E']);
    match cell.parse::<f64>().ok().filter(|_| cell.contains(|c: char| c.is_ascii_digit())) {
        None if cell.contains([',', ' ', '\t', '\'']) && cell.starts_with(|c: char| c.is_ascii_digit()) => {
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

/// What spreadsheets and people put around a row.
pub(crate) const PADDING: [char; 4] = [' ', '\t', ',', ';'];

/// What separates the cells of `line`: the first of tab, semicolon and comma that stands between two, or else
/// the space.
pub fn separator(line: &str) -> u8 {
    let (mut best, mut gap) = (0, 0);
    for (_, byte) in unquoted(line.trim_matches(PADDING)) {
        // A tab beside a comma only lines up the columns.
        (best, gap) = match byte {
            b' ' => (best, gap),
            b',' => (best.max(1), 1),
            b';' => (best.max(2), 2),
            b'\t' => (best, if gap == 0 { 3 } else { gap }),
            _ => (best.max(gap), 0),
        };
    }
    b" ,;\t"[best]
}

/// The bytes outside quotes, with their places.
#[inline]
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut is_quoted = false;
    text.bytes().enumerate().filter(move |&(_, byte)| {
        is_quoted ^= byte == b'"';
        !is_quoted
    })
}

/// Cuts lines into [`Cells`], for a reader of files that are not lists of cases. It knows nothing of comments.
#[derive(Debug, Default)]
pub struct Splitter {
    text: String,
    spans: Vec<Span>,
    /// A reader of quoted cells for each separator so far. They are slow to make.
    readers: Vec<(u8, csv_core::Reader)>,
}

impl Splitter {
    /// The cells of `text`, which is the line with this number, or `None` if it holds no value. Empty cells at
    /// its end are dropped.
    #[inline]
    pub fn split(&mut self, text: &str, syntax: Syntax, line: u64) -> Result<Option<Cells<'_>>, Cause> {
        self.text.clear();
        self.spans.clear();
        match syntax {
            Syntax::WholeLine => self.push(text, 0),
            Syntax::Columns(separator) => self.cut(text, separator, 0)?,
            Syntax::Cells if self.cut_digits(text) => {}
            Syntax::Cells => self.cut_groups(text)?,
        }
        let columns = self.spans.len();
        while self.spans.pop_if(|span| span.range.is_empty()).is_some() {}
        Ok((!self.spans.is_empty()).then_some(Cells { text: &self.text, spans: &self.spans, columns, line }))
    }

    #[inline]
    fn push(&mut self, cell: &str, group: usize) {
        self.spans.push(Span { range: self.text.len()..self.text.len() + cell.len(), group });
        self.text.push_str(cell);
    }

    /// Cuts a line of plain numbers with one mark between each two, as a judge's are, in one pass. It says whether
    /// the line was one.
    #[inline]
    fn cut_digits(&mut self, text: &str) -> bool {
        let (mut start, mut mark) = (0, None);
        for (at, byte) in text.bytes().enumerate() {
            if !byte.is_ascii_digit() {
                if at == start || *mark.get_or_insert(byte) != byte || !PADDING.contains(&byte.into()) {
                    self.spans.clear();
                    return false;
                }
                self.spans.push(Span { range: start..at, group: 0 });
                start = at + 1;
            }
        }
        self.spans.push(Span { range: start..text.len(), group: 0 });
        self.text.push_str(text);
        true
    }

    fn cut_groups(&mut self, text: &str) -> Result<(), Cause> {
        // `7)` is an index, and `(5)` may mean −5.
        let is_list =
            |&at: &usize| text[at + 1..].split(')').next().is_some_and(|list| list.contains(PADDING));
        let round = text.find('(').filter(is_list).unwrap_or(text.len());
        let is_break = |&(at, byte): &(usize, u8)| match byte {
            b'[' | b'{' => {
                text[..at].chars().next_back().is_none_or(|c| c.is_whitespace() || c.is_ascii_punctuation())
            }
            b']' | b'}' => true,
            b'(' | b')' => at >= round,
            b'/' | b'=' => text[at + 1..].starts_with([' ', '[', '(']),
            b' ' => text[..at].ends_with(':'),
            _ => false,
        };
        let mut start = 0;
        for end in unquoted(text).filter(is_break).map(|(at, _)| at).chain([text.len()]) {
            let part = text[start..end].trim_matches(PADDING);
            let (separator, before) = (separator(part), self.spans.len());
            self.cut(part, separator, start)?;
            // Several tabs line up columns, as several spaces do.
            self.spans
                .extract_if(before.., |span| separator == b'\t' && span.range.is_empty())
                .for_each(drop);
            start = end + 1;
        }
        let is_empty = |span: &Span| span.range.is_empty();
        self.spans.drain(..self.spans.iter().take_while(|span| is_empty(span)).count());
        match self.spans.array_windows().position(|[span, next]| is_empty(span) && !is_empty(next)) {
            Some(empty) => Err(Cause::EmptyCell { position: empty + 1 }),
            None => Ok(()),
        }
    }

    fn cut(&mut self, text: &str, separator: u8, group: usize) -> Result<(), Cause> {
        if text.contains('"') {
            return self.cut_quoted(text, separator, group);
        }
        match separator {
            b' ' => text.split_whitespace().for_each(|cell| self.push(cell, group)),
            _ => text.split(char::from(separator)).for_each(|cell| self.push(cell.trim(), group)),
        }
        Ok(())
    }

    fn cut_quoted(&mut self, text: &str, separator: u8, group: usize) -> Result<(), Cause> {
        // To a CSV reader a quote after a space is a plain character.
        let mut parts: Vec<&str> = text.split('"').collect();
        if parts.len().is_multiple_of(2) {
            return Err(Cause::StrayQuote);
        }
        for outside in parts.iter_mut().step_by(2).filter(|_| separator != b' ') {
            let trimmed = outside.trim_end_matches(|c| matches!(c, ' ' | '\t') && c != char::from(separator));
            if trimmed.is_empty() || trimmed.ends_with(char::from(separator)) {
                *outside = trimmed;
            }
        }
        let record = parts.join("\"") + "\n";
        let known = self.readers.iter().position(|(own, _)| *own == separator).unwrap_or_else(|| {
            self.readers.push((separator, csv_core::ReaderBuilder::new().delimiter(separator).build()));
            self.readers.len() - 1
        });
        let (mut bytes, mut ends, mut start) = (vec![0; record.len()], vec![0; record.len()], 0);
        let (result, _, _, count) =
            self.readers[known].1.read_record(record.as_bytes(), &mut bytes, &mut ends);
        if result != csv_core::ReadRecordResult::Record {
            self.readers[known].1.reset();
            return Err(Cause::StrayQuote);
        }
        for &end in &ends[..count] {
            if end > start || separator != b' ' {
                self.push(String::from_utf8_lossy(&bytes[start..end]).trim(), group);
            }
            start = end;
        }
        Ok(())
    }
}
