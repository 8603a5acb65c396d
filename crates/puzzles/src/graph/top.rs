//! The lines above the first edge of a table: titles, and then perhaps a heading.

use judge_io::{Cause, Heading};

use super::GraphError;
use super::columns::{Columns, Layout, is_chosen, is_cost};
use super::edges::Edges;
use super::rows::{ENDS, Row, is_remark};

pub(super) struct Top {
    /// How many lines it has.
    pub(super) len: usize,
    titles: Vec<Row>,
    pub(super) heading: Option<Row>,
    /// Whether the heading could also be an edge.
    is_in_doubt: bool,
    pub(super) layout: Layout,
}

impl Top {
    /// Reads the first `rows`, of which one is `typical`. A `comment` that names the ends serves if there is no heading.
    pub(super) fn of(
        rows: &[Row],
        typical: &Row,
        comment: Option<Row>,
        chosen: Option<&Columns>,
    ) -> Result<Self, Cause> {
        let width = typical.filled().len();
        let plain =
            chosen.map_or(Ok(Layout::plain(width.clamp(2, 3))), |chosen| Layout::chosen(chosen, typical));
        let fits =
            |row: &Row| plain.as_ref().is_ok_and(|plain| plain.fits(&row.cells) || plain.fits(&row.filled()));
        let is_words = |row: &&Row| is_remark(&row.text) || Heading::of(&row.text).is_some();
        let words: Vec<&Row> = rows.iter().take_while(is_words).collect();

        // A line that names both ends is the heading, unless it goes on from an edge, as `start,end` does from `start,A`.
        let named = words.iter().enumerate().position(|(at, row)| {
            let is_joined =
                |above: &&Row| fits(above) && above.cells.iter().any(|cell| row.cells.contains(cell));
            (is_chosen(row, chosen) || row.ends(ENDS).is_some()) && !words[..at].iter().any(is_joined)
        });
        let len = named.map_or_else(|| words.iter().take_while(|row| !fits(row)).count(), |at| at + 1);
        let mut titles = rows[..named.unwrap_or(len)].to_vec();
        titles.retain(|row| !is_remark(&row.text));
        let mut heading = named.map(|at| rows[at].clone());
        if heading.is_none() {
            // Above a heading all words are a title. Without one they must show it, or be a heading themselves.
            let is_title =
                |row: &Row| row.is_title(width, typical.text.contains(|c: char| c.is_ascii_digit()));
            heading = titles.pop_if(|last| last.filled().len() == width && !is_title(last));
            titles
                .iter()
                .find(|row| !is_title(row))
                .map_or(Ok(()), |row| Err(row.refusal(GraphError::UnclearTitle)))?;
        }
        let is_sure = |row: &Row| {
            is_remark(&row.text) || is_chosen(row, chosen) || row.cells.iter().any(|cell| is_cost(cell))
        };
        let is_in_doubt = !heading.as_ref().is_none_or(is_sure);

        let heading = heading.or(comment.filter(|comment| comment.filled().len() == width));
        let layout = heading.as_ref().map_or(plain, |heading| {
            chosen.map_or_else(|| Layout::named(heading), |chosen| Layout::chosen(chosen, heading))
        });
        let layout = layout.map_err(|error| heading.as_ref().unwrap_or(typical).refusal(error))?;
        Ok(Self { len, titles, heading, is_in_doubt, layout })
    }

    /// Holds the skipped lines against the nodes, once those are all known.
    ///
    /// If the titles name fewer than two nodes between them, no route could have used them, whatever they were meant to be.
    pub(super) fn confirm(&self, edges: &mut Edges) -> Result<(), Cause> {
        if let Some(heading) = self.heading.as_ref().filter(|_| self.is_in_doubt) {
            let ends = self.layout.ends.iter().filter_map(|&end| edges.names.find(heading.cells.get(end)?));
            match (ends.count(), &heading.cells[..], self.layout.ends) {
                (0, ..) => {}
                // If this was a heading after all, the edge is a dead end, and changes no route.
                (1, [from, to], [0, 1]) => edges.add(from, to, 1.0)?,
                _ => return Err(heading.refusal(GraphError::UnclearTitle)),
            }
        }
        let mut named =
            self.titles.iter().flat_map(|row| edges.names.named_in(&row.text).map(move |node| (node, row)));
        let doubt = named.next().filter(|&(first, _)| named.any(|(node, _)| node != first));
        doubt.map_or(Ok(()), |(_, row)| Err(row.refusal(GraphError::UnclearTitle)))
    }
}
