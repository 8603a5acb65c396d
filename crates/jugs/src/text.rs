//! The puzzle as text: its input, its labels and its pictures.

use std::fmt;

use judge_io::{Format, Notation, Numbers};

use crate::{Jugs, Levels, Step};

/// The judge's input: `A B C` for each case.
pub fn format() -> impl Format<Case = Jugs> {
    Numbers::new(["A", "B", "C"], |[first, second, target]| Jugs::new(first, second, target)).also_called([
        &["1", "first"],
        &["2", "second"],
        &["target", "goal", "want", "wanted", "measure"],
    ])
}

const NAMES: [&str; 6] = ["FILL(1)", "FILL(2)", "POUR(1,2)", "POUR(2,1)", "DROP(1)", "DROP(2)"];

/// Each name padded with line ends to one size, since a copy of fixed size is a single instruction.
const LINES: [[u8; 16]; 6] = {
    let mut lines = [[b'\n'; 16]; 6];
    let mut step = 0;
    while step < NAMES.len() {
        lines[step].split_at_mut(NAMES[step].len()).0.copy_from_slice(NAMES[step].as_bytes());
        step += 1;
    }
    lines
};

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize])
    }
}

impl Notation for Jugs {
    fn caption(&self, levels: &Levels) -> String {
        format!("({}, {})", levels.first, levels.second)
    }

    fn picture(&self, levels: &Levels) -> String {
        let largest = self.capacity.first.max(self.capacity.second);
        format!(
            "{}  {}",
            gauge(levels.first, self.capacity.first, largest),
            gauge(levels.second, self.capacity.second, largest)
        )
    }

    fn sketch(&self, levels: &Levels) -> String {
        self.caption(levels)
    }

    #[inline]
    fn write_labels(steps: &[Step], text: &mut Vec<u8>) {
        let mut end = text.len();
        text.resize(end + steps.len() * 10 + 16, 0);
        let text_bytes = &mut text[..];
        for &step in steps {
            text_bytes[end..end + 16].copy_from_slice(&LINES[step as usize]);
            end += NAMES[step as usize].len() + 1;
        }
        text.truncate(end);
    }
}

/// A jug on its side, a character to a litre unless the larger jug would then be too long. Only a
/// full jug looks full, and only an empty one empty.
fn gauge(level: u32, capacity: u32, largest: u32) -> String {
    const LONGEST: u32 = 20;
    let width = if largest <= LONGEST {
        capacity
    } else {
        (capacity * LONGEST).div_ceil(largest).max(capacity.min(2))
    };
    let filled = match level {
        0 => 0,
        _ if level == capacity => width,
        _ => (level * width / capacity).clamp(1, width - 1),
    };
    let digits = capacity.to_string().len();
    format!("[{:.<width$}] {level:>digits$}/{capacity}", "#".repeat(filled as usize), width = width as usize)
}
