//! The lines above the first edge of a table: titles, and then perhaps a heading.

use judge_io::{Cause, Heading};

use super::GraphError;
use super::columns::{Layout, is_chosen, is_cost};
use super::costs::is_figure;
use super::edges::Edges;
use super::rows::{ENDS, Row, is_remark};

pub(super) struct Top {
    /// How many lines it has.
    pub(super) len: usize,
    titles: Vec<Row>,
    pub(super) heading: Option<Row>,
    pub(super) layout: Layout,
}

impl Top {
    /// Reads the first `rows` of a table, of which one is `typical`. A `comment` above them could be meant as a heading.
    pub(super) fn of(
        rows: &[Row],
        typical: &Row,
        comment: Option<Row>,
        edges: &Edges,
    ) -> Result<Self, Cause> {
        let (width, chosen) = (typical.filled().len(), edges.chosen.as_ref());
        let layout_of =
            |row: &Row| chosen.map_or_else(|| Layout::named(row), |chosen| Layout::chosen(chosen, row));
        let plain = if chosen.is_some() { layout_of(typical) } else { Ok(Layout::plain(width.clamp(2, 3))) };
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
            heading = titles.pop_if(|last| last.cells.len() == typical.cells.len() && !is_title(last));
            if let Some(row) = titles.iter().find(|row| !is_title(row)) {
                return Err(row.refusal(GraphError::UnclearTitle));
            }
        }

        // `to,price` above `Leeds,30` is a table that has lost the column of one end, and no list of edges.
        if let ([first, second, ..], None, None) = (&rows[len..], &heading, chosen)
            && let ([_, name], [_, value]) = (&first.cells[..], &second.cells[..])
            && is_cost(name)
            && is_figure(value)
        {
            return Err(
                first.refusal(GraphError::Expected("a column for each end of an edge, beside the cost"))
            );
        }

        if let Some(heading) = heading.as_mut().filter(|row| row.text.contains("\t\t") && chosen.is_none()) {
            // Several tabs line up columns, as several spaces do.
            heading.cells.dedup_by(|cell, before| cell.is_empty() && !before.is_empty());
        }

        // A comment is only obeyed if the user names its words. Otherwise it must agree with the plain layout.
        let is_above =
            |comment: &Row| heading.is_none() && rows.get(len).is_some_and(|first| comment.line < first.line);
        if let Some(comment) = comment.filter(is_above).and_then(|comment| comment.with_cells(width)) {
            if is_chosen(&comment, chosen) {
                heading = Some(comment);
            } else if chosen.is_none()
                && layout_of(&comment).map_err(|error| comment.refusal(error))? != Layout::plain(width)
            {
                return Err(Cause::CommentedHeading.at(comment.line));
            }
        }
        // R gives its row numbers no cell in the heading, so columns that are chosen by number are those of the rows.
        let model = heading
            .as_ref()
            .filter(|row| chosen.is_none() || row.width >= typical.width || is_chosen(row, chosen));
        let layout =
            model.map_or(plain, layout_of).map_err(|error| model.unwrap_or(typical).refusal(error))?;
        Ok(Self { len, titles, heading, layout })
    }

    /// Refuses a skipped line that could be an edge, now that all nodes are known.
    pub(super) fn confirm(&self, edges: &mut Edges) -> Result<(), Cause> {
        let is_sure = |row: &Row| {
            is_remark(&row.text)
                || is_chosen(row, edges.chosen.as_ref())
                || row.cells.iter().any(|cell| is_cost(cell))
        };
        if let Some(heading) = self.heading.as_ref().filter(|row| !is_sure(row)) {
            let ends = self.layout.ends.iter().filter_map(|&end| edges.names.find(heading.cells.get(end)?));
            match (ends.count(), &heading.cells[..], self.layout.ends) {
                (0, ..) => {}
                // If this was a heading after all, the edge is a dead end, and changes no route.
                (1, [from, to], [0, 1]) => edges.add(from, to, 1.0)?,
                _ => return Err(heading.refusal(GraphError::UnclearTitle)),
            }
        }
        // "Roads around Boston" and "Day 1" are titles. While all titles together name just one node, no route could have used them.
        let mut only = None;
        for title in &self.titles {
            edges.refuse_undirected(&title.text).map_err(|error| title.refusal(error))?;
            let may_name_one = title.has_title_word() || edges.names.are_numbers();
            let is_too_many = |node| !may_name_one || *only.get_or_insert(node) != node;
            if edges.names.named_in(&title.text).any(is_too_many) {
                return Err(title.refusal(GraphError::UnclearTitle));
            }
        }
        Ok(())
    }
}
