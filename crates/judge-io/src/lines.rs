//! Bytes to lines of text, in constant memory.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::{Cause, InputError};

/// The most bytes that a line of input may have.
pub const LONGEST_LINE: usize = 64 << 10;
const CHUNK: usize = 128 << 10;

/// Where input comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    File,
    Keyboard,
}

/// A reader that stays at its end. A terminal does not, and the decoder asks more than once.
struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.as_mut().map_or(Ok(0), |reader| reader.read(buffer))?;
        self.0.take_if(|_| read == 0 && !buffer.is_empty());
        Ok(read)
    }
}

type Decoder<R> = DecodeReaderBytes<io::Chain<&'static [u8], Fused<R>>, Vec<u8>>;

fn decoder<R: Read>(reader: R, source: Source) -> Decoder<R> {
    // The decoder waits for three bytes, in case they are a byte-order mark. A typed line may be shorter.
    let mark = if source == Source::Keyboard { "\u{feff}" } else { "" };
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build_with_buffer(mark.as_bytes().chain(Fused(Some(reader))), vec![0; CHUNK])
        .expect("the buffer is longer than one character")
}

/// All of a file that is not a list of cases, such as a map, in the encodings that cases may have.
pub fn read_text(reader: impl Read) -> io::Result<String> {
    io::read_to_string(decoder(reader, Source::File))
}

/// Hands each line of such a file to `take` as it is written, with its number, in constant memory.
pub fn read_lines(
    reader: impl Read,
    mut take: impl FnMut(u64, &str) -> Result<(), Cause>,
) -> Result<(), InputError> {
    let (mut lines, mut line) = (Lines::new(reader, Source::File), 0);
    while lines.fill()? {
        while let Some(text) = lines.ready()? {
            line += 1;
            take(line, text).map_err(|cause| InputError::on(line, text, cause))?;
        }
    }
    Ok(())
}

pub(crate) struct Lines<R> {
    reader: Decoder<R>,
    chunk: Vec<u8>,
    text: String,
    /// Where the next line begins in `text`, and how far its end has been looked for.
    start: usize,
    scanned: usize,
    /// The last line ended in `\r`, so a `\n` that follows is part of that line end.
    after_return: bool,
    ended: bool,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(reader: R, source: Source) -> Self {
        Self {
            reader: decoder(reader, source),
            chunk: vec![0; CHUNK],
            text: String::new(),
            start: 0,
            scanned: 0,
            after_return: false,
            ended: false,
            number: 0,
        }
    }

    /// The number of the line last returned.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// Waits for more input, and says whether there may be more lines.
    pub(crate) fn fill(&mut self) -> Result<bool, InputError> {
        if self.ended {
            return Ok(false);
        }
        self.text.drain(..self.start);
        self.scanned -= self.start;
        self.start = 0;
        let read = loop {
            match self.reader.read(&mut self.chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => break other.map_err(|error| self.error(error.into()))?,
            }
        };
        // The decoder writes whole characters, so nothing is lost here.
        self.text.push_str(&encoding_rs::UTF_8.decode_without_bom_handling(&self.chunk[..read]).0);
        self.ended = read == 0;
        if self.ended && !self.text.is_empty() {
            self.text.push('\n');
        }
        Ok(true)
    }

    /// The next line, if all of it has arrived.
    #[inline]
    pub(crate) fn ready(&mut self) -> Result<Option<&str>, InputError> {
        if self.after_return && self.start < self.text.len() {
            self.after_return = false;
            self.start += usize::from(self.text.as_bytes()[self.start] == b'\n');
            self.scanned = self.start;
        }
        self.scanned += self.text.as_bytes()[self.scanned..]
            .iter()
            .take_while(|byte| (b' '..0x80).contains(*byte))
            .count();
        let found = self.text[self.scanned..].char_indices().find(|&(_, c)| is_line_end(c));
        let end = found.map_or(self.text.len(), |(offset, _)| self.scanned + offset);
        if end - self.start > LONGEST_LINE {
            return Err(self.error(Cause::LongLine));
        }
        self.scanned = end;
        let Some((_, line_end)) = found else { return Ok(None) };
        let line = &self.text[self.start..end];
        self.scanned += line_end.len_utf8();
        self.start = self.scanned;
        self.after_return = line_end == '\r';
        self.number += 1;
        // Files that were joined have a byte-order mark each.
        Ok(Some(line.strip_prefix('\u{feff}').unwrap_or(line)))
    }

    fn error(&self, cause: Cause) -> InputError {
        InputError { line: self.number + 1, cause }
    }
}

#[inline]
fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\x0b' | '\x0c' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// `text` with the ASCII that each pasted or full-width character stands for.
#[inline]
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().filter_map(plain_form).collect() }
}

/// Unicode's own compatibility mapping goes too far: it would read `10²` as 102.
fn plain_form(c: char) -> Option<char> {
    match c {
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' => None,
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
        '、' => Some(','),
        '“' | '”' => Some('"'),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    }
}
