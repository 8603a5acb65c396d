//! Matching the names in a heading to the numbers of a case.

use crate::Heading;
use crate::cells::whole_number;

/// What a number of a case is called: its name, and then any other words for it.
pub(super) type Names = Vec<&'static str>;

/// What a heading says about the rows under it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Columns {
    /// Nothing: it is a title.
    Untold,
    /// They are rows of a table, with the numbers in their usual order.
    InOrder,
    /// Each number is in the column at its place in `places`. A row has at `least` so many, and another may hold the case's `name`.
    Named { places: Vec<usize>, name: Option<usize>, least: usize, width: usize, separator: Option<u8> },
    /// The order is not the usual one, and not all of it is known.
    Unclear { heading: String },
}

impl Columns {
    pub(super) fn of(heading: &Heading, names: &[Names]) -> Self {
        let (cells, separator) = (heading.cells(), heading.separator());
        let (width, count) = (cells.len(), names.len());
        let meanings: Vec<Option<usize>> = cells.iter().map(|cell| column_named(cell, names)).collect();
        if let Some(places) = columns_named(&cells, names) {
            let name = name_column(&cells).filter(|place| !places.contains(place));
            return Self::Named { places, name, least: least_columns(&cells), width, separator };
        }
        if width > 1 && meanings.iter().all(Option::is_some) {
            return Self::Unclear { heading: heading.text().to_owned() };
        } else if separator.is_none() && width > count {
            return Self::Untold;
        }
        // Words such as `x y z` are a table's too, even if they name nothing that is known.
        let is_terse =
            |cell: &String| if separator.is_some() { !cell.contains(' ') } else { cell.trim().len() <= 2 };
        let is_table = cells.iter().all(is_terse) || meanings.iter().all(Option::is_some);
        if width < count {
            return if is_table { Self::InOrder } else { Self::Untold };
        }
        // One column more than a case needs may be an index or a name, which comes first.
        let offset = usize::from(width == count + 1);
        let is_in_order =
            (0..width).all(|place| meanings[place].is_none_or(|number| place == number + offset));
        match (is_in_order, separator) {
            (false, _) => Self::Unclear { heading: heading.text().to_owned() },
            (true, None) if !is_table && meanings.iter().all(Option::is_none) => Self::Untold,
            (true, _) => Self::InOrder,
        }
    }
}

/// The column of each of `names`, if `heading` has each once. A cell that is just the name beats one that has it
/// among other words.
pub fn columns_named<'a>(heading: &[String], names: &[impl AsRef<[&'a str]>]) -> Option<Vec<usize>> {
    let meanings: Vec<Option<usize>> = heading.iter().map(|cell| column_named(cell, names)).collect();
    let place = |name: usize| {
        let mut places: Vec<usize> =
            (0..heading.len()).filter(|&place| meanings[place] == Some(name)).collect();
        if places.len() > 1 {
            places.retain(|&place| words_of(&heading[place]).len() == 1);
        }
        (places.len() == 1).then(|| places[0])
    };
    (0..names.len()).map(place).collect()
}

/// The column that names the cases: one headed `name`, or else `id` or the like, or else a first one headed `#` or nothing, as
/// the index of a data frame is.
pub fn name_column(heading: &[String]) -> Option<usize> {
    let words = ["name", "title", "label", "instance", "puzzle", "case", "test", "id", "index", "no"];
    let is_about_cases = |cell: &String| words_of(cell).iter().all(|word| words.contains(&&word[..]));
    let headed = |word: &&str| {
        heading.iter().position(|cell| is_about_cases(cell) && words_of(cell).iter().any(|own| own == word))
    };
    words.iter().find_map(headed).or(heading.first().filter(|cell| ["", "#"].contains(&&cell[..])).map(|_| 0))
}

/// Whether a line of these `words` could be a name and a case of one number, as `easy 5` is, or a title, as `Set 2` is.
pub(super) fn is_name_and_number<'a>(mut words: impl Iterator<Item = &'a str>) -> bool {
    matches!([words.next(), words.next(), words.next()], [Some(name), Some(number), None]
        if name.starts_with(char::is_alphabetic) && whole_number(number).is_ok())
}

/// How many columns a row under `heading` must have: all but notes at the end. Any shorter row could have lost a
/// cell, which would shift the rest.
pub fn least_columns(heading: &[String]) -> usize {
    let is_note = |cell: &&String| column_named(cell, &[["note", "comment", "remark"]]).is_some();
    heading.len() - heading.iter().rev().take_while(is_note).count()
}

/// Which one of `names` a heading's cell has among its words, where each name is a list of synonyms. What is in
/// brackets is a unit, unless only that names one.
///
/// ```
/// assert_eq!(judge_io::plumbing::column_named("Target (litres)", &[["size"], ["target"]]), Some(1));
/// ```
pub fn column_named<'a>(cell: &str, names: &[impl AsRef<[&'a str]>]) -> Option<usize> {
    let outside = cell.split(['(', '[']).next().unwrap_or(cell);
    [outside, cell].into_iter().find_map(|text| {
        let words = words_of(text);
        let is_meant = |&number: &usize| names[number].as_ref().iter().any(|name| is_among(name, &words));
        let mut meant = (0..names.len()).filter(is_meant);
        meant.next().filter(|_| meant.next().is_none())
    })
}

/// The words of `jugA`, `n_discs` or `Jug 1`, in lower case.
pub fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, c) in " ".chars().chain(text.chars()).zip(text.chars()) {
        if (before.is_lowercase() && c.is_uppercase()) || before.is_numeric() != c.is_numeric() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether `name` is there, in the singular or the plural.
fn is_among(name: &str, cell: &[String]) -> bool {
    let singular =
        |word: &'_ String| word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word).to_owned();
    let (name, cell): (Vec<_>, Vec<_>) =
        (words_of(name).iter().map(singular).collect(), cell.iter().map(singular).collect());
    !name.is_empty() && cell.windows(name.len()).any(|run| run == name)
}
