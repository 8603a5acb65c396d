//! Costs as they are written, and read back.

use std::any::Any;
use std::fmt;
use std::time::Duration;

use search_core::{Cost, CostKind};

/// A cost as it is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    /// An integer.
    Whole(u64),
    /// Any other single number, such as the seconds of a `Duration`. It displays to six decimals, or to four
    /// digits if that is more.
    Real(f64),
    /// Any other cost, such as a tuple, in its `Debug` form.
    Text(String),
}

impl Amount {
    /// `cost`, by its type.
    pub fn of<C: Cost>(cost: C) -> Self {
        let any: &dyn Any = &cost;
        match any.downcast_ref() {
            Some(&whole) => Self::Whole(whole),
            None if C::KIND != CostKind::Other || any.is::<Duration>() => Self::Real(cost.to_real()),
            None => Self::Text(format!("{cost:?}")),
        }
    }

    /// Whether `text` is this amount. A real number is, if it is right to as many decimals as it has, or to
    /// as many as we write.
    pub(crate) fn is_written_as(&self, text: &str) -> bool {
        match self {
            Self::Whole(_) => text == self.to_string(),
            Self::Real(real) => agrees(*real, text),
            Self::Text(own) => {
                let (own, others) = (words(own), words(text));
                let is_same = |(own, other): (&&str, &&str)| match own.parse() {
                    Ok(real) if own.contains(['.', 'e']) => agrees(real, other),
                    _ => own == other,
                };
                own.len() == others.len() && own.iter().zip(&others).all(is_same)
            }
        }
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || "(){},;".contains(c)).filter(|word| !word.is_empty()).collect()
}

fn agrees(real: f64, text: &str) -> bool {
    let written = text
        .split_once('.')
        .filter(|_| !text.contains(['e', 'E']))
        .map_or(usize::MAX, |(_, rest)| rest.len());
    let places = written.min(decimals(real)).try_into().unwrap_or(i32::MAX);
    // Beyond twelve digits, the order of adding the steps may show.
    let most_error = (0.6 / 10_f64.powi(places)).max(real * 1e-12);
    text.parse().is_ok_and(|other: f64| (other - real).abs() <= most_error)
}

#[allow(clippy::cast_sign_loss, reason = "the conversion saturates")]
fn decimals(real: f64) -> usize {
    if real > 0.0 { ((3.0 - real.log10().floor()) as usize).max(6) } else { 6 }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => {
                f.pad(format!("{real:.*}", decimals(*real)).trim_end_matches('0').trim_end_matches('.'))
            }
            Self::Text(own) => f.pad(own),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::Amount;

    #[test]
    fn an_amount_is_written_by_its_type_and_read_back() {
        for (amount, written, also_right, wrong) in [
            (Amount::of(7), "7", "7", "8"),
            (Amount::of(2_f64.sqrt()), "1.414214", "1.41", "1"),
            (Amount::of(2.5e-9), "0.0000000025", "2.5e-9", "0.000000009"),
            (Amount::of(Duration::from_millis(1500)), "1.5", "1.50", "1500"),
            (Amount::of((0.1 + 0.2, 3)), "(0.30000000000000004, 3)", "0.3 3", "(0.3, 4)"),
        ] {
            assert_eq!(amount.to_string(), written);
            assert_eq!(
                [written, also_right, wrong].map(|text| amount.is_written_as(text)),
                [true, true, false]
            );
        }
    }
}
