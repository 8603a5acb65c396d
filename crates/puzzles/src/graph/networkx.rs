//! The edge lists that networkx writes by default: `a b {'weight': 4}`, with the attributes as a Python dictionary.

use std::mem::take;

use judge_io::Cause;

use super::costs::{self, is_figure};
use super::edges::Edges;
use super::{Columns, GraphError};

/// The two ends, and the text between the braces. Whatever stands before the dictionary also separates the ends.
pub(super) fn parts(line: &str) -> Option<[&str; 3]> {
    let (ends, attributes) = line.trim().strip_suffix('}')?.split_once('{')?;
    let separator = ends.chars().next_back().filter(|c| !c.is_alphanumeric())?;
    let (from, to) = ends.strip_suffix(separator)?.split_once(separator)?;
    (!to.contains(separator) && (attributes.is_empty() || attributes.contains(':')))
        .then_some([from, to, attributes])
}

/// The entries of a dictionary. A comma inside a string or a nested value does not end one.
fn entries(attributes: &str) -> impl Iterator<Item = &str> {
    let (mut quote, mut depth, mut is_escaped) = (None, 0, false);
    attributes.split_terminator(move |c| {
        match (quote, c) {
            _ if take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) if c == open => quote = None,
            (None, '\'' | '"') => quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        c == ',' && quote.is_none() && depth == 0
    })
}

/// The cost is the attribute `weight`, or 1 without it, as in networkx. `chosen` columns may name another, or none.
pub(super) fn read(line: &str, chosen: Option<&Columns>, edges: &mut Edges) -> Result<(), Cause> {
    let expected =
        || GraphError::Expected("two names without spaces, and a dictionary such as {'weight': 4}");
    let [from, to, attributes] = parts(line).ok_or_else(expected)?;
    let wanted = chosen.map_or(Some("weight"), |chosen| chosen.0.get(2).map(String::as_str));
    let (mut cost, mut has_number) = (None, false);
    for entry in entries(attributes) {
        let (key, value) = entry.split_once(':').ok_or_else(expected)?;
        // NumPy's numbers are written as `np.float64(1.5)`.
        let value = value
            .trim()
            .strip_prefix("np.")
            .and_then(|call| call.split(['(', ')']).nth(1))
            .unwrap_or(value.trim());
        has_number |= is_figure(value);
        cost = cost.or((Some(key.trim().trim_matches(['\'', '"'])) == wanted).then_some(value));
    }
    // Where the cost is missing, a number under another name could be meant as it.
    let is_missing = cost.is_none() && wanted.is_some() && (has_number || chosen.is_some());
    if is_missing || chosen.is_some_and(|chosen| chosen.0[..2] != ["1", "2"]) {
        return Err(GraphError::Expected(
            "a 'weight'; to use another attribute or none, give --columns 1,2,ATTRIBUTE or 1,2",
        )
        .into());
    }
    edges.add(from, to, cost.map_or(Ok(1.0), costs::value)?)
}
