//! The reader of boards whose cells are labels.
//!
//! Any word can be a label, so this cannot look for a board among other text as the reader of
//! numbers does. It leaves out only what [`page`] knows to be no row, and all else must be cells.

mod cells;
mod page;
#[cfg(test)]
mod tests;

#[cfg(feature = "server")]
use {
    super::word,
    crate::puzzle::{BoardErrorKind, Mark},
    std::collections::HashSet,
};

use super::grid::{Declared, Known, too_many_boards};
use super::source::Source;
use super::{entry, json};
use crate::puzzle::{BoardError, Picture, Puzzle, Size};

/// A start, and its goal if the text holds that too.
pub(crate) struct Pictures {
    pub start: Picture,
    pub goal: Option<Picture>,
    /// Whether the goal stood first.
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub is_reversed: bool,
}

pub(crate) fn pictures(source: Source<'_>, declared: Declared) -> Result<Pictures, BoardError> {
    let pictures = read(source, declared)?;
    pictures.start.check_as_start().map(|()| pictures)
}

pub(crate) fn goal(source: Source<'_>, size: Size) -> Result<Picture, BoardError> {
    read(source, of_size(size)).and_then(Pictures::only_one)
}

/// Whether a text that is no board of numbers would do as one of labels.
#[cfg(feature = "server")]
pub(crate) fn may_be_meant(source: Source<'_>, declared: Declared) -> bool {
    read(source, declared).is_ok_and(|Pictures { start, .. }| {
        let mut seen = HashSet::new();
        let is_no_tile = |label| word::cell(label).is_none() || !seen.insert(label);
        start.check_as_goal().is_ok()
            && (start.cells.contains(&Mark::Any) || start.labels().any(is_no_tile))
    })
}

/// Whether the line holds no cells.
#[cfg(feature = "server")]
pub(crate) fn is_empty(line: &str) -> bool {
    page::read(line).is_err_and(|error| error.kind() == BoardErrorKind::NoBoard)
}

impl Puzzle {
    /// Reads a puzzle whose cells are labels: words, numbers or, where nothing separates them,
    /// characters. The blank is `_`, `.`, `0` or `null`. Tiles with equal labels can stand in for
    /// each other, and a `?` in the goal takes any tile, or the blank if the goal shows none.
    ///
    /// The goal may also be the name of a [`Goal`](crate::Goal), which takes the labels in sorted
    /// order. The start's tiles are numbered from 1 in reading order.
    ///
    /// ```
    /// use slidesolve::{Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::parse_labelled("RATE/YOUR/MIND/PLA_", "RATE/YOUR/MIND/PAL_")?;
    /// let solution = Solver::new().solve(&puzzle, &Options::default())?;
    /// assert_eq!(solution.moves().len(), 26);
    ///
    /// let end = puzzle.start().after(solution.moves()).unwrap();
    /// let letters: String = end.tiles().iter().filter_map(|&tile| puzzle.label(tile)).collect();
    /// assert_eq!(letters, "RATEYOURMINDPAL");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If either text is no such board, or if the goal needs a tile that the start lacks.
    pub fn parse_labelled(start: &str, goal: &str) -> Result<Self, BoardError> {
        let start = pictures(Source::Text(start), Declared::default())?.only_one()?;
        let goal = match goal.trim().parse() {
            Ok(named) => start.sorted(named),
            Err(_) => self::goal(Source::Text(goal), start.size)?,
        };
        Self::labelled(&start, &goal)
    }
}

impl Pictures {
    fn only_one(self) -> Result<Picture, BoardError> {
        self.goal.map_or(Ok(self.start), |_| Err(too_many_boards(2)))
    }
}

fn of_size(size: Size) -> Declared {
    Declared { rows: Some(size.rows()), cols: Some(size.cols()), blank: None }
}

fn read(source: Source<'_>, declared: Declared) -> Result<Pictures, BoardError> {
    let text = entry::unquoted(source)?;
    let page::Page { start, goal, is_reversed } = page::read(&text)?;
    let start = picture(&start, declared)?;
    let goal = goal.map(|goal| picture(&goal, of_size(start.size))).transpose();
    let goal = goal.map_err(|error| {
        error.reworded(|fault| format!("in the goal that is given with it, {fault}"))
    })?;
    Ok(Pictures { start, goal, is_reversed })
}

fn picture(text: &str, declared: Declared) -> Result<Picture, BoardError> {
    let rows = match json::embedded_array(text) {
        Some(array) => cells::of_array(array, declared)?,
        None => cells::of_text(text, declared)?,
    };
    let size = match &rows[..] {
        [list] => Known::start(declared).size_of_list(list.len(), &[]),
        _ => Known::start(declared).size_of_widths(&Vec::from_iter(rows.iter().map(Vec::len)), "_"),
    };
    Ok(Picture { size: size?, cells: rows.concat() })
}
