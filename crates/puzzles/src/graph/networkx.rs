//! The edge lists that networkx writes by default: `a b {'weight': 4}`, with the attributes as a Python dictionary.

use std::mem::take;

use judge_io::Cause;

use super::GraphError;
use super::columns::is_about_direction;
use super::costs::{self, is_figure};
use super::edges::Edges;

/// Whether `line` ends in a dictionary.
pub(super) fn has_attributes(line: &str) -> bool {
    line.trim_end().ends_with('}') && (line.contains("': ") || line.trim_end().ends_with("{}"))
}

/// The two ends, and the text between the braces. Whatever stands before the dictionary also separates the ends.
fn parts(line: &str) -> Option<[&str; 3]> {
    let (ends, attributes) = line.trim().strip_suffix('}')?.split_once('{')?;
    let separator = ends.chars().next_back().filter(|c| !c.is_alphanumeric())?;
    let (from, to) = ends.strip_suffix(separator)?.split_once(separator)?;
    (!to.contains(separator)).then_some([from, to, attributes])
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

/// The cost is the attribute `weight`, or 1 without it, as in networkx. Chosen columns may name another, or none.
pub(super) fn read(line: &str, edges: &mut Edges) -> Result<(), Cause> {
    let expected =
        || GraphError::Expected("two names without spaces, and a dictionary such as {'weight': 4}");
    let [from, to, attributes] = parts(line).ok_or_else(expected)?;
    let chosen = edges.chosen.as_ref().map(|chosen| &chosen.0[..]);
    let wanted = chosen.map_or(Some("weight"), |chosen| chosen.get(2).map(String::as_str));
    let (mut cost, mut has_number, mut has_direction) = (None, false, false);
    for entry in entries(attributes) {
        let (key, value) = entry.split_once(':').ok_or_else(expected)?;
        // A number may also be written as `'1.5'` or `np.float64(1.5)`.
        let number = value.split(['(', ')', '\'']).map(str::trim).find(|part| is_figure(part));
        if Some(key.trim().trim_matches(['\'', '"'])) == wanted {
            cost = Some(costs::value(value.split_once("np.").and(number).unwrap_or(value.trim()))?);
        } else {
            has_number |= number.is_some();
            has_direction |= is_about_direction(key);
        }
    }
    let is_clear = match chosen {
        // Without a weight, a number under another name could be meant as the cost.
        None => !has_direction && (cost.is_some() || !has_number),
        Some(chosen) => chosen[..2] == ["1", "2"] && cost.is_some() == wanted.is_some(),
    };
    if !is_clear {
        let remedy = "a 'weight', and no attribute for a direction; or give --columns 1,2 or 1,2,ATTRIBUTE";
        return Err(GraphError::Expected(remedy).into());
    }
    edges.add(from, to, cost.unwrap_or(1.0))
}
