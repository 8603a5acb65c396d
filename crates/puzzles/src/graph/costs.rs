//! Costs with a decimal point or a decimal comma.

use judge_io::Cause;
use judge_io::plumbing::plain;

use super::GraphError;

/// Reads the costs of one file. `1,500` is one and a half only if another cost shows that the comma is a decimal one.
#[derive(Default)]
pub(super) struct Costs {
    point: Mark,
    comma: Mark,
    /// Whether some cost has neither.
    has_bare: bool,
}

#[derive(Default)]
struct Mark {
    is_decimal: bool,
    /// The first cost in which it could separate thousands, and its line.
    doubt: Option<(String, u64)>,
}

/// Whether `cell` is meant as a number, if perhaps a bad one.
pub(super) fn is_figure(cell: &str) -> bool {
    let cell = plain(cell);
    let digits = cell.trim_start_matches(['+', '-', '−', '.', '(']);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && !digits.contains(|c: char| c.is_alphabetic() && c != 'e' && c != 'E')
}

/// The cost in `cell`, taking a comma for a decimal one.
pub(super) fn value(cell: &str) -> Result<f64, GraphError> {
    let bad = |problem| GraphError::BadCost { cell: cell.to_owned(), problem };
    let cost = cell.parse().or_else(|_| plain(cell).replace(',', ".").replace('−', "-").parse::<f64>());
    match cost.ok().filter(|cost| cost.is_finite()) {
        None => Err(bad("is not a plain number; expected no unit and no thousands separators")),
        Some(cost) if cost < 0.0 => Err(bad("is negative")),
        Some(cost) if cost >= 2_f64.powi(53) => Err(bad("is too large; expected less than 2^53")),
        Some(cost) => Ok(cost.abs()),
    }
}

impl Costs {
    pub(super) fn read(&mut self, cell: &str, line: u64) -> Result<f64, GraphError> {
        let text = plain(cell);
        if let Some(at) = text.find(['.', ',']) {
            let mark = if text[at..].starts_with('.') { &mut self.point } else { &mut self.comma };
            let after = &text[at + 1..];
            if (1..=3).contains(&at)
                && !text.starts_with('0')
                && after.len() == 3
                && after.parse::<u16>().is_ok()
            {
                mark.doubt.get_or_insert_with(|| (cell.to_owned(), line));
            } else {
                mark.is_decimal = true;
            }
        } else {
            self.has_bare = true;
        }
        value(cell)
    }

    /// Refuses a cost that is still in doubt. Points group thousands only where commas are decimal, and a spreadsheet
    /// there has semicolons or tabs as its `separator`.
    pub(super) fn finish(self, separator: u8) -> Result<(), Cause> {
        let may_group =
            [separator == b';' || (separator == b'\t' && self.has_bare) || self.comma.is_decimal, true];
        for (Mark { is_decimal, doubt }, may_group) in [self.point, self.comma].into_iter().zip(may_group) {
            if let Some((cell, line)) = doubt.filter(|_| may_group && !is_decimal) {
                let problem = "may have decimals or a thousands separator; add a 0 to its decimals, or drop the separator";
                return Err(Cause::from(GraphError::BadCost { cell, problem }).at(line));
            }
        }
        Ok(())
    }
}
